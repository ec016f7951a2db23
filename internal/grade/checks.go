package grade

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// A RuleCheck is a rule with the cases that it gets in one run.
type RuleCheck struct {
	Rule  assignment.Rule
	Check conformance.Check
}

// Checks returns what a run tries on Java source code, without the rules that run nothing.
func (g *Grader) Checks(o Options) []RuleCheck {
	var checks []RuleCheck
	for _, p := range g.plan(javaSource, o) {
		if !p.rule.Compiles {
			checks = append(checks, RuleCheck{p.rule, p.check})
		}
	}
	return checks
}

// Structure judges a program by the structure rules alone.
func (g *Grader) Structure(ctx context.Context, program build.Program) *result.Result {
	r := g.blank("", Options{})
	g.checkStructure(ctx, program, r)
	return r
}
