package cli

import (
	"fmt"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestCommandsAndFlagsAreThosePromised(t *testing.T) {
	var names []string
	var list func(*cobra.Command)
	list = func(cmd *cobra.Command) {
		if cmd.Hidden {
			return
		}
		names = append(names, cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden {
				names = append(names, fmt.Sprintf("%s --%s %s", cmd.CommandPath(), f.Name, f.Value.Type()))
			}
		})
		for _, sub := range cmd.Commands() {
			list(sub)
		}
	}
	root := (&app{}).rootCommand()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	list(root)
	for _, format := range report.Formats() {
		names = append(names, "format "+format)
	}
	for _, name := range builtin.Names() {
		names = append(names, "assignment "+name)
	}
	testenv.Promised(t, "commands", names)
}
