package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/internal/toolchain"
	"github.com/umpire/umpire/internal/toolchain/build"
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
	store, key := g.faultStore(), "preflight "+g.Tools.Level.String()
	if store.Get(key, &warnings) {
		return warnings, nil
	}
	p := &preflight{Grader: g, options: Options{Seed: usualSeed, Jobs: o.Jobs, Undiagnosed: true}}
	for _, step := range []func(context.Context) error{p.tryReference, p.trySolution, p.trySilence} {
		if err := step(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, &BrokenError{g.Assignment.Dir, err.Error()}
		}
	}
	if !p.partial {
		store.Put(key, p.warnings)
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
	return slices.DeleteFunc(slices.Clone(p.Assignment.Rules), func(r assignment.Rule) bool {
		return ofReference != (p.Assignment.Reference != nil && r.Entry == "" && !r.Compiles)
	})
}

func (p *preflight) tryReference(ctx context.Context) error {
	return p.try(ctx, toolchain.Ready(p.Solution("")), p.rules(true))
}

func (p *preflight) trySolution(ctx context.Context) error {
	a, rules := p.Assignment, p.rules(false)
	needed := slices.ContainsFunc(rules, func(r assignment.Rule) bool { return r.Compares || r.Entry != "" })
	if a.Solution == nil && needed {
		p.warnf("there is no solution/ to try the harness on; if it does not compile, every student fails its rules")
	}
	if a.Solution == nil || len(rules) == 0 {
		return nil
	}
	request := p.Request(a.Solution, false)
	request.Vary = 1
	program, err := p.Tools.Build(ctx, request)
	switch {
	case isUnbuilt(err) && needed:
		return fmt.Errorf("the solution does not build\n%w", err)
	case isUnbuilt(err):
		p.warnf("the solution does not build, so the rules were not tried on it; `umpire audit` shows why")
		return nil
	case err != nil:
		p.partial = true // a rule that needs the solution will not be judged, and will say why
		return nil
	}
	defer func() { _ = program.Close() }()
	shape := p.Structure(ctx, program)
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

// try demands that a program that is known to be right passes the rules.
func (p *preflight) try(ctx context.Context, program build.Program, rules []assignment.Rule) error {
	o := p.options
	o.Cases = preflightCases * len(p.Assignment.Rules)
	for _, r := range rules {
		o.Rules = append(o.Rules, r.ID)
	}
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

func (p *preflight) trySilence(ctx context.Context) error {
	o := p.options
	o.Cases = usualCases
	idling, err := p.Idle(ctx, nil, o)
	switch {
	case err != nil:
		return fmt.Errorf("a generator does not work: %w", err)
	case idling.Everything:
		return errors.New("a program that prints nothing would get full marks\n" +
			"only standard output is judged: let the solution print its answer there, and each view and judge demand it")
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

// DescribeOnSolution tells the instructor why the solution does not pass a rule.
func (g *Grader) DescribeOnSolution(judged result.Rule) string {
	rule, _ := g.Assignment.Rule(judged.ID) // a structure rule has only a Problem
	f := judged.Failure
	switch {
	case f == nil:
		why := strings.TrimSpace(judged.Problem + "\n" + g.refusals.of(judged.ID))
		return fmt.Sprintf("rule %s cannot judge the solution: %s", judged.ID, why)
	case f.Kind == string(kindUnbuilt) && rule.Entry != "" && rule.Entry != assignment.CallsEntry:
		return fmt.Sprintf("the harness %s of rule %s does not compile against the solution: %s",
			rule.Entry, rule.ID, f.Stderr)
	case f.Kind == string(kindUnbuilt):
		return fmt.Sprintf("the part of the solution that rule %s needs does not build\n%s", rule.ID, f.Stderr)
	}
	verb := "fails"
	if judged.Status == result.Note {
		verb = "gets a note from"
	}
	lines := []string{
		fmt.Sprintf("the solution %s rule %s (%s)", verb, rule.ID, f.Kind),
		"input: " + Quote([]byte(f.Input)),
	}
	if f.Want != "" || f.Got != "" {
		lines = append(lines, "want:  "+text.Visible(text.Clip(f.Want, 200)))
		lines = append(lines, "got:   "+text.Visible(text.Clip(f.Got, 200)))
	}
	lines = append(lines, f.Explanation, g.cureOnSolution(rule, f))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (g *Grader) cureOnSolution(rule assignment.Rule, f *result.Failure) string {
	samples := g.Assignment.Samples
	i := slices.IndexFunc(samples, func(s assignment.Sample) bool { return string(s.Input) == f.Input })
	if i >= 0 && len(rule.Inputs) > 0 {
		cure := fmt.Sprintf("Mend the solution or samples/%s.out.", samples[i].Name)
		if samples[i].Ended {
			cure += " A newline was added to the input; if that matters, write final_newline = false."
		}
		return cure
	}
	if rule.Compares && f.Want != "" && f.Got != "" && g.Assignment.Reference == nil {
		return "If both lines are the solution's own, its output depends on a hash seed, an address or chance. " +
			`Make it sort, or set compare = "any-order" for lines in any order, or give the rule a view that sorts.`
	}
	return ""
}
