package all

import (
	"os"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/langtest"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func open(t *testing.T, tool string) *lang.Set {
	testenv.Need(t, tool)
	tools := New(Options{Level: langtest.Level(t)})
	t.Cleanup(func() { _ = tools.Close() })
	return tools
}

func TestEveryLanguageHasItsToolchain(t *testing.T) {
	tools := New(Options{})
	defer tools.Close()
	if got := lists.Map(tools.Toolchains, lang.Toolchain.Language); !slices.Equal(got, source.Languages()) {
		t.Errorf("the toolchains are for %v, and the table has %v", got, source.Languages())
	}
}

func TestTheProgramInPython(t *testing.T) {
	const driver = "-- provided/main.py --\nfrom hw import *\nprint(twice(int(input())))\n"
	const twice = "def twice(n):\n    return 2 * n\n"
	const stub = "def twice(n): pass\n"
	const kept = driver + "-- provided/hw.py --\n" + stub + "-- hw.py --\n" + stub
	langtest.Check(t, open(t, "python3"), []langtest.Case{
		{Name: "a starter above the work", Repair: "Took work/hw.py in place of hw.py",
			Files: kept + "-- work/hw.py --\nfrom two import twice\n-- work/two.py --\n" + twice},
		{Name: "a starter beside its user", Repair: "Took work/hw.py in place of hw.py",
			Files: kept + "-- work/hw.py --\n" + twice + "-- main.py --\nimport hw\nprint(hw.twice(int(input())))\n"},
		{Name: "a starter above two versions", Main: "main.py", Error: "a/hw.py, b/hw.py",
			Files: kept + "-- a/hw.py --\n" + twice + "-- b/hw.py --\ndef twice(n): return n\n"},
		{Name: "a starter beside the work", Main: "main.py", Repair: "Renamed main.py",
			Files: kept + "-- main.py --\n" + twice},
		{Name: "a whole program in the fixed file", Main: "main.py", Error: "reads the input itself",
			Files: kept + "-- main.py --\n" + twice + "print(twice(int(input())))\n"},
		{Name: "another language", Main: "main.py", Error: "main.py cannot call",
			Files: driver + "-- p.c --\nint main(void) {}\n"},
		{Name: "a fixed file", Main: "main.py", Repair: "Replaced main.py",
			Files: driver + "-- hw.py --\n" + twice + "-- main.py --\nprint(input())\n"},
		{Name: "all the work in the fixed file", Main: "main.py", Repair: "Renamed main.py",
			Files: driver + "-- main.py --\n" + twice},
		{Name: "another name, beside a stub", Main: "main.py", Repair: "Took mine.py for the hw.py",
			Files: driver + "-- provided/hw.py --\ndef twice(n): pass\n-- mine.py --\n" + twice},
		{Name: "another name, without keys", Repair: "Took mine.py", Files: driver + "-- mine.py --\n" + twice},
		{Name: "another folder", Files: driver + "-- code/hw.py --\n" + twice},
		{Name: "a test in the driver's place", Repair: "Replaced main.py",
			Files: driver + "-- hw.py --\n" + twice + "-- main.py --\nimport hw\nprint(hw.twice(1))\n"},
		{Name: "a skeleton is no driver", Files: "-- provided/main.py --\ninput()\n-- main.py --\nprint(42)\n"},
		{Name: "a copy in a folder", Repair: "and not answer/main.py",
			Files: "-- answer/main.py --\nprint(input())\n-- p.py --\nprint(2 * int(input()))\n"},
	})
}

func TestTheProgramInC(t *testing.T) {
	const main = "#include <stdio.h>\nint twice(int);\n" +
		"int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n"
	const twice = "int twice(int n) { return 2 * n; }\n"
	const test = "#include <stdio.h>\nint main(void) { return getchar(); }\n"
	const model = "-- model/lib.c --\nint twice(int n) { return n; }\n-- model/main.c --\n// a copy\n" + main
	const stub = "int twice(int n) { return 0; }\n"
	const given = "-- provided/lib.c --\n" + stub + "-- provided/main.c --\n" + main
	langtest.Check(t, open(t, "g++"), []langtest.Case{
		{Name: "a starter above the work", Main: "main.c", Repair: "Took work/lib.c in place of lib.c",
			Files: given + "-- lib.c --\n" + stub + "-- work/lib.c --\n" + twice},
		{Name: "C++ for a stub in C", Main: "main.c", Repair: "main.c as C++",
			Files: given + "-- lib.cpp --\n" + twice},
		{Name: "C++ for a driver that is only C", Main: "main.c", Error: "lib.c would run in place of mine.cpp",
			Files: given + "int new;\n-- mine.cpp --\n" + twice},
		{Name: "C for a stub in C++", Main: "main.cpp", Repair: "Built lib.c as C++",
			Files: "-- provided/lib.cpp --\n" + stub + "-- provided/main.cpp --\n" + main + "-- lib.c --\n" + twice},
		{Name: "a main for testing", Repair: "Left out the main function of lib.c",
			Files: "-- provided/main.c --\n" + main + "-- lib.c --\n" + twice + test},
		{Name: "a driver that includes the work", Main: "main.c", Repair: "Took mine.c",
			Files: "-- provided/main.c --\n#include \"work.c\"\n" + main + "-- mine.c --\n" + twice + test},
		{Name: "a test in the driver's place", Repair: "Replaced main.c",
			Files: "-- provided/main.c --\n" + main + "-- lib.c --\n" + twice + "-- main.c --\nint main(void) {}\n"},
		{Name: "a copy in a folder", Repair: "Left out model/main.c",
			Files: model + "-- lib.c --\n" + twice + "-- main.c --\n" + main},
		{Name: "a copy does not hide an error", Unbuilt: "lib.c:1",
			Files: model + "-- lib.c --\nint twice(\n-- main.c --\n" + main},
		{Name: "C++ in a C file", Repair: "Built p.c as C++", Files: "-- p.c --\nnamespace n {}\n" + twice + main},
		{Name: "an error in C stays one", Unbuilt: "undeclared (first use",
			Files: "-- p.c --\nint main(void) { return x; }\n"},
	})
}

func TestTheProgramInGo(t *testing.T) {
	const main = "package main\nimport \"os\"\nfunc main() { os.Stdin.Read(nil); os.Stdout.WriteString(answer()) }\n"
	const answer = "func answer() string { return \"42\\n\" }\n"
	const stub = "a.go --\npackage main\nfunc answer() string { return \"\" }\n"
	langtest.Check(t, open(t, "go"), []langtest.Case{
		{Name: "a starter above the work", Main: "main.go", Repair: "Took work/a.go in place of a.go",
			Files: "-- provided/main.go --\n" + main + "-- provided/" + stub + "-- " + stub +
				"-- work/a.go --\npackage main\n" + answer},
		{Name: "a main for testing", Repair: "Left out the main function of a.go",
			Files: "-- provided/main.go --\n" + main + "-- a.go --\npackage main\nfunc main() { answer() }\n" + answer},
		{Name: "a copy in a folder", Repair: "Left out model/main.go",
			Files: "-- model/main.go --\n" + main + "-- main.go --\n" + main + answer},
	})
}
