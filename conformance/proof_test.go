package conformance_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
)

func TestShrinkingKeepsTheKind(t *testing.T) {
	for _, kind := range []conformance.Kind{conformance.Crash, conformance.Flood} {
		c := echoCheck(0)
		_, first := firstFrom(c, 0)
		bound := first * 2 / 3
		subject := program(func(_ context.Context, n int) (conformance.Outcome, error) {
			if n >= bound {
				return conformance.Outcome{Abort: kind, Detail: "the detail"}, nil
			}
			return prints(-1)
		})
		r := runOne(t, subject, c, conformance.Options{})
		expect(t, r, fmt.Sprintf("fail %s %d", kind, bound))
		if !strings.Contains(r.Failure.Explanation, "the detail") {
			t.Errorf("explanation: %q", r.Failure.Explanation)
		}
	}
}

func TestFailureThatDoesNotRepeatIsFlaky(t *testing.T) {
	c := echoCheck(0)
	_, n := firstFrom(c, 500)
	r := runOne(t, wrongOnce(), c, conformance.Options{Jobs: 1})
	expect(t, r, fmt.Sprint("not-judged flaky ", n))
	if f := r.Failure; f.Want != fmt.Sprint(n) || f.Got != "-1" || string(f.Outcome.Stdout) != "-1" {
		t.Errorf("the evidence is lost: %+v", f)
	}
}

func TestFreshHasTheLastWord(t *testing.T) {
	c := echoCheck(0)
	_, n := firstFrom(c, 500)
	tries := 0
	for _, tt := range []struct {
		name  string
		fresh program
		want  string
	}{
		{"agrees", wrongFrom(500), "fail wrong-output 500"},
		{"agrees at the third try", wrongIf(func(int) bool { tries++; return tries == 3 }), "fail wrong-output 500"},
		{"fails only the original", wrongFrom(n), fmt.Sprint("fail wrong-output ", n)},
		{"passes", echoes, fmt.Sprint("not-judged flaky ", n)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			expect(t, runOne(t, wrongFrom(500), c, conformance.Options{Fresh: tt.fresh}), tt.want)
		})
	}
}

func TestProofShowsTheFreshRun(t *testing.T) {
	fresh := program(func(context.Context, int) (conformance.Outcome, error) { return prints(-2) })
	r := runOne(t, wrongFrom(500), echoCheck(0), conformance.Options{Fresh: fresh})
	expect(t, r, "fail wrong-output 500")
	if r.Failure.Got != "-2" {
		t.Errorf("the proof shows %q", r.Failure.Got)
	}
}

func TestRandomFailureStandsUnlessTheMachineCouldCauseIt(t *testing.T) {
	c := echoCheck(0)
	c.Random = true
	_, first := firstFrom(c, 0)
	for abort, want := range map[conformance.Kind]string{
		"":                    "fail wrong-output",
		conformance.Crash:     "fail crash",
		conformance.Flood:     "fail flood",
		conformance.Timeout:   "not-judged flaky",
		conformance.Overlimit: "not-judged flaky",
	} {
		runs := 0
		subject := program(func(_ context.Context, n int) (conformance.Outcome, error) {
			runs++
			if runs == 1 {
				return conformance.Outcome{Abort: abort}, nil
			}
			return prints(n)
		})
		expect(t, runOne(t, subject, c, conformance.Options{Jobs: 1}), fmt.Sprint(want, " ", first))
	}
}

func TestShrinkingPassesOverWhatCannotBeJudged(t *testing.T) {
	for name, change := range map[string]func(*conformance.Check){
		"the reference crashes": func(c *conformance.Check) {
			c.Judge = conformance.Diff(program(func(_ context.Context, n int) (conformance.Outcome, error) {
				if n == 0 {
					return conformance.Outcome{Abort: conformance.Crash}, nil
				}
				return prints(n)
			}))
		},
		"the generator panics": func(c *conformance.Check) {
			c.Generate = func(s gen.Source) []byte {
				n := s.Int(0, 1000)
				return fmt.Append(nil, n*n/n)
			}
		},
		"the input is invalid": func(c *conformance.Check) {
			c.Admit = func(_ context.Context, input []byte) (bool, error) { return numberIn(input) > 0, nil }
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := echoCheck(0)
			change(&c)
			expect(t, runOne(t, wrongFrom(0), c, conformance.Options{}), "fail wrong-output 1")
		})
	}
}

func TestInvalidInputIsNeverRun(t *testing.T) {
	c := echoCheck(0)
	c.Admit = func(_ context.Context, input []byte) (bool, error) { return numberIn(input) < 500, nil }
	expect(t, runOne(t, wrongFrom(500), c, conformance.Options{}), "pass")
}
