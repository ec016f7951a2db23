package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java"
)

type planned struct {
	rule    assignment.Rule
	check   conformance.Check
	outcome conformance.Result
	// typed, if set, is the program as the rule has judged it in the end: at a keyboard.
	typed *build.Runner
	// onlyTyped says that the outcome is a note on that, and on no mistake.
	onlyTyped bool
}

// A form is what is being judged, which decides the rules that apply.
type form int

const (
	javaSource form = iota
	otherSource
	command
)

func formOf(program build.Program) form {
	if _, isJava := program.(*java.Program); isJava {
		return javaSource
	}
	return otherSource
}

func (f form) suits(rule assignment.Rule) bool {
	return f == javaSource || (rule.Entry == "" && (f == otherSource || !rule.Compiles))
}

// applicable leaves out the rules that cannot be held against a program of this form.
// Source code keeps those with points, to be told as not judged, so that all
// submissions of a class have one maximum.
func applicable(rules []assignment.Rule, f form) []assignment.Rule {
	kept := slices.DeleteFunc(slices.Clone(rules), func(r assignment.Rule) bool {
		return !f.suits(r) && (f == command || r.Points == 0)
	})
	if len(kept) == 0 {
		return rules
	}
	return kept
}

// plan makes a check of each rule that o selects.
func (g *Grader) plan(f form, o Options) []*planned {
	rules := applicable(g.Assignment.Rules, f)
	if slices.ContainsFunc(o.Rules, func(id string) bool {
		return !slices.ContainsFunc(rules, func(r assignment.Rule) bool { return r.ID == id })
	}) {
		rules = g.Assignment.Rules // what is asked for by name gets an answer
	}
	var all []*planned
	shares := share(o.Cases, rules)
	for i, rule := range rules {
		// An input of the user's choosing is for one entry, and a note would only repeat another rule's failure.
		unfit := o.Input != nil && (rule.Note || rule.Entry != g.Assignment.Entry)
		if !slices.Contains(o.Rules, rule.ID) && (len(o.Rules) > 0 || unfit) {
			continue
		}
		p := &planned{rule: rule}
		switch {
		case !f.suits(rule):
			p.outcome = unrun(errors.New("this rule can only be judged on Java source code"))
		case rule.Compiles:
			p.outcome.Status = conformance.Pass
		default:
			p.check = g.check(rule, shares[i], o)
		}
		all = append(all, p)
	}
	return all
}

func (g *Grader) check(rule assignment.Rule, cases int, o Options) conformance.Check {
	c := conformance.Check{
		Rule: rule.ID, Inputs: rule.Inputs, Generate: rule.Generate, Cases: min(cases, cmp.Or(rule.MaxCases, cases)),
		Judge: g.judgeOf(rule), Admit: g.admit(rule), Random: rule.Random,
	}
	if o.Input != nil {
		c.Inputs, c.Cases = [][]byte{o.Input}, 0
	}
	if rule.Note {
		c.Judge = stopAtNotes(c.Judge)
	}
	return c
}

// stopAtNotes makes every mismatch end the search: in a note rule nothing worse can follow.
func stopAtNotes(judge conformance.Judge) conformance.Judge {
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		m, err := judge(ctx, input, got)
		if m != nil {
			m.Note = false
		}
		return m, err
	}
}

// share divides the cases by weight. Each rule with a generator gets at least one,
// since a rule must never pass untried.
func share(cases int, rules []assignment.Rule) []int {
	var weights int
	shares := make([]int, len(rules))
	for i, r := range rules {
		shares[i] = min(r.Weight, 1)
		cases, weights = cases-shares[i], weights+r.Weight
	}
	for i, r := range rules {
		if r.Weight > 0 && cases > 0 {
			more := (cases*r.Weight + weights/2) / weights
			shares[i], cases, weights = shares[i]+more, cases-more, weights-r.Weight
		}
	}
	return shares
}

// Cases is how many generated cases a run has at most.
func (g *Grader) Cases(o Options) int {
	var n int
	for _, p := range g.plan(javaSource, o) {
		n += p.check.Cases
	}
	return n
}
