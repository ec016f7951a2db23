package fuzzer

import (
	"bytes"
	"math"
	"slices"

	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
)

// A goal is one way for a comparison to come out equal.
type goal struct {
	site int
	// knob is the sort of one, or else empty.
	knob   string
	number int64
	text   string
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

// worthSwapping also counts the numbers that a site has wanted, since positions and counters want a new one each time.
func (l *leads) worthSwapping(g goal, isNumber bool) bool {
	const numbersPerSite = 24
	site := goal{site: g.site, knob: "swap"}
	if isNumber && l.tries[site] >= numbersPerSite+l.studies || !l.worthTrying(g) {
		return false
	}
	l.tries[site]++
	return true
}

// swaps put one side of a comparison where the input has the other.
func (l *leads) swaps(in mutate.Input, all []trace.Comparison) (edits []mutate.Edit) {
	const mostPlaces, searchedBytes = 8, 16 << 20
	seen, places := map[trace.Comparison]bool{}, map[goal]int{}
	// The last come first, since a refusal follows from those.
	for _, c := range slices.Backward(all) {
		if seen[c] || len(edits) > maxSwaps || len(seen)*len(in.Data) > searchedBytes {
			continue
		}
		seen[c] = true
		for had, wanted := range lists.Either(c.Constant, []int{1}, []int{1, 0}) {
			g := goal{site: c.Site, number: c.Numbers[wanted], text: c.Texts[wanted]}
			if c.Numbers[0] == c.Numbers[1] && c.Texts[0] == c.Texts[1] {
				l.tries[g] = max(l.tries[g], met)
				continue
			} else if places[g] >= lists.Either(len(g.text) > 1, mostPlaces, 2) {
				continue
			}
			var more []mutate.Edit
			if l.learn(in, g.text); c.Width == 0 {
				more = l.format.SwapText(in, c.Texts[had], g.text, l.words)
			} else {
				more = l.format.SwapNumber(in, c.Numbers[had], g.number, c.Width)
			}
			if len(more) > 0 && places[g] == 0 && !l.worthSwapping(g, c.Width > 0) {
				places[g] = mostPlaces
			} else if len(more) > 0 {
				edits, places[g] = append(edits, more...), places[g]+1
			}
		}
	}
	return edits
}

// learn keeps a text that the program did not have from its input.
func (l *leads) learn(in mutate.Input, text string) {
	if len(text) < 2 || len(l.words.Texts) >= maxLearned || slices.Contains(l.words.Texts, text) {
		return
	}
	if !bytes.Contains(bytes.ToLower(in.Data), bytes.ToLower([]byte(text))) {
		l.words.Texts = append(slices.Clip(l.words.Texts), text) // cases that are under way keep the old list
	}
}

// bySite holds the sides of the comparisons of numbers, in their order.
type bySite map[int][][2]int64

func numbersBySite(all []trace.Comparison) bySite {
	numbers := bySite{}
	for _, c := range all {
		if c.Width > 0 {
			numbers[c.Site] = append(numbers[c.Site], c.Numbers)
		}
	}
	return numbers
}

// A move is how far apart the sides of a comparison were before a nudge, and how far after it.
type move struct {
	sides     [2]int64
	gap, left int64
}

// moved finds the first comparison of a site whose sides a nudge has moved and not brought together.
// The gap is 0 if there is none.
func moved(was, is [][2]int64) move {
	if len(was) != len(is) && len(was) > 0 && len(is) > 0 { // in a loop, only the last rounds correspond
		was, is = was[len(was)-1:], is[len(is)-1:]
	}
	for i := range min(len(was), len(is)) {
		m := move{was[i], was[i][0] - was[i][1], is[i][0] - is[i][1]}
		if m.gap != 0 && m.left != 0 && m.gap != m.left {
			return m
		}
	}
	return move{}
}

// aim draws a line through a move, and returns the turn that closes the gap. It is exact if the side follows the
// knob one for one.
func (m move) aim(nudge int64) (by int64, exact bool) {
	switch m.gap - m.left {
	case nudge:
		return m.gap, true
	case -nudge:
		return -m.gap, true
	}
	return int64(math.Round(float64(m.gap) / float64(m.gap-m.left) * float64(nudge))), false
}

func halves(now, before int64) bool { return math.Abs(float64(now)) <= math.Abs(float64(before))/2 }

// turn turns a knob to where each comparison that its nudge has moved would be equal. A turn that is not exact
// serves as the next nudge, for as long as that halves what is left.
func (l *leads) turn(e *entry, k mutate.Knob, before bySite, nudged []trace.Comparison, first bool) {
	after, done := numbersBySite(nudged), map[int64]bool{0: true, k.Nudge: true}
	for _, c := range nudged {
		was := before[c.Site]
		m := moved(was, after[c.Site])
		if delete(after, c.Site); m.gap == 0 || !first && !halves(m.left, m.gap) {
			continue
		}
		g := goal{site: c.Site, knob: k.Sort}
		if slices.ContainsFunc(was, func(sides [2]int64) bool { return sides[0] == sides[1] }) {
			l.tries[g] = max(l.tries[g], met)
		}
		by, exact := m.aim(k.Nudge)
		if done[by] || len(k.Turn(by+1)) == 0 || first && !l.worthTrying(g) {
			continue
		}
		next := k
		next.Nudge, done[by] = by, true
		again := func(r run) {
			if halves(moved(was, numbersBySite(r.trace.Comparisons)[c.Site]).left, m.left) {
				l.turn(e, next, bySite{c.Site: was}, r.trace.Comparisons, false)
			}
		}
		l.follow(e, k.Turn(by), lists.Either(exact, nil, again))
		masked := (k.Value ^ m.sides[0] ^ m.sides[1]) - k.Value
		for _, by := range []int64{by + 1, by - 1, lists.Either(exact && k.Nudge == 1, masked, 0)} {
			if !done[by] {
				done[by] = true
				l.follow(e, k.Turn(by), nil)
			}
		}
	}
}
