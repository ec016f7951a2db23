package grade

import (
	"context"

	"github.com/umpire/umpire/internal/toolchain/build"
)

// Runner returns what runs a rule's entry in a program.
func Runner(ctx context.Context, program build.Program, entry string) (build.Runner, error) {
	return program.Entry(ctx, entry)
}
