package fuzzer

import (
	"context"
	"math"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/proc"
)

// leastWait keeps haste from taking a slow crash for a hang. Most cases are counted and never confirmed.
const leastWait = 250 * time.Millisecond

// A run is one case, and what the engine made of it.
type run struct {
	testCase
	trace trace.Trace
	// accepted says that the program ended with status 0.
	accepted bool
	// failure is nil unless the run is a finding, which then has this signature.
	failure   *conformance.Failure
	signature Signature
}

// stopped reports whether the run ended at a limit, which makes it a costly one.
func (r run) stopped() bool { return r.failure != nil && proc.Stopped(r.failure.Outcome.Abort) }

// check objects to the outcomes of a case whose signature is wanted. The engine adds those stopped at a limit.
func (f *fuzzer) check(r *run, wanted func(Signature) bool) conformance.Check {
	judge := func(_ context.Context, _ []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		r.accepted = got.Exit == 0 && got.Abort == "" && !r.trace.Spent || r.trace.Accepted
		if signature := r.signatureOf(got, f.Strict); !r.trace.Spent && wanted(signature) {
			return &conformance.Mismatch{Kind: signature.Kind}, nil
		}
		return nil, nil
	}
	return conformance.Check{Judge: judge}
}

func anyFinding(s Signature) bool { return s.Kind != "" }

func (f *fuzzer) record(r *run, failure *conformance.Failure) {
	if r.failure, r.signature = failure, (Signature{}); failure != nil {
		failure.Outcome.Stdout = nil // nothing reads it
		r.signature = r.signatureOf(failure.Outcome, f.Strict)
	}
}

// A tracing is the subject for one traced run.
type tracing struct {
	Tracer
	run      *run
	maxSteps int
}

func (t tracing) Run(ctx context.Context, input []byte) (got conformance.Outcome, err error) {
	request := trace.Request{Input: input, MaxSteps: t.maxSteps, Compare: t.run.compared != nil}
	got, t.run.trace, err = t.Trace(ctx, request)
	return got, err
}

// try runs a case, traced unless maxSteps is 0. A traced run that is given up is no finding yet.
func (f *fuzzer) try(ctx context.Context, c testCase, maxSteps int) (r run, err error) {
	r.testCase = c
	var failure *conformance.Failure
	if f.Tracer != nil && maxSteps > 0 {
		trial := conformance.Trial{Subject: tracing{f.Tracer, &r, maxSteps}}
		failure, err = trial.Try(ctx, f.check(&r, anyFinding), c.Data)
	} else {
		// Only a run that has finished shows how long is usual.
		wait := time.Duration(math.MaxInt64)
		if f.hasFinished.Load() {
			wait = leastWait
		}
		failure, err = f.trial.Hurry(ctx, f.check(&r, anyFinding), c.Data, wait)
	}
	if err == nil && !r.trace.Spent && (failure == nil || failure.Kind != conformance.Timeout) {
		f.hasFinished.Store(true)
	}
	if f.record(&r, failure); err == nil && failure == nil && !r.trace.Spent && c.origin != invalid {
		err = f.Reference.judge(ctx, &r)
	}
	return r, err
}

// confirm makes a run the group's evidence if it gives the same signature again.
func (f *fuzzer) confirm(ctx context.Context, g *group, r run) (err error) {
	wanted := g.Signature
	if wanted.path, r.trace = 0, (trace.Trace{}); g.Kind == conformance.WrongOutput {
		err = f.Reference.judge(ctx, &r)
	} else {
		var failure *conformance.Failure
		failure, err = f.trial.Confirm(ctx, f.check(&r, wanted.is), r.failure)
		f.record(&r, failure)
	}
	if r.signature.is(wanted) {
		g.show(r)
		g.Confirmed = true
	}
	return err
}
