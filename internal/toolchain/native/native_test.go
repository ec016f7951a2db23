package native

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/build/buildtest"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

// outside returns a file that is no part of any submission.
func outside(t *testing.T, name, content string) string {
	dir := t.TempDir()
	if err := build.Install(dir, submission.File{Path: name, Data: []byte(content)}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

const (
	cMain  = "#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n"
	cTwice = "int twice(int n) { return 2 * n; }\n"
)

func TestC(t *testing.T) {
	secret := outside(t, "solution.h", cTwice)
	buildtest.Check(t, buildtest.Open(t, C(buildtest.Level(t))), []buildtest.Case{
		{Name: "old style, maths and threads", Files: "-- p.c --\n#include <math.h>\n#include <pthread.h>\n" +
			"inline int two(void) { return 2; }\nmain() { int n; scanf(\"%d\", &n); pthread_self(); printf(\"%.0f\\n\", two() * sqrt(n * n)); }\n"},
		{Name: "headers elsewhere", Files: "-- include/Two.h --\n#define TWO 2\n-- include/one.h --\n#define ONE 1\n-- src/p.c --\n" + cMain +
			"-- src/lib.c --\n#include \"..\\include\\two.h\"\n#include <one.h>\nint twice(int n) { return ONE * TWO * n; }\n", Repair: "Took include/Two.h"},
		{Name: "a second main and a broken scrap", Files: "-- hello.c --\nint main() {}\n-- notes.c --\nnot C\n-- p.c --\n" + cMain + "-- provided/lib.c --\n" + cTwice,
			Repair: "Left out hello.c, which has a second main"},
		{Name: "an included source", Files: "-- lib.c --\n" + cTwice + "-- p.c --\n#include \"lib.c\"\n" + cMain},
		{Name: "two programs", Files: "-- a.c --\n" + cMain + cTwice + "-- b.c --\n" + cTwice + cMain, Error: "a.c, b.c"},
		{Name: "two helpers", Files: "-- a.c --\n" + cTwice + "-- b.c --\nint twice(int n) { return n; }\n-- p.c --\n" + cMain, Error: "a.c, b.c"},
		{Name: "a broken program beside a working scrap", Files: "-- hello.c --\nint main() {}\n-- src/p.c --\n" + cMain + "}\n", Unbuilt: "src/p.c:4"},
		{Name: "a broken helper", Files: "-- lib.c --\nint twice(int n) { return }\n-- p.c --\n" + cMain, Unbuilt: "lib.c:1"},
		{Name: "a missing function", Files: "-- p.c --\n" + cMain, Unbuilt: "twice"},
		{Name: "a file outside", Files: "-- p.c --\n#include \"" + secret + "\"\n" + cMain, Unbuilt: "solution.h"},
	})
}

func TestVarySelectsTheFill(t *testing.T) {
	if !fillsStack {
		t.Skip("the stack has the compiler's own pattern here")
	}
	l := buildtest.Open(t, C(buildtest.Level(t)))
	r := buildtest.Request("-- p.c --\n#include <stdio.h>\n#include <stdlib.h>\n" +
		"int main(void) { int n, *p = malloc(4); printf(\"%x %x\", n, *p); }\n")
	for vary, want := range []string{"5a5a5a5a 5a5a5a5a", "0 0"} {
		r.Vary = vary
		got, err := buildtest.Runner(t, l, r).Fresh.Run(t.Context(), nil)
		if err != nil || string(got.Stdout) != want {
			t.Errorf("Vary %d: got %q, %v; want %q", vary, got.Stdout, err, want)
		}
	}
}

func TestCPP(t *testing.T) {
	buildtest.Check(t, buildtest.Open(t, CPP(buildtest.Level(t))), []buildtest.Case{
		{Name: "a newer standard, and a helper in C", Files: "-- lib.c --\nint twice(int new) { return 2 * new; }\n-- p.cpp --\n" +
			"extern \"C\" int twice(int);\nconsteval int one() { return 1; }\n" + cMain},
	})
}

func TestGo(t *testing.T) {
	const program = "package main\nimport \"os\"\nfunc main() { b := []byte{0, 0}; os.Stdin.Read(b); os.Stdout.WriteString(answer()) }\n"
	const answer = "func answer() string { return \"42\\n\" }\n"
	secret := outside(t, "answer.txt", "42\n")
	embedding := func(file string) string {
		return "-- a.go --\npackage main\nimport _ \"embed\"\n//go:embed " + file + "\nvar text string\nfunc answer() string { return text }\n"
	}
	buildtest.Check(t, buildtest.Open(t, Go(buildtest.Level(t))), []buildtest.Case{
		{Name: "a newer module with packages", Files: "-- go.mod --\nmodule example.com/m\ngo 1.99\n-- cmd/p/p.go --\n" + program +
			"-- cmd/p/a.go --\npackage main\nimport \"example.com/m/internal/lib\"\nvar answer = lib.Answer\n-- cmd/p/a_test.go --\nnot Go\n" +
			"-- internal/lib/lib.go --\npackage lib\nfunc Answer() string { return \"42\\n\" }\n", Repair: "go.mod asks for 1.99"},
		{Name: "no module, scraps and an embedded file", Files: "-- p.go --\n" + program + embedding("answer.txt") + "-- answer.txt --\n42\n" +
			"-- hello.go --\npackage main\nfunc main() {}\n-- notes.go --\npackage main\nfunc f( {\n", Repair: "Left out notes.go"},
		{Name: "two helpers", Files: "-- p.go --\n" + program + "-- a.go --\npackage main\n" + answer + "-- b.go --\npackage main\n\n" + answer, Error: "a.go, b.go"},
		{Name: "an error", Files: "-- src/p.go --\n" + program, Unbuilt: "src/p.go:3"},
		{Name: "a module from the network", Files: "-- p.go --\npackage main\nimport _ \"example.org/x\"\nfunc main() {}\n", Error: "offline"},
		{Name: "a file outside", Files: "-- p.go --\n" + program + embedding("../../../../.."+secret), Unbuilt: "embed"},
	})
}

func TestCustom(t *testing.T) {
	const script = "-- p.sh --\nread n; echo $((n * $(cat factor))); echo 3 > factor\n"
	for _, c := range []struct {
		build, run string
		buildtest.Case
	}{
		{"", "sh p.sh", buildtest.Case{Name: "no build", Files: script + "-- provided/factor --\n2\n"}},
		{"echo 2 > factor; mkdir out; ln -s ../p.sh out/p", "sh out/p", buildtest.Case{Name: "what the build leaves", Files: script}},
		{"echo p.sh: wrong; false", "true", buildtest.Case{Name: "refused", Files: script, Unbuilt: "p.sh: wrong"}},
		{"no-such-compiler p.sh", "true", buildtest.Case{Name: "no compiler", Files: script, Error: "no-such-compiler"}},
		{"kill -9 $$", "true", buildtest.Case{Name: "killed", Files: script, Error: "ended unexpectedly"}},
		{"echo 'p.o: No space left on device'; false", "true", buildtest.Case{Name: "full disk", Files: script, Error: "on this machine"}},
	} {
		buildtest.Check(t, buildtest.Open(t, Custom(buildtest.Level(t), c.build, c.run)), []buildtest.Case{c.Case})
	}
	runner := buildtest.Runner(t, Custom(buildtest.Level(t), "", "no-such-interpreter p.sh"), buildtest.Request(script))
	if _, err := runner.Fresh.Run(t.Context(), nil); err == nil || errors.As(err, new(*build.UnbuiltError)) {
		t.Errorf("a missing interpreter gave %v", err)
	}
}

func TestCommandReadsWhatItNames(t *testing.T) {
	level := buildtest.Level(t)
	dir, err := os.MkdirTemp("", "umpire-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	err = build.Install(dir,
		submission.File{Path: "bin/p", Data: []byte("#!/usr/bin/env sh\ncat \"${1#--in=}\" unnamed\n")},
		submission.File{Path: "named", Data: []byte("named\n")}, submission.File{Path: "unnamed", Data: []byte("unnamed\n")})
	if err = errors.Join(err, os.Chmod(filepath.Join(dir, "unnamed"), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, command := range []string{"bin/p --in=named", "sh bin/p named", "./bin/p " + filepath.Join(dir, "named")} {
		program, err := Command(t.Context(), level, strings.Fields(command), proc.Limits{}, false)
		if err != nil {
			t.Fatal(err)
		}
		runner, _ := program.Entry(t.Context(), "")
		if got, err := runner.Fresh.Run(t.Context(), nil); err != nil || string(got.Stdout) != "named\n" {
			t.Errorf("%s: got %q, %v\n%s", command, got.Stdout, err, got.Stderr)
		}
		_ = program.Close()
	}
}
