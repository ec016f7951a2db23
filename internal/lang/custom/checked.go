package custom

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// For memory_safe the commands build again, with a script of ours in place of each C and C++ compiler.

var compilerName = text.Pattern(`^(gcc|cc|c[89]9|clang|(g|c|clang)\+\+)(-\d+)?$`)

// A sanitizing is what makes a build a checked one.
type sanitizing struct {
	*memcheck.Checker
	// compilers are the paths of the real ones, by name.
	compilers map[string]string
	shell     *shell
}

func isClang(compiler string) bool {
	target, _ := filepath.EvalSymlinks(compiler)
	return strings.Contains(filepath.Base(target), "clang")
}

func (c *custom) prepare(ctx context.Context, sh shell) (*sanitizing, error) {
	s := &sanitizing{compilers: map[string]string{}, shell: &sh}
	tools := &build.Tools{Level: c.level}
	for _, dir := range build.SearchPath() {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if name := entry.Name(); compilerName().MatchString(name) && s.compilers[name] == "" {
				s.compilers[name] = tools.Find(ctx, name)
			}
		}
	}
	maps.DeleteFunc(s.compilers, func(_, program string) bool { return program == "" })
	usual := cmp.Or(s.compilers["gcc"], s.compilers["cc"], s.compilers["clang"])
	if usual == "" {
		return nil, errors.New("memory_safe needs gcc or clang; install one of them")
	}
	sh.config.Read = slices.Concat(sh.config.Read, tools.Read)
	var err error
	if s.Checker, err = memcheck.Prepare(ctx, sh.config, usual, isClang(usual)); err != nil {
		return nil, err
	}
	sh.config = s.Config(sh.config)
	return s, nil
}

// wrapper takes the compiler, the options to drop, those for linking, and those for every step.
// A compiler such as c99 may be a script that calls another.
const wrapper = `#!/bin/sh
compiler=%s
[ -z "$UMPIRE_WRAPPED" ] || exec "$compiler" "$@"
export UMPIRE_WRAPPED=yes
link=yes
for word do
	shift
	case $word in
	%s) continue ;;
	-c|-S|-E|-M|-MM|-r|-shared|-fsyntax-only|--version|-dump*|-print-*) link= ;;
	esac
	set -- "$@" "$word"
done
[ -z "$link" ] || set -- "$@" %s
exec "$compiler" "$@" %s
`

// shelve returns the folder of the wrappers.
func (s *sanitizing) shelve(bench *build.Workbench) (string, error) {
	files := []source.File{s.Runtime}
	link := append(memcheck.LinkOptions(), "-x", "none", filepath.Join(bench.Shelf, "bin", s.Runtime.Path))
	for name, compiler := range s.compilers {
		script := fmt.Appendf(nil, wrapper, text.ShellQuote(compiler), strings.Join(memcheck.Unfit, "|"),
			text.ShellQuote(link...), text.ShellQuote(memcheck.CompileOptions(isClang(compiler))...))
		files = append(files, source.File{Path: name, Data: script})
	}
	return bench.Shelve("bin", files...)
}

var errUnchecked = errors.New("memory_safe cannot check this program, since the build command did not link it " +
	"with a compiler from PATH; let that command call gcc, cc, g++ or clang by name, without a folder")

func (c *custom) buildChecked(ctx context.Context, sh *shell, r lang.Request) (*memcheck.Build, error) {
	inC := func(f source.File) bool { return source.CPP.Takes(source.Of(f.Path)) && !r.Untouched(f) }
	if !slices.ContainsFunc(r.Tree.Files, inC) {
		return nil, nil
	} else if c.build == "" {
		return nil, errUnchecked
	}
	s, err := c.sanitizing.Get(func() (*sanitizing, error) { return c.prepare(ctx, *sh) })
	if err != nil {
		return nil, err
	}
	left, err := c.runBuild(ctx, s.shell, r, s)
	if err != nil {
		return nil, err
	}
	b, checked := &memcheck.Build{Checker: s.Checker, Request: r, Root: left.dir}, false
	for _, name := range slices.Sorted(maps.Keys(left.files)) {
		if data := left.files[name]; isNative(data) {
			b.Modules, checked = append(b.Modules, name), checked || bytes.Contains(data, []byte(s.Seal))
		}
	}
	if !checked {
		return nil, errUnchecked
	}
	b.Pooled = c.pooled(s.shell, r, left)
	b.Pooled.ByHand.Build = c.checkedByHand(workFiles(r))
	return b, nil
}

var (
	plainMake = text.Pattern(`^make( [\w=./+-]+)*$`)
	// ownCompiler matches what shows that a makefile does not leave the compiler to the variables CC and CXX alone.
	ownCompiler = text.Pattern(`(?m)^(\t.*[;&]|\t|(?:[^C\s]|C[^CX\s])\w*\s*:?=)[\s@]*(gcc|cc|c99|clang|[gc]\+\+)`)
)

// checkedByHand adds the sanitizers to a build command, if it is one that we know.
func (c *custom) checkedByHand(files map[string][]byte) string {
	const options = " -g -fsanitize=address,undefined"
	if first, rest, _ := strings.Cut(c.build, " "); compilerName().MatchString(first) {
		return first + options + " " + rest
	} else if !plainMake().MatchString(c.build) {
		return c.build
	}
	for name, data := range files {
		if recipeName().MatchString(name) && ownCompiler().Match(data) {
			return c.build + ` -Bn | sed -E 's/(^|[;&] *)(gcc|cc|c99|clang|clang[+]+|[gc][+]+)(-[0-9]+)? /&` +
				options[1:] + ` /g' | sh`
		}
	}
	return c.build + " -B CC='cc" + options + "' CXX='c++" + options + "'"
}
