package grade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/diagnose"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
)

// preflightCases is how many generated cases the solution gets, for each rule on average.
const preflightCases = 4

// A BrokenError says that the assignment would give wrong marks. The first line of Why
// shows nothing of the solution or its answers, so that a student may read it.
type BrokenError struct{ Assignment, Why string }

func (e *BrokenError) Error() string {
	return fmt.Sprintf("the assignment %s is broken, so nobody was judged: %s", e.Assignment, e.Why)
}

// Preflight tries the solution, the harness and a silent program on a few cases of each
// rule. Its error is a *BrokenError, or that of ctx. The warnings are for the instructor.
func (g *Grader) Preflight(ctx context.Context, o Options) (warnings []string, err error) {
	// This is never cached, since what a setting names may have left the machine.
	unused, err := g.Tools.TryRecipe(ctx, g.Request(nil, false))
	if err != nil {
		return nil, &BrokenError{g.Assignment.Dir, err.Error()}
	}
	values, key := g.cached(), "preflight "+g.Tools.Level.String()
	if values.Get(key, &warnings) {
		return warnings, nil
	}
	p := &preflight{Grader: g, options: Options{Seed: diagnose.SampleSeed, Jobs: o.Jobs, Undiagnosed: true}}
	p.warnings, p.options.Apart = unused, true
	for _, step := range []func(context.Context) error{
		p.readFiles, p.tryValidators, p.tryReference, p.trySolution, p.tryViews, p.trySilence, p.tryOneAnswer,
	} {
		if err := step(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, &BrokenError{g.Assignment.Dir, err.Error()}
		}
	}
	if !p.partial {
		values.Put(key, p.warnings)
	}
	return p.warnings, nil
}

type preflight struct {
	*Grader
	options  Options
	warnings []string
	// partial says that this machine could not build the solution.
	partial bool
}

