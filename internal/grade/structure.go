package grade

import (
	"errors"
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/syntax"
)

// checkStructure adds the deductions and notes on the shape of source code.
func (g *Grader) checkStructure(program lang.Program, r *result.Result) {
	rules := g.Assignment.Structure
	if len(rules.Rules) == 0 {
		return
	}
	facts, err := program.Syntax()
	if err == nil {
		// Code that a provided program calls is a library too.
		rules.Library = rules.Library || program.Info().Driven && len(rules.Called) > 0
		report := rules.Check(facts)
		r.Deductions, r.Rules = append(r.Deductions, report.Deductions...), append(r.Rules, report.Rules...)
		addSource(facts, r.Deductions)
		return
	}
	for _, rule := range rules.Rules {
		if errors.Is(err, errors.ErrUnsupported) {
			r.Rules = append(r.Rules, rule.Unjudged()...)
			continue
		}
		r.Problem = fmt.Sprintf("the structure rules were not judged: %v; check them by hand", err)
		r.Rules = append(r.Rules,
			result.Rule{ID: rule.ID, Text: rule.Text, Status: result.NotJudged, Problem: r.Problem})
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
