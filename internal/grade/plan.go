package grade

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
)

type planned struct {
	rule  assignment.Rule
	check conformance.Check
}

// plan makes a check of each rule that o selects.
func plan(a *assignment.Assignment, o Options) []planned {
	var all []planned
	shares := share(o.Cases, a.Rules)
	for i, rule := range a.Rules {
		named := slices.Contains(o.Rules, rule.ID)
		// On an input of the user's choosing, a note would only repeat another rule's failure.
		if !named && (len(o.Rules) > 0 || (o.Input != nil && rule.Note)) {
			continue
		}
		c := conformance.Check{Rule: rule.ID, Inputs: rule.Inputs, Generate: rule.Generate, Cases: shares[i], Judge: rule.Judge}
		if o.Input != nil {
			c.Inputs, c.Cases = [][]byte{o.Input}, 0
		}
		if rule.Note {
			c.Judge = stopAtNotes(rule.Judge)
		}
		all = append(all, planned{rule, c})
	}
	return all
}

// stopAtNotes makes every mismatch end the search: in a note rule nothing worse can follow.
func stopAtNotes(judge conformance.Judge) conformance.Judge {
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := judge(ctx, input, got)
		if m != nil {
			m.Note = false
		}
		return m, err
	}
}

// share divides the cases by weight. Each rule with a generator gets at least one,
// since a rule must never pass untried.
func share(cases int, rules []assignment.Rule) []int {
	var weights int
	shares := make([]int, len(rules))
	for i, r := range rules {
		shares[i] = min(r.Weight, 1)
		cases, weights = cases-shares[i], weights+r.Weight
	}
	for i, r := range rules {
		if r.Weight > 0 && cases > 0 {
			more := (cases*r.Weight + weights/2) / weights
			shares[i], cases, weights = shares[i]+more, cases-more, weights-r.Weight
		}
	}
	return shares
}

// Cases is how many generated cases a run has if nothing fails.
func Cases(a *assignment.Assignment, o Options) int {
	var n int
	for _, p := range plan(a, o) {
		n += p.check.Cases
	}
	return n
}
