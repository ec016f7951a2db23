package tabletennis

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

func (r *report) viewTurns(show func(*turn) any) string {
	var b strings.Builder
	for _, t := range r.turns {
		fmt.Fprintln(&b, t.name, t.unknown, show(t))
	}
	return b.String()
}

func viewEntries(entries []entry, offset func(name string) int) string {
	var b strings.Builder
	for _, e := range entries {
		fmt.Fprintln(&b, e.name, e.rating-offset(e.name))
	}
	return b.String()
}

func viewLines(r *report) string {
	return r.viewTurns(func(t *turn) any { return len(t.matches) })
}

func viewChanges(r *report) string {
	return r.viewTurns(func(t *turn) any {
		return lists.Map(t.matches, func(m announcement) int { return m.change })
	})
}

func viewNumbers(r *report) string {
	return r.viewTurns(func(t *turn) any {
		facts := []int{t.number}
		for i, m := range t.matches {
			if result, ok := r.resultOf(t, i); ok && m.opponent != 0 && m.opponent != abs(result) {
				facts = append(facts, m.opponent)
			}
		}
		return facts
	})
}

// viewTotals shows the updated list less the program's own changes.
func viewTotals(r *report) string { return viewLines(r) + viewEntries(r.after, r.announced) }

func viewLists(r *report) string {
	return viewEntries(r.before, func(string) int { return 0 }) + viewTotals(r)
}

func viewFacts(r *report) string { return r.reworded() }

// viewWording masks the numbers, which are for the other rules.
func viewWording(r *report) string {
	masked := digits().ReplaceAllString(strings.Join(r.output, "\n"), "#")
	// The sign of a listed rating is part of its value, not of the wording.
	return strings.ReplaceAll(masked, ": -#", ": #")
}
