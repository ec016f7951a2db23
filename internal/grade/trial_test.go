package grade

import (
	"io"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
)

// echoing copies its input if it is right, and counts its runs.
func echoing(right bool, runs *atomic.Int32) conformance.Subject {
	return conformance.Func(func(in io.Reader, out io.Writer) (err error) {
		runs.Add(1)
		if right {
			_, err = io.Copy(out, in)
		}
		return err
	})
}

func TestFreshProcessHasTheLastWord(t *testing.T) {
	const cases = 50
	a := &assignment.Assignment{Rules: []assignment.Rule{{
		ID: "echo", Points: 1, Weight: 1, Route: stdio.Route,
		Generate: func(s gen.Source) []byte { return []byte(strconv.Itoa(s.Int(0, 1000))) },
		Judging: form.Judging{Judge: func(conformance.Subject) conformance.Judge {
			return conformance.Diff(echoing(true, new(atomic.Int32)))
		}},
	}}}
	for name, c := range map[string]struct {
		rightWarm, rightFresh bool
		verdict               string
	}{
		"both right":      {true, true, result.Pass},
		"both wrong":      {false, false, result.Fail},
		"wrong only warm": {false, true, result.Pass},
		"right only warm": {true, false, result.Fail},
	} {
		t.Run(name, func(t *testing.T) {
			var warmRuns, freshRuns atomic.Int32
			program := lang.Plain{
				Main: lang.Runners{Fast: echoing(c.rightWarm, &warmRuns), Fresh: echoing(c.rightFresh, &freshRuns)},
			}
			r, err := New(a, &lang.Set{}).Command(t.Context(), "s", program, Options{Cases: cases, Undiagnosed: true})
			if err != nil {
				t.Fatal(err)
			}
			agree := c.rightWarm == c.rightFresh
			if r.Verdict != c.verdict || r.Fresh == agree {
				t.Errorf("verdict %s, fresh %v; want %s, %v", r.Verdict, r.Fresh, c.verdict, !agree)
			}
			if n := freshRuns.Load(); agree && n != 1 || !agree && c.rightFresh && n < cases {
				t.Errorf("%d fresh runs: want one to confirm, or every case after a disagreement", n)
			}
		})
	}
}
