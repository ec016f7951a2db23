package grade

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// onSamples tells whether a program gets the handout's examples right. A rule that has failed does not show that,
// since its proof is a generated case wherever one fails as well.
func (g *Grader) onSamples(ctx context.Context, t *trial) string {
	a := g.Assignment
	if len(a.Samples) == 0 {
		return result.NoSamples
	}
	unused := !slices.ContainsFunc(a.Rules, func(r assignment.Rule) bool { return len(r.Samples) > 0 })
	for _, p := range t.rules {
		samples := p.rule.Samples
		if unused && p.rule.Route.Cases() == a.Route && !p.rule.Compiles {
			samples = lists.Where(a.Samples, func(s form.Sample) bool { return a.Admit(a.Route, s.Input) == nil })
		}
		switch f := p.outcome.Failure; {
		case len(samples) == 0 || p.rule.Note || p.outcome.Status == conformance.Pass || f != nil && f.Note:
		case f == nil || p.rule.Generate == nil || f.Kind == kindUnbuilt || p.rule.IsSample(f.Input):
			return result.Fail
		case slices.ContainsFunc(samples, func(s form.Sample) bool {
			f, err := (&conformance.Trial{Subject: t.trusted(p)}).Try(ctx, p.check, s.Input)
			return err != nil || f != nil && !f.Note
		}):
			return result.Fail
		}
	}
	return result.Pass
}
