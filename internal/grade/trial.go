package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/memo"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// kindUnbuilt is the failure of a rule whose part of the submission does not compile.
const kindUnbuilt conformance.Kind = "unbuilt"

// A trial runs the rules on one program, on its fast path for as long as that can be trusted.
type trial struct {
	Options
	program build.Program
	rules   []*planned
	// piped says that the program gets no second chance at a keyboard.
	piped bool
	// disagreed says that the fast path was given up.
	disagreed bool
}

func newTrial(program build.Program, rules []*planned, o Options) *trial {
	return &trial{Options: o, program: program, rules: rules}
}

// run sets the outcome of every rule. Its error is that of ctx.
func (t *trial) run(ctx context.Context) error {
	for rest := those(t.rules, func(p *planned) bool { return p.outcome.Status == "" }); len(rest) > 0; {
		entry := rest[0].rule.Entry
		same := func(p *planned) bool { return p.rule.Entry == entry }
		group := those(rest, same)
		rest = those(rest, func(p *planned) bool { return !same(p) })
		if err := t.runEntry(ctx, entry, group); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			for _, p := range group {
				p.outcome = unrun(err)
			}
		}
	}
	return nil
}

// failPartialBuild denies the points for compiling to a program that does so only in part.
func (t *trial) failPartialBuild() {
	partial, ok := t.program.(interface{ Whole() error })
	for _, p := range t.rules {
		if ok && p.rule.Compiles && partial.Whole() != nil {
			p.outcome = unrun(partial.Whole())
		}
	}
}

func those(all []*planned, wanted func(*planned) bool) []*planned {
	return slices.DeleteFunc(slices.Clone(all), func(p *planned) bool { return !wanted(p) })
}

func unrun(err error) conformance.Result {
	if unbuilt, ok := errors.AsType[*build.UnbuiltError](err); ok {
		return conformance.Result{Status: conformance.Fail, Failure: &conformance.Failure{
			Mismatch: conformance.Mismatch{Kind: kindUnbuilt, Explanation: "the code that this rule needs is missing or does not compile"},
			Outcome:  conformance.Outcome{Stderr: []byte(unbuilt.Words)},
		}}
	}
	return conformance.Result{Status: conformance.NotJudged, Err: err}
}

func (t *trial) runEntry(ctx context.Context, entry string, rules []*planned) error {
	runner, err := Runner(ctx, t.program, entry)
	if err != nil {
		return err
	}
	if err := t.runOn(ctx, runner, rules); err != nil || entry != "" {
		return err
	}
	if !t.piped {
		if err := t.retype(ctx, runner, rules); err != nil {
			return err
		}
	}
	tellOfMissingInput(ctx, runner, rules)
	return ctx.Err()
}

func (t *trial) runOn(ctx context.Context, runner build.Runner, rules []*planned) error {
	o := conformance.Options{Seed: t.Seed, Jobs: t.Jobs, Progress: t.Progress}
	if runner.Fast != nil && !t.Fresh {
		// Rules often shrink to one input, and a fresh process is the dearest thing that we start.
		warm := o
		warm.Fresh = memo.Subject(runner.Fresh)
		if runner.Serial {
			warm.Jobs = 1
		}
		if err := judge(ctx, runner.Fast, rules, warm); err != nil {
			return err
		}
		if t.agrees(ctx, warm.Fresh, rules) {
			return ctx.Err()
		}
		// What failed has been proven in a fresh process already.
		rules = those(rules, func(p *planned) bool { return p.outcome.Status != conformance.Fail })
		t.disagreed, o.Progress = true, nil
	}
	return judge(ctx, runner.Fresh, rules, o)
}

// errAlwaysHangs spares a wait for each rule that could only add a note.
var errAlwaysHangs = errors.New("not tried, as the program ran out of time in every graded rule")

func judge(ctx context.Context, s conformance.Subject, rules []*planned, o conformance.Options) error {
	graded := those(rules, func(p *planned) bool { return !p.rule.Note })
	notes := those(rules, func(p *planned) bool { return p.rule.Note })
	if err := runChecks(ctx, s, graded, o); err != nil {
		return err
	}
	hung := those(graded, func(p *planned) bool {
		return p.outcome.Status == conformance.Fail && p.outcome.Failure.Kind == conformance.Timeout
	})
	if len(hung) < max(len(graded), 2) {
		return runChecks(ctx, s, notes, o)
	}
	for _, p := range notes {
		p.outcome = unrun(errAlwaysHangs)
	}
	return nil
}

func runChecks(ctx context.Context, s conformance.Subject, rules []*planned, o conformance.Options) error {
	if len(rules) == 0 {
		return nil
	}
	var checks []conformance.Check
	for _, p := range rules {
		checks = append(checks, p.check)
	}
	outcomes, err := conformance.Run(ctx, s, checks, o)
	if outcomes == nil {
		return err
	}
	for i, p := range rules {
		p.outcome = outcomes[i]
	}
	return nil
}

// agrees reports whether every warm failure has repeated in a fresh process, and one
// case that passed warm passes there too.
func (t *trial) agrees(ctx context.Context, fresh conformance.Subject, rules []*planned) bool {
	if slices.ContainsFunc(rules, func(p *planned) bool { return p.outcome.Status == conformance.NotJudged && p.outcome.Err == nil }) {
		return false
	}
	// A note that passes wrongly changes no grade, and is not worth a process.
	passed := those(rules, func(p *planned) bool { return p.outcome.Status == conformance.Pass && !p.rule.Note })
	if len(passed) == 0 {
		return true
	}
	c := passed[0].check
	for i := range fault.Count(c) {
		if again, err := fault.Try(ctx, fresh, c, t.Seed, i, i+1); err != nil || again.Rule != "" {
			return err == nil && keepsPoints(again)
		}
	}
	return true
}
