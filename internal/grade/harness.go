package grade

import (
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/toolchain/java/jvm"
)

// judgeOf is the rule's judge. It also fails a program that ends before its harness has had the last
// word, as that does with the solution: otherwise a program could print the harness's verdict and exit.
func (g *Grader) judgeOf(rule assignment.Rule) conformance.Judge {
	solution := g.Solution(rule.Entry)
	judge := rule.Judge(solution)
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := judge(ctx, input, got)
		if err != nil || m != nil && !m.Note || got.Detail != jvm.CutShort || g.Assignment.Solution == nil {
			return m, err
		}
		want, err := solution.Run(ctx, input)
		if err == nil && want.Detail == jvm.SummedUp {
			m = &conformance.Mismatch{Kind: conformance.Crash, Explanation: jvm.CutShort}
		}
		return m, err
	}
}
