//go:build unix

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/internal/text"
)

// These tests hold the examples that grade functions to their handout.

var functionExamples = []string{"podium", "bag", "recursion", "arrays", "roman"}

func needForFunctions(t *testing.T) {
	testenv.Need(t, "python3")
	testenv.Need(t, "cc")
	testenv.Need(t, "python3-pytest")
}

// eachFunction runs a test for a sample of the submissions of a kind.
func eachFunction(t *testing.T, kind string, test func(t *testing.T, assignment, program string)) {
	t.Parallel()
	needForFunctions(t)
	for _, name := range functionExamples {
		programs, _ := filepath.Glob(testenv.Path("testdata", "submissions", "functions", name, kind, "*"))
		for _, program := range sample(programs, 5) {
			t.Run(name+"/"+filepath.Base(program), func(t *testing.T) {
				t.Parallel()
				test(t, testenv.Path("examples", name), program)
			})
		}
	}
}

func TestTheExamplesOfFunctionsAreShortAndPassTheAudit(t *testing.T) {
	t.Parallel()
	needForFunctions(t)
	for _, name := range functionExamples {
		wantShortAndSound(t, testenv.Path("examples", name), 30, name == "podium")
	}
}

func TestCorrectFunctionsPass(t *testing.T) {
	eachFunction(t, "correct", func(t *testing.T, assignment, program string) {
		for _, seed := range seeds() {
			r := checkExample(t, assignment, program, seed, 60).wantVerdict(t, result.Pass)
			if r.Score != r.MaxScore || r.Fresh {
				t.Errorf("seed %d: %v of %v points, judged afresh: %v", seed, r.Score, r.MaxScore, r.Fresh)
			}
		}
	})
}

func TestRightAnswersWithoutRecursionLoseOnlyThePointsForForm(t *testing.T) {
	eachFunction(t, "loops", func(t *testing.T, assignment, program string) {
		r := checkExample(t, assignment, program, 1, 20)
		if r.wantExit(t, 1); !strings.Contains(r.stdout.String(), `"score": 5,`) {
			t.Errorf("want 5 points, got %s", &r.stdout)
		}
	})
}

func TestWrongFunctionsFailWithAShortProofThatCanBePasted(t *testing.T) {
	eachFunction(t, "wrong", func(t *testing.T, assignment, program string) {
		solution, tried := glob(t, filepath.Join(assignment, "solution"), "*")[0], map[string]bool{}
		for _, seed := range seeds() {
			r := checkExample(t, assignment, program, seed, defaultCases).wantVerdict(t, result.Fail)
			for _, rule := range rulesWith(t, r, result.Fail) {
				if f := rule.Failure; !tried[f.Input] && f.Kind == "failed-test" {
					start(t, "", "sh", "-c", f.Rerun).wait(t).wantExit(t, 1)
				} else if !tried[f.Input] {
					wantGoodProof(t, solution, program, text.Lines(f.Input))
				}
				tried[rule.Failure.Input] = true
			}
		}
	})
}

// wantGoodProof demands that the lines show a difference when they are pasted, and that the same does not
// show without any one of them. The last line of a proof may only be there to show it.
func wantGoodProof(t *testing.T, solution, program string, lines []string) {
	proof := strings.Join(lines, "\n")
	want, got := pasted(t, solution, lines), pasted(t, program, lines)
	if len(lines) > 4 || got == want || want == "" {
		t.Errorf("this proof is too long, or shows no difference:\n%s\nwant %s\ngot %s", proof, want, got)
	}
	for i := range len(lines) - 1 {
		fewer := slices.Delete(slices.Clone(lines), i, i+1)
		if pasted(t, program, fewer) == got && pasted(t, solution, fewer) == want {
			t.Errorf("this proof does not need its line %d:\n%s", i+1, proof)
		}
	}
}

// atThePrompt loads a file, whatever its own trials do, and then takes lines as Python's prompt does.
// It prints what the last line shows, or the first exception.
const atThePrompt = `
import contextlib, io, signal, sys
names, shown = {"__name__": "pasted"}, io.StringIO()
def give_up(*_): raise TimeoutError
signal.signal(signal.SIGVTALRM, give_up)
def attempt(code, mode):
    global shown
    shown = io.StringIO()
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
    with contextlib.redirect_stdout(shown):
        try: exec(compile(code, "pasted", mode), names)
        except BaseException as e: return type(e).__name__
attempt(open(sys.argv[1]).read(), "exec")
raised = [attempt(line, "single") for line in sys.argv[2:]]
print("shown:", shown.getvalue()[:999], raised[-1], "NameError" in raised)
`

var ownMain = regexp.MustCompile(`\bmain\s*\(`)

// pasted returns what a person sees who puts the lines after a file's code. It is "" if they do not compile.
func pasted(t *testing.T, file string, lines []string) string {
	if strings.HasSuffix(file, ".py") {
		return output(t, "", append([]string{"python3", "-c", atThePrompt, file}, lines...)...)
	}
	dir := t.TempDir()
	code := fmt.Sprintf("#include <stdio.h>\n#include <stdlib.h>\n%s\nint main(void) {\n%s\n}\n",
		ownMain.ReplaceAllString(readFile(t, file), "own_main("), strings.Join(lines, "\n"))
	if err := os.WriteFile(filepath.Join(dir, "pasted.c"), []byte(code), 0o644); err != nil {
		t.Fatal(err)
	}
	const script = `cd "$0" && cc -w -fsanitize=address,undefined -fno-sanitize-recover pasted.c 2>&- || exit 0
		./a.out >shown 2>errors; echo "status $?"; grep -o 'ERROR: [A-Za-z]*: [a-z-]*' errors; tail -n 1 shown`
	return output(t, "", "sh", "-c", script, dir)
}
