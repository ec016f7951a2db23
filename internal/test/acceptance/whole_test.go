//go:build unix

package acceptance

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/internal/text"
)

// The assignments in examples/ grade whole programs. These tests hold them to their handout.

// A wholeExample says what a person at a shell would do to see whether a program keeps to the handout.
type wholeExample struct {
	name string
	// solution makes ./program in a copy of the solution's folder.
	solution string
	// afterwards prints the files that the handout speaks of.
	afterwards string
	// demanded matches what the handout fixes of all that is printed.
	demanded string
}

const asProgram = `{ echo '#!/usr/bin/env python3'; cat *.py; } > program; chmod +x program`

var wholeExamples = []wholeExample{
	{"compress", "cc *.c -o program", "ls out.rle && od -An -v -tx1 out.rle", `.+`},
	{"store", asProgram, "", `.*\n`},
	{"calculator", asProgram, "", `(Final t|T)otal: .*|That is not .*`},
	{"linked-list", "cc *.c -o program", "", `.*\n`},
}

func (e wholeExample) dir() string { return testenv.Path("examples", e.name) }

func (e wholeExample) programs(t *testing.T, kind string) []string {
	return glob(t, testenv.Path("testdata", "submissions", "examples", e.name, kind), "*")
}

var compilers = map[string]string{
	"c": "cc", "cpp": "c++", "java": "javac", "python": "python3", "javascript": "node", "rust": "rustc", "go": "go",
}

// eachProgram runs a test for a sample of the programs of a kind, whose names begin with their language.
func eachProgram(t *testing.T, kind string, test func(t *testing.T, e wholeExample, program string)) {
	t.Parallel()
	for _, e := range wholeExamples {
		for _, program := range sample(e.programs(t, kind), 3) {
			language, _, _ := strings.Cut(filepath.Base(program), "-")
			if language == "javascript" && kind == "wrong" && !testenv.Sweep() {
				continue // shrinking without a fast path is dear
			}
			t.Run(e.name+"/"+filepath.Base(program), func(t *testing.T) {
				t.Parallel()
				for _, needed := range []string{"sh", "cc", "python3", compilers[language]} {
					testenv.Need(t, needed)
				}
				test(t, e, program)
			})
		}
	}
}

func checkExample(t *testing.T, dir, program string, seed, cases int) *process {
	if testenv.Sweep() {
		cases = defaultCases
	}
	copied := filepath.Join(t.TempDir(), filepath.Base(dir))
	if err := errors.Join(os.CopyFS(copied, os.DirFS(dir)), turnPlacesOff(copied)); err != nil {
		t.Fatal(err)
	}
	// Node.js has no fast path, and takes minutes for a sweep's cases on a busy machine.
	return startWithin(t, 4*patience, "", binary, "check", copied, program, "--format", "json",
		"--seed", fmt.Sprint(seed), "--cases", fmt.Sprint(cases)).wait(t)
}

func TestTheExamplesAreShortAndPassTheAudit(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "cc")
	testenv.Need(t, "python3")
	for _, e := range wholeExamples {
		wantShortAndSound(t, e.dir(), 40, e.name == "calculator")
	}
}

// wantShortAndSound demands fewer lines than a limit beside the solution and the unit tests, and a clean audit.
// That includes the mutants in a sweep, or if they are quick.
func wantShortAndSound(t *testing.T, dir string, limit int, quickMutants bool) {
	lines := 0
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		folder := filepath.Base(filepath.Dir(path))
		if err == nil && !d.IsDir() && folder != "solution" && folder != "tests" {
			lines += len(text.Lines(readFile(t, path)))
		}
		return err
	})
	if lines == 0 || lines >= limit {
		t.Errorf("%s has %d lines beside its solution", dir, lines)
	}
	cases := 60
	if testenv.Sweep() {
		cases = defaultCases
	}
	umpire(t, "audit", dir, "--cases", fmt.Sprint(cases),
		fmt.Sprint("--no-mutants=", !quickMutants && !testenv.Sweep())).wantExit(t, 0)
}

