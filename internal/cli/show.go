package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"
	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/structure"
	"github.com/umpire/umpire/internal/text"
)

func (a *app) showCommand() *cobra.Command {
	var f assignmentFlags
	cmd := &cobra.Command{
		Use:     "show ASSIGNMENT",
		Short:   "Show an assignment's rules, points and rulings",
		Example: "  umpire show table-tennis",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			as, err := f.open(args[0])
			if err != nil {
				return err
			}
			readme, err := as.Readme()
			if err != nil {
				return err
			}
			_, err = io.WriteString(a.stdout, text.Safe(strings.TrimSpace(describe(as)+"\n"+readme)+"\n"))
			return err
		},
	}
	f.register(cmd)
	return cmd
}

func price(r structure.Rule) string {
	switch {
	case r.Note:
		return "note"
	case r.Points == 0:
		return "0"
	case r.Once != "":
		return "-" + report.Points(r.Points) + " once"
	}
	return "-" + report.Points(r.Points) + " each"
}

func describe(as *assignment.Assignment) string {
	const textWidth = 54
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s (%s points)\n\n", as.Name, as.Title, report.Points(as.MaxScore()))
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, r := range as.Rules {
		points := report.Points(r.Points)
		if r.Note {
			points = "note"
		}
		_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\n", r.ID, points,
			strings.ReplaceAll(wordwrap.WrapString(r.Text, textWidth), "\n", "\n\t\t"))
	}
	if len(as.Structure.Rules) > 0 {
		_, _ = fmt.Fprint(table, "\nStructure of the source code:\n")
	}
	for _, r := range as.Structure.Rules {
		_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\n", r.ID, price(r),
			strings.ReplaceAll(wordwrap.WrapString(r.Text, textWidth-6), "\n", "\n\t\t"))
	}
	_ = table.Flush() // a strings.Builder takes every write
	fmt.Fprintf(&b, "\nLimits for one case: %s, %s of output\n",
		as.Limits.Time, humanize.IBytes(uint64(as.Limits.Output)))
	for _, name := range slices.Sorted(maps.Keys(as.Settings)) {
		fmt.Fprintf(&b, "Setting: %s = %q (change it with --set %s=VALUE)\n", name, as.Settings[name], name)
	}
	return b.String()
}
