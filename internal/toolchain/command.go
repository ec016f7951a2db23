package toolchain

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// Ready makes a program of a subject that needs no building, such as the user's own command.
func Ready(s conformance.Subject) build.Program { return ready{s} }

type ready struct{ subject conformance.Subject }

func (ready) Toolchain() string { return "" }
func (ready) Repairs() []string { return nil }
func (ready) Close() error      { return nil }

func (r ready) Entry(context.Context, string) (build.Runner, error) {
	return build.Runner{Fresh: r.subject}, nil
}
