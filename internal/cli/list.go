package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/report"
)

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the built-in assignments",
		Example: "  umpire list",
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			for _, name := range builtin.Names() {
				as, err := builtin.Open(name, assignment.Options{})
				if err != nil {
					return err
				}
				_, _ = fmt.Fprintf(table, "%s\t%s points\t%s\n", name, report.Points(as.MaxScore()), as.Title)
			}
			return table.Flush()
		},
	}
}
