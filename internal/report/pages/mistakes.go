package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// A slip is one finding on one student.
type slip struct {
	Of *person
	// rules are those that it fails, and the example is from the first.
	rules []string
	// keys name the groups that it may belong to.
	keys []groupKey
	// pile is where it is listed, with others of its kind, if it fits no group.
	pile string
	// kind is what went wrong in neutral words, and why is its explanation.
	kind, hint, cause, why string
	places                 []result.Place
	example                example
}

// A groupKey is equal for the slips of a group.
type groupKey struct{ rule, group string }

// The piles that belong to no rule. An id has no spaces.
const (
	unbuiltPile = result.UnbuiltRule
	partlyPile  = "compiles in part"
)

// An example has one of Proof, Deduction and Compiler, or none if the result has no evidence.
type example struct {
	Of             *person
	Rule, RuleText string
	size           int
	Proof          *proof
	Deduction      *result.Deduction
	Compiler       string
}

// maxExampleBytes bounds each text of an example, since anyone's may be the one to show.
const maxExampleBytes = 600

func brief(s string) string { return strings.Clone(text.Clip(s, maxExampleBytes)) }

// slipsOf returns a student's mistakes, each once.
func slipsOf(who *person, r *result.Result) []*slip {
	if r.Verdict == result.Unbuilt {
		return []*slip{unbuiltSlip(who, r)}
	}
	// A rule without points is mostly a catch-all, which fails along with any other. It would
	// head the list and say nothing, so it counts only where it is all there is, or has a hint.
	lostPoints := slices.ContainsFunc(r.Rules, func(rule result.Rule) bool {
		return rule.Status == result.Fail && rule.MaxPoints > 0
	})
	var slips []*slip
	for _, f := range report.Findings(r) {
		if f.Rules[0].Status == result.Fail && (!lostPoints || report.Lost(f.Rules) > 0 || f.Diagnosis != "") {
			slips = append(slips, ruleSlip(who, f))
		}
	}
	return slips
}

func unbuiltSlip(who *person, r *result.Result) *slip {
	s := &slip{Of: who, pile: unbuiltPile, kind: "the code does not compile", cause: r.Cause}
	if r.Cause != "" {
		s.keys = []groupKey{{group: sentences(r.Cause)[0]}}
	}
	s.addCompiler(r.Problem)
	s.example = example{Of: who, size: len(r.Problem), Compiler: brief(r.Problem)}
	return s
}

func ruleSlip(who *person, f report.Finding) *slip {
	first := f.Rules[0]
	s := &slip{
		Of: who, pile: first.ID, kind: kindInWords(f.Evidence), hint: f.Diagnosis, cause: f.Cause,
		why:     brief(report.FirstLine(f.Explanation)),
		example: example{Of: who, Rule: first.ID, RuleText: first.Text, size: len(f.Input)},
	}
	for _, rule := range f.Rules {
		s.rules = append(s.rules, rule.ID)
		if rule.Failure == nil {
			continue
		}
		if rule.Failure.Group != "" {
			s.keys = append(s.keys, groupKey{rule.ID, rule.Failure.Group})
		}
		// The result's own places have the edits, which this page alone may show.
		for _, p := range rule.Failure.Places {
			told := func(q result.Place) bool {
				return q.File == p.File && q.Line == p.Line && q.Evidence == p.Evidence
			}
			if !slices.ContainsFunc(s.places, told) {
				s.places = append(s.places, p)
			}
		}
	}
	s.places = report.BestFirst(s.places)
	if f.Compiler != "" {
		s.pile = partlyPile
		s.addCompiler(f.Compiler)
	}
	if first.Failure != nil {
		s.example.Proof = briefProof(f.Evidence).shortened()
	}
	return s
}

