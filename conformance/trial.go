package conformance

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/proc"
)

// A Trial runs, judges and confirms single cases of one program. [Run] is built on it, and so
// can be any other way of searching. Its methods may be called from several goroutines at once.
//
// They take a Check for its Admit, Judge and Random alone. They return nil if the run is
// acceptable, and also if the input is not admitted.
type Trial struct {
	Subject Subject
	// Fresh, if set, is a slower but more faithful form of the Subject, for Confirm.
	Fresh Subject

	hangs hangs
}

// Try runs one input under the subject's full limits, and judges the outcome.
func (t *Trial) Try(ctx context.Context, c Check, input []byte) (*Failure, error) {
	return t.try(ctx, t.Subject, c, input, 0).public()
}

// Hurry is Try for a search that may meet many hangs. Once the program has really hung, it takes
// a run for a Timeout when that has lasted far longer than any that finished, and leastWait at least.
// Haste goes by the wall clock, so such a failure means nothing until it is confirmed.
func (t *Trial) Hurry(ctx context.Context, c Check, input []byte, leastWait time.Duration) (*Failure, error) {
	return t.try(ctx, t.Subject, c, input, t.hangs.shortWait(leastWait)).public()
}

// freshTries is how often a failure may fail to repeat before it is called flaky.
const freshTries = 3

// Confirm repeats a failure in fresh runs under the full limits, and returns the one that shows it
// again, or nil. A note confirms only a note. The failure of a Random check needs no run, unless a
// busy machine could have caused it.
func (t *Trial) Confirm(ctx context.Context, c Check, f *Failure) (*Failure, error) {
	if c.Random && !f.Kind.exhausting() {
		return f, nil
	}
	for range freshTries {
		again, err := t.repeat(ctx, c, f.Input)
		if err != nil || again != nil && again.Note == f.Note {
			return again, err
		}
	}
	return nil, nil
}

// exhausting kinds are slow to meet, and can come from a busy machine.
func (k Kind) exhausting() bool { return k == Timeout || k == Overlimit }

// repeat waits for the time limit only once for each input.
func (t *Trial) repeat(ctx context.Context, c Check, input []byte) (*Failure, error) {
	if f := t.hangs.proven(input); f != nil {
		return f, ctx.Err()
	}
	f, err := t.try(ctx, cmp.Or(t.Fresh, t.Subject), c, input, 0).public()
	if f != nil && f.Outcome.Abort == Timeout {
		t.hangs.addProof(f)
	}
	return f, err
}

// An attempt is all that became of one case.
type attempt struct {
	// Failure is nil if the run is acceptable, or if there is an error.
	*Failure
	// hurried says that the Failure is a run that was given up early.
	hurried bool
	err     error
}

// errInvalid is the error of an input that is not admitted, and of a check of which none is.
var errInvalid = errors.New("nothing was tested, since every input was refused as invalid")

func (a attempt) public() (*Failure, error) {
	if errors.Is(a.err, errInvalid) {
		return nil, nil
	}
	return a.Failure, a.err
}

// try admits, runs and judges one input. It gives up after wait, unless that is 0.
func (t *Trial) try(ctx context.Context, s Subject, c Check, input []byte, wait time.Duration) (a attempt) {
	defer choice.Catch(&a.err)
	if ctx.Err() != nil {
		return attempt{err: ctx.Err()}
	}
	if c.Admit != nil {
		valid, err := c.Admit(ctx, input)
		if !valid || err != nil {
			return attempt{err: cmp.Or(err, errInvalid)}
		}
	}
	got, hurried, err := t.hangs.run(ctx, s, input, wait)
	if err != nil {
		return attempt{err: err}
	}
	f, err := c.decide(ctx, input, got)
	return attempt{f, hurried, err}
}

// decide is the one answer to whether a run fails.
func (c Check) decide(ctx context.Context, input []byte, got Outcome) (*Failure, error) {
	if proc.Stopped(got.Abort) {
		got.Stdout, got.Stderr = excerpt(got.Stdout), excerpt(got.Stderr)
		m := Mismatch{Kind: got.Abort, Explanation: describeAbort(got)}
		return &Failure{Mismatch: m, Input: input, Outcome: got}, nil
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

// memoryError is the abort of a run that a memory checker has failed. Its detail is a whole sentence.
const memoryError Kind = "memory-error"

func describeAbort(o Outcome) string {
	what := "the program went over a limit"
	switch o.Abort {
	case memoryError:
		return o.Detail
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
