// Package structure checks the shape of source code against an assignment's rules. It works on
// the facts of package syntax, and where they leave a doubt it reports nothing.
//
// An instructor writes a Declaration in Java or Python, and Unchanged takes its originals from such
// files. The other checks know no language. A new check is a type with a run method, a case in
// Languages, and a key in package assignment's structure_checks.go.
package structure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// A Rule is one check, and the price of breaking it.
type Rule struct {
	ID, Text string
	Points   float64
	// Once, if set, names a group of rules that is paid for by its first breach alone.
	Once string
	// Note rules tell, and cost nothing.
	Note bool
	// Classes are the simple names of the classes and functions that it applies to; none means all.
	Classes []string
	Check   Check
	// Languages are those whose programs it can judge.
	Languages []*source.Language
	// OfClasses says that it is about classes that the assignment asks for, and demands nothing of other languages.
	OfClasses bool
}

// A Check is one of this package's kinds of rule.
type Check interface{ run(*pass) }

// A Set is all of an assignment's structure rules.
type Set struct {
	Rules []Rule
	// Known are the classes that the assignment names elsewhere, which are never extra.
	Known []string
	// Defined are the solution's functions and classes, and Called those that the rest of the assignment names.
	Defined, Called map[string]bool
	// Library says that nothing starts the student's code, so what the Called do not need is a mere trial.
	Library bool
}

// demanded returns the functions and classes that the assignment may ask for in their own right.
func (s Set) demanded() map[string]bool {
	if s.Library {
		return s.Called
	}
	return s.Defined
}

// Unjudged returns what a result says of a rule if the program's language is not among the rule's.
func (r Rule) Unjudged() []result.Rule {
	if r.OfClasses {
		return nil
	}
	names := lists.Map(r.Languages, func(l *source.Language) string { return l.Name })
	problem := fmt.Sprintf("This rule can only be applied to source code in %s; check it by hand.",
		strings.Join(names, " or "))
	return []result.Rule{{ID: r.ID, Text: r.Text, Status: result.NotJudged, Problem: problem}}
}

// A Report is what a Set found.
type Report struct {
	Deductions []result.Deduction
	// Rules are the notes, and the rules that await something from the instructor.
	Rules []result.Rule
}

// Check applies every rule.
func (s Set) Check(facts *syntax.Program) Report {
	var report Report
	code := newProgram(facts)
	whole := *code
	code.findUsed(s)
	for _, rule := range s.Rules {
		if !slices.Contains(rule.Languages, code.language) {
			report.Rules = append(report.Rules, rule.Unjudged()...)
			continue
		}
		p := &pass{program: code, set: s, rule: rule}
		// In Java the handout often prescribes a main that no rule runs, so most checks hold for it too.
		if _, aboutWork := rule.Check.(ForbidSyntax); code.language.ByClass && !aboutWork {
			p.program = &whole
		}
		rule.Check.run(p)
		if p.skipped != "" {
			report.Rules = append(report.Rules,
				result.Rule{ID: rule.ID, Text: rule.Text, Status: result.NotJudged, Problem: p.skipped})
		}
		slices.SortStableFunc(p.breaches, func(a, b breach) int {
			return cmp.Or(cmp.Compare(a.file, b.file), a.line-b.line)
		})
		var notes []breach
		seen := map[breach]bool{}
		for _, b := range p.breaches {
			if seen[b] {
				continue
			}
			seen[b] = true
			if rule.Note || b.note {
				notes = append(notes, b)
				continue
			}
			report.Deductions = append(report.Deductions,
				result.Deduction{Rule: rule.ID, File: b.file, Line: b.line, Message: b.message, Text: rule.Text})
		}
		if len(notes) > 0 {
			report.Rules = append(report.Rules,
				result.Rule{ID: rule.ID, Text: rule.Text, Status: result.Note, Problem: tell(notes)})
		}
	}
	s.Price(report.Deductions)
	return report
}

func tell(notes []breach) string {
	const most = 20
	var told []string
	for _, b := range notes[:min(len(notes), most)] {
		if b.file != "" {
			b.message = fmt.Sprintf("%s:%d: %s", b.file, b.line, b.message)
		}
		told = append(told, b.message)
	}
	if len(notes) > most {
		told = append(told, fmt.Sprintf("and %d more", len(notes)-most))
	}
	return strings.Join(told, "\n")
}

type breach struct {
	file    string
	line    int
	message string
	note    bool
}

// A pass is one rule at work on one program.
type pass struct {
	*program
	set      Set
	rule     Rule
	breaches []breach
	// skipped says why the rule cannot be judged.
	skipped string
}

func (p *pass) report(f *file, line int, format string, args ...any) {
	p.breaches = append(p.breaches, breach{file: f.Path, line: line, message: fmt.Sprintf(format, args...)})
}

// chosen returns the classes and functions that the rule names, or else all classes that have a name
// and all modules.
func (p *pass) chosen() []class {
	if len(p.rule.Classes) == 0 {
		return append(lists.Without(p.classes, func(c class) bool { return c.Name == "" || p.isTrial(c.node) }),
			p.modules...)
	}
	var found []class
	for _, name := range p.rule.Classes {
		c, ok := p.find(name)
		if functions := p.functions(name); len(functions) > 0 && (!ok || c.Name != name && !p.language.ByClass) {
			found = append(found, functions...)
		} else if ok {
			found = append(found, c)
		}
		for _, module := range p.modules { // C++ defines methods outside their class too
			for _, n := range lists.Where(module.Children, func(n *node) bool { return n.Owner == name }) {
				found = append(found, class{n, module.file})
			}
		}
	}
	return found
}

// scopes returns the chosen classes that lie in no other, for checks that look at all within.
func (p *pass) scopes() []class {
	all := p.chosen()
	if len(p.rule.Classes) == 0 && p.language.ByClass {
		return lists.Where(p.classes, func(c class) bool { return c.Parent == c.file.Root })
	}
	return lists.Without(all, func(c class) bool {
		return slices.ContainsFunc(all, func(outer class) bool {
			return outer.node != c.node && within(c.node, outer.node)
		})
	})
}

// chosenFiles returns the files of the chosen classes, including files that do not parse.
func (p *pass) chosenFiles() []*file {
	chosen := p.chosen()
	return lists.Without(p.files, func(f *file) bool {
		return len(p.rule.Classes) > 0 && !slices.ContainsFunc(chosen, func(c class) bool { return c.file == f }) &&
			(len(f.Root.Children) > 0 || !slices.Contains(p.rule.Classes, stem(f.Path)))
	})
}

// Price sets what each deduction costs. They must be in the order in which Check gives them.
func (s Set) Price(deductions []result.Deduction) {
	paid := map[string]bool{}
	for i := range deductions {
		d := &deductions[i]
		at := slices.IndexFunc(s.Rules, func(r Rule) bool { return r.ID == d.Rule })
		d.Points = 0
		if at < 0 || paid[s.Rules[at].Once] {
			continue
		}
		d.Points = s.Rules[at].Points
		if once := s.Rules[at].Once; once != "" && d.Points > 0 {
			paid[once] = true
		}
	}
}
