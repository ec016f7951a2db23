package assignment

import (
	"bytes"
	"context"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/calls"
	"github.com/umpire/umpire/internal/script"
)

// CallsEntry is the Entry of rules that construct objects and call their methods.
const CallsEntry = "(calls)"

func callsGenerator(f *script.Function) (generator, error) { return f.Calls() }

func admitCalls(input []byte) error {
	_, err := calls.Parse(input)
	return err
}

// readCallsJudge is readJudge for a rule with calls. Even a judge that needs no expected
// output needs the solution, which tells a student's missing method from a slip in the script.
func (r *ruleLoader) readCallsJudge() error {
	if r.a.Solution == nil {
		return r.complain("calls", "rule %s calls the methods of the solution, and there is none; put its source code in solution/", r.ID)
	}
	r.rule.Compares = true
	if err := r.checkCallsSamples(); err != nil {
		return err
	}
	if err := r.readView(); err != nil {
		return err
	}
	scripted := r.comparing()
	r.rule.View = viewOfCalls(r.rule.View, r.View != "")
	options := r.rule.Comparison
	builtIn, isBuiltIn := r.kit.Judges[r.Judge]
	switch f := r.script.Function(r.Judge); {
	case f != nil:
		judge, err := f.Judge(script.Steps())
		r.rule.Judge = withSolution(screened(judge), r.samples)
		return err
	case isBuiltIn:
		r.rule.Judge = func(solution conformance.Subject) conformance.Judge {
			return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
				judge := func(_, output []byte, _ func() ([]byte, error)) (*conformance.Mismatch, error) {
					return builtIn.Judge(ctx, input, conformance.Outcome{Stdout: output})
				}
				return withSolution(screened(judge), r.samples)(solution)(ctx, input, got)
			}
		}
	case r.Judge != "":
		return r.unknownFunction(r.at+"judge", "judge", r.Judge, names(r.kit.Judges))
	case r.View != "":
		r.rule.Judge = withSolution(screened(scripted), r.samples)
	default:
		r.rule.Judge = withSolution(func(input, output []byte, expected func() ([]byte, error)) (*conformance.Mismatch, error) {
			c, err := caseOf(input, output, expected)
			if err != nil {
				return nil, err
			}
			c.Cut()
			return c.Compare(options), nil
		}, r.samples)
	}
	return nil
}

func (r *ruleLoader) checkCallsSamples() error {
	for _, s := range r.samples {
		snippet, err := calls.Parse(s.Input)
		if err != nil {
			return r.complain("samples", "samples/%s.in: %v", s.Name, err)
		}
		if _, err := snippet.Results(s.Output); err != nil {
			return r.complain("samples", "samples/%s.out: %v", s.Name, err)
		}
	}
	return nil
}

func caseOf(input, output []byte, expected func() ([]byte, error)) (calls.Case, error) {
	want, err := expected()
	if err != nil {
		return calls.Case{}, err
	}
	return calls.NewCase(input, want, output)
}

// screened keeps a wrong value from stopping a script, which would leave a wrong program unjudged.
func screened(judge script.Judge) script.Judge {
	return func(input, output []byte, expected func() ([]byte, error)) (*conformance.Mismatch, error) {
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
		m, err := judge(input, output, expected)
		if err == nil {
			return m, nil
		}
		want, wantErr := expected()
		if m = c.Misshapen(); m != nil && wantErr == nil && !bytes.Equal(want, output) {
			if _, onSolution := judge(input, want, expected); onSolution == nil {
				return m, nil
			}
		}
		return nil, err
	}
}

// viewOfCalls shows a script only transcripts that have every step.
func viewOfCalls(view script.View, scripted bool) script.View {
	return func(input, output []byte) (string, error) {
		essence, complete, err := calls.Essence(input, output)
		if err != nil {
			return "", fmt.Errorf("reading the results of the calls: %w", err)
		} else if scripted && complete {
			return view(input, output)
		}
		return essence, nil
	}
}
