package report

import (
	"cmp"
	"fmt"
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
	untried // a note that could not run
	noted
	passed
)

func (s state) String() string {
	return [...]string{
		unbuilt: "UNBUILT", failed: "FAIL", deducted: "DEDUCTION", nowPasses: "NOW PASSES",
		notJudged: "not judged", flaky: "flaky", knownFailure: "known failure", untried: "not tried",
		noted: "note", passed: "pass",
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
	evidence  Evidence
	// lead is the entry under which this one is explained, unless that is itself. A lead has the others.
	lead   *entry
	others []*entry
}

const wholeSubmission = "the submission"

// entries are in the order of the rules, except that a compiler's error comes first.
func entries(r *result.Result) []*entry {
	first, rest := lists.Split(ruleEntries(r), func(e *entry) bool { return e.rank() == unbuilt && e.lead == nil })
	all := slices.Concat(first, rest)
	unexplained := r.Verdict == result.NotJudged && !slices.ContainsFunc(all, func(e *entry) bool { return e.blocks })
	switch {
	case r.Verdict == result.Unbuilt:
		all = []*entry{unbuiltEntry(r)}
	case r.Problem != "" || unexplained:
		whole := &entry{
			name: wholeSubmission, state: notJudged, blocks: r.Verdict == result.NotJudged, problem: r.Problem,
		}
		for _, e := range all {
			if e.state == notJudged && e.rule.Failure == nil && cmp.Or(e.problem, r.Problem) == r.Problem {
				e.lead, e.others, whole.others = whole, nil, append(whole.others, e)
			}
		}
		all = slices.Insert(all, 0, whole)
	}
	return append(all, lists.Map(r.Deductions, deductionEntry)...)
}

func unbuiltEntry(r *result.Result) *entry {
	why := Evidence{Failure: result.Failure{Cause: r.Cause}, Compiler: r.Problem}
	return &entry{name: wholeSubmission, state: unbuilt, blocks: true, evidence: why}
}

// Unbuilt is the one finding on a submission that does not compile, as plain text.
func Unbuilt(r *result.Result) string { return details(unbuiltEntry(r)) }

// Deducted is the finding on a deduction, as plain text.
func Deducted(d result.Deduction) string { return details(deductionEntry(d)) }

func deductionEntry(d result.Deduction) *entry {
	return &entry{name: d.Rule, state: deducted, blocks: true, problem: d.Message, deduction: d}
}

func ruleEntries(r *result.Result) []*entry {
	if r.Verdict == result.Unbuilt {
		return nil // No rule was tried.
	}
	rules := lists.Map(r.Rules, ruleEntry)
	fold(rules)
	return rules
}

func ruleEntry(rule result.Rule) *entry {
	s := ruleState(rule)
	return &entry{
		name: rule.ID, state: s, problem: rule.Problem, rule: rule, evidence: EvidenceOf(rule),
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

// pointsElsewhere reports whether a test of a CI system only points to the failure of another.
func (e *entry) pointsElsewhere() bool { return e.lead != nil && e.lead.state == failed }

// testName tells an entry from other breaches of the same structure rule.
func (e *entry) testName() string {
	if e.deduction.File == "" {
		return label(e.name)
	}
	return label(e.name + " at " + At(e.deduction.File, e.deduction.Line))
}

const (
	doesNotCompile = "the code does not compile"
	strikeOffList  = "listed as a known failure, but it passes: take it off the list"
)

// summary says in one safe line what is the matter.
func (e *entry) summary() string {
	f := e.evidence
	switch {
	case e.pointsElsewhere():
		return pointer(e.lead, e.state == untried)
	case f.Cause != "":
		return label(f.Cause)
	case e.state == unbuilt:
		return doesNotCompile
	case e.state == nowPasses:
		return strikeOffList
	case f.Explanation == "" && f.Line > 0 && !f.Calls:
		return fmt.Sprintf("line %d of the output differs", f.Line)
	}
	return label(cmp.Or(f.Explanation, e.problem, f.KindInWords(), e.state.String()))
}

// KindInWords says what went wrong in a few words.
func (e Evidence) KindInWords() string {
	switch {
	case e.Kind == kindUnbuilt:
		return "its code is missing or does not compile"
	case e.Compiler != "":
		return "part of the code does not compile"
	case e.Kind == kindMissing:
		return "a class or function is missing"
	case e.Calls && e.Kind == kindWrongOutput:
		return "wrong result"
	}
	return strings.ReplaceAll(e.Kind, "-", " ")
}

// label makes s fit for a heading or a table.
func label(s string) string {
	return text.Visible(text.Clip(strings.ReplaceAll(strings.TrimSpace(s), "\n", " "), maxLineBytes))
}
