package memo_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/umpire/umpire/conformance"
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
