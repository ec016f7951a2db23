package toolchain

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/command"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// Ready makes a program of a subject that needs no building.
func Ready(s conformance.Subject) build.Program { return ready{build.Runner{Fresh: s}} }

// Command makes a program of the user's own command, which runs outside the sandbox.
func Command(s proc.Spec) build.Program {
	runner := build.Runner{Fresh: command.New(s)}
	if !s.Paced {
		s.Paced = true
		runner.Typed = &build.Runner{Fresh: command.New(s)}
	}
	return ready{runner}
}

type ready struct{ runner build.Runner }

func (ready) Toolchain() string { return "" }
func (ready) Repairs() []string { return nil }
func (ready) Close() error      { return nil }

func (r ready) Entry(context.Context, string) (build.Runner, error) { return r.runner, nil }
