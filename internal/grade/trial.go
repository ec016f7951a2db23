package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
)

// kindUnbuilt is the failure of a rule whose part of the submission does not compile.
const kindUnbuilt conformance.Kind = "unbuilt"

// A trial runs the rules on one program, on its fast path for as long as that can be trusted.
type trial struct {
	Options
	program lang.Program
	rules   []*planned
	// piped says that the program gets no second chance at a keyboard.
	piped bool
	// disagreed says that the fast path was given up.
	disagreed bool
}

// run sets the outcome of every rule. Its error is that of ctx.
func (t *trial) run(ctx context.Context) error {
	for rest := lists.Where(t.rules, func(p *planned) bool { return p.outcome.Status == "" }); len(rest) > 0; {
		route := rest[0].rule.Route
		var group []*planned
		group, rest = lists.Split(rest, func(p *planned) bool { return p.rule.Route == route })
		if err := t.runRoute(ctx, route, group); err != nil {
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

func unrun(err error) conformance.Result {
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		return conformance.Result{Status: conformance.Fail, Failure: &conformance.Failure{
			Mismatch: conformance.Mismatch{
				Kind:        kindUnbuilt,
				Explanation: "the code that this rule needs is missing or does not compile",
			},
			Outcome: conformance.Outcome{Stderr: []byte(unbuilt.Words)},
		}}
	}
	return conformance.Result{Status: conformance.NotJudged, Err: err}
}

func (t *trial) runRoute(ctx context.Context, route form.Route, rules []*planned) error {
	runner, err := t.program.Open(ctx, route.Entry())
	if err != nil {
		return err
	}
	if route.Starts == lang.Tests {
		rules = t.passTogether(ctx, runner.Fresh, rules)
	}
	if err := t.runOn(ctx, runner, rules); err != nil {
		return err
	} else if !route.Console {
		return t.untidy(ctx, runner, rules)
	}
	if !t.piped {
		if err := t.retype(ctx, runner, rules); err != nil {
			return err
		}
	}
	t.tellOfMissingInput(ctx, rules)
	return ctx.Err()
}

// untidy judges the failed rules again beside the student's own data files, if the program needs those.
func (t *trial) untidy(ctx context.Context, tidy lang.Runners, rules []*planned) error {
	needs := func(p *planned) bool {
		f := p.outcome.Failure
		if tidy.Untidied == nil || p.outcome.Status != conformance.Fail || f.Kind == conformance.Timeout {
			return false
		}
		again, err := (&conformance.Trial{Subject: tidy.Untidied.Fresh}).Try(ctx, p.check, f.Input)
		return err == nil && (again == nil || again.Note || f.Outcome.Abort != "" && again.Outcome.Abort == "")
	}
	if rules = lists.Where(rules, needs); len(rules) == 0 {
		return ctx.Err()
	}
	untidied := *tidy.Untidied
	untidied.ByHand, untidied.Serial, t.Progress = tidy.ByHand, tidy.Serial, nil
	return t.runOn(ctx, untidied, rules)
}

func (t *trial) runOn(ctx context.Context, runner lang.Runners, rules []*planned) error {
	for _, p := range rules {
		p.runners, p.asked = runner, nil
	}
	o := conformance.Options{Seed: t.Seed, Jobs: t.Jobs, Progress: t.Progress}
	if runner.Fast != nil && !t.Fresh {
		// Rules often shrink to one input, and a fresh process is the dearest thing that we start.
		warm := o
		warm.Fresh = memo.Subject(runner.Fresh)
		if runner.Serial {
			warm.Jobs = 1
		}
		if err := t.judge(ctx, runner.Fast, rules, warm); err != nil {
			return err
		}
		if t.agrees(ctx, warm.Fresh, rules) {
			return ctx.Err()
		}
		// What failed has been proven in a fresh process already.
		rules = lists.Where(rules, func(p *planned) bool { return p.outcome.Status != conformance.Fail })
		t.disagreed, o.Progress = true, nil
	}
	return t.judge(ctx, runner.Fresh, rules, o)
}

// errAlwaysHangs spares a wait for each rule that could only add a note.
var errAlwaysHangs = errors.New("not tried, as the program ran out of time in every graded rule")

func (t *trial) judge(ctx context.Context, s conformance.Subject, rules []*planned, o conformance.Options) error {
	notes, graded := lists.Split(rules, func(p *planned) bool { return p.rule.Note })
	if err := runChecks(ctx, s, graded, o); err != nil {
		return err
	}
	hung := lists.Where(graded, func(p *planned) bool {
		return p.outcome.Status == conformance.Fail && p.outcome.Failure.Kind == conformance.Timeout
	})
	if len(hung) < max(len(graded), 2) {
		if len(notes) > 0 && notes[0].rule.Route.Console && t.hopeless() {
			o.Fresh = nil // reports leave such notes out, so they need no proof
		}
		return runChecks(ctx, s, notes, o)
	}
	for _, p := range notes {
		p.outcome = unrun(errAlwaysHangs)
	}
	return nil
}

// hopeless reports whether the program has failed each of several rules that run it for points.
func (t *trial) hopeless() bool {
	graded := lists.Where(t.rules, func(p *planned) bool { return p.rule.Points > 0 && !p.rule.Compiles })
	failed := lists.Where(graded, func(p *planned) bool { return p.outcome.Status == conformance.Fail })
	generated := lists.Where(failed, func(p *planned) bool { return p.outcome.Cases > 0 })
	return len(failed) == len(graded) && len(generated) > 1
}

func runChecks(ctx context.Context, s conformance.Subject, rules []*planned, o conformance.Options) error {
	if len(rules) == 0 {
		return nil
	}
	var watch stopwatch
	outcomes, err := conformance.Run(ctx, s, lists.Map(rules, watch.timed), o)
	watch.turnTo(nil)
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
	unjudged := func(p *planned) bool { return p.outcome.Status == conformance.NotJudged && p.outcome.Err == nil }
	if slices.ContainsFunc(rules, unjudged) {
		return false
	}
	// A note that passes wrongly changes no grade, and is not worth a process.
	passed := lists.Where(rules, func(p *planned) bool { return p.outcome.Status == conformance.Pass && !p.rule.Note })
	if len(passed) == 0 {
		return true
	}
	c := passed[0].check
	for i := range cases.Count(c) {
		input, err := cases.Input(c, t.Seed, i)
		if err != nil {
			return false
		}
		if !cases.Refuses(ctx, c, input) {
			f, err := (&conformance.Trial{Subject: fresh}).Try(ctx, c, input)
			return err == nil && (f == nil || f.Note)
		}
	}
	return true
}

// trusted is the quickest way to run the program for a rule that has not proved false. Hints and explanations ask
// about the same cases, so it answers each once.
func (t *trial) trusted(p *planned) conformance.Subject {
	s := p.runners.Quickest()
	if t.Fresh || t.disagreed {
		s = p.runners.Fresh
	}
	if p.rule.Random || s == nil {
		return s
	} else if p.asked == nil {
		p.asked = memo.Subject(s)
	}
	return p.asked
}
