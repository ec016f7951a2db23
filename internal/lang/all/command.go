package all

import (
	"context"
	"errors"
	"os"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/custom"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// Command makes a program of the user's own command. Without a sandbox it keeps the user's
// environment, and may use what memory it likes.
func Command(ctx context.Context, level sandbox.Level, s proc.Spec, provided []source.File) (lang.Program, error) {
	if level != sandbox.None {
		program, err := custom.Command(ctx, level, s, provided)
		program.About.Trace = func(context.Context, *lang.Invocation) (*trace.Program, error) {
			if trace.IsAFL(s.Argv[0]) {
				return nil, errors.New("the map of AFL++ is shared memory, which --sandbox forbids")
			}
			return nil, nil
		}
		return program, err
	}
	s.Env, s.Limits.Memory = os.Environ(), 0
	program, err := custom.Command(ctx, level, s, provided)
	byHand := program.Main.ByHand
	o := conformance.CommandOptions{Time: s.Limits.Time, Output: s.Limits.Output, Paced: s.Paced}
	program.Main = lang.Command(o, s.Argv...).Main
	program.Main.ByHand = byHand
	program.About.Trace = func(ctx context.Context, i *lang.Invocation) (*trace.Program, error) {
		runners, err := program.Open(ctx, lang.Entry{Invocation: i})
		if err != nil || !trace.IsAFL(s.Argv[0]) {
			return nil, err
		}
		command := func(path string) ([]string, bool) { return lang.WithInputFile(s.Argv, path) }
		return trace.AFL(command, s.Limits, runners.Fresh)
	}
	return program, err
}
