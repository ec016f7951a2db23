package conformance

import (
	"context"
	"time"

	"github.com/umpire/umpire/internal/proc"
)

// Command makes a Subject of an external program, which is started afresh for each
// input, without a shell or a sandbox. A run is limited to 10 seconds and 8 MiB of
// output, and the processes that it leaves behind are killed. On Linux, time spent
// waiting for a CPU is not counted. A program that cannot be started is an error.
func Command(argv ...string) Subject {
	return commandSubject(proc.Prepare(proc.Spec{Argv: argv, Limits: proc.Limits{Time: 10 * time.Second}}))
}

type commandSubject proc.Program

func (c commandSubject) Run(ctx context.Context, input []byte) (Outcome, error) {
	r, err := c(ctx, input)
	return Outcome{Stdout: r.Stdout, Stderr: r.Stderr, Exit: r.Exit, Abort: Kind(r.Abort), Detail: r.Detail}, err
}
