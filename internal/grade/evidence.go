package grade

import (
	"context"
	"fmt"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/diagnose"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
)

// The generated cases on which student and fault are compared are the first of the rule's
// share of a usual run, within these bounds, whatever --cases and --seed say, so that the
// cache serves every run.
const (
	usualCases                = 1000
	leastSampled, mostSampled = 16, 40
)

// addHints sets Failure.Diagnosis in r, whose rules are those of t, in order.
func (g *Grader) addHints(ctx context.Context, t *trial, r *result.Result) {
	var student diagnose.Student
	for _, p := range t.rules {
		passed := p.outcome.Status == conformance.Pass
		student.Works = student.Works || passed && !p.rule.Note && !p.rule.Compiles
		if passed && t.Input == nil {
			student.Passed = append(student.Passed, p.rule.ID)
		}
		if p.explainable() && p.outcome.Status != conformance.NotJudged {
			student.Failures = append(student.Failures, diagnose.Failure{
				Failure:  p.outcome.Failure,
				Rule:     p.rule,
				Sample:   g.sample(p.rule),
				Program:  t.trusted(p),
				Solution: g.Solution(p.rule.Route),
			})
		}
	}
	hints := g.faults.Hints(ctx, student)
	for _, rule := range r.Rules {
		if rule.Failure != nil {
			rule.Failure.Diagnosis = hints[rule.ID]
		}
	}
}

func (g *Grader) sample(rule assignment.Rule) conformance.Check {
	n := share(usualCases, g.Assignment.Rules)[rule.ID]
	if n > 0 {
		n = min(max(n, leastSampled), mostSampled)
	}
	return g.check(rule, n, Options{})
}

func (g *Grader) buildFault(ctx context.Context, tree *source.Tree) (lang.Program, error) {
	request := g.OwnRequest(tree)
	request.Needs.Syntax = false
	// A fault is the solution, which has time to spare, unless it hangs.
	request.Limits.Time = max(request.Limits.Time/3, time.Second)
	return g.Tools.Build(ctx, request)
}

// Warm fills the cache with the work that depends on no student. Its error is that of Preflight.
func (g *Grader) Warm(ctx context.Context, o Options) error {
	if _, err := g.Preflight(ctx, o); err != nil {
		return err
	}
	g.faults.Prepare(ctx, g.sample)
	if g.Assignment.Solution == nil {
		return ctx.Err()
	}
	_, err := g.Submission(ctx, "solution", g.Assignment.Solution, o) // for the answers that are right
	return err
}

// cached opens what is kept of this assignment's own programs from one run to the next.
func (g *Grader) cached() cache.Values {
	a := g.Assignment
	return cache.OpenValues(fmt.Sprintf("%s %q %v", a.Hash, a.Settings, a.Limits))
}

// addExpected gives each failure the whole right output, to be shown beside the student's.
func (g *Grader) addExpected(ctx context.Context, t *trial, r *result.Result) {
	for i, p := range t.rules {
		if !p.explainable() || p.rule.RunsTests() {
			continue
		}
		// The verdict stands without it, so there is nothing to do about an error.
		if want, err := form.Answer(ctx, g.Solution(p.rule.Route), p.outcome.Failure.Input); err == nil {
			if p.rule.Disclose != nil {
				want.Stdout = p.rule.Disclose(p.outcome.Failure.Input, want.Stdout)
			}
			r.Rules[i].Failure.Expected = p.shown(p.outcome.Failure.Input, want.Stdout)
		}
	}
}
