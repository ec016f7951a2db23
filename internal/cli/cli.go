// Package cli is the umpire command: one file for each subcommand.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/internal/version"
)

// Exit statuses besides 0.
const (
	statusDoesNotConform = 1
	statusCouldNotJudge  = 2
)

// app is what every subcommand shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// status is the exit status if no error is returned.
	status int
}

// Main runs the command line of this process, and exits.
func Main() {
	sandbox.Init()
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	// Cases make much garbage beside a tiny heap, so collecting took half of our CPU time.
	// Untouched memory spaces the collections out, and unlike GOGC does not multiply a large heap.
	ballast := make([]byte, 24<<20)
	status := a.run(os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func (a *app) run(args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		return a.status
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.complain(err)
	return statusCouldNotJudge
}

func (a *app) complain(err error) {
	_, _ = fmt.Fprintln(a.stderr, "umpire:", text.Safe(strings.TrimSpace(err.Error())))
}

// interruptible is for commands that start programs: Ctrl-C ends the context, so that they can clean up.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "umpire",
		Short: "A conformance kit for programming assignments",
		Long: `umpire runs a program on generated inputs, compares it with a reference, and
shrinks each failure to a few lines.

ASSIGNMENT is a built-in name (see "umpire list") or a folder.
Exit status: 0 conforms, 1 does not conform, 2 wrong usage or could not judge.`,
		Example: `  umpire demo
  umpire grade table-tennis submissions.zip --out graded
  umpire check table-tennis -- python3 ratings.py
  umpire fuzz table-tennis --strict -- ./parser`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("umpire {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error { return usageError(cmd, "%v", err) })
	root.AddCommand(
		a.demoCommand(), a.listCommand(), a.showCommand(), a.refCommand(), a.genCommand(), a.checkCommand(),
		a.fuzzCommand(), a.gradeCommand(), a.reportCommand(), a.reviewCommand(), a.auditCommand(), a.initCommand(),
		a.exportCommand(), a.doctorCommand(),
	)
	return root
}

func usageError(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s\nusage: %s\nRun \"%s --help\" for more",
		fmt.Sprintf(format, args...), cmd.UseLine(), cmd.CommandPath())
}

// arguments demands from least to most positional arguments.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, "an argument is missing")
		case len(args) > most:
			return usageError(cmd, "unexpected argument %q", args[most])
		}
		return nil
	}
}
