package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
)

// A program is a subject whose input is one number, which it should print again.
type program func(ctx context.Context, n int) (conformance.Outcome, error)

func (p program) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	return p(ctx, numberIn(input))
}

func numberIn(input []byte) int {
	n, _ := strconv.Atoi(string(input))
	return n
}

func prints(n int) (conformance.Outcome, error) {
	return conformance.Outcome{Stdout: fmt.Append(nil, n)}, nil
}

func echoes(_ context.Context, n int) (conformance.Outcome, error) { return prints(n) }

func wrongIf(faulty func(n int) bool) program {
	return func(_ context.Context, n int) (conformance.Outcome, error) {
		if faulty(n) {
			return prints(-1)
		}
		return prints(n)
	}
}

func wrongFrom(bound int) program { return wrongIf(func(n int) bool { return n >= bound }) }

// wrongOnce errs the first time that it is given 500 or more.
func wrongOnce() program {
	var done atomic.Bool
	return wrongIf(func(n int) bool { return n >= 500 && !done.Swap(true) })
}

// echoCheck generates numbers from lo to lo+1000.
func echoCheck(lo int) conformance.Check {
	return conformance.Check{
		Rule:     fmt.Sprint("from-", lo),
		Generate: func(s gen.Source) []byte { return fmt.Append(nil, s.Int(lo, lo+1000)) },
		Cases:    200,
		Judge:    conformance.Diff(program(echoes)),
	}
}

func runAll(
	t *testing.T, s conformance.Subject, checks []conformance.Check, o conformance.Options,
) []conformance.Result {
	t.Helper()
	results, err := conformance.Run(t.Context(), s, checks, o)
	if err != nil || len(results) != len(checks) {
		t.Fatalf("%d results for %d checks; error: %v", len(results), len(checks), err)
	}
	return results
}

func runOne(t *testing.T, s conformance.Subject, c conformance.Check, o conformance.Options) conformance.Result {
	t.Helper()
	return runAll(t, s, []conformance.Check{c}, o)[0]
}

// expect compares a result with "STATUS", or "STATUS KIND INPUT".
func expect(t *testing.T, r conformance.Result, want string) {
	t.Helper()
	got := string(r.Status)
	if r.Failure != nil {
		got = fmt.Sprintf("%s %s %s", r.Status, r.Failure.Kind, r.Failure.Input)
	}
	if got != want {
		t.Fatalf("rule %s: got %q, want %q", r.Rule, got, want)
	}
}

// firstFrom finds the first case of c that is at least bound, under seed 0.
func firstFrom(c conformance.Check, bound int) (index, n int) {
	for ; ; index++ {
		if input, _ := choice.Draw(0, c.Rule, index, c.Generate); numberIn(input) >= bound {
			return index, numberIn(input)
		}
	}
}

func TestCorrectProgramRunsEachCaseOnce(t *testing.T) {
	var runs atomic.Int32
	c := echoCheck(0)
	c.Inputs = [][]byte{[]byte("7")}
	r := runOne(t, wrongIf(func(int) bool { runs.Add(1); return false }), c, conformance.Options{})
	expect(t, r, "pass")
	if r.Cases != 200 || runs.Load() != 201 {
		t.Errorf("%d cases in %d runs, want 200 in 201", r.Cases, runs.Load())
	}
}

func TestFirstFailureIsCountedAndShrunk(t *testing.T) {
	c := echoCheck(0)
	r := runOne(t, wrongFrom(950), c, conformance.Options{Jobs: 8})
	expect(t, r, "fail wrong-output 950")
	if index, _ := firstFrom(c, 950); r.Cases != index+1 {
		t.Errorf("%d cases, want %d", r.Cases, index+1)
	}
	if f := r.Failure; f.Line != 1 || f.Want != "950" || f.Got != "-1" || string(f.Outcome.Stdout) != "-1" ||
		f.ShrinkRuns == 0 {
		t.Errorf("incomplete proof: %+v", f)
	}
}

func TestAFixedInputIsShownOnlyIfNothingGeneratedFailsAlike(t *testing.T) {
	c := echoCheck(0)
	c.Inputs = [][]byte{[]byte("1"), []byte("99999"), []byte("60000")}
	expect(t, runOne(t, wrongFrom(500), c, conformance.Options{}), "fail wrong-output 500")
	expect(t, runOne(t, wrongFrom(50000), c, conformance.Options{}), "fail wrong-output 99999")
}

func TestResultsDoNotDependOnJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Scattered faults shrink to different inputs, and uneven delays reorder them.
		uneven := program(func(ctx context.Context, n int) (conformance.Outcome, error) {
			time.Sleep(time.Duration(n%97) * time.Millisecond)
			return wrongIf(func(n int) bool { return n < 3000 && n%13 == 5 })(ctx, n)
		})
		checks := []conformance.Check{echoCheck(0), echoCheck(1000), echoCheck(5000)}
		for seed := range uint64(10) {
			want := runAll(t, uneven, checks, conformance.Options{Seed: seed, Jobs: 1})
			for _, jobs := range []int{2, 64} {
				got := runAll(t, uneven, checks, conformance.Options{Seed: seed, Jobs: jobs})
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("seed %d (-1 job +%d jobs):\n%s", seed, jobs, diff)
				}
			}
		}
	})
}

