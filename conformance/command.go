package conformance

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/umpire/umpire/internal/proc"
)

// Command makes a Subject of an external program, which is started afresh for each
// input, without a shell or a sandbox. A run is limited to 10 seconds and 8 MiB of
// output, and the processes that it leaves behind are killed. On Linux, time spent
// waiting for a CPU is not counted. A program that cannot be started is an error.
func Command(argv ...string) Subject { return CommandOptions{}.Command(argv...) }

// CommandOptions change how a command is run. The zero value is what [Command] does.
type CommandOptions struct {
	// Time limits one run, and Output the bytes that it may print.
	Time   time.Duration
	Output int
	// Paced gives the program its input as a person would type it: each line once it is asked for.
	Paced bool
	// Dir is the program's working folder, from which a relative path to the program starts too.
	// Empty means ours.
	Dir string
	// Env holds variables, as NAME=VALUE, that add to ours or replace them.
	Env []string
}

// Command is the function [Command] with these options.
func (o CommandOptions) Command(argv ...string) Subject {
	limits := proc.Limits{Time: cmp.Or(o.Time, 10*time.Second), Output: o.Output}
	spec := proc.Spec{Argv: argv, Limits: limits, Paced: o.Paced, Dir: o.Dir, MoreEnv: slices.Clone(o.Env)}
	return commandSubject(proc.Prepare(spec))
}

type commandSubject proc.Program

func (c commandSubject) Run(ctx context.Context, input []byte) (Outcome, error) {
	r, err := c(ctx, input)
	return Outcome{Stdout: r.Stdout, Stderr: r.Stderr, Exit: r.Exit, Abort: Kind(r.Abort), Detail: r.Detail}, err
}
