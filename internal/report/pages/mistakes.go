package pages

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// A Mistake is one thing that some of the class got wrong.
type Mistake struct {
	Title    string
	Students int
}

// A group is the students who made one mistake, with the smallest example of it.
type group struct {
	Title string
	// Rules are those that a hint was given for. A mistake without a hint has its rule's text.
	Rules    []string
	RuleText string
	Students []*person
	Example  example
}

// An example has one of Proof, Deduction and Compiler, or none if the result has no evidence.
type example struct {
	Of        *person
	size      int
	Proof     *proof
	Deduction *result.Deduction
	Compiler  string
}

// groups holds the mistakes of a class by their titles.
type groups map[string]*group

func (gs groups) addResult(who *person, r *result.Result) {
	if r.Verdict == result.Unbuilt {
		gs.add("The code does not compile.", example{Of: who, size: len(r.Problem), Compiler: r.Problem})
		return
	}
	// A rule without points is mostly a catch-all, which fails along with any other. It would
	// head the list and say nothing, so it counts only where it is all there is, or has a hint.
	lostPoints := slices.ContainsFunc(r.Rules, func(rule result.Rule) bool {
		return rule.Status == result.Fail && rule.MaxPoints > 0
	})
	for _, rule := range r.Rules {
		diagnosed := rule.Failure != nil && rule.Failure.Diagnosis != ""
		if rule.Status != result.Fail || lostPoints && rule.MaxPoints == 0 && !diagnosed {
			continue
		}
		e, hint := example{Of: who}, ""
		if f := rule.Failure; f != nil {
			e.size, e.Proof, hint = len(f.Input), briefProof(f), f.Diagnosis
		}
		g := gs.add(cmp.Or(hint, "Rule "+rule.ID+": "+kindInWords(rule.Failure)+"."), e)
		if hint == "" {
			g.RuleText = rule.Text
		} else {
			g.Rules = appendNew(g.Rules, rule.ID)
		}
	}
	for _, d := range r.Deductions {
		gs.add(strings.TrimSpace("Structure rule "+d.Rule+" is broken. "+d.Text),
			example{Of: who, size: len(d.Message), Deduction: &d})
	}
}

func (gs groups) add(title string, e example) *group {
	g := gs[title]
	if g == nil {
		g = &group{Title: title, Example: e}
		gs[title] = g
	}
	if cmp.Or(cmp.Compare(e.size, g.Example.size), cmp.Compare(e.Of.ID, g.Example.Of.ID)) < 0 {
		g.Example = e
	}
	// One student's mistakes arrive together, so only the last entry can be a repeat.
	if n := len(g.Students); n == 0 || g.Students[n-1] != e.Of {
		g.Students = append(g.Students, e.Of)
	}
	return g
}

// commonestFirst puts a named misconception before an equally common failure that has no name.
func (gs groups) commonestFirst() []*group {
	unnamed := func(g *group) int { return min(len(g.RuleText), 1) }
	return slices.SortedFunc(maps.Values(gs), func(a, b *group) int {
		return cmp.Or(len(b.Students)-len(a.Students), unnamed(a)-unnamed(b), cmp.Compare(a.Title, b.Title))
	})
}

// Mistakes lists the mistakes of the students added so far, commonest first.
// Titles are raw text, which a terminal needs made safe.
func (x *Index) Mistakes() []Mistake {
	return lists.Map(x.mistakes.commonestFirst(), func(g *group) Mistake { return Mistake{g.Title, len(g.Students)} })
}
