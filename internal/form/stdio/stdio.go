// Package stdio is the form of a case that is a program's standard input, and is answered on its standard output.
package stdio

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/script"
)

// Form is selected by a rule's generate, and also by samples alone.
var Form = &form.Form{
	Key:     "generate",
	Starts:  lang.Main,
	Console: true,
	Outputs: func(input, output []byte, rewrite func(int, []byte, []byte) []byte) []byte {
		return rewrite(0, input, output)
	},
	Paste: func(input, _ []byte, by lang.ByHand) string {
		return form.Before(by.Build) + shell.Case{{Data: append([]byte{}, input...)}}.Lines(by.Start)
	},
	Generator: (*script.Function).Generator,
	Script:    script.Text(),
	Judge:     judge,
}

// Route leads to the program's own main.
var Route = form.Route{Form: Form}

func judge(r form.Rule) form.Judging {
	if r.BuiltIn != nil {
		// It knows the right answer, and which inputs are valid, without any solution.
		return form.Judging{
			Judge: func(conformance.Subject) conformance.Judge { return r.BuiltIn.Judge },
			View:  func(input, output []byte) (string, error) { return r.BuiltIn.View(input, output), nil },
			Comparison: compare.Options{
				Mode:      compare.Exactly,
				Tolerance: r.Comparison.Tolerance,
				ByValue:   r.Comparison.ByValue,
			},
		}
	}
	j := form.Judging{View: r.View, Comparison: r.Comparison, Compares: r.Compares, Refusable: true}
	if r.View == nil {
		j.View = func(_, output []byte) (string, error) { return string(output), nil }
	}
	switch {
	case r.Judge != nil:
		j.Judge = r.Against(r.Judge)
	case r.View != nil:
		j.Judge = r.Against(r.Compare)
	default:
		j.Judge = func(solution conformance.Subject) conformance.Judge { return diff(r, solution) }
	}
	return j
}

// diff is conformance.Diff, except that the rule's comparison says which differences count.
func diff(r form.Rule, solution conformance.Subject) conformance.Judge {
	exact, lenient := conformance.Diff(r.Expected(solution)), r.Against(r.Compare)(solution)
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if m, err := exact(ctx, input, got); m == nil && err == nil {
			return nil, nil
		}
		return lenient(ctx, input, got)
	}
}
