package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/report"
)

type checkFlags struct {
	target               targetFlags
	run                  caseFlags
	format, input, known string
	rules                []string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check ASSIGNMENT (PATH | -- COMMAND...)",
		Short: "Judge one program, and shrink each failure",
		Long: `Run a program on generated inputs and judge it rule by rule. The program reads
standard input and writes standard output. Each failure is shrunk to a small
input, repeated as proof, and shown with the command that runs it again.

PATH is a source file, a folder or a zip, which is built and run in a sandbox.
COMMAND is your own program, and runs as it is.`,
		Example: `  umpire check table-tennis submission.zip
  umpire check table-tennis -- ./ratings
  umpire check table-tennis --cases 100 --seed 7 -- python3 ratings.py
  umpire check table-tennis --rule bands --input saved.in -- ./ratings
  umpire check table-tennis --format junit -- ./ratings > report.xml`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.check(cmd, args, &f) },
	}
	f.target.register(cmd)
	f.run.register(cmd)
	cmd.Flags().StringVar(&f.format, "format", "text", "the report's format `F`: "+strings.Join(report.Formats(), ", "))
	cmd.Flags().StringSliceVar(&f.rules, "rule", nil, "judge only the rule with this `ID` (may be repeated)")
	cmd.Flags().StringVar(&f.input, "input", "", "run only the input saved in `FILE` (- for standard input)")
	cmd.Flags().StringVar(&f.known, "known-failures", "", "a `FILE` of rule ids that must fail: one that passes fails the run")
	return cmd
}

func (a *app) check(cmd *cobra.Command, args []string, f *checkFlags) error {
	if !slices.Contains(report.Formats(), f.format) {
		return usageError(cmd, "unknown format %q; use one of: %s", f.format, strings.Join(report.Formats(), ", "))
	}
	if err := f.run.validate(cmd); err != nil {
		return err
	}
	t, err := f.target.open(cmd, args)
	if err != nil {
		return err
	}
	defer t.close()
	o, err := a.checkOptions(t.assignment, f)
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	advance, erase := a.progress("checking", t.grader.Cases(o))
	o.Progress = advance
	r, err := t.judge(ctx, o)
	erase()
	if err != nil {
		return err
	}
	a.status = r.ExitStatus()
	return report.Write(a.stdout, f.format, r, report.Options{Color: a.color()})
}

func (a *app) checkOptions(as *assignment.Assignment, f *checkFlags) (o grade.Options, err error) {
	o = grade.Options{Cases: f.run.cases, Seed: f.run.seed, Jobs: f.run.jobs, Rules: f.rules}
	entry := as.Entry
	for i, id := range f.rules {
		rule, err := as.Rule(id)
		if err != nil {
			return o, err
		}
		if i > 0 && f.input != "" && rule.Entry != entry {
			return o, fmt.Errorf("rules %s and %s take different kinds of input; give --input with one of them", f.rules[0], id)
		}
		entry = rule.Entry
	}
	if f.known != "" {
		if o.Known, err = a.readKnownFailures(as, f.known); err != nil {
			return o, err
		}
	}
	if f.input != "" {
		o.Input, err = a.readSavedInput(as, entry, f.input)
	}
	return o, err
}
