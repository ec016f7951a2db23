package grade

import (
	"errors"
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/syntax"
)

const onlyJava = "Structure rules can only be applied to Java source code; check this one by hand."

// checkStructure adds the deductions and notes on the shape of source code.
func (g *Grader) checkStructure(program lang.Program, r *result.Result) {
	rules := g.Assignment.Structure
	if len(rules.Rules) == 0 {
		return
	}
	facts, err := program.Syntax()
	if err == nil {
		report := rules.Check(facts)
		r.Deductions, r.Rules = append(r.Deductions, report.Deductions...), append(r.Rules, report.Rules...)
		addSource(facts, r.Deductions)
		return
	}
	unsupported, why := errors.Is(err, errors.ErrUnsupported), onlyJava
	if !unsupported {
		why = fmt.Sprintf("the structure rules were not judged: %v; check them by hand", err)
		r.Problem = why
	}
	for _, rule := range rules.Rules {
		// A rule on one of the classes that the assignment asks for demands nothing of other languages.
		if !unsupported || len(rule.Classes) == 0 || len(g.Assignment.Needs.Classes) == 0 {
			r.Rules = append(r.Rules, result.Rule{ID: rule.ID, Text: rule.Text, Status: result.NotJudged, Problem: why})
		}
	}
}

// addSource puts each deduction beside its lines, so that a report needs no submission.
func addSource(facts *syntax.Program, deductions []result.Deduction) {
	const context, keptSource = 2, 200
	files := map[string][]string{}
	for _, f := range facts.Files {
		if !f.Broken {
			files[f.Path] = strings.Split(strings.TrimSuffix(f.Text, "\n"), "\n")
		}
	}
	for i, d := range deductions {
		lines := files[d.File]
		for n := max(d.Line-context, 1); d.Line > 0 && n <= min(d.Line+context, len(lines)); n++ {
			shown := result.SourceLine{Line: n, Text: keep([]byte(lines[n-1]), keptSource)}
			deductions[i].Source = append(deductions[i].Source, shown)
		}
	}
}

// Structure judges a program by the structure rules alone.
func (g *Grader) Structure(program lang.Program) *result.Result {
	r := g.blank("", Options{})
	g.checkStructure(program, r)
	return r
}
