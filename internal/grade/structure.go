package grade

import (
	"context"
	"fmt"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java"
)

const onlyJava = "Structure rules can only be applied to Java source code; check this one by hand."

// checkStructure adds the deductions and notes on the shape of Java source code.
func (g *Grader) checkStructure(_ context.Context, program build.Program, r *result.Result) {
	rules := g.Assignment.Structure
	source, isJava := program.(*java.Program)
	if len(rules.Rules) == 0 {
		return
	} else if !isJava {
		for _, rule := range rules.Rules {
			// A rule on one of the Java classes that the assignment asks for demands nothing of other languages.
			if len(rule.Classes) == 0 || len(g.Assignment.Java.Classes) == 0 {
				unjudged := result.Rule{ID: rule.ID, Text: rule.Text, Status: result.NotJudged, Problem: onlyJava}
				r.Rules = append(r.Rules, unjudged)
			}
		}
		return
	}
	facts, err := source.Facts()
	if err != nil {
		r.Problem = fmt.Sprintf("the structure rules were not judged: %v; check them by hand", err)
		for _, rule := range rules.Rules {
			r.Rules = append(r.Rules, result.Rule{ID: rule.ID, Text: rule.Text, Status: result.NotJudged, Problem: r.Problem})
		}
		return
	}
	report := rules.Check(facts)
	r.Deductions, r.Rules = append(r.Deductions, report.Deductions...), append(r.Rules, report.Rules...)
}
