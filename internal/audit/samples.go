package audit

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

func (a *auditor) samples(ctx context.Context, p *Part) error {
	defer a.closeSolution()
	switch {
	case len(a.Samples) == 0:
		return skipped("there are none")
	case a.program == nil && a.Reference == nil:
		return skipped("there is no solution to run")
	}
	p.Summary = text.Count(len(a.Samples), "sample")
	for _, s := range a.Samples {
		route, judges := a.judgesOf(s)
		keyed := func(c grade.RuleCheck) bool { return c.Rule.Keyed && c.Rule.IsSample(s.Input) }
		if slices.ContainsFunc(judges, keyed) {
			continue // the solution's part has tried it
		}
		if a.HasReference(route) {
			if got, err := a.grader.Solution(route).Run(ctx, s.Input); err != nil {
				p.problemf("the reference refuses samples/%s.in: %v", s.Name, err)
			} else {
				compareSample(ctx, p, "the reference", s, got, judges)
			}
		}
		if a.program == nil {
			continue
		}
		runners, err := a.program.Open(ctx, route.Entry())
		if lang.Unbuilt(err) != nil {
			continue // the solution's part has told
		} else if err != nil {
			return err
		}
		got, err := runners.Quickest().Run(ctx, s.Input)
		if err != nil {
			return err
		}
		if got.Abort != "" || route.Fits == nil || !route.Fits(s.Input, s.Output, got.Stdout) {
			compareSample(ctx, p, "the solution", s, got, judges)
		}
	}
	return nil
}

// judgesOf returns the rules that run a sample, or else all that could, and their route.
func (a *auditor) judgesOf(s form.Sample) (form.Route, []grade.RuleCheck) {
	route := a.Route
	users := a.checksOf(func(r assignment.Rule) bool { return r.IsSample(s.Input) })
	if len(users) > 0 {
		route = users[0].Rule.Route.Cases()
	} else if route.Starts == lang.Calls && a.Needs.Start != "" {
		route = stdio.Route // no rule runs the main class, but the handout shows it
	}
	return route, a.checksOf(func(r assignment.Rule) bool { return r.Route.Cases() == route })
}

// compareSample demands the sample's output, as leniently as any of the rules compares.
// Where there are several right answers, it is enough that the rules accept both.
func compareSample(
	ctx context.Context, p *Part, who string, s form.Sample, got conformance.Outcome, judges []grade.RuleCheck,
) {
	if got.Abort != "" {
		p.problemf("%s ends in a %s (%s) on samples/%s.in", who, got.Abort, got.Detail, s.Name)
		return
	}
	want, printed := string(s.Output), strings.ReplaceAll(string(got.Stdout), proc.Asked, "")
	d := compare.Options{}.Compare(want, printed)
	accepts := func(c grade.RuleCheck) bool { return c.Rule.Comparison.Compare(want, printed) == nil }
	if d == nil || slices.ContainsFunc(judges, accepts) {
		return
	}
	if slices.ContainsFunc(judges, func(c grade.RuleCheck) bool { return c.Rule.Random }) {
		p.Remarks = append(p.Remarks,
			fmt.Sprintf("samples/%s.out is not what %s printed this time, but the program is random", s.Name, who))
		return
	}
	told := fmt.Sprintf("%s differs from samples/%s.out at line %d", who, s.Name, d.Line)
	objects := func(c grade.RuleCheck) bool {
		return !cases.Accepts(ctx, c.Check, s.Input, s.Output) || !cases.Accepts(ctx, c.Check, s.Input, got.Stdout)
	}
	if len(judges) == 0 || slices.ContainsFunc(judges, objects) {
		p.problemf("%s; mend the one that is wrong%s", told, describeDifference(d.Want, d.Got))
	} else {
		p.Remarks = append(p.Remarks, told+", in a way that every rule accepts"+describeDifference(d.Want, d.Got))
	}
}

// mostParrots bounds the samples whose output is tried as an answer to everything.
const mostParrots = 5

func (a *auditor) idlers(ctx context.Context, p *Part) error {
	graded := a.checksOf(func(r assignment.Rule) bool { return !r.Note })
	switch {
	case a.unsound != "":
		return skipped(a.unsound)
	case len(graded) == 0:
		return skipped("every rule is a note")
	}
	points, err := a.idle(ctx, p, "prints nothing", nil)
	p.Summary = fmt.Sprintf("silence earns %g of %g points", points, a.MaxScore())
	// Without any input, printing the sample is the whole task.
	if err != nil || !a.readsInput(graded) || len(a.Samples) == 0 {
		return err
	}
	var best float64
	for _, s := range a.Samples[:min(len(a.Samples), mostParrots)] {
		if points, err = a.idle(ctx, p, "always prints samples/"+s.Name+".out", s.Output); err != nil {
			return err
		}
		best = max(best, points)
	}
	p.Summary += fmt.Sprintf(", and a sample's output %g", best)
	return nil
}

func (a *auditor) readsInput(checks []grade.RuleCheck) bool {
	return slices.ContainsFunc(checks, func(c grade.RuleCheck) bool {
		for i := range cases.Count(c.Check) {
			if input, err := cases.Input(c.Check, a.Seed, i); err != nil || len(bytes.TrimSpace(input)) > 0 {
				return true
			}
		}
		return false
	})
}

// idle returns the points that one output earns as the answer to every input.
func (a *auditor) idle(ctx context.Context, p *Part, does string, output []byte) (float64, error) {
	idling, err := a.grader.Idle(ctx, output, a.gradeOptions())
	for _, why := range idling.Unjudged {
		p.problemf("a program that %s: %s", does, why)
	}
	if idling.Everything {
		p.problemf("a program that %s passes every rule; add a generator or more samples, "+
			"and let each view and judge demand the facts", does)
	} else if idling.Points > 0 && output == nil {
		passed := strings.Join(idling.Passed, ", ")
		p.Remarks = append(p.Remarks, fmt.Sprintf("a program that %s passes %s", does, passed))
	}
	return idling.Points, err
}

func describeDifference(want, got string) string {
	return "\nwant: " + text.Visible(text.Clip(want, 200)) + "\ngot:  " + text.Visible(text.Clip(got, 200))
}
