package c

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A cJob is one build of C or C++ sources.
type cJob struct {
	*compiler
	request lang.Request
	// plus says that the compiler is for C++, and allPlus that it takes C files for C++ too.
	plus, allPlus bool
	// drivers are the provided programs to which a main of the submission has given way.
	drivers  []string
	bench    *build.Workbench
	includes *includes
	data     []source.File
	// dir is the folder of the sources, and prebuilt that of the provided objects and libraries.
	dir, prebuilt string
	objects       int
	// linked are the units of the program, the one with main first.
	linked []*unit
	// checker is nil in a plain build.
	checker *memcheck.Checker
	// again says that the linked units are compiled anew, and said is all that the compiler last complained of.
	again bool
	said  []byte
	// calls says that the program is ours, and calls the student's functions. Ours are the files that
	// it needs beside the provided objects, and table is code that it is linked with.
	calls bool
	ours  []source.File
	table []byte
	// called are the names of those functions.
	called []string
}

// A unit is a source file, and what became of it.
type unit struct {
	lang.Source
	object string
	// refusal holds the compiler's words if there is no object.
	refusal string
	// dialect is the one in which it was compiled, and recent says that this was not the first.
	dialect []string
	recent  bool
	// prebuilt says that it is a provided object file.
	prebuilt bool
	// defines says of each symbol whether the definition is the only one allowed.
	defines map[string]bool
	needs   []string
	// glue names the one of our files that is compiled after it, and options are for it alone.
	glue    string
	options []string
}

func (j *cJob) isPlus(u *unit) bool {
	return j.allPlus || source.CPP.IsCode(u.Path) || j.plus && !source.C.IsCode(u.Path) && !u.prebuilt
}

// c23Keywords stand in for those of C23 in a compiler that knows only a draft of it.
var c23Keywords = []string{
	"-include", "stdbool.h", "-include", "stdalign.h", "-include", "assert.h", "-Dnullptr=((void *)0)",
	"-Dconstexpr=const", "-Dauto=__auto_type", "-Dthread_local=_Thread_local", "-Dtypeof_unqual=typeof",
}

// inferredType matches C23's auto, which an older C would silently take for int.
var inferredType = text.Pattern(`\bauto\s+\w+\s*=`)

// dialects returns the options to try on a file, in turn, as far as the course's flags leave a choice.
func (j *cJob) dialects(u *unit) [][]string {
	if u.dialect != nil && (j.checker != nil || j.again || u.glue != "") {
		return [][]string{u.dialect}
	}
	dialects := j.ownDialects(u)
	if j.hasFlag(u, standardFlag().MatchString) {
		dialects = [][]string{lists.Without(dialects[0], func(option string) bool {
			return standardFlag().MatchString(option) || strings.HasPrefix(option, "-D")
		})}
	}
	if !j.hasFlag(u, strictFlag().MatchString) {
		return dialects
	}
	return lists.Map(dialects, func(options []string) []string { return lists.Without(options, lenient().MatchString) })
}

// settled is the dialect in which a unit has compiled, or else the first.
func (j *cJob) settled(u *unit) []string {
	if u.dialect != nil {
		return u.dialect
	}
	return j.dialects(u)[0]
}

var lenient = text.Pattern(`^-(w$|Wno-|fpermissive)`)

// ownDialects are first a settled standard, and then a recent one. Optimising is left off, as
// students leave it: it turns slips that were harmless for them into failures.
func (j *cJob) ownDialects(u *unit) [][]string {
	if j.isPlus(u) {
		cpp := func(standard string) []string {
			return []string{"-x", "c++", "-std=" + standard, "-w", "-fpermissive"}
		}
		recent := "gnu++2b"
		if j.major < 11 || j.clang && j.major < 13 {
			recent = "gnu++2a"
		}
		return [][]string{cpp("gnu++17"), cpp(recent), cpp("gnu++2c"), cpp("gnu++11")}
	}
	c := func(standard string) []string {
		return []string{
			"-x", "c", "-std=" + standard, "-w", "-fcommon",
			// Newer compilers refuse what older ones only warned of.
			"-Wno-implicit-function-declaration",
			"-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
			"-Wno-incompatible-function-pointer-types",
			"-Wno-return-type", "-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type",
		}
	}
	old, recent := c("gnu17"), c("gnu2x")
	if inferredType().MatchString(j.includes.code(u.Path)) {
		old, recent = append(old, "-Dauto=__auto_type"), append(recent, "-Dauto=__auto_type")
	}
	return [][]string{old, recent, append(c("gnu2x"), c23Keywords...)}
}

