package all

import (
	"context"
	"os"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/custom"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// Command makes a program of the user's own command. Without a sandbox it keeps the user's
// environment, and may use what memory it likes.
func Command(ctx context.Context, level sandbox.Level, s proc.Spec, provided []source.File) (lang.Program, error) {
	if level != sandbox.None {
		return custom.Command(ctx, level, s, provided)
	}
	s.Env, s.Limits.Memory = os.Environ(), 0
	program, err := custom.Command(ctx, level, s, provided)
	byHand := program.Main.ByHand
	o := conformance.CommandOptions{Time: s.Limits.Time, Output: s.Limits.Output, Paced: s.Paced}
	program.Main = lang.Command(o, s.Argv...).Main
	program.Main.ByHand = byHand
	return program, err
}
