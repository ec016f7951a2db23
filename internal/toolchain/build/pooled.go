package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/command"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

// A Pooled is a Program that runs one command afresh for each case, in a pool of boxes.
type Pooled struct {
	Tool    string
	Changes []string
	Pool    *sandbox.Pool
	Spec    proc.Spec
	// Folder, if set, is removed by Close.
	Folder string
	// Driven says that the program is a provided file that uses the submission's code.
	Driven bool
	// Excuse, if set, returns an error for a run that failed through the machine's fault.
	Excuse func(context.Context, conformance.Outcome) error
}

// Toolchain implements Program.
func (p *Pooled) Toolchain() string { return p.Tool }

// Repairs implements Program.
func (p *Pooled) Repairs() []string { return p.Changes }

// Entry implements Program.
func (p *Pooled) Entry(_ context.Context, name string) (Runner, error) {
	if name != "" {
		return Runner{}, fmt.Errorf("the assignment's test program %s can only run against Java code, not with %s", name, p.Tool)
	}
	runner := Runner{Fresh: p}
	if !p.Spec.Paced {
		runner.Typed = &Runner{Fresh: p.Typed()}
	}
	return runner, nil
}

// Typed returns the same program with its input paced. Closing p closes it too.
func (p *Pooled) Typed() *Pooled {
	typed := *p
	typed.Spec.Paced = true
	return &typed
}

// Run runs one case.
func (p *Pooled) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	s := p.Spec
	s.Stdin = input
	result, err := p.Pool.Run(ctx, s)
	outcome := command.Outcome(result)
	if err == nil && p.Excuse != nil {
		err = p.Excuse(ctx, outcome)
	}
	return outcome, err
}

// KeepDriver reports whether the program is Driven, and if so lists the repairs that made it so.
func (p *Pooled) KeepDriver(repairs []string) bool {
	if p.Driven {
		p.Changes = slices.Concat(repairs, p.Changes)
	}
	return p.Driven
}

// Close implements Program.
func (p *Pooled) Close() error { return errors.Join(p.Pool.Close(), os.RemoveAll(p.Folder)) }
