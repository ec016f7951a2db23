package grade

import (
	"context"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/witness"
	"github.com/umpire/umpire/internal/lists"
)

// Witness returns the solution as a witness on the inputs of a route. The assignment must have a solution.
func (g *Grader) Witness(route form.Route) *witness.Witness {
	s, plain, route := &g.solution, g.Solution(route), route.Cases()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.witnesses[route] == nil {
		w := &witness.Witness{Route: route, Solution: g.Assignment.Solution.Files, Plain: plain, Varied: s.varied.at}
		for _, r := range g.Assignment.Rules {
			if r.Route.Cases() == route {
				w.Samples = append(w.Samples, r.Inputs...)
			}
		}
		s.witnesses[route] = w
	}
	return s.witnesses[route]
}

// crossExamine judges a rule again if the witness, on a closer look, objects to the input that it has failed on.
// That look costs several runs, so a program that fails nowhere else need not wait for it on every case.
func (g *Grader) crossExamine(ctx context.Context, t *trial) error {
	doubted := lists.Where(t.rules, func(p *planned) bool {
		if !p.rule.Witnessed || p.outcome.Failure == nil || p.outcome.Failure.Kind == kindUnbuilt {
			return false
		}
		w, glance := g.Witness(p.rule.Route), p.check.Admit
		p.check.Admit = func(ctx context.Context, input []byte) (bool, error) {
			if valid, err := glance(ctx, input); !valid || err != nil || p.rule.IsSample(input) {
				return valid, err
			}
			objection, err := w.Examine(ctx, input)
			return objection == "", err
		}
		valid, err := p.check.Admit(ctx, p.outcome.Failure.Input)
		if valid && err == nil {
			p.check.Admit = glance
		}
		return !valid || err != nil
	})
	for _, p := range doubted {
		p.outcome, p.onlyTyped = conformance.Result{}, false
	}
	if t.Progress = nil; len(doubted) == 0 {
		return ctx.Err()
	}
	return t.run(ctx)
}

// witnessRefuses has a warning only for an input that the user has given: the rule expects some of the others.
func (g *Grader) witnessRefuses(
	ctx context.Context, rule assignment.Rule, input []byte, given bool,
) (refuses bool, warning string, _ error) {
	objection, err := g.Witness(rule.Route).Glance(ctx, input)
	if objection != "" && given {
		warning = fmt.Sprintf("the input %s is not judged, as the solution %s on it", Quote(input), objection)
	}
	return objection != "", warning, err
}
