package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/umpire/umpire/internal/choice"
)

const (
	// maxShrinkRuns is a count and not a time, so that a result does not depend on the machine.
	maxShrinkRuns = 400
	// freshTries is how often a failure may fail to repeat before it is called flaky.
	freshTries = 3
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
	if o.Fresh == nil {
		o.Fresh = s
	}
	r := &runner{Options: o, subject: s}
	var results []Result
	var firstErr error
	for _, c := range checks {
		r.reported = 0
		result, err := r.check(ctx, c)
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
	subject Subject
	hangs   hangs

	progress sync.Mutex
	reported int // cases of the current check
}

// report counts n more cases, up to the check's total, which a second search must not exceed.
func (r *runner) report(n, total int) {
	r.progress.Lock()
	defer r.progress.Unlock()
	if n = min(n, total-r.reported); n > 0 && r.Progress != nil {
		r.reported += n
		r.Progress(n)
	}
}

func (r *runner) check(ctx context.Context, c Check) (_ Result, err error) {
	defer catch(&err)
	if proof := r.hangs.always(); proof != nil {
		return Result{Rule: c.Rule, Status: Fail, Failure: proof}, nil
	}
	result, err := r.attempt(ctx, c, hasty)
	if err == nil && result.Status == NotJudged && result.Failure.Outcome.Detail == suspected {
		// What looked like a hang was only slow.
		return r.attempt(ctx, c, patient)
	}
	return result, err
}

// catch turns the panic of a generator or judge into "could not judge".
func catch(err *error) {
	if p := recover(); p != nil {
		if cause, ok := p.(error); ok {
			*err = cause
		} else {
			*err = fmt.Errorf("a generator or judge panicked: %v", p)
		}
	}
}

func (r *runner) attempt(ctx context.Context, c Check, p pace) (Result, error) {
	result := Result{Rule: c.Rule, Status: Pass, Cases: c.Cases}
	found, err := r.search(ctx, c, p)
	if err != nil || found == nil {
		return result, err
	}
	if !found.Note {
		result.Cases = max(found.index-len(c.Inputs)+1, 0)
	}
	small, err := r.shrink(ctx, c, found)
	if err != nil {
		return result, err
	}
	proof, err := r.prove(ctx, c, small, found.Failure)
	switch {
	case err != nil:
		return result, err
	case proof != nil && proof.Note:
		result.Status, result.Failure = Note, proof
	case proof != nil:
		result.Status, result.Failure = Fail, proof
	case !found.Note:
		result.Status, result.Failure = NotJudged, flaky(found.Failure)
	}
	return result, nil
}

func flaky(f *Failure) *Failure {
	evidence := *f
	evidence.Kind = Flaky
	evidence.Explanation = join("this happened once and not again in fresh runs of the same input", f.Explanation)
	return &evidence
}

// shrink returns the smallest failure of the same kind that it can find.
func (r *runner) shrink(ctx context.Context, c Check, found *finding) (*Failure, error) {
	if found.record == nil {
		return found.Failure, nil
	}
	failures := map[string]*Failure{string(found.Input): found.Failure}
	waits, runs := r.hangs.shrinkAllowance(), 0
	var err error
	input, _ := choice.Shrink(found.record, c.Generate, maxShrinkRuns, func(input []byte) bool {
		if err != nil || waits == 0 {
			return false
		}
		runs++
		var f *Failure
		if f, err = r.try(ctx, r.subject, c, input, hasty); f == nil {
			return false
		}
		if f.Kind == Timeout || f.Kind == Overlimit {
			waits--
		}
		if f.Kind != found.Kind || f.Note != found.Note {
			return false
		}
		failures[string(input)] = f
		return true
	})
	small := failures[string(input)]
	small.ShrinkRuns = runs
	return small, err
}

// prove repeats the small failure, or else the original, in a fresh run under the
// full limits. It returns nil if neither repeats.
func (r *runner) prove(ctx context.Context, c Check, small, original *Failure) (*Failure, error) {
	if c.Random && small.Outcome.Abort == "" {
		return small, nil
	}
	for _, f := range []*Failure{small, original} {
		for range freshTries {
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
	if c.Random && small.Kind == Crash {
		return small, nil
	}
	return nil, nil
}

func (r *runner) repeat(ctx context.Context, c Check, input []byte) (*Failure, error) {
	if f := r.hangs.proven(input); f != nil {
		return f, nil
	}
	f, err := r.try(ctx, r.Fresh, c, input, patient)
	if f != nil && f.Kind == Timeout {
		r.hangs.addProof(f)
	}
	return f, err
}

// try runs one input and judges it. It returns nil if the run is acceptable.
func (r *runner) try(ctx context.Context, s Subject, c Check, input []byte, p pace) (*Failure, error) {
	got, err := r.hangs.run(ctx, s, input, p)
	if err != nil {
		return nil, err
	}
	if got.Abort != "" && got.Abort != Crash {
		return &Failure{Mismatch: Mismatch{Kind: got.Abort, Explanation: describeAbort(got)}, Input: input, Outcome: got}, nil
	}
	m, err := c.Judge(ctx, input, got)
	if m == nil || err != nil {
		return nil, err
	}
	f := &Failure{Mismatch: *m, Input: input, Outcome: got}
	f.Kind = cmp.Or(f.Kind, WrongOutput)
	if got.Abort == Crash && !f.Note {
		f.Kind, f.Explanation = Crash, join(describeAbort(got), f.Explanation)
	}
	return f, nil
}

func describeAbort(o Outcome) string {
	what := "the program went over a limit"
	switch o.Abort {
	case Crash:
		what = "the program crashed"
	case Timeout:
		what = "the program did not finish in time"
	case Flood:
		what = "the program printed too much"
	}
	if o.Detail == "" {
		return what
	}
	return what + " (" + o.Detail + ")"
}

func join(first, second string) string {
	if second == "" {
		return first
	}
	return first + "; " + second
}