// addCompiler keeps the first error, or else the start of what the compiler said.
func (s *slip) addCompiler(words string) {
	s.why = brief(report.FirstLine(words))
	if places := report.ErrorPlaces(words); len(places) > 0 {
		first := places[0]
		s.places, s.why = []result.Place{{File: brief(first.File), Line: first.Line}}, brief(first.Message)
	}
}

// addDeductions puts a student under each structure rule that they have broken.
func (x *Index) addDeductions(who *person, deductions []result.Deduction) {
	var seen []string
	for _, d := range deductions {
		if slices.Contains(seen, d.Rule) {
			continue
		}
		seen = append(seen, d.Rule)
		s := &slip{
			Of: who, pile: d.Rule, kind: strings.TrimSpace("Structure rule " + d.Rule + " is broken. " + d.Text),
			why: brief(d.Message), example: example{Of: who, size: len(d.Message), Deduction: &d},
		}
		if d.File != "" {
			s.places = []result.Place{{File: d.File, Line: d.Line}}
		}
		x.breaches = append(x.breaches, s)
	}
}

// mistakes returns the groups, and the piles of what fits none, each commonest first.
func (x *Index) mistakes() (groups, piles []*Group) {
	grouped := map[*slip]bool{}
	for _, candidate := range x.candidates() {
		slips := candidate.slips
		alone := slips[0].Of == slips[len(slips)-1].Of
		// A mistake that fails several rules is told under the first.
		told := !slices.ContainsFunc(slips, func(s *slip) bool { return !grouped[s] })
		if alone || told {
			continue
		}
		for _, s := range slips {
			grouped[s] = true
		}
		groups = append(groups, newGroup(slips, candidate.key.rule, false))
	}
	byPile := func(s *slip) []groupKey { return []groupKey{{s.pile, s.kind}} }
	for _, pile := range gather(x.breaches, byPile) {
		groups = append(groups, newGroup(pile.slips, "", false))
	}
	for _, pile := range gather(lists.Without(x.slips, func(s *slip) bool { return grouped[s] }), byPile) {
		piles = append(piles, newGroup(pile.slips, pile.key.rule, true))
	}
	for _, list := range [][]*Group{groups, piles} {
		slices.SortStableFunc(list, func(a, b *Group) int {
			return cmp.Or(b.Students-a.Students, cmp.Compare(a.Title, b.Title))
		})
	}
	return groups, piles
}

// candidates are the students who fail a rule in the same way, in the order of the rules.
func (x *Index) candidates() []gathered {
	byBehaviour := slices.ContainsFunc(x.slips, func(s *slip) bool { return len(s.keys) > 0 && s.pile != unbuiltPile })
	all := gather(x.slips, func(s *slip) []groupKey {
		// Results of earlier releases have no groups, but a hint is true of all who got it.
		if !byBehaviour && s.hint != "" {
			return []groupKey{{group: s.hint}}
		}
		return s.keys
	})
	position := func(g gathered) int {
		return slices.IndexFunc(x.columns, func(c column) bool { return c.ID == g.key.rule })
	}
	slices.SortStableFunc(all, func(a, b gathered) int { return position(a) - position(b) })
	return all
}

type gathered struct {
	key   groupKey
	slips []*slip
}

// gather collects the slips that share a key, in the order in which the keys appear.
func gather(slips []*slip, keys func(*slip) []groupKey) []gathered {
	var all []gathered
	at := map[groupKey]int{}
	for _, s := range slips {
		for _, key := range keys(s) {
			if _, known := at[key]; !known {
				at[key], all = len(all), append(all, gathered{key: key})
			}
			all[at[key]].slips = append(all[at[key]].slips, s)
		}
	}
	return all
}

// Mistakes lists the groups of the students added so far, and then what fits none, each commonest first.
// Titles are raw text, which a terminal needs made safe.
func (x *Index) Mistakes() []*Group {
	if x.groups == nil {
		groups, piles := x.mistakes()
		x.groups = slices.Concat(groups, piles)
	}
	return x.groups
}
