package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/fuzzer"
	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

type fuzzFlags struct {
	target            targetFlags
	run               caseFlags
	strict, judge     bool
	time              time.Duration
	corpus, dicts     []string
	out, args, replay string
}

func (a *app) fuzzCommand() *cobra.Command {
	var f fuzzFlags
	cmd := &cobra.Command{
		Use:   "fuzz (ASSIGNMENT | --corpus DIR) (PATH | -- COMMAND...)",
		Short: "Look for input that hangs, crashes or floods a parser",
		Long: `Run a program on valid, invalid and mutated input, made from example files or by
an assignment's generators. Hangs, crashes and floods are grouped, shrunk and
saved. A clean refusal, by an exit status other than 0, is no finding.

Coverage guides the search in C, C++ and Python source, and in a command that was
built with afl-cc. In a COMMAND, {} stands for a file that holds the input.

Exit status: 0 nothing found, 1 findings, 2 wrong usage or could not judge.`,
		Example: `  umpire fuzz --corpus examples --time 1m parser.c
  umpire fuzz --corpus examples --time 1m -- ./parser {}
  umpire fuzz --replay umpire-findings parser.c
  umpire fuzz table-tennis --strict --cases 5000 -- python3 parser.py`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.fuzz(cmd, args, &f) },
	}
	f.target.register(cmd)
	f.run.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.corpus, "corpus", nil, "start from the example files in the folder `DIR`")
	flags.StringArrayVar(&f.dicts, "dict", nil, "also try the words of `FILE`, a dictionary as for AFL++")
	flags.StringVar(&f.args, "args", "", "start source code with the `ARGUMENTS`, in which {} is the input's file")
	flags.BoolVar(&f.strict, "strict", false, "also report invalid input accepted, and valid input refused")
	flags.BoolVar(&f.judge, "judge", false, "also report wrong output for input that the reference accepts")
	flags.DurationVar(&f.time, "time", 0, "search for the time `D`, like 5m, instead of --cases")
	flags.StringVar(&f.out, "out", "umpire-findings", "save findings and the corpus in the folder `DIR`")
	flags.StringVar(&f.replay, "replay", "", "do not search, but run the findings saved in `PATH` again")
	return cmd
}

func (f *fuzzFlags) validate(cmd *cobra.Command, args []string) error {
	timed, replaying := cmd.Flags().Changed("time"), cmd.Flags().Changed("replay")
	f.target.alone = f.corpus != nil || replaying
	switch {
	case timed && cmd.Flags().Changed("cases"):
		return usageError(cmd, "give --cases or --time, not both")
	case timed && f.time <= 0:
		return usageError(cmd, "--time must be positive")
	case replaying && f.replay == "":
		return usageError(cmd, "--replay must name a file or a folder")
	case f.args != "" && cmd.ArgsLenAtDash() >= 0:
		return usageError(cmd, "--args is for a PATH; a COMMAND has its own arguments")
	case f.target.alone && slices.Contains(slices.Concat(args, strings.Fields(f.args)), "@@"):
		return usageError(cmd, "write {} for the file with the input, where AFL++ has @@")
	case !f.target.alone && (cmd.ArgsLenAtDash() == 0 || len(args) < 2):
		return usageError(cmd, "name an assignment or give --corpus with a folder of example inputs, "+
			"and then name either one path, or -- and the command to run")
	}
	if info, err := os.Stat(f.out); f.out == "" || (err == nil && !info.IsDir()) {
		return usageError(cmd, "--out must name a folder, and %q is not one", f.out)
	}
	return f.run.validate(cmd)
}

