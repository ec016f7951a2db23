package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lang"
)

func (a *app) refCommand() *cobra.Command {
	f := assignmentFlags{load: assignment.Options{WithoutSamples: true}}
	var seed uint64
	cmd := &cobra.Command{
		Use:   "ref ASSIGNMENT [FILE]",
		Short: "Run the reference on a file or on standard input",
		Long:  "Run the assignment's reference, or else its solution. Invalid input is refused\nwith exit status 1.",
		Example: `  umpire ref table-tennis tournament.in
  umpire gen table-tennis | umpire ref table-tennis`,
		Args: arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			as, err := f.open(args[0])
			if err != nil {
				return err
			}
			path := append(args, stdinName)[1]
			if as.Reference != nil {
				return a.runReference(as, path, seed)
			}
			input, name, err := a.read(path, as.Verbatim)
			if err != nil {
				return err
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			return a.runSolution(ctx, as, name, []byte(input))
		},
	}
	f.register(cmd)
	registerSeed(cmd, &seed)
	return cmd
}

func (a *app) refuse(name string, why error) {
	a.complain(fmt.Errorf("%s: %w", name, why))
	a.status = statusDoesNotConform
}

func (a *app) runReference(as *assignment.Assignment, path string, seed uint64) error {
	in, name, err := a.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	err = as.Reference(in, a.stdout, seed)
	if _, unreadable := errors.AsType[*fs.PathError](err); err != nil && !unreadable {
		a.refuse(name, err)
		return nil
	}
	return err
}

func (a *app) runSolution(ctx context.Context, as *assignment.Assignment, name string, input []byte) error {
	route := as.RouteOf(input)
	if err := as.Admit(route, input); err != nil {
		a.refuse(name, err)
		return nil
	}
	solution, done := solutionOf(as, route)
	defer done()
	got, err := solution.Run(ctx, input)
	if err != nil {
		return err
	}
	if route.Starts != lang.Runs { // whose transcript has it
		_, _ = a.stderr.Write(got.Stderr)
	}
	if got.Abort != "" {
		a.refuse(name, fmt.Errorf("the solution ended in a %s (%s)", got.Abort, got.Detail))
	} else if got.Exit != 0 {
		a.refuse(name, fmt.Errorf("the solution refused it with exit status %d", got.Exit))
	}
	_, err = a.stdout.Write(route.Shown(input, got.Stdout))
	return err
}
