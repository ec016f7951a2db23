package class

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// A likeness says in what an assignment resembles the one that a folder holds.
type likeness struct {
	// unchanged settles the matter. Otherwise it takes two of the three that follow.
	unchanged             bool
	label, rules, content bool
}

// mayReplace keeps one assignment's results and adjustments from being taken for another's.
func (r *Run) mayReplace(old *result.Class) error {
	sameName := old.Assignment == r.Class.Assignment
	l := r.likeness(old)
	mostlyAlike := l.label && (l.rules || l.content) || l.rules && l.content
	edited := mostlyAlike && (sameName || sameTitle(old, r.Class))
	if !l.unchanged && !edited {
		return fmt.Errorf("%s holds the results of another assignment, %s; give --out another folder. "+
			"If it is this one, much changed, delete %s and run the command again, which keeps your adjustments",
			r.dir, describe(old), r.dir.Path("class.json"))
	}
	if !sameName || old.Title != r.Class.Title {
		r.Guess = fmt.Sprintf("%s held the results of %s; %s is taken for the same assignment, "+
			"and gets its adjustments",
			r.dir, describe(old), describe(r.Class))
	}
	return nil
}

// sameTitle is true of two assignments without one, whose names stand in for it.
func sameTitle(a, b *result.Class) bool {
	return a.Title == b.Title || a.Title == a.Assignment && b.Title == b.Assignment
}

func describe(c *result.Class) string { return fmt.Sprintf("%s (%q)", c.Assignment, c.Title) }

func (r *Run) likeness(old *result.Class) likeness {
	was, is := old.Identity, r.Class.Identity
	if was == nil {
		return r.likenessOfResults(old)
	}
	// What stands in for samples says too little alone: many tasks can share texts and a generator.
	samplesTell := len(r.grader.Assignment.Samples) > 0 || sameTitle(old, r.Class)
	return likeness{
		unchanged: reflect.DeepEqual([][]string{was.Rules, was.Solution, was.Samples},
			[][]string{is.Rules, is.Solution, is.Samples}),
		label:   was.Place == is.Place && old.Title == r.Class.Title,
		rules:   overlap(was.Rules, is.Rules) >= 0.5,
		content: overlap(was.Solution, is.Solution) > 0.5 || samplesTell && overlap(was.Samples, is.Samples) > 0.5,
	}
}

// likenessOfResults is for a class that has no identity, where a result tells most of its assignment.
func (r *Run) likenessOfResults(old *result.Class) likeness {
	a := r.grader.Assignment
	for _, student := range old.Students {
		stored, err := r.dir.StoredResult(student.ID)
		if err != nil {
			continue
		}
		ids := lists.Map(stored.Rules, func(rule result.Rule) string { return rule.ID })
		wasTexts := lists.Map(stored.Rules, func(rule result.Rule) string { return rule.Text })
		isTexts := lists.Map(a.Rules, func(rule assignment.Rule) string { return rule.Text })
		return likeness{
			unchanged: stored.AssignmentHash == a.Hash,
			label:     old.Assignment == a.Name && old.Title == a.Title,
			rules:     overlap(ids, r.Class.Identity.Rules) >= 0.5,
			content:   overlap(wasTexts, isTexts) >= 0.5,
		}
	}
	return likeness{rules: true, content: true} // only the name and the title are left to go by
}

// overlap is the share of the shorter list that the other has too.
func overlap(a, b []string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := lists.Where(a, func(item string) bool { return slices.Contains(b, item) })
	return float64(len(shared)) / float64(max(len(a), 1))
}
