package memo_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/grade/memo"
)

type echo struct{ runs atomic.Int64 }

func (e *echo) Run(_ context.Context, input []byte) (conformance.Outcome, error) {
	e.runs.Add(1)
	switch string(input) {
	case "error":
		return conformance.Outcome{}, errors.New("disk full")
	case "hang":
		return conformance.Outcome{Abort: conformance.Timeout}, nil
	}
	return conformance.Outcome{Stdout: input}, nil
}

func TestOnlyCompleteAnswersAreRemembered(t *testing.T) {
	for input, want := range map[string]int64{"plain": 1, "error": 8, "hang": 8} {
		var e echo
		s := memo.Subject(&e)
		var callers sync.WaitGroup
		for range 8 {
			callers.Go(func() {
				if got, _ := s.Run(t.Context(), []byte(input)); want == 1 && string(got.Stdout) != input {
					t.Errorf("got %q", got.Stdout)
				}
			})
		}
		callers.Wait()
		if got := e.runs.Load(); got != want {
			t.Errorf("%s: %d runs, want %d", input, got, want)
		}
	}
}

func TestAJudgeIsSparedOnlyTheVerySameRun(t *testing.T) {
	var asked int
	passes := memo.Passes{Open: func() cache.Values { return cache.Values{} }}
	judge := func(_ context.Context, _ []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if asked++; got.Exit != 0 {
			return &conformance.Mismatch{Explanation: "status"}, nil
		}
		return nil, nil
	}
	ab := []byte("ab")
	for i, run := range []struct {
		rule, input string
		got         conformance.Outcome
	}{
		{"r", "", conformance.Outcome{Stdout: ab}},
		{"s", "", conformance.Outcome{Stdout: ab}},
		{"r", "a", conformance.Outcome{Stdout: ab[1:]}},
		{"r", "", conformance.Outcome{Stderr: ab}},
		{"r", "", conformance.Outcome{Stdout: ab, Detail: "cut short"}},
		{"r", "", conformance.Outcome{Stdout: ab, Abort: conformance.Crash}},
		{"r", "", conformance.Outcome{Stdout: ab, Exit: 1}},
	} {
		for range 3 {
			m, err := passes.Judge(run.rule, judge)(t.Context(), []byte(run.input), run.got)
			fails := m != nil && m.Explanation == "status"
			if err != nil || fails != (run.got.Exit != 0) || asked != i+1 {
				t.Fatalf("run %d gave %+v and %v, after %d judgements", i, m, err, asked)
			}
			if m != nil {
				m.Explanation = "changed by a caller"
			}
		}
	}
}
