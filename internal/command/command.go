// Package command makes a conformance.Subject of an external program, with all the
// settings of package proc.
package command

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

// New returns a Subject that starts template afresh for each input.
func New(template proc.Spec) conformance.Subject { return subject(proc.Prepare(template)) }

type subject proc.Program

func (s subject) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	result, err := s(ctx, input)
	return Outcome(result), err
}

// Outcome puts a result in the engine's terms.
func Outcome(r proc.Result) conformance.Outcome {
	return conformance.Outcome{Stdout: r.Stdout, Stderr: r.Stderr, Exit: r.Exit, Abort: conformance.Kind(r.Abort), Detail: r.Detail}
}
