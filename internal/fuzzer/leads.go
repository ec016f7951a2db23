package fuzzer

import (
	"slices"

	"github.com/umpire/umpire/internal/choice/dice"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lists"
)

// leads are the cases that there is a reason to try, as opposed to random ones. An entry is studied in three ways:
//
//   - Where the program compared a part of it with something else, that is put in its place.
//   - Each of its knobs is nudged. If a comparison then comes nearer, the knob is turned as far as that takes.
//   - The program's words are put in its fields.
type leads struct {
	format mutate.Format
	// words gain those that comparisons show.
	words words.Words
	// compares says that the tracer has told of a comparison.
	compares bool

	unstudied []*entry
	waiting   []func() testCase
	sweeps    [][]func() testCase
	// tries counts the studies that have aimed at each goal, and studies counts them all.
	tries   map[goal]int
	studies int
}

// The bounds on what is held, and on the share of the search that one entry takes.
const (
	maxGoals, maxWaiting, maxLearned        = 200_000, 20_000, 2000
	maxKnobs, maxSwaps                      = 300, 400
	maxSweeps, maxFirstSweep, maxLaterSweep = 200, 10_000, 400
)

// next returns nil if there is no lead.
func (l *leads) next(c *corpus, roll dice.Dice) (lead func() testCase) {
	const idleOdds = 100
	switch {
	case len(l.waiting) > 0:
		lead, l.waiting[0], l.waiting = l.waiting[0], nil, l.waiting[1:]
	case len(l.unstudied) > 0 && roll.Uniform(1, 8) == 1: // seldom, as what follows from a study takes a while to show
		lead, l.unstudied = l.study(l.unstudied[0], l.unstudied[0].Input, true), l.unstudied[1:]
	case len(l.sweeps) > 0 && (!l.compares || roll.Uniform(1, 4) == 1):
		// The oldest are those of the examples, which have every sort of place.
		at := roll.Uniform(0, lists.Either(roll.Uniform(0, 1) == 0, len(l.sweeps), min(len(l.sweeps), sweptInputs))-1)
		if lead, l.sweeps[at] = l.sweeps[at][0], l.sweeps[at][1:]; len(l.sweeps[at]) == 0 {
			l.sweeps = slices.Delete(l.sweeps, at, at+1)
		}
	case l.compares && len(c.entries) > 0 && roll.Uniform(1, idleOdds) == 1:
		e := c.pick(roll)
		at := roll.Uniform(0, len(e.Data))
		lead = l.study(e, l.format.Focused(mutate.Input{Data: e.Data, Focus: mutate.Span{From: at, To: at}}), false)
	}
	return lead
}

func (l *leads) lead(parent *entry, edit mutate.Edit, compared func(run)) func() testCase {
	return func() testCase { return testCase{origin: mutated, Input: edit(), parent: parent, compared: compared} }
}

func (l *leads) follow(parent *entry, edits []mutate.Edit, compared func(run)) {
	for _, edit := range edits[:min(len(edits), max(maxWaiting-len(l.waiting), 0))] {
		l.waiting = append(l.waiting, l.lead(parent, edit, compared))
	}
}

// sweep puts the words in the focus of an input. The sweeps that are under way take turns.
func (l *leads) sweep(parent *entry, in mutate.Input, most int) {
	var all []func() testCase
	for edit := range l.format.Sweep(in, l.words) {
		if all = append(all, l.lead(parent, edit, nil)); len(all) == most {
			break
		}
	}
	if len(all) > 0 && len(l.sweeps) < maxSweeps {
		l.sweeps = append(l.sweeps, all)
	}
}

func (l *leads) study(e *entry, in mutate.Input, first bool) func() testCase {
	return l.lead(e, func() mutate.Input { return in }, func(r run) {
		base := r.trace.Comparisons
		if first {
			l.follow(e, mutate.Cuts(in), nil)
		}
		if l.compares = l.compares || len(base) > 0; !l.compares {
			l.sweep(e, in, maxLaterSweep)
			return
		}
		if l.studies++; len(l.tries) > maxGoals {
			clear(l.tries)
		}
		l.follow(e, l.swaps(in, base), nil)
		before := numbersBySite(base)
		knobs := l.format.Knobs(in)
		for _, k := range knobs[:min(len(knobs), maxKnobs)] {
			if nudges := k.Turn(k.Nudge); len(nudges) > 0 {
				l.follow(e, nudges[:1], func(r run) {
					for k := &k; k != nil; k = k.Finer {
						l.turn(e, *k, before, r.trace.Comparisons, true)
					}
				})
			}
		}
	})
}
