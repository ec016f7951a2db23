// Package memcheck gives programs in C and C++ their lang.Entry.MemorySafe: a second build with the
// compiler's sanitizers and a small runtime of ours, whose findings become one sentence.
//
// A Checker says how to build, and Offer puts such a build behind a plain one.
package memcheck

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

var (
	//go:embed runtime/findings.c
	findingsSource string
	//go:embed runtime/leaks.c
	leaksSource string
)

// A Checker is what it takes to build checked programs, once it has been seen to work here.
type Checker struct {
	// Runtime is an object file, which must be linked into each program.
	Runtime source.File
	// Seal is in every checked program, and begins each line of its findings. It is new in every
	// run of umpire, so that a program's own output is never taken for one.
	Seal string

	addr2line string
	read      []string
}

// Unfit are shell patterns of the options that a checked build must do without.
var Unfit = []string{"-s", "-static", "-static-pie", "-pie", "-flto*", "-fsanitize*"}

// CompileOptions come after all others. Optimising would drop pointers that the program still has, and
// hide errors. The checks that are off refuse what C is making legal, or depend on unset memory.
func CompileOptions(clang bool) []string {
	options := strings.Fields("-w -O0 -g -gdwarf-4 -fno-omit-frame-pointer -U_FORTIFY_SOURCE -D_GLIBCXX_ASSERTIONS " +
		"-fsanitize=address,undefined -fno-sanitize=nonnull-attribute,pointer-overflow,bool,enum,vptr")
	if clang {
		return append(options, "-fno-sanitize=function")
	}
	return append(options, "-static-libasan", "-static-libubsan") // which start in half the time
}

// LinkOptions are added to CompileOptions for a program. One at a random address may land in the
// sanitizer's own memory.
func LinkOptions() []string {
	return []string{
		"-no-pie", "-pthread", "-ldl",
		"-Wl,--wrap=main,--wrap=exit,--wrap=_Znwm,--wrap=_Znam,--wrap=__asan_handle_no_return",
	}
}

// Prepare builds the runtime with a compiler that the boxes of config can run. Its error has the
// cure if a leak is not then found in such a box.
func Prepare(ctx context.Context, config sandbox.Config, compiler string, clang bool) (*Checker, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("memory_safe needs Linux; judge this rule there, or in a Linux container")
	}
	tools := &build.Tools{Level: config.Level}
	c := &Checker{Seal: rand.Text(), addr2line: tools.Find(ctx, "addr2line"), read: tools.Read}
	if c.addr2line == "" {
		return nil, build.Missing("addr2line, which memory_safe needs,", build.Packages{
			Apt: "binutils", Dnf: "binutils", Pacman: "binutils", Apk: "binutils",
		})
	}
	leaky, err := c.compile(ctx, config, compiler, clang)
	if lang.Unbuilt(err) != nil {
		p := build.Packages{Apt: "gcc libc6-dev", Dnf: "libasan-static libubsan-static", Pacman: "clang", Apk: "gcc"}
		if clang {
			p.Apt, p.Dnf = "libclang-rt-dev", "compiler-rt"
		}
		said, _, _ := strings.Cut(err.Error(), "\n")
		return nil, build.Missing(fmt.Sprintf("a sanitizer for %s, which memory_safe needs (%s),", compiler, said), p)
	} else if err != nil {
		return nil, err
	}
	return c, c.probe(ctx, config, leaky)
}

// compile sets the Runtime, and returns a program that leaks.
func (c *Checker) compile(ctx context.Context, config sandbox.Config, compiler string, clang bool) ([]byte, error) {
	bench, err := build.NewWorkbench(ctx, config)
	if err != nil {
		return nil, err
	}
	defer bench.Close()
	produce := func(code string, options ...string) ([]byte, error) {
		argv := slices.Concat([]string{compiler, "-o", "made", "-x", "c", "-", "-x", "none"}, options)
		if _, err := bench.Compile(ctx, proc.Spec{Argv: argv, Stdin: []byte(code)}); err != nil {
			return nil, err
		}
		return bench.Fetch("made")
	}
	c.Runtime.Path = "memcheck.o"
	c.Runtime.Data, err = produce(findingsSource+leaksSource, "-c", "-w", "-O1", "-foptimize-sibling-calls",
		"-fno-builtin", "-fno-strict-aliasing", `-DSEAL="`+c.Seal+`"`)
	if err != nil {
		return nil, err
	}
	dir, err := bench.Shelve("runtime", c.Runtime)
	if err != nil {
		return nil, err
	}
	return produce("int main(void) { void *volatile lost = __builtin_malloc(1); }",
		slices.Concat(CompileOptions(clang), LinkOptions(), []string{filepath.Join(dir, c.Runtime.Path)})...)
}

func (c *Checker) probe(ctx context.Context, config sandbox.Config, leaky []byte) error {
	pooled, err := (&build.Binary{Code: leaky}).Pooled(config, lang.Request{}, nil)
	if err != nil {
		return err
	}
	defer func() { _ = pooled.Close() }()
	var got conformance.Outcome
	if got, err = pooled.Run(ctx, nil); err != nil {
		return fmt.Errorf("the sanitizer that memory_safe needs cannot run here: %w", err)
	}
	if _, found := c.split(got.Stderr); len(found) == 0 || found[0].kind != leak {
		said, _, _ := strings.Cut(sanitizerProcess().ReplaceAllString(string(got.Stderr), ""), "\n")
		return fmt.Errorf("the sanitizer that memory_safe needs cannot run here (%s); start umpire where "+
			"`ulimit -H -v` is unlimited and vm.overcommit_memory is not 2, or install a newer compiler",
			cmp.Or(said, got.Detail, "it misses a leak"))
	}
	return nil
}

// Config adds what is needed to name a line to the settings of the boxes in which a program runs.
func (c *Checker) Config(config sandbox.Config) sandbox.Config {
	config.Read = slices.Concat(config.Read, c.read)
	return config
}
