package fault

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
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

// Inputs returns the valid ones of a check's cases, from one position up to another.
func Inputs(ctx context.Context, c conformance.Check, seed uint64, from, to int) ([][]byte, error) {
	var inputs [][]byte
	for i := from; i < min(to, Count(c)); i++ {
		input, err := Input(c, seed, i)
		if err != nil {
			return nil, err
		}
		if c.Admit != nil {
			// An error is left for the engine to meet.
			if valid, err := c.Admit(ctx, input); err == nil && !valid {
				continue
			}
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// Try has the engine judge those cases as they stand, which spares the shrinking. If none is
// valid, the result is a pass that names no rule. The error is the generator's, or that of ctx.
func Try(
	ctx context.Context, s conformance.Subject, c conformance.Check, seed uint64, from, to int,
) (conformance.Result, error) {
	inputs, err := Inputs(ctx, c, seed, from, to)
	if err != nil || len(inputs) == 0 {
		return conformance.Result{Status: conformance.Pass}, err
	}
	c.Inputs, c.Cases = inputs, 0
	results, err := conformance.Run(ctx, s, []conformance.Check{c}, conformance.Options{Jobs: 1})
	if results == nil {
		return conformance.Result{}, err
	}
	return results[0], nil
}

// Judge judges one outcome as the engine does, but neither shrinks nor repeats it.
func Judge(ctx context.Context, c conformance.Check, input []byte, got conformance.Outcome) (m *conformance.Mismatch, err error) {
	if stopped(got.Abort) {
		return &conformance.Mismatch{Kind: got.Abort, Explanation: got.Detail}, nil
	}
	defer choice.Catch(&err)
	return c.Judge(ctx, input, got)
}

// stopped reports whether a run was ended at a limit.
func stopped(abort conformance.Kind) bool { return abort != "" && abort != conformance.Crash }
