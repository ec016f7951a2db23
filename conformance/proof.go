package conformance

import (
	"context"

	"github.com/umpire/umpire/internal/choice"
)

const (
	// maxShrinkRuns is a count and not a time, so that a result does not depend on the machine.
	maxShrinkRuns = 400
	// maxUnjudged bounds the candidates that cannot be judged, as each may cost a reference's timeout.
	maxUnjudged = 12
)

// shrink returns the smallest failure of the same kind that it can find. The failure stands
// already, so a candidate that cannot be judged is only passed over.
func (r *runner) shrink(ctx context.Context, c Check, found *finding) *Failure {
	if found.record == nil {
		return found.Failure
	}
	small := found.Failure
	waits, runs, unjudged := r.trial.hangs.shrinkAllowance(), 0, 0
	choice.Shrink(found.record, c.Generate, maxShrinkRuns, func(input []byte) bool {
		if ctx.Err() != nil || waits == 0 || unjudged == maxUnjudged {
			return false
		}
		runs++
		f, err := r.try(ctx, c, input, hasty).public()
		if err != nil {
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

// prove confirms the small failure, or else the original. It returns nil if neither repeats.
func (r *runner) prove(ctx context.Context, c Check, small, original *Failure) (*Failure, error) {
	proof, err := r.trial.Confirm(ctx, c, small)
	if proof == nil && err == nil {
		proof, err = r.trial.Confirm(ctx, c, original)
	}
	if proof != nil {
		proof.ShrinkRuns = small.ShrinkRuns
	}
	return proof, err
}

func flaky(f *Failure) *Failure {
	evidence := *f
	evidence.Kind = Flaky
	evidence.Explanation = join("this happened once and not again in fresh runs of the same input", f.Explanation)
	return &evidence
}
