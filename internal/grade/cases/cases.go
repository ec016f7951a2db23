// Package cases goes through the cases of a check one by one, for those who need less than
// conformance.Run does: no search in parallel, and no shrinking.
package cases

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/proc"
)

// Count is the number of a check's cases, fixed and generated.
func Count(c conformance.Check) int { return len(c.Inputs) + c.Cases }

// Input is the case that the engine runs at position i: the fixed ones come first.
func Input(c conformance.Check, seed uint64, i int) (input []byte, err error) {
	if i < len(c.Inputs) {
		return c.Inputs[i], nil
	}
	defer choice.Catch(&err)
	input, _ = choice.Draw(seed, c.Rule, i-len(c.Inputs), c.Generate)
	return input, nil
}

// Valid returns those of a check's first n cases that it admits. If it cannot tell, the
// case is kept, and whoever tries it meets the error.
func Valid(ctx context.Context, c conformance.Check, seed uint64, n int) ([][]byte, error) {
	var inputs [][]byte
	for i := range min(n, Count(c)) {
		input, err := Input(c, seed, i)
		if err != nil {
			return nil, err
		}
		if !Refuses(ctx, c, input) {
			inputs = append(inputs, input)
		}
	}
	return inputs, nil
}

// Refuses reports whether a check is sure that an input is invalid.
func Refuses(ctx context.Context, c conformance.Check, input []byte) bool {
	if c.Admit == nil {
		return false
	}
	valid, err := c.Admit(ctx, input)
	return err == nil && !valid
}

// Judge gives the engine's verdict on an outcome that is at hand.
func Judge(
	ctx context.Context, c conformance.Check, input []byte, got conformance.Outcome,
) (*conformance.Failure, error) {
	c.Admit = nil
	return (&conformance.Trial{Subject: form.Parrot(got)}).Try(ctx, c, input)
}

// Accepts reports whether a check has nothing at all against an output.
func Accepts(ctx context.Context, c conformance.Check, input, output []byte) bool {
	f, err := Judge(ctx, c, input, conformance.Outcome{Stdout: output})
	return f == nil && err == nil
}

// A Run is what a program did with one case. Its Failure is nil if that was right, or only worth a note.
type Run struct {
	Input   []byte
	Got     conformance.Outcome
	Failure *conformance.Failure
}

// Failed reports whether the run has a Failure.
func (r Run) Failed() bool { return r.Failure != nil }

// Hung reports whether the run was stopped at a limit, which takes long.
func Hung(got conformance.Outcome) bool { return proc.Stopped(got.Abort) && got.Abort != memcheck.Kind }

// Try runs and judges a case that the check is known to admit.
func Try(ctx context.Context, c conformance.Check, s conformance.Subject, input []byte) (r Run, err error) {
	r.Input = input
	if r.Got, err = s.Run(ctx, input); err != nil {
		return r, err
	}
	if r.Failure, err = Judge(ctx, c, input, r.Got); r.Failed() && r.Failure.Note {
		r.Failure = nil
	}
	return r, err
}
