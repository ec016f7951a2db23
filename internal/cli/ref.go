package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"
)

func (a *app) refCommand() *cobra.Command {
	var f assignmentFlags
	var seed uint64
	cmd := &cobra.Command{
		Use:   "ref ASSIGNMENT [FILE]",
		Short: "Run the reference on a file or on standard input",
		Long:  "Run the assignment's reference. Invalid input is refused with exit status 1.",
		Example: `  umpire ref table-tennis tournament.in
  umpire gen table-tennis | umpire ref table-tennis`,
		Args: arguments(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			as, err := f.open(args[0])
			if err != nil {
				return err
			}
			in, name, err := a.open(append(args, stdinName)[1])
			if err != nil {
				return err
			}
			defer func() { _ = in.Close() }()
			err = as.Reference(in, a.stdout, seed)
			if _, unreadable := errors.AsType[*fs.PathError](err); err != nil && !unreadable {
				a.complain(fmt.Errorf("%s: %w", name, err))
				a.status, err = statusDoesNotConform, nil
			}
			return err
		},
	}
	f.register(cmd)
	registerSeed(cmd, &seed)
	return cmd
}
