package diagnose

import (
	"context"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// mostAsked is how many cases the solution gets to show that its answers vary.
const mostAsked = 8

// constant reports whether the program has one answer for every case, though the solution has several.
// So has a stub, and so has a mistake that discards all the work: nothing tells which this is.
func (q *inquiry) constant(ctx context.Context) bool {
	given := q.answers(q.Input, q.symptom.View)
	if q.symptom.Abort != "" || len(given) > 1 {
		return false
	}
	right := q.rightAnswers(ctx, q.Input)
	for i, input := range q.sample {
		got, err := q.observe(ctx, i)
		if err != nil || got.Abort != "" {
			return false
		}
		var wanted []string
		if !got.Rejected || len(right) < 2 && i < mostAsked {
			wanted = q.rightAnswers(ctx, input)
			right = lists.Add(right, wanted...)
		}
		if got.Rejected {
			given = lists.Add(given, q.answers(input, got.View)...)
		} else {
			given = lists.Add(given, wanted...)
		}
		if len(given) > 1 || len(right) < 2 && i >= mostAsked {
			return false
		}
	}
	return len(right) > 1
}

func (q *inquiry) rightAnswers(ctx context.Context, input []byte) []string {
	got, err := q.Solution.Run(ctx, input)
	if err != nil {
		return nil
	}
	b, _ := q.rejection(input, got) // an empty view is one more answer, which at worst costs a hint
	return q.answers(input, b.View)
}

var remark = text.Pattern(` +(//|#) .*`)

// answers are the different things that a view says. That is the whole view, unless it is an account of
// calls, which repeats each step before its answer.
func (q *inquiry) answers(input []byte, view string) (all []string) {
	steps, lines := text.Lines(string(input)), text.Lines(view)
	if !q.Rule.Route.Narrated || len(lines) != len(steps) {
		return []string{view}
	}
	for i, line := range lines {
		answer, repeats := strings.CutPrefix(line, remark().ReplaceAllString(steps[i], ""))
		if !repeats {
			return []string{view}
		} else if answer != "" {
			all = lists.Add(all, answer)
		}
	}
	return all
}
