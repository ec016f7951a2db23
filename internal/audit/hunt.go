package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
)

// A catch is the first case at which a rule objects to a program.
type catch struct {
	rule  string
	input []byte
	// unjudged is set if the rule's judge broke on what the program printed.
	unjudged error
}

// describeBreak tells of a judge that would leave such a student without a grade.
func (c *catch) describeBreak() string {
	return fmt.Sprintf("rule %s cannot judge it, on the input %s\n%v", c.rule, grade.Quote(c.input), c.unjudged)
}

// hunt runs the checks' cases until one catches the program, and returns nil if none does.
// A note is a catch too, as it tells a mutant from the solution.
//
// The rules take turns in rounds that double, since most mistakes show in the first few
// cases of some rule. Within a round the routes go one by one: each may start a JVM.
func (a *auditor) hunt(ctx context.Context, program lang.Program, checks []grade.RuleCheck) (*catch, error) {
	first := func(c grade.RuleCheck) int {
		if c.Rule.RunsTests() {
			return len(a.checks) // a framework is the dearest to start
		}
		return slices.IndexFunc(a.checks, func(other grade.RuleCheck) bool { return other.Rule.Route == c.Rule.Route })
	}
	checks = slices.Clone(checks)
	slices.SortStableFunc(checks, func(x, y grade.RuleCheck) int { return cmp.Compare(first(x), first(y)) })
	for from, to := 0, 2; len(checks) > 0; from, to = to, 2*to {
		for _, c := range checks {
			if caught, err := a.try(ctx, program, c, from, to); caught != nil || err != nil {
				return caught, err
			}
		}
		checks = slices.DeleteFunc(checks, func(c grade.RuleCheck) bool { return cases.Count(c.Check) <= to })
	}
	return nil, nil
}

// try runs a check's cases from one position up to another.
func (a *auditor) try(ctx context.Context, program lang.Program, c grade.RuleCheck, from, to int) (*catch, error) {
	runners, err := program.Open(ctx, c.Rule.Route.Entry())
	if lang.Unbuilt(err) != nil {
		return &catch{rule: c.Rule.ID}, nil
	} else if err != nil {
		return nil, err
	}
	var broke error // the judge's own, which is a finding and no reason to stop the audit
	check := c.Check
	check.Judge = func(ctx context.Context, input []byte, got conformance.Outcome) (m *conformance.Mismatch, _ error) {
		defer choice.Catch(&broke)
		m, broke = c.Check.Judge(ctx, input, got)
		return m, broke
	}
	trial := conformance.Trial{Subject: runners.Quickest()}
	for i := from; i < min(to, cases.Count(check)); i++ {
		input, err := cases.Input(check, a.Seed, i)
		if err != nil {
			return nil, err
		}
		f, err := trial.Try(ctx, check, input)
		if f != nil {
			f, err = trial.Confirm(ctx, check, f)
		}
		if f != nil && c.Rule.Witnessed && !c.Rule.IsSample(input) {
			if objection, err := a.grader.Witness(c.Rule.Route).Examine(ctx, input); objection != "" || err != nil {
				continue // no student would fail on it
			}
		}
		if f != nil || broke != nil {
			return &catch{rule: c.Rule.ID, input: input, unjudged: broke}, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// build builds a form of the solution, of which no part may be left out.
func (a *auditor) build(ctx context.Context, tree *source.Tree, limit time.Duration) (lang.Program, error) {
	request := a.grader.OwnRequest(tree)
	request.Limits.Time = limit
	program, err := a.grader.Tools.Build(ctx, request)
	if err == nil && program.Info().LeftOut != nil {
		return nil, errors.Join(program.Info().LeftOut, program.Close())
	}
	return program, err
}