func (p *preflight) warnf(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// rules returns the rules that the reference in Go answers, or else the others.
func (p *preflight) rules(ofReference bool) []assignment.Rule {
	return lists.Where(p.Assignment.Rules, func(r assignment.Rule) bool {
		return ofReference == (p.Assignment.HasReference(r.Route) && !r.Compiles)
	})
}

func (p *preflight) tryReference(ctx context.Context) error {
	return p.try(ctx, lang.Plain{Main: lang.Runners{Fresh: p.Solution(stdio.Route)}}, p.rules(true))
}

func (p *preflight) trySolution(ctx context.Context) error {
	a, rules := p.Assignment, p.rules(false)
	rules = lists.Without(rules, func(r assignment.Rule) bool { return r.RunsTests() && !p.canTest(ctx, r) })
	needed := slices.ContainsFunc(rules, func(r assignment.Rule) bool {
		return r.Compares || !r.Route.Starts.IsOwn()
	})
	if a.Solution == nil && needed {
		p.warnf("there is no solution/ to try the harness on; if it does not compile, every student fails its rules")
	}
	if a.Solution == nil || len(rules) == 0 {
		return nil
	}
	request := p.OwnRequest(a.Solution)
	request.Vary = 1
	program, err := p.Tools.Build(ctx, request)
	switch {
	case lang.Unbuilt(err) != nil && needed:
		return fmt.Errorf("the solution does not build\n%w", err)
	case lang.Unbuilt(err) != nil:
		p.warnf("the solution does not build, so the rules were not tried on it; `umpire audit` shows why")
		return nil
	case err != nil:
		p.partial = true // a rule that needs the solution will not be judged, and will say why
		return nil
	}
	defer func() { _ = program.Close() }()
	shape := p.Structure(program)
	for _, d := range shape.Deductions {
		p.warnf("the solution itself breaks the structure rule %s at %s:%d", d.Rule, d.File, d.Line)
	}
	for _, r := range shape.Rules {
		if r.Status == result.NotJudged {
			p.warnf("the structure rule %s is not judged, and costs nobody anything. %s", r.ID, r.Problem)
		}
	}
	return p.try(ctx, program, rules)
}

// canTest reports whether the rule's tests can be tried. What the machine lacks for them leaves
// only their rules unjudged.
func (p *preflight) canTest(ctx context.Context, r assignment.Rule) bool {
	if p.Assignment.Solution == nil {
		p.warnings = lists.Add(p.warnings,
			"there is no solution/ to try the tests on; if one of them is wrong, every student fails its rule")
		return false
	}
	_, err := p.Solution(r.Route).Run(ctx, r.Inputs[0])
	missing := errors.As(err, new(*lang.MissingError))
	p.partial = p.partial || missing
	return !missing
}

// try demands that a program that is known to be right passes the rules.
func (p *preflight) try(ctx context.Context, program lang.Program, rules []assignment.Rule) error {
	o := p.options
	o.Cases = preflightCases * len(p.Assignment.Rules)
	o.Rules = lists.Map(rules, func(r assignment.Rule) string { return r.ID })
	if len(rules) == 0 {
		return nil
	}
	r, err := p.Built(ctx, "solution", program, o)
	if err != nil {
		return err
	}
	for i, rule := range r.Rules {
		if rule.Status == result.NotJudged && p.refusals.of(rule.ID) != "" {
			// So few cases may all be refused by chance.
			o.Rules, o.Cases = []string{rule.ID}, usualCases
			again, err := p.Built(ctx, "solution", program, o)
			if err != nil {
				return err
			}
			rule = again.Rules[0]
		}
		switch {
		case rule.Status == result.Pass || rule.Status == result.Note:
		case rule.Failure != nil && rule.Failure.Kind == string(conformance.Timeout):
			// The solution has longer when it gives the answers, and may be meant to be the slow one.
			p.warnf("in rule %s the solution itself takes over the time limit of %v", rule.ID, p.Assignment.Limits.Time)
		case rules[i].Note:
			p.warnf("%s", p.DescribeOnSolution(rule))
		default:
			return errors.New(p.DescribeOnSolution(rule))
		}
	}
	return nil
}

func (p *preflight) tryViews(ctx context.Context) error {
	doubts, err := p.Doubts(ctx)
	p.warnings = append(p.warnings, doubts...)
	return err
}

func (p *preflight) trySilence(ctx context.Context) error {
	o := p.options
	o.Cases = usualCases
	idling, err := p.Idle(ctx, nil, o)
	switch {
	case err != nil:
		return fmt.Errorf("a generator does not work: %w", err)
	case idling.Everything:
		return errors.New("a program that prints nothing would get full marks\n" +
			"only standard output is judged, unless a rule has runs: let the solution print its answer there, " +
			"and each view and judge demand it")
	case idling.Points > 0:
		p.warnf("a program that prints nothing earns %g points, from %s",
			idling.Points, strings.Join(idling.Passed, ", "))
	}
	for _, why := range idling.Unjudged {
		if !p.partial {
			p.warnf("a program that prints nothing would get no mark: %s", why)
		}
	}
	return nil
}

// tryOneAnswer gives the solution's answer to one input as the answer to all.
func (p *preflight) tryOneAnswer(ctx context.Context) error {
	o := p.options
	o.Cases = usualCases
	for _, c := range p.Checks(o) {
		if c.Rule.Note || !c.Rule.Route.Console || c.Rule.Random {
			continue
		}
		inputs, err := cases.Valid(ctx, c.Check, diagnose.SampleSeed, preflightCases)
		if err != nil || len(inputs) == 0 {
			return err
		}
		answer, err := form.Answer(ctx, p.Solution(c.Rule.Route), inputs[0])
		if err != nil {
			return nil // there need be no solution
		}
		if _, prompts := closingPrompt(answer); prompts {
			p.warnf("the solution ends by asking for a key; remove that unless the students must print it too")
		}
		if !slices.ContainsFunc(inputs, func(input []byte) bool { return !bytes.Equal(input, inputs[0]) }) {
			return nil
		}
		idling, err := p.Idle(ctx, answer.Stdout, o)
		if idling.Everything {
			p.warnf("a program that prints %s whatever the input would get full marks; see that the solution "+
				"reads its input from standard input, and that each view and judge demands the answer",
				Quote(c.Rule.Route.Shown(inputs[0], answer.Stdout)))
		}
		for _, why := range idling.Unjudged {
			p.warnf("a program with a wrong answer would get no mark: %s", why)
		}
		return err
	}
	return nil
}

// readFiles finds the slips in what the students are given, and what they are not.
func (p *preflight) readFiles(context.Context) error {
	a := p.Assignment
	if a.Solution == nil {
		return nil
	}
	isSource := func(f source.File) bool { return source.Of(f.Path) != nil }
	sources := lists.Where(a.Solution.Files, isSource)
	open := slices.ContainsFunc(sources, func(f source.File) bool { return !slices.Contains(a.Fixed, f.Path) })
	if len(sources) > 0 && !open {
		return errors.New("every source file of the solution is fixed, so no student's code would run\n" +
			"list under fixed only the files that call the students' code")
	}
	for _, data := range a.Solution.Files {
		name := path.Base(data.Path)
		given := slices.ContainsFunc(a.Provided, func(f source.File) bool { return path.Base(f.Path) == name })
		opens := func(f source.File) bool {
			return bytes.Contains(f.Data, []byte(name+`"`)) || bytes.Contains(f.Data, []byte(name+`'`))
		}
		if !isSource(data) && !given && slices.ContainsFunc(sources, opens) {
			p.warnf("the solution names the file %s, which the students' programs do not get; "+
				"move it to provided/ unless they hand it in", data.Path)
		}
	}
	return nil
}
