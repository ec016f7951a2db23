// Package calls is the form of a case that constructs objects and calls their methods.
//
// A script's generator writes the steps down as a snippet (record.go). The program's toolchain
// performs them, and the transcript is compared with the solution's step by step (case.go).
package calls

import (
	"bytes"
	"context"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/script"
)

// Form is selected by a rule's calls.
var Form = &form.Form{
	Key:      "calls",
	Starts:   lang.Calls,
	Narrated: true,
	Admit: func(input []byte) error {
		_, err := snippet.Parse(input)
		return err
	},
	AdmitAnswer: func(input, output []byte) error {
		_, _, err := snippet.Read(input, output)
		return err
	},
	Generator: generator,
	Script:    script.Values{Input: stepsOf, Output: resultsOf},
	Judge:     judge,
}

// judge always compares, since only the solution tells a student's missing method from a slip in the script.
func judge(r form.Rule) form.Judging {
	r.View, r.Judge = chooseJudge(r)
	return form.Judging{Judge: r.Against(r.Judge), View: r.View, Comparison: r.Comparison, Compares: true}
}

func chooseJudge(r form.Rule) (script.View, script.Judge) {
	switch view := essenceOr(r.View); {
	case r.Judge != nil:
		return view, screened(r.Judge)
	case r.BuiltIn != nil:
		return view, screened(func(ctx context.Context, input, output []byte, _ script.Expected) (*mismatch, error) {
			return r.BuiltIn.Judge(ctx, input, conformance.Outcome{Stdout: output})
		})
	case r.View != nil:
		return view, screened(r.Compare)
	default:
		return view, func(_ context.Context, input, output []byte, expected script.Expected) (*mismatch, error) {
			c, err := caseOf(input, output, expected)
			if err != nil {
				return nil, err
			}
			c.Cut()
			return c.Compare(r.Comparison), nil
		}
	}
}

type mismatch = conformance.Mismatch

func caseOf(input, output []byte, expected script.Expected) (Case, error) {
	want, err := expected()
	if err != nil {
		return Case{}, err
	}
	return NewCase(input, want, output)
}

// screened keeps a wrong value from stopping a script, which would leave a wrong program unjudged.
func screened(judge script.Judge) script.Judge {
	return func(ctx context.Context, input, output []byte, expected script.Expected) (*mismatch, error) {
		c, err := caseOf(input, output, expected)
		if err != nil {
			return nil, err
		}
		if c.Cut() {
			input, output = c.Snippet.Bytes(), c.Snippet.Transcript(c.Got)
			expected = func() ([]byte, error) { return c.Snippet.Transcript(c.Want), nil }
		}
		if m := c.Screen(); m != nil || len(c.Snippet) == 0 {
			return m, nil
		}
		m, err := judge(ctx, input, output, expected)
		if err == nil {
			return m, nil
		}
		want, wantErr := expected()
		if m := c.Misshapen(); m != nil && wantErr == nil && !bytes.Equal(want, output) {
			if _, onSolution := judge(ctx, input, want, expected); onSolution == nil {
				return m, nil
			}
		}
		return nil, err
	}
}

// essenceOr shows the script's view, if there is one, only transcripts that have every step.
func essenceOr(view script.View) script.View {
	return func(input, output []byte) (string, error) {
		essence, complete, err := Essence(input, output)
		if err != nil {
			return "", fmt.Errorf("reading the results of the calls: %w", err)
		} else if view != nil && complete {
			return view(input, output)
		}
		return essence, nil
	}
}
