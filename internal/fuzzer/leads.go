package fuzzer

import (
	"bytes"
	"math"
	"slices"

	"github.com/umpire/umpire/internal/choice/dice"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lang/trace"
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

// A goal is one way for a comparison to come out equal.
type goal struct {
	site int
	// knob is the sort of one, or else empty.
	knob   string
	number int64
	text   string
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
		bySite := numbersBySite(base)
		knobs := l.format.Knobs(in)
		for _, k := range knobs[:min(len(knobs), maxKnobs)] {
			if nudges := k.Turn(k.Nudge); len(nudges) > 0 {
				l.follow(e, nudges[:1], func(r run) {
					for k := &k; k != nil; k = k.Finer {
						l.turn(e, *k, bySite, r.trace.Comparisons, true)
					}
				})
			}
		}
	})
}

// A goal gets as many tries as patience, of which to have met it counts as met, and more as the search goes on.
const patience, met, studiesPerTry = 6, 5, 50

// worthTrying counts a try.
func (l *leads) worthTrying(g goal) bool {
	if l.tries[g] >= patience+l.studies/studiesPerTry {
		return false
	}
	l.tries[g]++
	return true
}

func (l *leads) swaps(in mutate.Input, all []trace.Comparison) (edits []mutate.Edit) {
	const mostPlaces, numbersPerSite = 8, 24
	seen, places := map[trace.Comparison]bool{}, map[goal]int{}
	// The last come first, since a refusal follows from those.
	for _, c := range slices.Backward(all) {
		if seen[c] {
			continue
		}
		seen[c] = true
		for had, wanted := range lists.Either(c.Constant, []int{1}, []int{1, 0}) {
			g := goal{site: c.Site, number: c.Numbers[wanted], text: c.Texts[wanted]}
			if c.Numbers[0] == c.Numbers[1] && c.Texts[0] == c.Texts[1] {
				l.tries[g] = max(l.tries[g], met)
				continue
			} else if places[g] >= lists.Either(len(g.text) > 1, mostPlaces, 2) || len(edits) > maxSwaps {
				continue
			}
			l.learn(in, g.text)
			var more []mutate.Edit
			if c.Width == 0 {
				more = l.format.SwapText(in, c.Texts[had], g.text, l.words)
			} else {
				more = l.format.SwapNumber(in, c.Numbers[had], g.number, c.Width)
			}
			// Positions and counters want another number each time.
			site := goal{site: c.Site, knob: "any"}
			if len(more) > 0 && places[g] == 0 && c.Width > 0 {
				l.tries[site]++
			}
			if len(more) > 0 && places[g] == 0 && (l.tries[site] > numbersPerSite+l.studies || !l.worthTrying(g)) {
				l.tries[site] = min(l.tries[site], numbersPerSite+l.studies)
				places[g] = mostPlaces
			} else if len(more) > 0 {
				edits = append(edits, more...)
				places[g]++
			}
		}
	}
	return edits
}

// learn keeps a text that the program did not have from its input.
func (l *leads) learn(in mutate.Input, text string) {
	foreign := len(text) > 1 && !bytes.Contains(bytes.ToLower(in.Data), bytes.ToLower([]byte(text)))
	if foreign && len(l.words.Texts) < maxLearned && !slices.Contains(l.words.Texts, text) {
		l.words.Texts = append(slices.Clip(l.words.Texts), text) // cases that are under way keep the old list
	}
}

func numbersBySite(all []trace.Comparison) map[int][][2]int64 {
	bySite := map[int][][2]int64{}
	for _, c := range all {
		if c.Width > 0 {
			bySite[c.Site] = append(bySite[c.Site], c.Numbers)
		}
	}
	return bySite
}

// turn draws a line through each comparison before and after a nudge, and turns the knob to where that is equal.
// If the line may be only roughly right, such a turn is taken for the next nudge, as long as it comes nearer.
func (l *leads) turn(e *entry, k mutate.Knob, before map[int][][2]int64, nudged []trace.Comparison, first bool) {
	after, done := numbersBySite(nudged), map[int64]bool{0: true, k.Nudge: true}
	for _, c := range nudged {
		was, gap, left := moved(before[c.Site], after[c.Site])
		if delete(after, c.Site); gap == 0 || !first && math.Abs(float64(left)) > math.Abs(float64(gap))/2 {
			continue
		}
		by := int64(math.Round(float64(gap) / float64(gap-left) * float64(k.Nudge)))
		straight := gap-left == k.Nudge || left-gap == k.Nudge
		if straight { // which is exact for large numbers too
			by = lists.Either(gap-left == k.Nudge, gap, -gap)
		}
		g := goal{site: c.Site, knob: k.Sort}
		if slices.ContainsFunc(before[c.Site], func(sides [2]int64) bool { return sides[0] == sides[1] }) {
			l.tries[g] = max(l.tries[g], met)
		}
		if done[by] || len(k.Turn(by+1)) == 0 || first && !l.worthTrying(g) {
			continue
		}
		next, site := k, map[int][][2]int64{c.Site: before[c.Site]}
		next.Nudge, done[by] = by, true
		again := func(r run) {
			if _, _, remains := moved(site[c.Site], numbersBySite(r.trace.Comparisons)[c.Site]); math.Abs(float64(remains)) < math.Abs(float64(left))/2 {
				l.turn(e, next, site, r.trace.Comparisons, false)
			}
		}
		l.follow(e, k.Turn(by), lists.Either(straight, nil, again))
		// The last is for a number that is combined with a mask.
		for _, by := range []int64{by + 1, by - 1, lists.Either(straight && k.Nudge == 1, (k.Value^was[0]^was[1])-k.Value, 0)} {
			if !done[by] {
				done[by] = true
				l.follow(e, k.Turn(by), nil)
			}
		}
	}
}

// moved finds the first comparison of a site whose sides a nudge has moved and not brought together, and returns how
// far apart they were and are. The gap is 0 if there is none.
func moved(was, is [][2]int64) (sides [2]int64, gap, left int64) {
	if len(was) != len(is) && len(was) > 0 && len(is) > 0 { // in a loop, only the last rounds correspond
		was, is = was[len(was)-1:], is[len(is)-1:]
	}
	for i := range min(len(was), len(is)) {
		if gap, left = was[i][0]-was[i][1], is[i][0]-is[i][1]; gap != 0 && left != 0 && gap != left {
			return was[i], gap, left
		}
	}
	return sides, 0, 0
}
