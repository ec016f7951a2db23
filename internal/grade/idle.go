package grade

import (
	"context"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/result"
)

// Idling is what a program earns by giving one answer to every input.
type Idling struct {
	// Passed are the graded rules that do not fail it.
	Passed []string
	Points float64
	// Everything says that it passes every graded rule, or earns all their points.
	Everything bool
	// Unjudged tells of each rule whose judge broke on the answer.
	Unjudged []string
}

// Idle tries one output as the answer to every case. Its error is that of a generator, or of ctx.
func (g *Grader) Idle(ctx context.Context, output []byte, o Options) (idling Idling, err error) {
	var graded int
	var most float64
	for _, c := range g.Checks(o) {
		if c.Rule.Note {
			continue
		}
		graded, most = graded+1, most+c.Rule.Points
		f, unjudged, err := firstFailure(ctx, c.Check, o.Seed, output)
		switch {
		case err != nil:
			return idling, fmt.Errorf("rule %s: %w", c.Rule.ID, err)
		case f == nil && unjudged == nil:
			idling.Passed, idling.Points = append(idling.Passed, c.Rule.ID), idling.Points+c.Rule.Points
		case unjudged != nil && !c.Rule.Route.Narrated: // no student could cause the error there
			idling.Unjudged = append(idling.Unjudged, fmt.Sprintf("rule %s cannot judge it: %v", c.Rule.ID, unjudged))
		}
	}
	idling.Everything = graded > 0 && len(idling.Passed) == graded || most > 0 && idling.Points == most
	idling.Points = result.Round(idling.Points)
	return idling, nil
}

// firstFailure tells the judge's error apart from that of the generator or of ctx.
func firstFailure(
	ctx context.Context, c conformance.Check, seed uint64, output []byte,
) (_ *conformance.Failure, unjudged, _ error) {
	trial := conformance.Trial{Subject: form.Parrot{Stdout: output}}
	for i := range cases.Count(c) {
		input, err := cases.Input(c, seed, i)
		if err != nil {
			return nil, nil, err
		}
		if f, err := trial.Try(ctx, c, input); err != nil || f != nil && !f.Note {
			return f, err, ctx.Err()
		}
	}
	return nil, nil, nil
}
