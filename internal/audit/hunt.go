package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java"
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

// subjects returns a program at an entry.
type subjects func(entry string) (conformance.Subject, error)

func subjectsOf(ctx context.Context, program build.Program) subjects {
	known := map[string]conformance.Subject{}
	return func(entry string) (conformance.Subject, error) {
		if known[entry] == nil {
			runner, err := grade.Runner(ctx, program, entry)
			if err != nil {
				return nil, err
			}
			known[entry] = runner.Quickest()
		}
		return known[entry], nil
	}
}

// hunt runs the checks' cases until one catches the program, and returns nil if none does.
//
// The rules take turns in rounds that double, since most mistakes show in the first few
// cases of some rule. Within a round the entries go one by one: each may start a JVM.
func (a *auditor) hunt(ctx context.Context, program subjects, checks []grade.RuleCheck) (*catch, error) {
	first := func(c grade.RuleCheck) int {
		return slices.IndexFunc(a.checks, func(other grade.RuleCheck) bool { return other.Rule.Entry == c.Rule.Entry })
	}
	checks = slices.Clone(checks)
	slices.SortStableFunc(checks, func(x, y grade.RuleCheck) int { return cmp.Compare(first(x), first(y)) })
	for from, to := 0, 2; len(checks) > 0; from, to = to, 2*to {
		for _, c := range checks {
			if caught, err := a.try(ctx, program, c, from, min(to, fault.Count(c.Check))); caught != nil || err != nil {
				return caught, err
			}
		}
		checks = slices.DeleteFunc(checks, func(c grade.RuleCheck) bool { return fault.Count(c.Check) <= to })
	}
	return nil, nil
}

// try counts a note as a catch too, as it tells a mutant from the solution.
func (a *auditor) try(ctx context.Context, program subjects, c grade.RuleCheck, from, to int) (*catch, error) {
	subject, err := program(c.Rule.Entry)
	if unbuilt(err) != nil {
		return &catch{rule: c.Rule.ID}, nil
	} else if err != nil {
		return nil, err
	}
	var broke *catch
	check := c.Check
	check.Judge = func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := fault.Judge(ctx, c.Check, input, got)
		if err != nil {
			broke = &catch{rule: c.Rule.ID, input: input, unjudged: err}
		}
		return m, err
	}
	r, err := fault.Try(ctx, subject, check, a.Seed, from, to)
	switch {
	case err != nil || broke != nil:
		return broke, err
	case r.Status == conformance.Fail || r.Status == conformance.Note:
		return &catch{rule: c.Rule.ID, input: r.Failure.Input}, nil
	}
	return nil, r.Err
}

func unbuilt(err error) *build.UnbuiltError {
	e, _ := errors.AsType[*build.UnbuiltError](err)
	return e
}

// build builds a form of the solution, of which no part may be left out.
func (a *auditor) build(ctx context.Context, tree *submission.Tree, limit time.Duration) (build.Program, error) {
	request := a.grader.Request(tree, false)
	request.Limits.Time = limit
	program, err := a.grader.Tools.Build(ctx, request)
	if p, isJava := program.(*java.Program); err == nil && isJava {
		if broken := p.Broken(); len(broken) > 0 {
			return nil, errors.Join(&build.UnbuiltError{Words: broken[slices.Min(slices.Collect(maps.Keys(broken)))]}, p.Close())
		}
	}
	return program, err
}
