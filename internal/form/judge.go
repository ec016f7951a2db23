package form

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/text"
)

// This file has the parts from which forms put their judges together.

// Answer runs the solution. That it does not finish is the assignment's fault.
func Answer(ctx context.Context, solution conformance.Subject, input []byte) (conformance.Outcome, error) {
	want, err := solution.Run(ctx, input)
	if err == nil && want.Abort != "" {
		err = fmt.Errorf("the solution itself ends in a %s (%s) on the input %q; mend the solution or the generator",
			want.Abort, want.Detail, text.Clip(string(input), 300))
	}
	return want, err
}

// A Parrot is a program that does the same whatever the input.
type Parrot conformance.Outcome

// Run implements conformance.Subject.
func (p Parrot) Run(context.Context, []byte) (conformance.Outcome, error) {
	return conformance.Outcome(p), nil
}

// Expected returns what gives the expected outputs: a sample's own, or else the solution's.
func (r Rule) Expected(solution conformance.Subject) conformance.Subject {
	return expected{solution, r.Samples}
}

type expected struct {
	solution conformance.Subject
	samples  []Sample
}

func (e expected) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	for _, s := range e.samples {
		if bytes.Equal(s.Input, input) {
			return conformance.Outcome{Stdout: s.Output}, nil
		}
	}
	return Answer(ctx, e.solution, input)
}

// Against makes a Judging's Judge of a judge of outputs. A crash fails, whatever was printed.
func (r Rule) Against(judge script.Judge) func(solution conformance.Subject) conformance.Judge {
	return func(solution conformance.Subject) conformance.Judge {
		return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
			m, err := judge(ctx, input, got.Stdout, func() ([]byte, error) {
				want, err := r.Expected(solution).Run(ctx, input)
				return want.Stdout, err
			})
			if got.Abort == conformance.Crash && err == nil && (m == nil || m.Note) {
				m = &conformance.Mismatch{}
			}
			return m, err
		}
	}
}

// Compare is the judge of a rule that names none. It compares the outputs, or else their views.
func (r Rule) Compare(
	_ context.Context, input, output []byte, expected script.Expected,
) (*conformance.Mismatch, error) {
	want, err := expected()
	if err != nil || bytes.Equal(want, output) {
		return nil, err
	}
	if r.View == nil {
		return r.mismatch(string(want), string(output)), nil
	}
	wantView, err := r.View(input, want)
	if err != nil {
		return nil, err
	}
	gotView, err := r.View(input, output)
	m := r.mismatch(wantView, gotView)
	if m != nil {
		placeInOutput(m, output)
	}
	return m, err
}

func (r Rule) mismatch(want, got string) *conformance.Mismatch {
	d := r.Comparison.Compare(want, got)
	if d == nil {
		return nil
	}
	return &conformance.Mismatch{Line: d.Line, Want: d.Want, Got: d.Got, Explanation: d.Explanation}
}

// placeInOutput makes a mismatch between two views speak of what the program printed.
func placeInOutput(m *conformance.Mismatch, output []byte) {
	lines := compare.Lines(string(output))
	holds := func(line string) bool { return m.Got != "" && strings.Contains(line, m.Got) }
	m.Line = slices.IndexFunc(lines, holds) + 1
	if slices.ContainsFunc(lines[m.Line:], holds) {
		m.Line = 0 // it could be either
	}
	if m.Got == "" && len(lines) > 0 {
		m.Explanation = "the output lacks something that this rule looks for"
	}
}