func TestCorrectWholeProgramsPass(t *testing.T) {
	eachProgram(t, "correct", func(t *testing.T, e wholeExample, program string) {
		for _, seed := range seeds() {
			if r := checkExample(t, e.dir(), program, seed, 16).wantVerdict(t, result.Pass); r.Score != r.MaxScore {
				t.Errorf("seed %d: %v of %v points", seed, r.Score, r.MaxScore)
			}
		}
	})
}

func TestWrongWholeProgramsFailWithAShortProofThatCanBePasted(t *testing.T) {
	eachProgram(t, "wrong", func(t *testing.T, e wholeExample, program string) {
		for _, seed := range seeds() {
			r := checkExample(t, e.dir(), program, seed, 200).wantVerdict(t, result.Fail)
			for _, rule := range rulesWith(t, r, result.Fail) {
				f := rule.Failure
				if len(text.Lines(f.Input)) > 5 || len(text.Lines(f.Paste)) > 5 {
					t.Errorf("seed %d: the proof has over five lines:\n%s\n%s", seed, f.Input, f.Paste)
				}
				if seed == 1 {
					e.wantFailureInAShell(t, program, rule)
					e.wantPlace(t, program, f)
				}
			}
		}
	})
}

// wantPlace demands the line that the program's writer gave for an error in the use of memory.
func (e wholeExample) wantPlace(t *testing.T, program string, f *result.Failure) {
	mistakes := readFile(t, filepath.Join(program, "..", "..", "mistakes.txt"))
	place := regexp.MustCompile(`(?m)^` + filepath.Base(program) + `: .*\((\S+):(\d+)\)$`).FindStringSubmatch(mistakes)
	if place != nil && (f.Kind != "memory-error" || !strings.Contains(f.Explanation, place[1]+", line "+place[2]+" ")) {
		t.Errorf("the mistake is at line %s of %s, but umpire says: %s", place[2], place[1], f.Explanation)
	}
}

// wantFailureInAShell pastes the proof, and demands that the program then does something else than the solution.
func (e wholeExample) wantFailureInAShell(t *testing.T, program string, rule result.Rule) {
	f := rule.Failure
	if f.Paste == "" { // the input is the proof, and this line feeds it
		start(t, "", "sh", "-c", f.Rerun).wait(t).wantExit(t, 1)
		return
	}
	steps := text.Lines(f.Input)
	if !strings.Contains(f.Input, "./program") {
		steps = []string{text.ShellQuote("printf", "%s", f.Input) + " | ./program"}
	}
	pasted := text.Lines(f.Paste)
	first := len(pasted) - len(steps)
	got := e.behaviour(t, program, strings.Join(pasted[:first], "\n"), pasted[first:], rule.ID == "usage")
	if want := e.behaviour(t, filepath.Join(e.dir(), "solution"), e.solution, steps, rule.ID == "usage"); got == want {
		t.Errorf("in a shell, these lines do just what the solution does:\n%s\n%s", f.Paste, got)
	}
}

var (
	failedStatus = regexp.MustCompile(`\[status [1-9]\d*\]`)
	notStarted   = regexp.MustCompile(`\[status 12[67]\]`)
)

// behaviour performs shell lines in a copy of a program's folder, and returns what matters of the outcome.
func (e wholeExample) behaviour(t *testing.T, program, build string, steps []string, exactStatus bool) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(program)); err != nil {
		t.Fatal(err)
	}
	// A sanitizer only prints some of its findings.
	script := "set -e; export UBSAN_OPTIONS=halt_on_error=1; cd \"$0\"\n{ :\n" + build + "\n} >&2; set +e\n"
	for _, step := range steps {
		script += step + "\necho \"[status $?]\"\n"
	}
	printed := output(t, "", "sh", "-c", script+e.afterwards+"\nexit 0", dir)
	if notStarted.MatchString(printed) {
		t.Fatalf("a shell cannot start the program:\n%s\n%s", script, printed)
	}
	if !exactStatus {
		printed = failedStatus.ReplaceAllString(printed, "[failed]")
	}
	return strings.Join(regexp.MustCompile(`\[status.*|\[failed\]|`+e.demanded).FindAllString(printed, -1), "\n")
}
