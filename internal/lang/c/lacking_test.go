package c

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/langtest"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestWordsDoNotBlameTheMachine(t *testing.T) {
	level := langtest.Level(t)
	langtest.Check(t, langtest.Open(t, New(level)), []langtest.Case{
		{Name: "error", Files: "-- p.c --\n#error internal compiler error\n", Unbuilt: "p.c:1"},
		{Name: "a standard", Files: "-- p.c --\n#error unrecognized option -std=gnu17\n", Unbuilt: "p.c:1"},
		{Name: "a header", Files: "-- p.c --\n#error gmp.h: No such file or directory\n#include <gmp.h>\n",
			Unbuilt: "p.c:1"},
		{Name: "a crash", Files: "-- p.c --\n#line 1 \"fatal runtime error: x\"\nnot C\n", Unbuilt: "error"},
		{Name: "assembly", Files: "-- p.c --\n__asm__(\".error \\\"No space left on device\\\"\");\n",
			Unbuilt: "No space"},
	})
}

// wrap puts first on PATH some scripts that run the real gcc with more options.
func wrap(t *testing.T, options map[string]string) {
	gcc := testenv.Need(t, "gcc")
	dir, err := sandbox.TempDir(langtest.Level(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	dir = filepath.Join(dir, "tools")
	for name, more := range options {
		version := "[ \"$1\" = --version ] && exec echo 'gcc (wrapped) " + strings.TrimLeft(name, "gc-") + "0.1'\n"
		script := "#!/bin/sh\n" + version + "exec " + gcc + " " + more + " \"$@\"\n"
		if err := build.Install(dir, source.File{Path: name, Data: []byte(script)}); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

func TestANewerCompilerIsTried(t *testing.T) {
	before := New(sandbox.None).(*cFamily).Fingerprint(t.Context())
	wrap(t, map[string]string{"gcc-99": "-DNEWER=2"})
	l := langtest.Open(t, New(langtest.Level(t)))
	if l.(*cFamily).Fingerprint(t.Context()) == before {
		t.Error("a new compiler leaves the fingerprint as it was")
	}
	langtest.Check(t, l, []langtest.Case{
		{Name: "newer", Files: "-- p.c --\nint twice(int n) { return NEWER * n; }\n" + cMain,
			Repair: "Built with gcc (wrapped) 99"},
	})
	_, err := l.Build(t.Context(), langtest.Request("-- p.c --\nnot C\n"))
	if refusal, ok := errors.AsType[*lang.UnbuiltError](err); !ok || refusal.Toolchain == "" {
		t.Errorf("got %#v, want a refusal that names its compiler", err)
	}
}

func TestWhatTheMachineLacks(t *testing.T) {
	const program = "-- p.c --\n#include <cs50.h>\n"
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), []langtest.Case{
		{Name: "a library", Files: program + cMain + cTwice, Error: "the library with cs50.h"},
		{Name: "another system's header", Files: program + "#include <conio.h>\n" + cMain, Unbuilt: "No such file"},
		{Name: "a library that is not used", Files: "-- p.c --\n#if 0\n#include <cs50.h>\n#endif\n" + cMain + cTwice},
	})
	const c23 = "-- p.c --\nint twice(int n) { bool yes = true; auto half = 0.5; return yes ? n / half : 0; }\n" + cMain
	got, err := langtest.Runner(t, New(langtest.Level(t)), langtest.Request(c23)).Fresh.Run(t.Context(), []byte("21"))
	if err != nil || string(got.Stdout) != "42\n" {
		t.Errorf("C23 gave %q, %v", got.Stdout, err)
	}
}

// The only C++ compiler of macOS is Clang with libc++.
func TestGCCsHeadersCostNoMarkWithoutGCC(t *testing.T) {
	clang := testenv.Need(t, "clang++")
	if build.Existing("/usr", "include/c++/v1", "lib/llvm-*/include/c++/v1") == nil {
		testenv.Missing(t, "libc++")
	}
	l := NewCPP(langtest.Level(t)).(*cFamily)
	_, _ = l.rest.Get(func() ([]*compiler, error) { return nil, nil })
	_, _ = l.found.Get(func() (*compiler, error) {
		cc := l.meet(t.Context(), clang)
		cc.options = append([]string{"-stdlib=libc++"}, cc.options...)
		return cc, nil
	})
	langtest.Check(t, l, []langtest.Case{
		{Name: "everything", Files: "-- p.cpp --\n#include <bits/stdc++.h>\nusing namespace std;\n" +
			"int gcd(int a, int b) { return __gcd(a, b); }\n" +
			"int main() { vector<int> n(1); cin >> n[0]; cout << n[0] * gcd(4, 6) * std::__lg(3) << endl; }\n"},
		{Name: "an extension", Files: "-- p.cpp --\n#include <ext/pb_ds/tree_policy.hpp>\nint main() {}\n",
			Error: "the library with ext/pb_ds"},
	})
}

func TestUnsetMemoryIsFilled(t *testing.T) {
	if !fillsStack {
		t.Skip("the stack is not filled on " + runtime.GOOS + "/" + runtime.GOARCH)
	}
	const program = `-- p.cpp --
#include <stdio.h>
#include <stdlib.h>
int small() { int n; return n; }
int sized(int n) { int a[n]; return a[n - 1]; }
int large() { int a[100000]; return a[0] & a[99999]; }
int main() {
	int n, *grown = (int *)realloc(calloc(1, 4), 400);
	printf("%x %x ", n, grown[0]);
	free(calloc(1, 4));
	printf("%x %x %x %x %x %x", *(int *)malloc(4), grown[99], *new int, small(), sized(50), large());
}
`
	runner := langtest.Runner(t, langtest.Open(t, NewCPP(langtest.Level(t))), langtest.Request(program))
	got, err := runner.Fresh.Run(t.Context(), nil)
	if want := "5a5a5a5a 0" + strings.Repeat(" 5a5a5a5a", 6); err != nil || string(got.Stdout) != want {
		t.Errorf("got %q, %v; want %q", got.Stdout, err, want)
	}
}

// The compiler starts the assembler and the linker by name.
func TestACompilerOffThePathWorksWithoutASandbox(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	langtest.Check(t, langtest.Open(t, New(sandbox.None)), []langtest.Case{
		{Name: "plain", Files: "-- p.c --\n" + cMain + cTwice},
	})
}
