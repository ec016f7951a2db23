package cli

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/review"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/result"
)

func (a *app) reviewCommand() *cobra.Command {
	var port int
	var noSandbox bool
	cmd := &cobra.Command{
		Use:   "review DIR",
		Short: "Read the code, comment and give points, in a browser",
		Long: `Serve the pages of a graded class for editing, to this machine alone. The first
line printed is the address to open, which has a secret in it. Every edit is saved
at once in DIR/adjustments.csv or DIR/comments.csv. Ctrl-C ends it.`,
		Example: "  umpire review graded\n  umpire review graded --port 8080",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if port < 0 || port > math.MaxUint16 {
				return usageError(cmd, "--port must be from 0 to %d", math.MaxUint16)
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			server, err := review.New(folder.Dir(args[0]), reviewGraders(args[0], noSandbox), a.complain)
			if err != nil {
				return err
			}
			listener, address, err := server.Listen(port)
			if err != nil {
				return err
			}
			_, _ = fmt.Fprintln(a.stdout, address)
			_, _ = fmt.Fprintln(a.stdout,
				"Open this address in a browser. Every edit is saved at once; Ctrl-C ends the review.")
			return server.Serve(ctx, listener)
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N` (default: any free one)")
	registerNoSandbox(cmd, &noSandbox)
	return cmd
}

// checkWith is the Check of a class.
func checkWith(as *assignment.Assignment, flags []string) []string {
	place := as.Name
	if absolute, err := filepath.Abs(as.Dir); err == nil && len(as.Places()) > 0 {
		place = absolute
	}
	return append([]string{place}, flags...)
}

// reviewGraders opens the assignment as the class was graded with it. Whether there is a sandbox is for
// whoever reviews to say, and not for the folder, which may be from someone else.
func reviewGraders(dir string, noSandbox bool) review.Graders {
	return func(class *result.Class) (*grade.Grader, func(), error) {
		var f toolFlags
		cmd := &cobra.Command{}
		f.register(cmd)
		if err := cmd.ParseFlags(class.Check[1:]); err != nil {
			return nil, nil, err
		}
		f.noSandbox = noSandbox
		as, err := f.open(cmd, class.Check[0])
		if err != nil {
			return nil, nil, err
		}
		return f.grader(as, dir)
	}
}
