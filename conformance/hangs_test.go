package conformance_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/umpire/umpire/conformance"
)

// These tests run on synctest's clock, so they neither wait nor feel the machine's load.
const (
	limit   = 10 * time.Second
	quick   = limit / 1000
	slow    = limit * 9 / 10
	forever = 2 * limit
)

// A sleeper is correct, but takes its time. Like a process that is killed, it
// reports a crash when it is cut short.
type sleeper struct {
	takes    func(n int) time.Duration
	timeouts atomic.Int32
}

func (s *sleeper) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	n := numberIn(input)
	select {
	case <-ctx.Done():
		return conformance.Outcome{Abort: conformance.Crash, Detail: "killed"}, nil
	case <-time.After(min(s.takes(n), limit)):
	}
	if s.takes(n) > limit {
		s.timeouts.Add(1)
		return conformance.Outcome{Abort: conformance.Timeout}, nil
	}
	return prints(n)
}

// eightRules share no input: rule i starts at 10000*i.
func eightRules() (checks []conformance.Check) {
	for i := range 8 {
		checks = append(checks, echoCheck(10000*i))
	}
	return checks
}

func TestHangsCostFewTimeouts(t *testing.T) {
	for _, tt := range []struct {
		name     string
		hangs    func(n int) bool
		failed   int
		timeouts int32         // runs into the full limit
		total    time.Duration // with the runs given up early
	}{
		{"always", func(int) bool { return true }, 8, 9, 7 * limit},
		{"in one rule", func(n int) bool { return n >= 900 && n <= 1000 }, 1, 3, 4 * limit},
		{"in part of every rule", func(n int) bool { return n%10000 >= 900 }, 8, 10, 13 * limit},
	} {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &sleeper{takes: func(n int) time.Duration {
					if tt.hangs(n) {
						return forever
					}
					return quick
				}}
				start, failed := time.Now(), 0
				for _, r := range runAll(t, s, eightRules(), conformance.Options{Jobs: 2}) {
					if r.Status == conformance.Pass {
						continue
					}
					failed++
					if f := r.Failure; r.Status != conformance.Fail || f.Kind != conformance.Timeout ||
						!tt.hangs(numberIn(f.Input)) || f.Outcome.Detail != "" {
						t.Errorf("rule %s: %s without proof of a hang: %+v", r.Rule, r.Status, f)
					}
				}
				if took := time.Since(start); failed != tt.failed || s.timeouts.Load() > tt.timeouts ||
					took > tt.total {
					t.Errorf("%d rules failed after %d timeouts and %v, want %d after at most %d and %v",
						failed, s.timeouts.Load(), took, tt.failed, tt.timeouts, tt.total)
				}
			})
		})
	}
}

func TestSlowProgramIsNeverFailed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &sleeper{takes: func(n int) time.Duration { return []time.Duration{quick, quick, slow}[n%3] }}
		for _, r := range runAll(t, s, eightRules(), conformance.Options{Jobs: 4}) {
			expect(t, r, "pass")
		}
	})
}

func TestHangCostsNoOtherRule(t *testing.T) {
	for _, tt := range []struct {
		name      string
		hanging   int // the first rules hang on every input
		otherwise time.Duration
	}{
		{"slow after one rule that hangs", 1, slow},
		{"slow after three rules that hang", 3, slow},
	} {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &sleeper{takes: func(n int) time.Duration {
					if n/10000 < tt.hanging {
						return forever
					}
					return tt.otherwise
				}}
				results := runAll(t, s, eightRules(), conformance.Options{Jobs: 2})
				expect(t, results[0], "fail timeout 0")
				for _, r := range results[tt.hanging:] {
					expect(t, r, "pass")
				}
			})
		})
	}
}

func TestOneStallIsFlakyAndSparesTheOtherRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &sleeper{}
		s.takes = func(int) time.Duration {
			if s.timeouts.Load() == 0 {
				return forever
			}
			return slow
		}
		checks := eightRules()
		_, first := firstFrom(checks[0], 0)
		results := runAll(t, s, checks, conformance.Options{Jobs: 2})
		expect(t, results[0], fmt.Sprint("not-judged flaky ", first))
		for _, r := range results[1:] {
			expect(t, r, "pass")
		}
	})
}
