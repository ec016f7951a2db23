package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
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
	cmd.Flags().StringVar(&f.known, "known-failures", "",
		"a `FILE` of rule ids that must fail: one that passes fails the run")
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
	r, err := a.judgeIfSound(ctx, t, o)
	if err != nil {
		return err
	}
	a.status = r.ExitStatus()
	return report.Write(a.stdout, f.format, r, report.Options{Color: a.color(), Locate: t.locate})
}

// judgeIfSound tells the instructor of the assignment's flaws on standard error, as a result may go to a student.
func (a *app) judgeIfSound(ctx context.Context, t *target, o grade.Options) (*result.Result, error) {
	warnings, err := t.grader.Preflight(ctx, o)
	if broken, ok := errors.AsType[*grade.BrokenError](err); ok {
		a.complain(broken)
		brief, _, _ := strings.Cut(broken.Error(), "\n")
		return t.grader.Refused(t.name, errors.New(brief), o), nil
	} else if err != nil {
		return nil, err
	}
	advance, erase := a.progress("checking", t.grader.Cases(o))
	o.Progress = advance
	r, err := t.judge(ctx, o)
	erase()
	if len(t.assignment.Places()) == 0 {
		warnings = nil // those of a built-in assignment are about settings, which the result tells of
	}
	for _, warning := range slices.Concat(warnings, t.grader.Warnings()) {
		a.complain(errors.New("warning: " + warning))
	}
	return r, err
}

func (a *app) checkOptions(as *assignment.Assignment, f *checkFlags) (o grade.Options, err error) {
	o = grade.Options{Cases: f.run.cases, Seed: f.run.seed, Jobs: f.run.jobs, Rules: f.rules}
	var route form.Route
	for i, id := range f.rules {
		rule, err := as.Rule(id)
		if err != nil {
			return o, err
		}
		if i > 0 && f.input != "" && rule.Route.Cases() != route {
			return o, fmt.Errorf("rules %s and %s take different kinds of input; give --input with one of them",
				f.rules[0], id)
		}
		route = rule.Route.Cases()
	}
	if f.known != "" {
		if o.Known, err = a.readKnownFailures(as, f.known); err != nil {
			return o, err
		}
	}
	if f.input != "" {
		o.Input, err = a.readSavedInput(as, route, f.input)
	}
	if len(o.Rules) == 0 {
		o.Rules = lists.Map(as.TestRules(o.Input), func(r assignment.Rule) string { return r.ID })
	}
	return o, err
}
