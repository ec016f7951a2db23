package cli

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the toolchains and the sandbox of this machine",
		Long: `Show what umpire can build and run here, and the cure for what is missing.
A missing part is no error: only the submissions that need it are not judged.`,
		Example: "  umpire doctor",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			row := func(part, found string, err error) {
				state := "ok"
				if missing, ok := errors.AsType[*lang.MissingError](err); ok {
					what := strings.TrimSuffix(missing.What, ",")
					state, found = "missing", what+"; install it with: "+missing.Install
				} else if err != nil {
					state, found = "missing", err.Error()
				}
				_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", part, state,
					strings.ReplaceAll(text.Safe(found), "\n", "\n\t\t"))
			}
			level, err := sandbox.Best()
			row("sandbox", describeLevel(level), err)
			tools := all.New(all.Options{Level: level})
			defer func() { _ = tools.Close() }()
			all.Survey(cmd.Context(), tools, row)
			sanitizer, err := all.FindSanitizer(cmd.Context(), level)
			row("memory_safe", sanitizer, err)
			dir, err := cache.Dir("")
			row("cache", dir, err)
			_, _ = fmt.Fprintln(table, "\nA container has the toolchains and a sandbox, on macOS and Windows too: "+
				"see docs/container.md.")
			return table.Flush()
		},
	}
}

// describeLevel also says why each better level is not available.
func describeLevel(level sandbox.Level) string {
	description := fmt.Sprintf("level %d, %s", level, level)
	for better := sandbox.Namespaces; better < level; better++ {
		if err := sandbox.Probe(better); err != nil {
			description += fmt.Sprintf("\nnot level %d: %v", better, err)
		}
	}
	return description
}
