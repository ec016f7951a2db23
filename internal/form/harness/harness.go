// Package harness is the form of a case that goes to the instructor's own test program, which
// works the student's classes and prints what it sees. It is text, and is judged as stdio is.
package harness

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lang"
)

// Form is selected by a rule's harness, which is the name of the route.
var Form = &form.Form{
	Key:       stdio.Form.Key,
	Starts:    lang.Harness,
	Generator: stdio.Form.Generator,
	Script:    stdio.Form.Script,
	Judge:     judge,
	About: "This is not typed to your program: a test program of the assignment reads it, uses your code as it says, " +
		"and prints what it sees. To try it, take the same steps with your code yourself.",
}

func judge(r form.Rule) form.Judging {
	j := stdio.Form.Judge(r)
	// The solution is not built and run only to ask whether it would refuse.
	j.Refusable = j.Compares
	if text := j.Judge; r.Solved {
		j.Judge = func(solution conformance.Subject) conformance.Judge { return toTheEnd(text(solution), solution) }
	}
	return j
}

// toTheEnd also fails a program that ends before its harness has had the last word, if the harness
// has that with the solution. Otherwise a program could print the harness's verdict and exit.
func toTheEnd(judge conformance.Judge, solution conformance.Subject) conformance.Judge {
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := judge(ctx, input, got)
		if err != nil || m != nil && !m.Note || got.Detail != lang.CutShort {
			return m, err
		}
		want, err := solution.Run(ctx, input)
		if err == nil && want.Detail == lang.SummedUp {
			m = &conformance.Mismatch{Kind: conformance.Crash, Explanation: lang.CutShort}
		}
		return m, err
	}
}
