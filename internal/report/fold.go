package report

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// This file sees to it that one mistake is told once, in the same way in every format and page.

// A Finding is one thing to tell of some rules: a mistake, a note, or why they were not judged.
type Finding struct {
	// Rules are those that it explains. The proof is from the first.
	Rules []result.Rule
	// Untried are the ids of the notes that could not be tried because of it.
	Untried []string
	Evidence

	lead *entry
}

// Findings returns what there is to tell of the rules, in the order in which to tell it.
func Findings(r *result.Result) []Finding {
	var all []Finding
	for _, lead := range leads(ruleEntries(r)) {
		f := Finding{Evidence: lead.evidence, lead: lead}
		for _, e := range append([]*entry{lead}, lead.others...) {
			if e.state == untried {
				f.Untried = append(f.Untried, e.name)
			}
			if e.state == lead.state {
				f.Rules = append(f.Rules, e.rule)
			}
		}
		all = append(all, f)
	}
	return all
}

// Text is the finding as plain text, without a command to repeat it.
func (f Finding) Text() string {
	lead := *f.lead
	lead.evidence.Rerun = ""
	return details(&lead)
}

// Pointer is what to say in place of the finding, under another of its rules.
func (f Finding) Pointer(rule string) string {
	return pointer(f.lead, slices.Contains(f.Untried, rule))
}

func pointer(lead *entry, untried bool) string {
	switch {
	case untried:
		return "not tried, because of the mistake that is shown under rule " + label(lead.name)
	case lead.state == failed:
		return "the same mistake as in rule " + label(lead.name) + ", where it is shown"
	}
	return "the same as in rule " + label(lead.name) + ", where it is shown"
}

// Lost adds up the points that the rules have not earned.
func Lost(rules []result.Rule) float64 {
	return lists.Sum(rules, func(rule result.Rule) float64 { return rule.MaxPoints - rule.Points })
}

// leads returns the entries under which something is explained, gravest first.
func leads(all []*entry) []*entry {
	found := lists.Where(all, func(e *entry) bool { return e.state != passed && e.lead == nil })
	slices.SortStableFunc(found, func(a, b *entry) int { return cmp.Compare(a.rank(), b.rank()) })
	return found
}

// rank puts a compiler's error first, since nothing else can be trusted until that is mended.
func (e *entry) rank() state {
	if e.state == failed && e.evidence.Compiler != "" {
		return unbuilt
	}
	return e.state
}

// group is a lead, and the entries that are named with it.
func (e *entry) group() []*entry {
	return append([]*entry{e}, lists.Where(e.others, func(o *entry) bool { return o.state == e.state })...)
}

// fold puts each rule under an earlier one that explains it, if there is one.
func fold(rules []*entry) {
	silent, hopeless := isSilent(rules), isHopeless(rules)
	// Failures go first, as they can explain a note that stands before them.
	failures, rest := lists.Split(rules, func(e *entry) bool { return e.state == failed })
	var found []*entry
	for _, e := range slices.Concat(failures, rest) {
		if e.state == passed {
			continue
		}
		i := slices.IndexFunc(found, func(lead *entry) bool { return lead.explains(e, silent) })
		if i < 0 && hopeless && e.isFreeNote() && !e.evidence.Calls {
			i = slices.IndexFunc(found, func(lead *entry) bool { return lead.state == failed && !lead.evidence.Calls })
		}
		if e.isFreeNote() && (!e.evidence.Ran || i >= 0 && found[i].state == failed) {
			e.state = untried
		}
		if i < 0 {
			found = append(found, e)
		} else {
			found[i].take(e)
		}
	}
}

func (e *entry) isFreeNote() bool { return e.state == noted && e.rule.MaxPoints == 0 }

