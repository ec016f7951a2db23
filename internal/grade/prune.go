package grade

import (
	"context"

	"github.com/umpire/umpire/conformance"
)

// prune shortens the proofs whose form can do that. Like any proof, a shorter one must fail in a fresh process.
func (g *Grader) prune(ctx context.Context, t *trial) {
	for _, p := range t.rules {
		if p.rule.Prune == nil || t.Input != nil || p.outcome.Status != conformance.Fail || !p.explainable() {
			continue
		}
		trial := conformance.Trial{Subject: t.trusted(p), Fresh: p.runners.Fresh}
		found := p.outcome.Failure
		// The verdict stands already, so an input that cannot be judged is only passed over.
		short := p.rule.Prune(ctx, g.Solution(p.rule.Route), found, func(input []byte) *conformance.Failure {
			f, _ := trial.Try(ctx, p.check, input)
			return f
		})
		if short == found {
			continue
		}
		if proof, _ := trial.Confirm(ctx, p.check, short); proof != nil && proof.Kind == found.Kind {
			proof.ShrinkRuns, p.outcome.Failure = found.ShrinkRuns, proof
		}
	}
}
