package c

import (
	"os"
	"testing"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/langtest"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

const (
	cMain = "#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf(\"%d\", &n); " +
		"printf(\"%d\\n\", twice(n)); }\n"
	cTwice = "int twice(int n) { return 2 * n; }\n"
)

func TestC(t *testing.T) {
	secret := langtest.Outside(t, "solution.h", cTwice)
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), []langtest.Case{
		{Name: "old style, maths and threads", Files: "-- p.c --\n#include <math.h>\n#include <pthread.h>\n" +
			"inline int two(void) { return 2; }\nmain() { int n; scanf(\"%d\", &n); pthread_self(); " +
			"printf(\"%.0f\\n\", two() * sqrt(n * n)); }\n"},
		{Name: "headers elsewhere",
			Files: "-- include/Two.h --\n#define TWO 2\n-- include/one.h --\n#define ONE 1\n-- src/p.c --\n" + cMain +
				"-- src/lib.c --\n#include \"..\\include\\two.h\"\n#include <one.h>\n" +
				"int twice(int n) { return ONE * TWO * n; }\n", Repair: "Took include/Two.h"},
		{Name: "a second main and a broken scrap", Files: "-- hello.c --\nint main() {}\n-- notes.c --\nnot C\n" +
			"-- p.c --\n" + cMain + "-- provided/lib.c --\n" + cTwice,
			Repair: "Left out hello.c, which has a second main"},
		{Name: "an included source", Files: "-- lib.c --\n" + cTwice + "-- p.c --\n#include \"lib.c\"\n" + cMain},
		{
			Name:  "two programs",
			Files: "-- a.c --\n" + cMain + cTwice + "-- b.c --\n" + cTwice + cMain,
			Error: "a.c, b.c",
		},
		{
			Name:  "two helpers",
			Files: "-- a.c --\n" + cTwice + "-- b.c --\nint twice(int n) { return n; }\n-- p.c --\n" + cMain,
			Error: "a.c, b.c",
		},
		{
			Name:    "a broken program beside a working scrap",
			Files:   "-- hello.c --\nint main() {}\n-- src/p.c --\n" + cMain + "}\n",
			Unbuilt: "src/p.c:4",
		},
		{
			Name:    "a broken helper",
			Files:   "-- lib.c --\nint twice(int n) { return }\n-- p.c --\n" + cMain,
			Unbuilt: "lib.c:1",
		},
		{Name: "a missing function", Files: "-- p.c --\n" + cMain, Unbuilt: "twice"},
		{Name: "a file outside", Files: "-- p.c --\n#include \"" + secret + "\"\n" + cMain, Unbuilt: "solution.h"},
	})
}

func TestVarySelectsTheFill(t *testing.T) {
	if !fillsStack {
		t.Skip("the stack has the compiler's own pattern here")
	}
	l := langtest.Open(t, New(langtest.Level(t)))
	r := langtest.Request("-- p.c --\n#include <stdio.h>\n#include <stdlib.h>\n" +
		"int main(void) { int n, *p = malloc(4); printf(\"%x %x\", n, *p); }\n")
	for vary, want := range []string{"5a5a5a5a 5a5a5a5a", "0 0"} {
		r.Vary = vary
		got, err := langtest.Runner(t, l, r).Fresh.Run(t.Context(), nil)
		if err != nil || string(got.Stdout) != want {
			t.Errorf("Vary %d: got %q, %v; want %q", vary, got.Stdout, err, want)
		}
	}
}

func TestCPP(t *testing.T) {
	langtest.Check(t, langtest.Open(t, NewCPP(langtest.Level(t))), []langtest.Case{
		{Name: "a newer standard, and a helper in C",
			Files: "-- lib.c --\nint twice(int new) { return 2 * new; }\n-- p.cpp --\n" +
				"extern \"C\" int twice(int);\nconsteval int one() { return 1; }\n" + cMain},
	})
}
