package cli

import (
	"fmt"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/command"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

// targetFlags are for the commands that run one program: ASSIGNMENT -- COMMAND...
type targetFlags struct {
	assignmentFlags
	timeout time.Duration
}

// A target is a program, and the assignment to hold it to.
type target struct {
	assignment *assignment.Assignment
	name       string
	subject    conformance.Subject
	invocation grade.Invocation
}

func (f *targetFlags) register(cmd *cobra.Command) {
	f.assignmentFlags.register(cmd)
	cmd.Flags().DurationVar(&f.timeout, "timeout", 0, "time limit `D` for one case, like 500ms (default: the assignment's)")
}

func (f *targetFlags) open(cmd *cobra.Command, args []string) (*target, error) {
	if cmd.ArgsLenAtDash() != 1 || len(args) < 2 {
		return nil, usageError(cmd, "name an assignment, then --, then the command to run")
	}
	a, err := f.assignmentFlags.open(args[0])
	if err != nil {
		return nil, err
	}
	head := []string{args[0]}
	for _, s := range f.settings {
		head = append(head, "--set", s)
	}
	if cmd.Flags().Changed("timeout") {
		if f.timeout <= 0 {
			return nil, usageError(cmd, "--timeout must be positive")
		}
		a.Limits.Time, head = f.timeout, append(head, "--timeout", f.timeout.String())
	}
	argv := args[1:]
	if _, err := exec.LookPath(argv[0]); err != nil {
		return nil, fmt.Errorf("cannot run the command: %w; give a program on PATH, or a path such as ./program", err)
	}
	// The user's own program may use what memory it likes.
	limits := proc.Limits{Time: a.Limits.Time, Output: a.Limits.Output}
	return &target{
		assignment: a,
		name:       text.ShellQuote(argv...),
		subject:    command.New(proc.Spec{Argv: argv, Paced: a.Paced, Limits: limits}),
		invocation: grade.Invocation{Head: head, Target: append([]string{"--"}, argv...)},
	}, nil
}
