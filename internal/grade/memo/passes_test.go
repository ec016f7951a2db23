package memo

import (
	"context"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/disk/cache"
)

func TestOnlyTheSameRightAnswerToTheSameRuleAndInputSparesTheJudge(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	values, asked := cache.OpenValues(t.TempDir()), 0
	judge := func(_ context.Context, _ []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if asked++; string(got.Stdout) != "bc" {
			return &conformance.Mismatch{}, nil
		}
		return nil, nil
	}
	for _, c := range []struct {
		rule, input, output string
		abort               conformance.Kind
		spared              bool
	}{
		{"r", "a", "bc", "", false}, {"r", "a", "bc", "", true}, {"r", "a", "bc", conformance.Crash, false},
		{"s", "a", "bc", "", false}, {"r", "ab", "c", "", false}, {"r", "ab", "c", "", false},
	} {
		run, before := &Passes{Open: func() cache.Values { return values }}, asked
		got := conformance.Outcome{Stdout: []byte(c.output), Abort: c.abort}
		m, _ := run.Judge(c.rule, judge)(t.Context(), []byte(c.input), got)
		if run.Save(); c.spared != (asked == before) || (m == nil) != (c.output == "bc") {
			t.Errorf("%+v: the judge was asked %d times, and the mismatch is %v", c, asked-before, m)
		}
	}
}