var (
	unknownDialect = text.Pattern(`error: .*-std=`)
	optionNote     = text.Pattern(`(?m)\n^(At top level:\n)?cc1\w*: note: unrecognized command.line option.*`)
	renamedMain    = text.Pattern(`(?m)^(.*: In function .*\bmain)_\d+`)
)

// fileArgument keeps a file's name from being taken for an option.
func fileArgument(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}

func (j *cJob) command(u *unit, dialect []string, more ...string) []string {
	argv := slices.Concat([]string{j.program, "-pipe", "-pthread"}, j.options, dialect,
		lists.Without(j.flags(j.isPlus(u)), linkFlag().MatchString))
	if !j.clang { // which would warn of it
		argv = append(argv, "-fmax-errors=20")
	}
	for _, dir := range j.includes.folders(u.Path) {
		argv = append(argv, "-idirafter", "./"+dir)
	}
	if j.standIns() != nil {
		argv = append(argv, "-idirafter", j.prebuilt)
	}
	return slices.Concat(argv, []string{"-idirafter", "/usr/include/eigen3"}, more)
}

// compile makes an object of u, or else keeps the words of the dialect that came nearest.
func (j *cJob) compile(ctx context.Context, u *unit, extra ...string) error {
	u.object, u.refusal, u.defines, u.needs = "", "", nil, nil
	if u.prebuilt {
		u.object = filepath.Join(j.prebuilt, u.Path)
		return nil
	}
	// A main that we have renamed must not draw warnings that the course's flags refuse.
	if len(j.drivers) > 0 || j.calls {
		extra = append(slices.Clip(extra), "-Wno-return-type", "-Wno-missing-declarations")
		if !j.isPlus(u) {
			extra = append(extra, "-Wno-missing-prototypes")
		}
	}
	for i, dialect := range j.dialects(u) {
		result, err := j.translate(ctx, j.command(u, dialect, slices.Concat(extra, j.input(u))...))
		if j.said = result.Stderr; err == nil {
			u.dialect, u.recent = dialect, u.recent || i > 0
			return j.keep(u)
		} else if lang.Unbuilt(err) == nil {
			return err
		}
		words := lang.Unbuilt(err).Words
		fewer := strings.Count(words, "error") < strings.Count(u.refusal, "error")
		switch {
		case proc.Stopped(result.Abort):
			u.refusal = u.Path + ": " + words
			return nil
		case u.refusal == "" || fewer && !unknownDialect().MatchString(words):
			u.refusal = renamedMain().ReplaceAllString(optionNote().ReplaceAllString(words, ""), "$1")
		}
	}
	return nil
}

// input returns the end of the command that compiles a unit.
func (j *cJob) input(u *unit) []string {
	if !j.calls {
		return []string{fileArgument(u.Path)}
	}
	// The linker then drops what no call needs, with all that this lacks.
	options := append([]string{"-ffunction-sections", "-fdata-sections", fmt.Sprint("-Dmain=main_", j.objects)},
		u.options...)
	if !j.isPlus(u) && (u.glue != "" || !j.hasFlag(u, strictFlag().MatchString)) {
		// The compiler must not put its own abs or strlen in place of one that students are to write.
		options = append(options, "-Dinline=")
		for _, name := range j.called {
			options = append(options, "-fno-builtin-"+name)
		}
	}
	if u.glue == "" && source.IsHeader(u.Path) { // which would draw warnings as a main file
		return append(options, "-include", u.Path, emptyUnit)
	} else if u.glue == "" {
		return append(options, fileArgument(u.Path))
	}
	return append(options, "-w", "-include", u.Path, filepath.Join(j.prebuilt, u.glue))
}

// translate runs a compiler's command so that it leaves unit.o in scratch.
func (j *cJob) translate(ctx context.Context, argv []string) (proc.Result, error) {
	output := filepath.Join(j.bench.Dir(), "unit.o")
	if !fillsStack {
		return j.bench.Compile(ctx, proc.Spec{Argv: append(argv, "-c", "-o", output), Dir: j.dir})
	}
	result, err := j.bench.Compile(ctx, proc.Spec{Argv: append(argv, "-S", "-o", "-"), Dir: j.dir})
	if err != nil {
		return result, err
	}
	argv = []string{j.program, "-c", "-x", "assembler", "-", "-o", output}
	return j.bench.Compile(ctx, proc.Spec{Argv: argv, Dir: j.dir, Stdin: fillStack(result.Stdout, j.request.Vary)})
}

func (j *cJob) keep(u *unit) error {
	object, err := j.bench.Fetch("unit.o")
	if err != nil {
		return err
	}
	// The linker names this file, and Compile takes the folder off again.
	j.objects++
	folder := fmt.Sprint("o", j.objects)
	name := strings.TrimPrefix(u.Path, "/") + ".o" // the empty unit's path is absolute
	dir, err := j.bench.Shelve(folder, source.File{Path: name, Data: object})
	u.object, u.refusal = filepath.Join(dir, filepath.FromSlash(name)), ""
	return err
}

