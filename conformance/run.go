package conformance

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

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
	if o.Fresh == nil {
		o.Fresh = s
	}
	r := &runner{Options: o, subject: s}
	var results []Result
	var firstErr error
	var hang *Failure // the proof that the remaining checks share
	var sounded bool
	for i, c := range checks {
		r.reported = 0
		if proof := r.hangs.always(); proof != nil && !sounded {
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

func (r *runner) check(ctx context.Context, c Check, hang *Failure) (_ Result, err error) {
	if hang != nil {
		return Result{Rule: c.Rule, Status: Fail, Cases: c.casesThrough(0), Failure: new(*hang)}, nil
	}
	defer choice.Catch(&err)
	result, err := r.attempt(ctx, c, hasty)
	if err == nil && result.Status == NotJudged && result.Failure.Outcome.Detail == suspected {
		// What looked like a hang was only slow.
		return r.attempt(ctx, c, patient)
	}
	return result, err
}

// casesThrough counts the generated cases up to and including the one at index.
func (c Check) casesThrough(index int) int { return max(index-len(c.Inputs)+1, 0) }

func (r *runner) attempt(ctx context.Context, c Check, p pace) (Result, error) {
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

// errInvalid is try's answer to an input that is not admitted, and a check's if none is.
var errInvalid = errors.New("nothing was tested, since every input was refused as invalid")

// try runs one input and judges it. It returns nil if the run is acceptable.
func (r *runner) try(ctx context.Context, s Subject, c Check, input []byte, p pace) (_ *Failure, err error) {
	defer choice.Catch(&err)
	if c.Admit != nil {
		if valid, err := c.Admit(ctx, input); !valid || err != nil {
			return nil, cmp.Or(err, errInvalid)
		}
	}
	got, err := r.hangs.run(ctx, s, input, p)
	if err != nil {
		return nil, err
	}
	if got.Abort != "" && got.Abort != Crash {
		got.Stdout, got.Stderr = excerpt(got.Stdout), excerpt(got.Stderr)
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

// excerpt copies the start of an output, so that a failure does not keep a whole flood alive.
func excerpt(output []byte) []byte {
	const most = 64 << 10
	return bytes.Clone(output[:min(len(output), most)])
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
