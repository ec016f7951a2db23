package grade

import (
	"context"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/result"
)

// A parrot prints the same whatever the input.
type parrot []byte

func (p parrot) Run(context.Context, []byte) (conformance.Outcome, error) {
	return conformance.Outcome{Stdout: p}, nil
}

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
		r := conformance.Result{Status: conformance.Pass}
		for from, to := 0, 1; from < fault.Count(c.Check) && keepsPoints(r); from, to = to, 2*to {
			if r, err = fault.Try(ctx, parrot(output), c.Check, o.Seed, from, to); err != nil {
				return idling, fmt.Errorf("rule %s: %w", c.Rule.ID, err)
			}
		}
		if keepsPoints(r) {
			idling.Passed, idling.Points = append(idling.Passed, c.Rule.ID), idling.Points+c.Rule.Points
		} else if r.Err != nil && c.Rule.Entry != assignment.CallsEntry {
			// Only our driver writes what a rule with calls reads, so no student could cause its error.
			idling.Unjudged = append(idling.Unjudged, fmt.Sprintf("rule %s cannot judge it: %v", c.Rule.ID, r.Err))
		}
	}
	idling.Everything = graded > 0 && len(idling.Passed) == graded || most > 0 && idling.Points == most
	idling.Points = result.Round(idling.Points)
	return idling, nil
}

func keepsPoints(r conformance.Result) bool {
	return r.Status == conformance.Pass || r.Status == conformance.Note
}
