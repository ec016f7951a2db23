package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/umpire/umpire/internal/choice"
)

// Run tries the checks in order and returns a result for each. A check stops at
// its first failing case, which is shrunk and then repeated as proof.
//
// If a check cannot be judged, its Result has Err set, the others still run, and
// the first such error is returned beside the results. There are no results if a
// check is malformed or ctx ends.
func Run(ctx context.Context, s Subject, checks []Check, o Options) ([]Result, error) {
	for _, c := range checks {
		if err := c.validate(); err != nil {
			return nil, fmt.Errorf("check %q: %w", c.Rule, err)
		}
	}
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	r := &runner{Options: o, trial: Trial{Subject: s, Fresh: o.Fresh}}
	var results []Result
	var firstErr error
	var hang *Failure // the proof that the remaining checks share
	var sounded bool
	for i, c := range checks {
		r.reported = 0
		if proof := r.trial.hangs.always(); proof != nil && !sounded {
			sounded = true
			if r.hangsInAll(ctx, checks[i:]) {
				hang = proof
			}
		}
		result, err := r.check(ctx, c, hang)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			result = Result{Rule: c.Rule, Status: NotJudged, Err: err}
		}
		r.report(c.Cases, c.Cases)
		results, firstErr = append(results, result), cmp.Or(firstErr, err)
	}
	return results, firstErr
}

func (c Check) validate() error {
	switch {
	case c.Judge == nil:
		return errors.New("set Judge")
	case c.Cases < 0 || (c.Cases > 0 && c.Generate == nil):
		return errors.New("set Cases to 0, or to a positive number and set Generate")
	case c.Cases == 0 && len(c.Inputs) == 0:
		return errors.New("it would test nothing: set Cases or Inputs")
	}
	return nil
}

type runner struct {
	Options
	trial Trial

	progress sync.Mutex
	reported int // cases of the current check
}

// report counts n more cases, up to the check's total, which a second search must not exceed.
func (r *runner) report(n, total int) {
	r.progress.Lock()
	defer r.progress.Unlock()
	n = min(n, total-r.reported)
	if n > 0 && r.Progress != nil {
		r.reported += n
		r.Progress(n)
	}
}

func (r *runner) check(ctx context.Context, c Check, hang *Failure) (_ Result, err error) {
	if hang != nil {
		return Result{Rule: c.Rule, Status: Fail, Cases: c.casesThrough(0), Failure: new(*hang)}, nil
	}
	defer choice.Catch(&err)
	return r.conclude(ctx, c, hasty)
}

// A pace says whether a search may give up on a run early: see Trial.Hurry.
type pace bool

const patient, hasty pace = false, true

func (r *runner) try(ctx context.Context, c Check, input []byte, p pace) attempt {
	var wait time.Duration
	if p == hasty {
		wait = r.trial.hangs.shortWait(0)
	}
	return r.trial.try(ctx, r.trial.Subject, c, input, wait)
}

// casesThrough counts the generated cases up to and including the one at index.
func (c Check) casesThrough(index int) int { return max(index-len(c.Inputs)+1, 0) }

// conclude searches, and shrinks and proves what it finds.
func (r *runner) conclude(ctx context.Context, c Check, p pace) (Result, error) {
	result := Result{Rule: c.Rule, Status: Pass, Cases: c.Cases}
	found, err := r.search(ctx, c, p)
	if err != nil || found == nil {
		return result, err
	}
	found = r.preferGenerated(ctx, c, found, p)
	if !found.Note {
		result.Cases = c.casesThrough(found.index)
	}
	proof, err := r.prove(ctx, c, r.shrink(ctx, c, found), found.Failure)
	switch {
	case err != nil:
		return result, err
	case proof != nil && proof.Note:
		result.Status, result.Failure = Note, proof
	case proof != nil:
		result.Status, result.Failure = Fail, proof
	case found.hurried: // what looked like a hang was only slow
		return r.conclude(ctx, c, patient)
	case !found.Note:
		result.Status, result.Failure = NotJudged, flaky(found.Failure)
	}
	return result, nil
}

// preferGenerated looks for a generated case that fails as a fixed input did, since only that can be shrunk.
func (r *runner) preferGenerated(ctx context.Context, c Check, found *finding, p pace) *finding {
	if found.record != nil || c.Cases == 0 || found.Note || found.Kind.exhausting() {
		return found
	}
	fixed := len(c.Inputs)
	c.Inputs = nil
	other, _ := r.search(ctx, c, p) // the failure stands, whatever becomes of other cases
	if other == nil || other.Note || other.Kind != found.Kind {
		return found
	}
	other.index += fixed
	return other
}
