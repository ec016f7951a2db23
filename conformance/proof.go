package conformance

import (
	"context"
	"errors"

	"github.com/umpire/umpire/internal/choice"
)

const (
	// maxShrinkRuns is a count and not a time, so that a result does not depend on the machine.
	maxShrinkRuns = 400
	// maxUnjudged bounds the candidates that cannot be judged, as each may cost a reference's timeout.
	maxUnjudged = 12
	// freshTries is how often a failure may fail to repeat before it is called flaky.
	freshTries = 3
)

// exhausting kinds are slow to meet, and can come from a busy machine.
func (k Kind) exhausting() bool { return k == Timeout || k == Overlimit }

// shrink returns the smallest failure of the same kind that it can find. The failure stands
// already, so a candidate that cannot be judged is only passed over.
func (r *runner) shrink(ctx context.Context, c Check, found *finding) *Failure {
	if found.record == nil {
		return found.Failure
	}
	small := found.Failure
	waits, runs, unjudged := r.hangs.shrinkAllowance(), 0, 0
	choice.Shrink(found.record, c.Generate, maxShrinkRuns, func(input []byte) bool {
		if ctx.Err() != nil || waits == 0 || unjudged == maxUnjudged {
			return false
		}
		runs++
		f, err := r.try(ctx, r.subject, c, input, hasty)
		if err != nil && !errors.Is(err, errInvalid) {
			unjudged++
		}
		if f == nil {
			return false
		}
		if f.Kind.exhausting() {
			waits--
		}
		if f.Kind != found.Kind || f.Note != found.Note {
			return false
		}
		small = f
		return true
	})
	small.ShrinkRuns = runs
	return small
}

// prove repeats the small failure, or else the original, in a fresh run under the
// full limits. It returns nil if neither repeats.
func (r *runner) prove(ctx context.Context, c Check, small, original *Failure) (*Failure, error) {
	if c.Random && !small.Kind.exhausting() {
		return small, nil
	}
	for _, f := range []*Failure{small, original} {
		for range freshTries {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			again, err := r.repeat(ctx, c, f.Input)
			if err != nil {
				return nil, err
			}
			if again != nil && again.Note == f.Note {
				again.ShrinkRuns = small.ShrinkRuns
				return again, nil
			}
		}
	}
	return nil, nil
}

func (r *runner) repeat(ctx context.Context, c Check, input []byte) (*Failure, error) {
	if f := r.hangs.proven(input); f != nil {
		return f, nil
	}
	f, err := r.try(ctx, r.Fresh, c, input, patient)
	if f != nil && f.Outcome.Abort == Timeout {
		r.hangs.addProof(f)
	}
	return f, err
}

func flaky(f *Failure) *Failure {
	evidence := *f
	evidence.Kind = Flaky
	evidence.Explanation = join("this happened once and not again in fresh runs of the same input", f.Explanation)
	return &evidence
}
