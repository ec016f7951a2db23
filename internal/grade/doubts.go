package grade

import (
	"context"
	"fmt"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/diagnose"
	"github.com/umpire/umpire/internal/lists"
)

// Doubts returns warnings about how the solution's output is understood. Its error is that of a view
// which breaks on that output: judging the solution cannot show this, since equal outputs need no view.
// Trouble with the solution or a generator is left to those who judge with them.
func (g *Grader) Doubts(ctx context.Context) (doubts []string, _ error) {
	asked := map[form.Route]bool{}
	for _, c := range g.Checks(Options{Seed: diagnose.SampleSeed, Cases: usualCases}) {
		rule, solution := c.Rule, g.Solution(c.Rule.Route)
		if rule.Doubts != nil && !asked[rule.Route.Cases()] {
			found, _ := rule.Doubts(ctx, solution)
			asked[rule.Route.Cases()], doubts = true, lists.Add(doubts, found...)
		}
		if !rule.Viewed {
			continue
		}
		inputs, _ := cases.Valid(ctx, c.Check, diagnose.SampleSeed, preflightCases)
		for _, input := range inputs {
			if answer, err := form.Answer(ctx, solution, input); err != nil {
				break
			} else if _, err := rule.View(input, answer.Stdout); err != nil {
				return nil, fmt.Errorf("the view of rule %s does not work on the solution's output\n%w", rule.ID, err)
			}
		}
	}
	return doubts, nil
}