func (j *cJob) readSymbols(ctx context.Context, u *unit) error {
	if j.nm == "" {
		return build.Missing("nm", build.Packages{
			Apt: "binutils", Dnf: "binutils", Pacman: "binutils", Apk: "binutils", Mac: "xcode-select --install",
			Winget: "BrechtSanders.WinLibs.POSIX.UCRT",
		})
	}
	result, err := j.bench.Compile(ctx, proc.Spec{Argv: []string{j.nm, "-P", "-g", u.object}})
	if err != nil {
		return errors.New("cannot list the symbols of " + u.Path + ": " + err.Error())
	}
	u.defines = map[string]bool{}
	for line := range strings.Lines(string(result.Stdout)) {
		fields := strings.Fields(line)
		if len(fields) < 2 {
			continue
		}
		if runtime.GOOS == "darwin" {
			fields[0] = strings.TrimPrefix(fields[0], "_")
		}
		if kind := fields[1]; kind == "U" {
			u.needs = append(u.needs, fields[0])
		} else if kind != "w" && kind != "v" {
			// Only ELF marks inline functions as weak in this listing.
			u.defines[fields[0]] = strings.Contains("TDBR", kind) &&
				(runtime.GOOS == "linux" || !strings.HasPrefix(fields[0], "_Z"))
		}
	}
	return nil
}

var objectName = text.Pattern(`\bo\d+/([^\n:]+)\.o\b`)

// wellKnown returns the options that link the well-known libraries whose headers the units include.
func (j *cJob) wellKnown(units []*unit) (options []string) {
	for _, u := range units {
		for _, header := range j.includes.foreignTo(u.Path) {
			l, _ := libraryOf(header)
			options = append(options, strings.Fields(l.link)...)
		}
	}
	return options
}

// temporaryFiles replaces the C library's tmpfile, which tries no other folder than /tmp.
const temporaryFiles = `
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
__attribute__((weak)) FILE *tmpfile(void) {
	char name[4096];
	snprintf(name, sizeof name, "%s/tmpXXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : ".");
	int file = mkstemp(name);
	return file < 0 || unlink(name) ? NULL : fdopen(file, "w+");
}
`

// support returns code of ours to link with the units, and the options that take it from standard input.
func (j *cJob) support(units []*unit) (options []string, code []byte) {
	if runtime.GOOS != "linux" {
		return nil, nil
	}
	if options = []string{"-O0", "-x", "c", "-"}; j.plus {
		options[2] = "c++"
	}
	usesTmpfile := func(s lang.Source) bool { return strings.Contains(j.includes.code(s.Path), "tmpfile") }
	if slices.ContainsFunc(j.includes.sources, usesTmpfile) {
		code = []byte(temporaryFiles)
	}
	if code = append(code, j.table...); j.calls {
		options = append(options, "-Wl,--gc-sections,-z,now")
	}
	if j.checker == nil && !slices.ContainsFunc(units, func(u *unit) bool { return u.defines["malloc"] }) {
		return append(options, heapWraps), append([]byte(varied(heapFiller, j.request.Vary)), code...)
	} else if code == nil {
		return nil, nil
	}
	return options, code
}

// link adds the options of well-known libraries only if it must, as an include may be disabled.
// The last attempt has nothing of ours in it, so that its words are about the submission alone.
func (j *cJob) link(ctx context.Context, units []*unit, more ...string) (code []byte, err error) {
	argv := slices.Concat([]string{j.program, "-w", "-o", filepath.Join(j.bench.Dir(), build.ExecutableName())},
		j.options, lists.Map(units, func(u *unit) string { return u.object }), j.libraryOptions(),
		j.linkFlags(units), more)
	ours, source := j.support(units)
	extra := j.wellKnown(units)
	attempts := [][]string{ours, slices.Concat(ours, extra), nil}
	if j.calls {
		attempts = attempts[:2]
	}
	for _, options := range slices.CompactFunc(attempts, slices.Equal) {
		spec := proc.Spec{Argv: slices.Concat(argv, options, []string{"-pthread", "-lm"}), Dir: j.dir, Stdin: source}
		_, err = j.bench.Compile(ctx, spec)
		if err == nil {
			return j.bench.Fetch(build.ExecutableName())
		}
		unbuilt := lang.Unbuilt(err)
		if unbuilt == nil {
			break
		}
		err = &lang.UnbuiltError{Words: objectName().ReplaceAllString(unbuilt.Words, "$1")}
	}
	return nil, err
}