func (e *entry) explains(other *entry, silent bool) bool {
	a, b := e.evidence, other.evidence
	blames := e.state == failed && (other.state == failed || other.isFreeNote())
	named := b.SameAs != "" && slices.ContainsFunc(e.group(), func(o *entry) bool { return o.name == b.SameAs })
	// Withheld failures all look alike, and one of them must not take the place of an example.
	if a.Withheld || b.Withheld {
		return blames && named && b.Withheld
	}
	if blames && (named || sameObstacle(a, b) || silent && sameSilence(a, b)) {
		return true
	}
	alike := e.state == other.state || e.state == untried && other.isFreeNote()
	return alike && e.problem == other.problem && reflect.DeepEqual(e.proof(), other.proof()) &&
		(a.Cause == b.Cause || a.Cause == "" || b.Cause == "")
}

// take makes another entry part of this one's finding, and keeps what only that one has to say.
func (e *entry) take(other *entry) {
	other.lead, e.others = e, append(e.others, other)
	if other.state != failed {
		return
	}
	mine, theirs := &e.evidence, other.evidence
	if !strings.Contains(mine.Diagnosis, theirs.Diagnosis) {
		mine.Diagnosis = strings.TrimSpace(mine.Diagnosis + "\n" + theirs.Diagnosis)
	}
	// A cause or a place speaks of one run, so it holds only beside the same proof.
	if reflect.DeepEqual(e.proof(), other.proof()) && !theirs.Withheld {
		mine.Cause = cmp.Or(mine.Cause, theirs.Cause)
		if len(mine.Places) == 0 {
			mine.Places = theirs.Places
		}
	}
}

// proof is the entry's failure without the parts that vary between two sightings of it.
func (e *entry) proof() result.Failure {
	f := *cmp.Or(e.rule.Failure, &result.Failure{})
	f.Output, f.Stderr, f.Rerun, f.ShrinkRuns = "", "", "", 0
	f.Cause, f.Places, f.Group, f.SameAs = "", nil, "", ""
	if f.Kind == kindUnbuilt {
		f.Stderr = e.evidence.Compiler
	}
	return f
}

// sameObstacle reports whether two rules could not run for one reason.
func sameObstacle(a, b Evidence) bool {
	return !a.Ran && !b.Ran && cmp.Or(a.Compiler, a.Explanation) == cmp.Or(b.Compiler, b.Explanation)
}

// isSilent reports whether the program has answered nothing at all. One that is silent only on some
// inputs may well have several mistakes.
func isSilent(rules []*entry) bool {
	// A rule that runs no case may only ask that the code compile.
	generated := slices.ContainsFunc(rules, func(e *entry) bool { return e.rule.Cases > 0 })
	return !slices.ContainsFunc(rules, func(e *entry) bool {
		if e.state == failed {
			return e.evidence.Ran && !e.evidence.silent && !e.evidence.Withheld
		}
		return e.rule.Points > 0 && (e.rule.Cases > 0 || !generated)
	})
}

// isHopeless reports whether the program fails every one of several graded rules. Its notes on rare inputs then
// only show that again.
func isHopeless(rules []*entry) bool {
	graded := lists.Where(rules, func(e *entry) bool { return e.rule.MaxPoints > 0 && e.rule.Cases > 0 })
	return len(graded) > 1 && !slices.ContainsFunc(graded, func(e *entry) bool { return e.state != failed })
}

// sameSilence reports whether both runs printed nothing, and ended in the same way.
func sameSilence(a, b Evidence) bool {
	elsewhere := len(a.Places) > 0 && len(b.Places) > 0 && a.Places[0] != b.Places[0]
	return a.silent && b.silent && a.Kind == b.Kind && a.ending == b.ending && !elsewhere
}

// silence says whether a run printed nothing, and how it ended unless that was in good order.
func silence(f result.Failure) (silent bool, ending string) {
	switch f.Kind {
	case kindWrongOutput:
		return f.Output+f.Got == "" || f.Explanation == "the program printed no answer", ""
	case "crash", "timeout":
		ending, _, _ = strings.Cut(f.Explanation, "; ")
		return f.Output+f.Got == "", ending
	}
	return false, ""
}
