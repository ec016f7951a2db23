package build

import (
	"context"

	"github.com/umpire/umpire/conformance"
)

// Quickest is the fast path if there is one.
func (r Runner) Quickest() conformance.Subject {
	if r.Fast != nil {
		return r.Fast
	}
	return r.Fresh
}

// Confirming is the fast path, except that a fresh process decides any run that ends
// badly there. It suits programs that are expected to work, such as a solution.
func (r Runner) Confirming() conformance.Subject {
	if r.Fast == nil {
		return r.Fresh
	}
	return confirming(r)
}

type confirming Runner

func (c confirming) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	if got, err := c.Fast.Run(ctx, input); ctx.Err() != nil || (err == nil && got.Abort == "") {
		return got, err
	}
	return c.Fresh.Run(ctx, input)
}
