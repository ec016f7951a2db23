package python

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/langtest"
	"github.com/umpire/umpire/internal/test/testenv"
)

// alone returns the usual Python as if there were no other.
func alone(t *testing.T) (*toolchain, *interpreter) {
	l := langtest.Open(t, New(langtest.Level(t))).(*toolchain)
	_, _ = l.rest.Get(func() ([]*interpreter, error) { return nil, nil })
	python, _ := l.find(t.Context())
	return l, python
}

func TestNewerSyntax(t *testing.T) {
	l, python := alone(t)
	for code, minor := range map[string]int{
		`print(f"{d["a"]!r:>{w}} {"\n".join(f"{x}" for x in y)}")`: 12,
		"type Pair[T] = tuple[T, T]\ndef f[T: int](x: T): pass":    12,
		`page = t"{name}"`:                14,
		`print(f"{d["a"]}"`:               0,
		`print(f"{d["a"}")`:               0,
		`print(f"a" b")`:                  0,
		`print "internal compiler error"`: 0,
	} {
		program, err := l.Build(t.Context(), langtest.Request("-- p.py --\n"+code))
		refusal, refused := errors.AsType[*lang.UnbuiltError](err)
		switch {
		case err == nil && minor > 0 && minor <= python.Minor:
			_ = program.Close()
		case minor == 0 && refused && refusal.Toolchain == python.name():
		case !errors.As(err, new(*lang.MissingError)),
			!strings.Contains(err.Error(), fmt.Sprintf("Python 3.%d or", minor)):
			t.Errorf("%s: got %T %v", code, err, err)
		}
	}
}

func TestOnlyAMissingLibraryThatIsReachedStopsJudging(t *testing.T) {
	l, _ := alone(t)
	const program = `-- p.py --
import sys
def library(): import zanzibar_ink; zanzibar_ink.go()
def own(): import my_helpers; my_helpers.go()
def misspelt(): import maht; maht.go()
def windows(): import msvcrt; msvcrt.go()
def forged(): sys.exit("ModuleNotFoundError: No module named 'torch'")
def guarded():
    try: library()
    except ImportError: pass
globals()[input()]()
`
	runner := langtest.Runner(t, l, langtest.Request(program))
	for name := range strings.FieldsSeq("library own misspelt windows forged guarded") {
		for _, way := range []lang.Runners{runner, {Fresh: runner.Fresh}} {
			_, err := way.Quickest().Run(t.Context(), []byte(name))
			if errors.As(err, new(*lang.MissingError)) != (name == "library") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func TestGivingUpOverALibraryStopsJudging(t *testing.T) {
	l, _ := alone(t)
	const attempt = "try: import zanzibar_ink; zanzibar_ink.go()\n"
	const inMain = "def main():\n " + attempt + " except ImportError: print('Install it'); return\n"
	for code, missing := range map[string]bool{
		attempt + "except ImportError: raise SystemExit('Install it')": true,
		attempt + "except: quit()":                                     true,
		inMain + "main()":                                              true,
		inMain + "exit(1)":                                             false,
		attempt + "except ImportError: print('Install it')\nexit(1)":   false,
	} {
		runner := langtest.Runner(t, l, langtest.Request("-- p.py --\n"+code))
		if _, err := runner.Quickest().Run(t.Context(), nil); errors.As(err, new(*lang.MissingError)) != missing {
			t.Errorf("%s: got %v", code, err)
		}
	}
}

func TestAnotherEnvironmentIsUsedAndOnlyItsLibrariesAreShared(t *testing.T) {
	level := langtest.Level(t)
	if level == sandbox.User {
		t.Skip("this level hides only the folders that umpire is given")
	}
	before := New(level).(*toolchain).Fingerprint(t.Context())
	course := t.TempDir()
	venv := exec.Command(testenv.Need(t, "python3"), "-m", "venv", "--without-pip", course)
	if out, err := venv.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	packages := build.Existing(course, "lib/*/site-packages")[0]
	err := errors.Join(
		build.Install(packages, source.File{Path: "zanzibar_ink.py", Data: []byte("n = 42")}),
		build.Install(course, source.File{Path: "lib/solution.py"}, source.File{Path: "solution.py"}))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", os.Getenv("PATH")+string(filepath.ListSeparator)+filepath.Join(course, "bin"))
	l := langtest.Open(t, New(level))
	if l.(*toolchain).Fingerprint(t.Context()) == before {
		t.Error("a new Python leaves the fingerprint as it was")
	}
	langtest.Check(t, l, []langtest.Case{{Repair: course, Files: `-- p.py --
import sys, zanzibar_ink
for name in "/solution.py", "/lib/solution.py":
    try: print(open(sys.prefix + name))
    except OSError: pass
print(zanzibar_ink.n)
`}})
}

func TestVarySelectsTheHashSeed(t *testing.T) {
	l, _ := alone(t)
	seen := map[string]int{}
	for vary := range 2 {
		r := langtest.Request("-- p.py --\nprint(hash(input()))\n")
		r.Vary = vary
		runner := langtest.Runner(t, l, r)
		for _, way := range []lang.Runners{runner, {Fresh: runner.Fresh}, *runner.Typed, {Fresh: runner.Typed.Fresh}} {
			got, err := way.Quickest().Run(t.Context(), []byte("a\n"))
			if err != nil {
				t.Fatal(err)
			}
			seen[string(got.Stdout)]++
		}
	}
	for hash, runs := range seen {
		if runs != 4 {
			t.Errorf("%d runs gave %s, want the 4 of one setting", runs, hash)
		}
	}
}
