package result_test

import (
	"testing"

	"github.com/umpire/umpire/internal/result"
)

func TestWhatWasNotJudgedIsNoPass(t *testing.T) {
	for _, c := range []struct {
		passed, unjudged float64
		want             string
		status           int
	}{{1, 1, result.NotJudged, 2}, {0, 0, result.NotJudged, 2}, {1, 0, result.Pass, 0}} {
		r := result.Result{Rules: []result.Rule{
			{Status: result.Pass, Points: c.passed, MaxPoints: c.passed},
			{Status: result.NotJudged, MaxPoints: c.unjudged},
		}}
		r.Total()
		if r.Verdict != c.want || r.ExitStatus() != c.status {
			t.Errorf("%+v: got %s, and the exit status %d", c, r.Verdict, r.ExitStatus())
		}
	}
}
