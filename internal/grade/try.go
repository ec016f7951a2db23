package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
)

// Try gives one input to a submission and to the solution. It judges by the rule with this id, or for "" by all that
// take such an input. If none fails, the first has a Failure without a kind, for the sake of the two outputs.
func (g *Grader) Try(ctx context.Context, tree *source.Tree, id string, input []byte) ([]result.Rule, error) {
	a := g.Assignment
	route := a.RouteOf(input)
	rules := lists.Prefer(a.Rules,
		func(r assignment.Rule) bool { return r.ID == id },
		func(r assignment.Rule) bool { return !r.Compiles },
		func(r assignment.Rule) bool { return r.Route.Cases() == route },
		func(r assignment.Rule) bool { return !r.Note },
	)
	if tests := a.TestRules(input); id == "" && len(tests) > 0 {
		rules = tests
	}
	if rules[0].Compiles || id != "" && rules[0].ID != id {
		return nil, errors.New("this rule takes no input; choose another")
	} else if err := a.Admit(rules[0].Route, input); err != nil {
		return nil, errors.New("the input is invalid, and so is not run: " + err.Error())
	}
	program, err := g.Tools.Submission(ctx, g.Prepared(tree, true))
	if err != nil {
		return nil, err
	}
	defer func() { _ = program.Close() }()
	o := Options{Jobs: 1, Fresh: true, Input: input,
		Rules: lists.Map(rules, func(r assignment.Rule) string { return r.ID })}
	t := &trial{Options: o, program: program, rules: g.plan(scope{built: new(program.Info())}, o), piped: a.Piped}
	if err := t.run(ctx); err != nil {
		return nil, err
	}
	r := &result.Result{Rules: lists.Map(t.rules, func(p *planned) result.Rule { return ruleResult(p, o) })}
	g.addExpected(ctx, t, r)
	if p := t.rules[0]; p.runners.Fresh != nil && !slices.ContainsFunc(r.Rules, hasFailure) {
		r.Rules[0].Failure, err = g.outputs(ctx, p, input)
	}
	return r.Rules, cmp.Or(ctx.Err(), err)
}

func hasFailure(r result.Rule) bool { return r.Failure != nil }

func (g *Grader) outputs(ctx context.Context, p *planned, input []byte) (*result.Failure, error) {
	got, err := p.runners.Fresh.Run(ctx, input)
	if err != nil {
		return nil, err
	}
	f := &result.Failure{
		Input: string(input), Output: p.shown(input, got.Stdout), Stderr: keep(got.Stderr, keptLine),
		Typed: p.rule.Route.Prompted,
	}
	if want, err := form.Answer(ctx, g.Solution(p.rule.Route), input); err == nil { // there need be no solution
		f.Expected = p.shown(input, want.Stdout)
	}
	return f, nil
}
