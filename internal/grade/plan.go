package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

type planned struct {
	rule    assignment.Rule
	check   conformance.Check
	outcome conformance.Result
	// runners are the program as the rule has judged it in the end, which may be at a keyboard.
	runners lang.Runners
	// asked remembers its answers to what is asked after the verdict.
	asked conformance.Subject
	// onlyTyped says that the outcome is a note on that, and on no mistake.
	onlyTyped bool
	elapsed   time.Duration
}

// explainable reports whether the rule failed on an input for which there is one right output.
func (p *planned) explainable() bool {
	f := p.outcome.Failure
	return f != nil && !p.onlyTyped && f.Kind != kindUnbuilt && !p.rule.Random
}

// A scope decides which rules apply to what is being judged. The zero value admits them all.
type scope struct {
	// built is nil if there is no program to ask.
	built *lang.Info
	// command says that there is no source code.
	command bool
	// request is what the program was built from, if its failures are to be placed in that.
	request lang.Request
}

func (s scope) suits(rule assignment.Rule) bool {
	return s.built == nil || s.built.Offers(rule.Route.Starts) && (!s.command || !rule.Compiles)
}

// applicable leaves out the rules that cannot be held against the program.
// Source code keeps those with points, to be told as not judged, so that all
// submissions of a class have one maximum.
func applicable(rules []assignment.Rule, s scope) []assignment.Rule {
	kept := lists.Without(rules, func(r assignment.Rule) bool {
		return !s.suits(r) && (s.command || r.Points == 0)
	})
	if len(kept) == 0 {
		return rules
	}
	return kept
}

// plan makes a check of each rule that o selects.
func (g *Grader) plan(s scope, o Options) []*planned {
	rules := applicable(g.Assignment.Rules, s)
	if slices.ContainsFunc(o.Rules, func(id string) bool {
		return !slices.ContainsFunc(rules, func(r assignment.Rule) bool { return r.ID == id })
	}) {
		rules = g.Assignment.Rules // what is asked for by name gets an answer
	}
	var all []*planned
	shares := share(o.Cases, rules)
	for _, rule := range rules {
		// An input of the user's choosing is for one route, and a note would only repeat another rule's failure.
		unfit := o.Input != nil && (rule.Note || rule.Route.Cases() != g.Assignment.Route)
		if !slices.Contains(o.Rules, rule.ID) && (len(o.Rules) > 0 || unfit) {
			continue
		}
		if rule.View != nil {
			rule.View = g.views.View(rule.ID, rule.View)
		}
		p := &planned{rule: rule}
		switch {
		case !s.suits(rule):
			p.outcome = unrun(g.errOtherLanguage(rule))
		case rule.Compiles && s.built != nil && s.built.Lacking != nil:
			p.outcome = unrun(s.built.Lacking)
		case rule.Compiles:
			p.outcome.Status = conformance.Pass
		default:
			p.check = g.check(rule, shares[rule.ID], o)
		}
		all = append(all, p)
	}
	return all
}

func (g *Grader) errOtherLanguage(rule assignment.Rule) error {
	language := source.Java
	if rule.Route.Starts != lang.Harness {
		language = cmp.Or(g.Assignment.Needs.Language, language)
	}
	return errors.New("this rule can only be judged on " + language.Name + " source code")
}

func (g *Grader) check(rule assignment.Rule, cases int, o Options) conformance.Check {
	c := conformance.Check{
		Rule: rule.ID, Inputs: rule.Inputs, Generate: g.draws.Remember(rule.Generate),
		Cases: min(cases, cmp.Or(rule.MaxCases, cases)),
		Judge: rule.JudgeWith(g.Solution(rule.Route), g.validator),
		Admit: g.admit(rule, o.Input != nil), Random: rule.Random,
	}
	if o.Input != nil {
		c.Inputs, c.Cases = [][]byte{o.Input}, 0
	}
	if !o.Fresh && !o.Undiagnosed && !rule.Random && !rule.RunsTests() {
		c.Judge = g.passes.Judge(rule.ID, c.Judge)
		if c.Admit != nil && !rule.Witnessed { // a witness may not object each time
			c.Admit = g.passes.Admit(rule.ID, c.Admit)
		}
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
func share(cases int, rules []assignment.Rule) map[string]int {
	var weights int
	shares := map[string]int{}
	for _, r := range rules {
		shares[r.ID] = min(r.Weight, 1)
		cases, weights = cases-shares[r.ID], weights+r.Weight
	}
	for _, r := range rules {
		if r.Weight > 0 && cases > 0 {
			more := (cases*r.Weight + weights/2) / weights
			shares[r.ID], cases, weights = shares[r.ID]+more, cases-more, weights-r.Weight
		}
	}
	return shares
}

// Cases is how many generated cases a run has at most.
func (g *Grader) Cases(o Options) int {
	return lists.Sum(g.plan(scope{}, o), func(p *planned) int { return p.check.Cases })
}

// A RuleCheck is a rule with the cases that it gets in one run.
type RuleCheck struct {
	Rule  assignment.Rule
	Check conformance.Check
}

// Checks returns what a run tries on a program that can do everything, without the rules that run nothing.
func (g *Grader) Checks(o Options) []RuleCheck { return g.checks(scope{}, o) }

// CommandChecks is Checks for a program whose source code is unknown.
func (g *Grader) CommandChecks(o Options) []RuleCheck {
	return g.checks(scope{built: &lang.Info{}, command: true}, o)
}

func (g *Grader) checks(s scope, o Options) []RuleCheck {
	var checks []RuleCheck
	for _, p := range g.plan(s, o) {
		if !p.rule.Compiles {
			checks = append(checks, RuleCheck{p.rule, p.check})
		}
	}
	return checks
}
