package native

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// A cJob is one build of C or C++ sources.
type cJob struct {
	*compiler
	bench    *build.Workbench
	includes *includes
	dir      string // of the sources
	objects  int
}

// A unit is a source file, and what became of it.
type unit struct {
	build.Source
	object string
	// refusal holds the compiler's words if there is no object.
	refusal string
	// defines says of each symbol whether the definition is the only one allowed.
	defines map[string]bool
	needs   []string
}

// dialects returns the options to try on a file, in turn. Optimising is left off, as
// students leave it: it turns slips that were harmless for them into failures.
func dialects(file string) [][]string {
	if isCPP(file) {
		cpp := func(standard string) []string { return []string{"-x", "c++", "-std=" + standard, "-fpermissive"} }
		return [][]string{cpp("gnu++17"), cpp("gnu++2b"), cpp("gnu++2a"), cpp("gnu++11")}
	}
	c := func(standard string) []string {
		return []string{
			"-x", "c", "-std=" + standard, "-fcommon",
			// Newer compilers refuse what older ones only warned of.
			"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
			"-Wno-incompatible-function-pointer-types", "-Wno-return-type", "-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type",
		}
	}
	return [][]string{c("gnu17"), c("gnu2x")}
}

var (
	unknownDialect = regexp.MustCompile(`error: .*-std=`)
	optionNote     = regexp.MustCompile(`(?m)\n^cc1\w*: note: unrecognized command.line option.*`)
)

// compile makes an object of u, or else keeps the words of the dialect that came nearest.
func (j *cJob) compile(ctx context.Context, u *unit, extra ...string) error {
	u.object, u.refusal = "", ""
	output, name := filepath.Join(j.bench.Dir(), "unit.o"), u.Path
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		name = "./" + name
	}
	newestKnown := false
	for _, dialect := range dialects(u.Path) {
		if newestKnown && slices.Contains(dialect, "-std=gnu++2a") {
			continue
		}
		argv := slices.Concat([]string{j.program, "-c", "-w", "-pipe", "-pthread", "-fmax-errors=20"}, dialect, extra)
		for _, dir := range j.includes.folders(u.Path) {
			argv = append(argv, "-idirafter", "./"+dir)
		}
		result, err := j.bench.Compile(ctx, proc.Spec{Argv: append(argv, name, "-o", output), Dir: j.dir})
		words, refused := unbuilt(err)
		switch {
		case err == nil:
			return j.keep(u)
		case !refused:
			return err
		case result.Abort != "":
			u.refusal = u.Path + ": " + words
			return nil
		case unknownDialect.MatchString(words):
			continue
		case u.refusal == "" || strings.Count(words, "error") < strings.Count(u.refusal, "error"):
			u.refusal = optionNote.ReplaceAllString(words, "")
		}
		newestKnown = slices.Contains(dialect, "-std=gnu++2b")
	}
	if u.refusal == "" {
		return fmt.Errorf("%s is too old to compile %s; install a newer compiler", j.version, u.Path)
	}
	return nil
}

func (j *cJob) keep(u *unit) error {
	object, err := j.bench.Fetch("unit.o")
	if err != nil {
		return err
	}
	// The linker names this file, and Compile takes the folder off again.
	j.objects++
	folder := fmt.Sprint("o", j.objects)
	dir, err := j.bench.Shelve(folder, submission.File{Path: u.Path + ".o", Data: object})
	u.object, u.refusal = filepath.Join(dir, filepath.FromSlash(u.Path)+".o"), ""
	return err
}

func (j *cJob) readSymbols(ctx context.Context, u *unit) error {
	if j.nm == "" {
		return build.Missing("nm", build.Packages{
			Apt: "binutils", Dnf: "binutils", Pacman: "binutils", Apk: "binutils", Mac: "xcode-select --install", Winget: "BrechtSanders.WinLibs.POSIX.UCRT",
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
			u.defines[fields[0]] = strings.Contains("TDBR", kind) && (runtime.GOOS == "linux" || !strings.HasPrefix(fields[0], "_Z"))
		}
	}
	return nil
}

var objectName = regexp.MustCompile(`\bo\d+/([^\n:]+)\.o\b`)

func (j *cJob) link(ctx context.Context, units []*unit) ([]byte, error) {
	argv := []string{j.program, "-o", executableName()}
	for _, u := range units {
		argv = append(argv, u.object)
	}
	_, err := j.bench.Compile(ctx, proc.Spec{Argv: append(argv, "-pthread", "-lm")})
	if words, refused := unbuilt(err); refused {
		return nil, &build.UnbuiltError{Words: objectName.ReplaceAllString(words, "$1")}
	} else if err != nil {
		return nil, err
	}
	return j.bench.Fetch(executableName())
}
