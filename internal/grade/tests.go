package grade

import (
	"bytes"
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lists"
)

// passTogether runs the unit tests of several rules at once, which saves starting their framework for each.
// It returns the rules that do not pass there. Those are judged alone, so that none suffers for another.
func (t *trial) passTogether(ctx context.Context, program conformance.Subject, rules []*planned) []*planned {
	// Only a solution can tell which tests a run has not come to.
	if len(rules) < 2 || t.Apart || t.Fresh || t.Input != nil || !rules[0].rule.Compares {
		return rules
	}
	inputs := lists.Map(rules, func(p *planned) []byte { return p.check.Inputs[0] })
	got, err := program.Run(ctx, bytes.Join(inputs, nil))
	if err != nil {
		return rules
	}
	return lists.Without(rules, func(p *planned) bool {
		if f, err := cases.Judge(ctx, p.check, p.check.Inputs[0], got); f == nil && err == nil {
			p.outcome = conformance.Result{Rule: p.rule.ID, Status: conformance.Pass}
		}
		return p.outcome.Status == conformance.Pass
	})
}
