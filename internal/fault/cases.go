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
