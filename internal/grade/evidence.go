package grade

import (
	"context"
	"strings"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java"
)

// addExpected gives each failure the whole right output, to be shown beside the student's.
func (g *Grader) addExpected(ctx context.Context, t *trial, r *result.Result) {
	for i, p := range t.rules {
		f := p.outcome.Failure
		if f == nil || p.onlyTyped || f.Kind == kindUnbuilt || p.rule.Random {
			continue
		}
		// The verdict stands without it, so there is nothing to do about an error.
		if expected, err := assignment.Expected(ctx, g.Solution(p.rule.Entry), f.Input); err == nil {
			r.Rules[i].Failure.Expected = keep(expected, keptOutput)
		}
	}
}

// addSource puts each deduction beside its lines, so that a report needs no submission.
func addSource(program build.Program, r *result.Result) {
	const context, keptSource = 2, 200
	built, isJava := program.(*java.Program)
	if !isJava || len(r.Deductions) == 0 {
		return
	}
	files := map[string][]string{}
	for _, f := range built.Sources() {
		files[f.Path] = strings.Split(strings.TrimSuffix(string(f.Data), "\n"), "\n")
	}
	for i, d := range r.Deductions {
		lines := files[d.File]
		for n := max(d.Line-context, 1); d.Line > 0 && n <= min(d.Line+context, len(lines)); n++ {
			r.Deductions[i].Source = append(r.Deductions[i].Source, result.SourceLine{Line: n, Text: keep([]byte(lines[n-1]), keptSource)})
		}
	}
}
