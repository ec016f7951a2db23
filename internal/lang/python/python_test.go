package python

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

func TestSubmissions(t *testing.T) {
	const double = "print(2 * int(input()))\n"
	const library = "def twice(n):\n    return 2 * n\n"
	langtest.Check(t, langtest.Open(t, New(langtest.Level(t))), []langtest.Case{
		{Name: "a library with a self-test",
			Files: "-- lib.py --\n" + library + "if __name__ == '__main__':\n    print(twice(1))\n" +
				"-- prog.py --\nimport lib\nprint(lib.twice(int(input())))\n-- test_prog.py --\nimport unittest\n" +
				"input(\n",
			Repair: "Left out test_prog.py"},
		{
			Name:   "an IDE's sample main",
			Files:  "-- main.py --\nprint_hi('PyCharm')\n-- my work.py --\n" + double,
			Repair: "Took my work.py",
		},
		{Name: "two programs", Files: "-- a.py --\n" + double + "-- b.py --\nprint(input())\n", Error: "a.py, b.py"},
		{
			Name:    "a broken program beside a working scrap",
			Files:   "-- hello.py --\nprint(1)\n-- prog.py --\nprint(input()\n",
			Unbuilt: `"prog.py", line 1`,
		},
		{
			Name:    "a broken helper",
			Files:   "-- main.py --\nimport lib\n" + double + "-- lib.py --\n\ndef f(:\n",
			Unbuilt: `"lib.py", line 2`,
		},
		{Name: "unused imports", Files: "-- p.py --\nimport sys, no_such_module\nfrom os import (\n  path,\n" +
			"  nothing)\nfrom absent import *\n" +
			"assert path and sys._getframe().f_lineno == 6\n" + double, Repair: "from os import nothing"},
		{
			Name:  "a stale coding cookie",
			Files: "-- p.py --\n#!/usr/bin/python\n# -*- coding: latin-1 -*-\nprint(len('äö') * int(input()))\n",
		},
		{
			Name: "a provided launcher",
			Files: "-- lib.py --\n" + library + "-- provided/run.py --\nfrom lib import *\n" +
				"print(twice(int(input())))\n-- provided/lib.py --\n",
		},
		{Name: "imports from the project's root, and data",
			Files: "-- src/main.py --\nfrom src.lib import twice\n" +
				"print(twice(int(input())) + int(open('n.txt').read()))\n" +
				"-- src/lib.py --\n" + library + "-- src/n.txt --\n0\n"},
		{
			Name:   "a package without its folder",
			Files:  "-- __main__.py --\nfrom .lib import twice\nprint(twice(int(input())))\n-- lib.py --\n" + library,
			Repair: "as the package",
		},
		{
			Name:  "a module named like a standard one",
			Files: "-- main.py --\nimport ctypes\nprint(ctypes.twice(int(input())))\n-- ctypes.py --\n" + library,
		},
	})
}
