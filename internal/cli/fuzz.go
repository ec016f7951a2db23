package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/fuzzer"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

type fuzzFlags struct {
	target targetFlags
	run    caseFlags
	strict bool
	time   time.Duration
	out    string
}

func (a *app) fuzzCommand() *cobra.Command {
	var f fuzzFlags
	cmd := &cobra.Command{
		Use:   "fuzz ASSIGNMENT (PATH | -- COMMAND...)",
		Short: "Look for input that hangs, crashes or floods a parser",
		Long: `Run a program on valid, invalid and byte-mutated input. Hangs, crashes and floods
are grouped, shrunk and saved. A clean refusal, by an exit status other than 0,
is no finding. What the program prints is not judged: see "umpire check".

Exit status: 0 nothing found, 1 findings, 2 wrong usage or could not judge.`,
		Example: `  umpire fuzz table-tennis -- ./parser
  umpire fuzz table-tennis --strict --cases 5000 -- python3 parser.py
  umpire fuzz table-tennis --time 5m --seed 7 --out findings -- ./parser`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.fuzz(cmd, args, &f) },
	}
	f.target.register(cmd)
	f.run.register(cmd)
	cmd.Flags().BoolVar(&f.strict, "strict", false, "also report invalid input accepted, and valid input refused")
	cmd.Flags().DurationVar(&f.time, "time", 0, "search for the time `D`, like 5m, instead of --cases")
	cmd.Flags().StringVar(&f.out, "out", "umpire-findings", "save findings in the folder `DIR`")
	return cmd
}

func (f *fuzzFlags) validate(cmd *cobra.Command) error {
	timed := cmd.Flags().Changed("time")
	switch {
	case timed && cmd.Flags().Changed("cases"):
		return usageError(cmd, "give --cases or --time, not both")
	case timed && f.time <= 0:
		return usageError(cmd, "--time must be positive")
	}
	if info, err := os.Stat(f.out); f.out == "" || (err == nil && !info.IsDir()) {
		return usageError(cmd, "--out must name a folder, and %q is not one", f.out)
	}
	return f.run.validate(cmd)
}

func (a *app) fuzz(cmd *cobra.Command, args []string, f *fuzzFlags) error {
	if err := f.validate(cmd); err != nil {
		return err
	}
	t, err := f.target.open(cmd, args)
	if err != nil {
		return err
	}
	defer t.close()
	if !t.assignment.Route.Console {
		return fmt.Errorf("%s reads no standard input, so it has no parser to fuzz; use `umpire check`",
			t.assignment.Name)
	}
	if f.strict && t.assignment.Invalid == nil {
		a.complain(fmt.Errorf("%s has no invalid inputs, so --strict only demands that valid ones are accepted",
			t.assignment.Name))
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	program, err := t.program(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = program.Close() }()
	runner, err := program.Open(ctx, t.assignment.Route.Entry())
	if err != nil {
		return err
	}
	total := f.run.cases
	if f.time > 0 {
		total = -1
	}
	advance, erase := a.progress("fuzzing", total)
	r, err := fuzzer.Run(ctx, runner.Quickest(), fuzzInputs(t.assignment), fuzzer.Options{
		Seed: f.run.seed, Cases: f.run.cases, Time: f.time, Jobs: f.run.jobs, Strict: f.strict, Fresh: runner.Fresh,
		Progress: func() { advance(1) },
	})
	erase()
	if r.Cases() == 0 {
		return err
	}
	// What an interrupted search has found is still worth keeping.
	if err := errors.Join(err, a.reportFindings(r, t, f.out)); err != nil {
		return err
	}
	if r.Confirmed() {
		a.status = statusDoesNotConform
	} else if len(r.Findings) > 0 {
		return errors.New("no finding happened again: the program is flaky, or the machine too busy for --timeout")
	}
	return nil
}

func fuzzInputs(as *assignment.Assignment) fuzzer.Inputs {
	samples := lists.Map(as.Samples, func(s form.Sample) []byte { return s.Input })
	return fuzzer.Inputs{Valid: as.Valid, Samples: samples, Invalid: as.Invalid}
}

// reportFindings saves and prints the findings. It prints them even if they cannot be saved.
func (a *app) reportFindings(r fuzzer.Report, t *target, dir string) error {
	repeat := func(path string) string {
		if t.argv == nil {
			return text.Safe("run " + t.name + " with " + text.ShellQuote(path) + " as its standard input")
		}
		return text.Safe(t.name + " < " + text.ShellQuote(path))
	}
	var b strings.Builder
	var saveErr error
	for _, f := range r.Findings {
		details := f.Frequency() + "\n" + f.Evidence()
		if path, err := f.Save(dir, repeat); err != nil {
			saveErr = cmp.Or(saveErr, fmt.Errorf("cannot save a finding: %w; choose another folder with --out", err))
		} else {
			details += "Repeat: " + repeat(path) + "\n"
		}
		b.WriteString(f.Title() + "\n")
		for line := range strings.Lines(details) {
			b.WriteString("  " + line)
		}
		b.WriteString("\n")
	}
	b.WriteString(r.Summary() + "\n")
	if r.CutShort {
		b.WriteString("The search ended early, as so many cases ran into a limit. " +
			"Fix those first, or search on with --time.\n")
	}
	_, err := io.WriteString(a.stdout, b.String())
	return errors.Join(saveErr, err)
}
