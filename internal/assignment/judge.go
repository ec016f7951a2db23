package assignment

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

// form is how the rule's cases are handed to scripts.
func (r *ruleLoader) form() script.Form {
	if r.rule.Entry == CallsEntry {
		return script.Steps()
	}
	return script.Text()
}

func mismatch(d *compare.Difference) *conformance.Mismatch {
	if d == nil {
		return nil
	}
	return &conformance.Mismatch{Line: d.Line, Want: d.Want, Got: d.Got, Explanation: d.Explanation}
}

func (r *ruleLoader) readJudge() (err error) {
	if r.Compiles {
		return nil
	} else if r.rule.Entry == CallsEntry {
		return r.readCallsJudge()
	}
	if builtIn, ok := r.kit.Judges[r.Judge]; ok && r.script.Function(r.Judge) == nil {
		r.rule.Judge = func(conformance.Subject) conformance.Judge { return builtIn.Judge }
		r.rule.View = func(input, output []byte) (string, error) { return builtIn.View(input, output), nil }
		r.rule.Comparison.Mode = compare.Exactly
		return nil
	}
	if err := r.readView(); err != nil {
		return err
	}
	judge, compares := r.comparing(), true
	if r.Judge != "" {
		f := r.script.Function(r.Judge)
		if f == nil {
			return r.unknownFunction(r.at+"judge", "judge", r.Judge, names(r.kit.Judges))
		}
		if judge, err = f.Judge(r.form()); err != nil {
			return err
		}
		compares = f.Compares()
	}
	ownSolution := r.a.Reference == nil || r.rule.Entry != ""
	r.rule.Compares = compares && r.rule.Generate != nil
	r.rule.Refusable = ownSolution && r.a.Solution != nil && (compares || r.rule.Entry == "")
	if r.rule.Compares && ownSolution && r.a.Solution == nil {
		return r.complain("id", "rule %s compares with the solution, and there is none; put its source code in solution/", r.ID)
	}
	r.rule.Judge = withSolution(judge, r.samples)
	return nil
}

func (r *ruleLoader) readView() (err error) {
	r.rule.View = func(_, output []byte) (string, error) { return string(output), nil }
	if r.View == "" {
		return nil
	}
	f := r.script.Function(r.View)
	if f == nil {
		return r.unknownFunction(r.at+"view", "view", r.View, nil)
	}
	r.rule.View, err = f.View(r.form())
	return err
}

// comparing is the judge of a rule that names none.
func (r *ruleLoader) comparing() script.Judge {
	options, view, viewed := r.rule.Comparison, r.rule.View, r.View != ""
	return func(input, output []byte, expected func() ([]byte, error)) (*conformance.Mismatch, error) {
		want, err := expected()
		if err != nil || bytes.Equal(want, output) {
			return nil, err
		}
		if !viewed {
			return mismatch(options.Compare(string(want), string(output))), nil
		}
		wantView, err := view(input, want)
		if err != nil {
			return nil, err
		}
		gotView, err := view(input, output)
		m := mismatch(options.Compare(wantView, gotView))
		if m != nil {
			placeInOutput(m, output)
		}
		return m, err
	}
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

// withSolution supplies a judge with expected outputs: a sample's own, or else the solution's.
func withSolution(judge script.Judge, samples []Sample) func(conformance.Subject) conformance.Judge {
	return func(solution conformance.Subject) conformance.Judge {
		return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
			m, err := judge(input, got.Stdout, func() ([]byte, error) {
				if i := slices.IndexFunc(samples, func(s Sample) bool { return bytes.Equal(s.Input, input) }); i >= 0 {
					return samples[i].Output, nil
				}
				return Expected(ctx, solution, input)
			})
			if got.Abort == conformance.Crash && err == nil && (m == nil || m.Note) {
				m = &conformance.Mismatch{}
			}
			return m, err
		}
	}
}

// Expected returns what the solution prints.
func Expected(ctx context.Context, solution conformance.Subject, input []byte) ([]byte, error) {
	want, err := Answer(ctx, solution, input)
	return want.Stdout, err
}

// Answer runs the solution. That it does not finish is the assignment's fault.
func Answer(ctx context.Context, solution conformance.Subject, input []byte) (conformance.Outcome, error) {
	want, err := solution.Run(ctx, input)
	if err == nil && want.Abort != "" {
		err = fmt.Errorf("the solution itself ends in a %s (%s) on the input %q; mend the solution or the generator",
			want.Abort, want.Detail, text.Clip(string(input), 300))
	}
	return want, err
}
