package fuzzer

import (
	"context"
	"math"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

// leastWait keeps haste from taking a slow crash for a hang. Most cases are counted and never confirmed.
const leastWait = 250 * time.Millisecond

// A run is one case, and what the engine made of it.
type run struct {
	testCase
	// failure is nil unless the run is a finding, which then has this signature.
	failure   *conformance.Failure
	signature Signature
}

// stopped reports whether the run ended at a limit, which makes it a costly one.
func (r run) stopped() bool { return r.failure != nil && proc.Stopped(r.failure.Outcome.Abort) }

// check objects to the outcomes of a case whose signature is wanted. The engine adds those stopped at a limit.
func (f *fuzzer) check(c testCase, wanted func(Signature) bool) conformance.Check {
	judge := func(_ context.Context, _ []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if signature := c.signatureOf(got, f.Strict); wanted(signature) {
			return &conformance.Mismatch{Kind: signature.Kind}, nil
		}
		return nil, nil
	}
	return conformance.Check{Judge: judge}
}

func (f *fuzzer) runOf(c testCase, failure *conformance.Failure) run {
	if failure == nil {
		return run{testCase: c}
	}
	failure.Outcome.Stdout = nil // nothing reads it
	return run{c, failure, c.signatureOf(failure.Outcome, f.Strict)}
}

// try is patient until some run has finished, since only that shows how long is usual.
func (f *fuzzer) try(ctx context.Context, c testCase) (run, error) {
	wait := time.Duration(math.MaxInt64)
	if f.hasFinished.Load() {
		wait = leastWait
	}
	anyFinding := f.check(c, func(s Signature) bool { return s.Kind != "" })
	failure, err := f.trial.Hurry(ctx, anyFinding, c.input, wait)
	if err == nil && (failure == nil || failure.Kind != conformance.Timeout) {
		f.hasFinished.Store(true)
	}
	return f.runOf(c, failure), err
}

// confirm makes a run the group's evidence if it gives the same signature again.
func (f *fuzzer) confirm(ctx context.Context, g *group, r run) error {
	same := f.check(r.testCase, func(s Signature) bool { return s == g.Signature })
	failure, err := f.trial.Confirm(ctx, same, r.failure)
	if f.runOf(r.testCase, failure).signature == g.Signature {
		g.Input, g.Outcome, g.Confirmed = failure.Input, failure.Outcome, true
	}
	return err
}
