// Package grade turns one submission into one result.
package grade

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/version"
)

// Options say what to run.
type Options struct {
	// Cases is the total over all of the assignment's rules.
	Cases int
	Seed  uint64
	Jobs  int
	// Rules, if any, are the only ones to judge. Each gets the cases that it has in a full run.
	Rules []string
	// Input, if not nil, is the only case to run.
	Input []byte
	// Known are the rules that are expected to fail.
	Known    []string
	Progress func(cases int)
	// Invocation is how the user would ask for this run, for the command that repeats a failure.
	Invocation Invocation
}

// Subject judges a program that is ready to run. The error is that of a cancelled
// ctx: whatever else cannot be judged is told in the result.
func Subject(ctx context.Context, a *assignment.Assignment, name string, s conformance.Subject, o Options) (*result.Result, error) {
	planned := plan(a, o)
	var checks []conformance.Check
	for _, p := range planned {
		checks = append(checks, p.check)
	}
	outcomes, err := conformance.Run(ctx, s, checks, conformance.Options{Seed: o.Seed, Jobs: o.Jobs, Progress: o.Progress})
	if outcomes == nil {
		return nil, err
	}
	r := &result.Result{
		Format: result.Format, Assignment: a.Name, Submission: name, Seed: o.Seed,
		Deductions: []result.Deduction{}, Settings: a.Settings, Version: version.String(),
	}
	for i, outcome := range outcomes {
		rule := ruleResult(planned[i].rule, outcome, o)
		rule.Known = slices.Contains(o.Known, rule.ID)
		r.Rules = append(r.Rules, rule)
	}
	r.Total()
	return r, nil
}