func (a *app) fuzz(cmd *cobra.Command, args []string, f *fuzzFlags) error {
	if err := f.validate(cmd, args); err != nil {
		return err
	}
	f.target.load.Unjudged = !f.judge
	t, err := f.target.open(cmd, args)
	if err != nil {
		return err
	}
	defer t.close()
	switch as := t.assignment; {
	case !as.Route.Console:
		return fmt.Errorf("%s reads no standard input, so it has no parser to fuzz; use `umpire check`", as.Name)
	case as.Name == "" && (f.strict || f.judge):
		return usageError(cmd, "--strict and --judge need an assignment, which says what is valid and what is right")
	case f.strict && as.Invalid == nil:
		a.complain(fmt.Errorf("%s has no invalid inputs, so --strict only demands that valid ones are accepted",
			as.Name))
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	if f.replay != "" {
		return a.replay(ctx, t, f)
	}
	return a.search(ctx, t, f)
}

// inputs reads what the flags name. A search by cases must repeat, so it takes nothing else from an earlier one.
func (f *fuzzFlags) inputs(t *target, shelf string) (in fuzzer.Inputs, _ error) {
	as := t.assignment
	in.Valid, in.Invalid = as.Valid, as.Invalid
	in.Samples = lists.Map(as.Samples, func(s form.Sample) []byte { return s.Input })
	var files []fuzzer.File
	for _, dir := range f.corpus {
		more, err := fuzzer.ReadInputs(dir, true)
		if files = append(files, more...); err != nil {
			return in, fmt.Errorf("--corpus: %w", err)
		} else if len(more) == 0 {
			return in, fmt.Errorf("--corpus: %s has no files; put at least one valid input there", dir)
		}
	}
	if in.Examples = fuzzer.Examples(files); f.time > 0 {
		saved, _ := fuzzer.ReadInputs(shelf, false) // there need be none
		in.Saved = fuzzer.Examples(saved)
	}
	for _, path := range f.dicts {
		data, err := disk.ReadAtMost(path, words.MaxDictionary+1)
		if err != nil {
			return in, fmt.Errorf("--dict: %w; name a file with a quoted word on each line", err)
		}
		more, err := words.Dictionary(path, data)
		if in.Words = words.Join(in.Words, more); err != nil {
			return in, err
		}
	}
	return in, nil
}

func (a *app) search(ctx context.Context, t *target, f *fuzzFlags) error {
	shelf := &fuzzer.Shelf{Dir: filepath.Join(f.out, "corpus")}
	in, err := f.inputs(t, shelf.Dir)
	if err != nil {
		return err
	}
	p, err := a.openParser(ctx, t, f, in.Examples)
	if err != nil {
		return err
	}
	defer p.close()
	in.Words = words.Join(in.Words, words.Of(t.files()...))
	o := fuzzer.Options{
		Seed: f.run.seed, Cases: f.run.cases, Time: f.time, Jobs: f.run.jobs, Strict: f.strict,
		Fresh: p.fresh, Tracer: p.tracer, Reference: lists.Either(f.judge, p.reference, nil),
	}
	var unsaved error
	o.Keep = func(input []byte) {
		if err := shelf.Keep(input); err != nil && unsaved == nil {
			unsaved = fmt.Errorf("cannot save the corpus: %w; choose another folder with --out", err)
		}
	}
	show, start, shown := a.statusLine(), time.Now(), time.Time{}
	var speed string
	o.Progress = func(cases, edges, findings int) {
		if time.Since(shown) > 200*time.Millisecond {
			shown, speed = time.Now(), humanize.Comma(int64(float64(cases)/time.Since(start).Seconds()))
			coverage := lists.Either(p.tracer == nil, "no coverage", text.Count(edges, "edge"))
			show(fmt.Sprintf("%s  %s, %s a second, %s, %s", time.Since(start).Round(time.Second),
				text.Count(cases, "run"), speed, coverage, text.Count(findings, "finding")))
		}
	}
	o.Shrinking = func() { show("shrinking the findings") }
	r, err := fuzzer.Run(ctx, p.quickest, in, o)
	if show(""); r.Cases() == 0 {
		return err
	}
	// What an interrupted search has found is still worth keeping.
	if err := errors.Join(err, unsaved, a.reportFindings(r, p, shelf, speed, err == nil)); err != nil {
		return err
	}
	if r.Confirmed() {
		a.status = statusDoesNotConform
	} else if len(r.Findings) > 0 {
		return errors.New("no finding happened again: the program is flaky, or the machine too busy for --timeout")
	}
	return nil
}