func TestProgressAddsUpToAllCases(t *testing.T) {
	total := 0
	checks := []conformance.Check{echoCheck(0), echoCheck(5000)}
	runAll(t, wrongFrom(5500), checks, conformance.Options{Jobs: 4, Progress: func(n int) { total += n }})
	if total != 400 {
		t.Errorf("progress reached %d of 400", total)
	}
}

func TestNotesAreShrunkAndHideNoFailure(t *testing.T) {
	c := echoCheck(0)
	exact := c.Judge
	c.Judge = func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := exact(ctx, input, got)
		if m != nil {
			m.Note = numberIn(input) < 980
		}
		return m, err
	}
	r := runOne(t, wrongIf(func(n int) bool { return n >= 100 && n < 980 }), c, conformance.Options{})
	expect(t, r, "note wrong-output 100")
	if r.Cases != c.Cases {
		t.Errorf("a note stopped the check after %d cases", r.Cases)
	}
	expect(t, runOne(t, wrongFrom(100), c, conformance.Options{}), "fail wrong-output 980")
}

func TestErrorsLeaveOneRuleNotJudged(t *testing.T) {
	errDisk := errors.New("disk full")
	judge := func(f func() error) func(*conformance.Check) {
		return func(c *conformance.Check) {
			c.Judge = func(context.Context, []byte, conformance.Outcome) (*conformance.Mismatch, error) {
				return &conformance.Mismatch{}, f()
			}
		}
	}
	subject := program(func(_ context.Context, n int) (conformance.Outcome, error) {
		if n >= 9000 {
			return conformance.Outcome{}, errDisk
		}
		return prints(n)
	})
	for _, tt := range []struct {
		name   string
		change func(*conformance.Check)
		want   string
	}{
		{"judge fails", judge(func() error { return errDisk }), "disk full"},
		{"judge panics", judge(func() error { panic("oops") }), "panicked: oops"},
		{"judge has a bug", judge(func() error { return []error{}[numberIn(nil)] }), "panicked: runtime error"},
		{"generator gives up", func(c *conformance.Check) {
			c.Generate = func(gen.Source) []byte { panic(errDisk) }
		}, "disk full"},
		{"every input is invalid", func(c *conformance.Check) {
			c.Admit = func(context.Context, []byte) (bool, error) { return false, nil }
		}, "nothing was tested"},
		{"subject cannot run", func(c *conformance.Check) { *c = echoCheck(8500) }, "disk full"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			checks := []conformance.Check{echoCheck(0), echoCheck(1)}
			tt.change(&checks[0])
			results, err := conformance.Run(t.Context(), subject, checks, conformance.Options{})
			if err == nil || !strings.Contains(err.Error(), tt.want) || !errors.Is(results[0].Err, err) {
				t.Fatalf("error %v, want %q there and in the result", err, tt.want)
			}
			expect(t, results[0], "not-judged")
			expect(t, results[1], "pass")
		})
	}
}

func TestMalformedCheckIsRefusedBeforeAnyRun(t *testing.T) {
	never := wrongIf(func(int) bool { t.Error("the subject ran"); return false })
	for name, change := range map[string]func(*conformance.Check){
		"no judge":       func(c *conformance.Check) { c.Judge = nil },
		"no generator":   func(c *conformance.Check) { c.Generate = nil },
		"no cases":       func(c *conformance.Check) { c.Cases = 0 },
		"negative cases": func(c *conformance.Check) { c.Cases = -1 },
	} {
		checks := []conformance.Check{echoCheck(0), echoCheck(1)}
		change(&checks[1])
		results, err := conformance.Run(t.Context(), never, checks, conformance.Options{})
		if results != nil || err == nil || !strings.Contains(err.Error(), "from-1") {
			t.Errorf("%s: results %v, error %v", name, results, err)
		}
	}
}

func TestCancellingGivesNoResults(t *testing.T) {
	// The bubble also fails the test if a goroutine is left behind.
	synctest.Test(t, func(t *testing.T) {
		index, _ := firstFrom(echoCheck(0), 950)
		for _, lastRun := range []int{1, index, index + 3} { // alone, searching, shrinking
			ctx, cancel := context.WithCancel(t.Context())
			runs := 0
			subject := wrongIf(func(n int) bool {
				runs++
				if runs == lastRun {
					cancel()
				}
				return n >= 950
			})
			results, err := conformance.Run(ctx, subject, slices.Repeat([]conformance.Check{echoCheck(0)}, 2),
				conformance.Options{Jobs: 1})
			if results != nil || !errors.Is(err, context.Canceled) || runs != lastRun {
				t.Errorf("cancelled in run %d: %d runs, results %v, error %v", lastRun, runs, results, err)
			}
			cancel()
		}
	})
}
