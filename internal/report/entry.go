package report

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// A state is what became of an entry. Reports explain entries in this order.
type state int

const (
	unbuilt state = iota
	failed
	deducted
	nowPasses // a known failure that no longer fails
	notJudged
	flaky
	knownFailure
	noted
	passed
)

func (s state) String() string {
	return [...]string{
		unbuilt: "UNBUILT", failed: "FAIL", deducted: "DEDUCTION", nowPasses: "NOW PASSES",
		notJudged: "not judged", flaky: "flaky", knownFailure: "known failure", noted: "note", passed: "pass",
	}[s]
}

func (s state) unjudged() bool { return s == notJudged || s == flaky }

// An entry is one thing to report, and one test to a CI system: a rule, a deduction,
// or the submission as a whole.
type entry struct {
	name  string
	state state
	// blocks is set on the entries that make the exit status other than 0.
	blocks    bool
	problem   string
	rule      result.Rule
	deduction result.Deduction
}

const wholeSubmission = "the submission"

func entries(r *result.Result) []entry {
	all := ruleEntries(r)
	unexplained := r.Verdict == result.NotJudged && !slices.ContainsFunc(all, func(e entry) bool { return e.blocks })
	switch {
	case r.Verdict == result.Unbuilt:
		all = []entry{{name: wholeSubmission, state: unbuilt, blocks: true, problem: r.Problem}}
	case r.Problem != "" || unexplained:
		all = slices.Insert(all, 0, entry{
			name:    wholeSubmission,
			state:   notJudged,
			blocks:  r.Verdict == result.NotJudged,
			problem: r.Problem,
		})
	}
	for _, d := range r.Deductions {
		all = append(all, entry{name: d.Rule, state: deducted, blocks: true, problem: d.Message, deduction: d})
	}
	return all
}

func ruleEntries(r *result.Result) []entry {
	if r.Verdict == result.Unbuilt {
		return nil // No rule was tried.
	}
	return lists.Map(r.Rules, ruleEntry)
}

func ruleEntry(rule result.Rule) entry {
	s := ruleState(rule)
	return entry{
		name: rule.ID, state: s, problem: rule.Problem, rule: rule,
		blocks: s == failed || s == nowPasses || s.unjudged() && rule.MaxPoints > 0,
	}
}

func ruleState(rule result.Rule) state {
	switch {
	case rule.Status == result.NotJudged && rule.Failure != nil && rule.Failure.Kind == "flaky":
		return flaky
	case rule.Status == result.NotJudged:
		return notJudged
	case rule.Status == result.Fail && rule.Known:
		return knownFailure
	case rule.Status == result.Fail:
		return failed
	case rule.Known:
		return nowPasses
	case rule.Status == result.Note:
		return noted
	}
	return passed
}

// Flaky reports whether the rule is not judged because its failure did not repeat.
func Flaky(rule result.Rule) bool { return ruleState(rule) == flaky }

// findings returns the entries that need explaining, gravest first. Those with the same
// evidence share a group, so that one mistake is explained once.
func findings(r *result.Result) [][]entry {
	var groups [][]entry
	for _, e := range entries(r) {
		if e.state == passed {
			continue
		}
		if e.state == notJudged && e.rule.Failure == nil {
			e.problem = cmp.Or(e.problem, r.Problem)
		}
		if i := slices.IndexFunc(groups, func(g []entry) bool { return sameEvidence(g[0], e) }); i >= 0 {
			groups[i] = append(groups[i], e)
		} else {
			groups = append(groups, []entry{e})
		}
	}
	slices.SortStableFunc(groups, func(a, b []entry) int { return cmp.Compare(a[0].state, b[0].state) })
	return groups
}

// SameEvidence reports whether one explanation does for both rules.
func SameEvidence(a, b result.Rule) bool { return sameEvidence(ruleEntry(a), ruleEntry(b)) }

func sameEvidence(a, b entry) bool {
	return a.state == b.state && a.state != deducted && a.problem == b.problem &&
		reflect.DeepEqual(a.evidence(), b.evidence())
}

// evidence is the entry's failure without the parts that vary between two sightings of it.
func (e entry) evidence() result.Failure {
	f := *cmp.Or(e.rule.Failure, &result.Failure{})
	f.Output, f.Stderr, f.Rerun, f.ShrinkRuns = "", "", "", 0
	return f
}

// testName tells an entry from other breaches of the same structure rule.
func (e entry) testName() string {
	if e.deduction.File == "" {
		return label(e.name)
	}
	return label(e.name + " at " + Place(e.deduction))
}

// Place is where a deduction was found, as file:line.
func Place(d result.Deduction) string {
	if d.Line > 0 {
		return fmt.Sprintf("%s:%d", d.File, d.Line)
	}
	return d.File
}

const (
	doesNotCompile = "the code does not compile"
	strikeOffList  = "listed as a known failure, but it passes: take it off the list"
)

// summary says in one safe line what is the matter.
func (e entry) summary() string {
	f := e.evidence()
	switch {
	case e.state == unbuilt:
		return doesNotCompile
	case e.state == nowPasses:
		return strikeOffList
	case f.Explanation == "" && f.Line > 0:
		return fmt.Sprintf("line %d of the output differs", f.Line)
	}
	return label(cmp.Or(f.Explanation, e.problem, kindInWords(f.Kind), e.state.String()))
}

func kindInWords(kind string) string { return strings.ReplaceAll(kind, "-", " ") }

// label makes s fit for a heading or a table.
func label(s string) string {
	return text.Visible(text.Clip(strings.ReplaceAll(strings.TrimSpace(s), "\n", " "), maxLineBytes))
}
