package toolchain

import (
	"os"
	"testing"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/testenv"
	"github.com/umpire/umpire/internal/toolchain/build/buildtest"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func open(t *testing.T, tool string) *Set {
	testenv.Need(t, tool)
	tools := New(Options{Level: buildtest.Level(t)})
	t.Cleanup(func() { _ = tools.Close() })
	return tools
}

func TestTheProgramInPython(t *testing.T) {
	const driver = "-- provided/main.py --\nfrom hw import *\nprint(twice(int(input())))\n"
	const twice = "def twice(n):\n    return 2 * n\n"
	buildtest.Check(t, open(t, "python3"), []buildtest.Case{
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
	buildtest.Check(t, open(t, "g++"), []buildtest.Case{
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
	buildtest.Check(t, open(t, "go"), []buildtest.Case{
		{Name: "a main for testing", Repair: "Left out the main function of a.go",
			Files: "-- provided/main.go --\n" + main + "-- a.go --\npackage main\nfunc main() { answer() }\n" + answer},
		{Name: "a copy in a folder", Repair: "Left out model/main.go",
			Files: "-- model/main.go --\n" + main + "-- main.go --\n" + main + answer},
	})
}
