package tabletennis

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/builtin/tabletennis/generate"
	"github.com/umpire/umpire/internal/compare"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

// These aspects look at the two lists of players.

func byName(entries []entry) map[string]entry {
	index := make(map[string]entry, len(entries))
	for _, e := range entries {
		index[e.name] = e
	}
	return index
}

func firstList(r *report) *conformance.Mismatch {
	listed := byName(r.before)
	for _, p := range r.Players {
		want := entry{name: p.Name, rating: p.Rating}
		switch e, ok := listed[p.Name]; {
		case !ok && !r.overlooked(p.Name):
			return r.fault(0, want.String(), "%s is missing from the current list", p.Name)
		case ok && e.rating != p.Rating:
			return r.fault(e.at, want.String(), "%s is rated %d before the tournament, not %d",
				p.Name, p.Rating, e.rating)
		}
	}
	return nil
}

func firstOrder(r *report) *conformance.Mismatch { return r.inOrder(r.before, "current") }
func finalOrder(r *report) *conformance.Mismatch { return r.inOrder(r.after, "updated") }

func (r *report) inOrder(entries []entry, list string) *conformance.Mismatch {
	previous := -1
	for _, e := range entries {
		at, ok := r.playerAt[e.name]
		if !ok || at <= previous {
			return r.fault(e.at, "", "the %s list has each player once, in the order of the input; "+
				"%s does not belong here", list, e.name)
		}
		previous = at
	}
	return nil
}

// totalsOf wants the chosen players updated by the changes that the program itself announced.
func (r *report) totalsOf(chosen func(ref.Player) bool) *conformance.Mismatch {
	listed := byName(r.after)
	for _, p := range r.Players {
		change := r.announced(p.Name)
		want := entry{name: p.Name, rating: p.Rating + change}
		switch e, ok := listed[p.Name]; {
		case !chosen(p):
		case !ok && !r.overlooked(p.Name):
			return r.fault(0, want.String(), "%s is missing from the updated list", p.Name)
		case ok && e.rating != want.rating && (e.rating != p.Rating || !r.overlookedUpdate(p, listed)):
			return r.fault(e.at, want.String(), "%s began at %d and the program's own changes add up to %+d: "+
				"%d, not %d",
				p.Name, p.Rating, change, want.rating, e.rating)
		}
	}
	return nil
}

// overlookedUpdate lets the first or last player go without an update where the
// list has others, who show whether the program updates at all.
func (r *report) overlookedUpdate(p ref.Player, listed map[string]entry) bool {
	return r.overlooked(p.Name) &&
		(r.anyUpdated(listed) || len(r.Players) <= 2 || !slices.ContainsFunc(r.Players, func(q ref.Player) bool {
			return !r.overlooked(q.Name) && r.announced(q.Name) != 0
		}))
}

// anyUpdated reports whether some player's rating moved, and by the right amount.
func (r *report) anyUpdated(listed map[string]entry) bool {
	return slices.ContainsFunc(r.Players, func(p ref.Player) bool {
		change := r.announced(p.Name)
		return change != 0 && listed[p.Name].rating == p.Rating+change
	})
}

func totals(r *report) *conformance.Mismatch {
	return r.totalsOf(func(ref.Player) bool { return true })
}

// totalsIfAnyRight leaves a program that cannot add up at all to the rule for the final list.
func totalsIfAnyRight(r *report) *conformance.Mismatch {
	if !r.addsUp() {
		return nil
	}
	return r.totalsOf(func(p ref.Player) bool {
		t := r.turnOf[p.Name]
		return t == nil || (len(t.matches) <= 1 && r.announced(p.Name) >= 0)
	})
}

// endsUpdated blames the first or last player's total only if everyone between is
// right, both after a gain and after a loss like theirs.
func endsUpdated(r *report) *conformance.Mismatch {
	inner := func(p ref.Player) bool { return r.playerAt[p.Name] > 0 && r.playerAt[p.Name] < len(r.Players)-1 }
	if r.totalsOf(inner) != nil {
		return nil
	}
	return r.totalsOf(func(p ref.Player) bool {
		return slices.ContainsFunc(r.Players, func(q ref.Player) bool {
			return inner(q) && r.announced(q.Name)*r.announced(p.Name) > 0
		})
	})
}

func midRange(p ref.Player) bool {
	return p.Rating >= generate.MidLow && p.Rating <= generate.MidHigh
}

// noFloorOrCap blames a total at the ends of the range only if those in the middle are right.
func noFloorOrCap(r *report) *conformance.Mismatch {
	strictly := *r
	strictly.overlookEnds = false
	if len(r.after) == 0 || strictly.totalsOf(midRange) != nil {
		return nil
	}
	m := totals(r)
	if m != nil {
		m.Explanation += "; ratings have no floor and no cap"
	}
	return m
}

// steadyAtEnds blames a price at the ends of the range only if those in the middle are right.
func steadyAtEnds(r *report) *conformance.Mismatch {
	for p := range r.matches() {
		if midRange(ref.Player{Rating: p.rating}) && p.change != generate.Change(p.rating, p.result) {
			return nil
		}
	}
	return steadyPrices(r)
}

// addsUp reports whether the program keeps a total for each player: one is right, and not all are the same.
func (r *report) addsUp() bool {
	listed := byName(r.after)
	moved := func(p ref.Player) int { return listed[p.Name].rating - p.Rating }
	return r.anyUpdated(listed) &&
		slices.ContainsFunc(r.Players, func(p ref.Player) bool { return moved(p) != moved(r.Players[0]) })
}

// bystandersUnchanged catches results that went to the wrong player, in a program that can add up.
func bystandersUnchanged(r *report) *conformance.Mismatch {
	for _, e := range r.after {
		rating, listed := r.rating(e.name)
		_, played := r.lineAt[e.name]
		switch {
		case !listed && played:
			return r.fault(e.at, "", "%s is not in the list, and does not join it", e.name)
		case listed && !played && e.rating != rating && r.addsUp():
			return r.fault(e.at, entry{name: e.name, rating: rating}.String(),
				"%s has no line of results and stays at %d", e.name, rating)
		}
	}
	return nil
}

// idleLists wants both lists even though nothing happens between them.
func idleLists(r *report) *conformance.Mismatch {
	if len(r.Players) == 0 {
		return r.firstFault([]aspect{firstOrder, finalOrder})
	}
	// If even the player without a line is changed, the program cannot add up, whatever the input.
	listed := byName(r.after)
	spoilt := func(p ref.Player) bool {
		e, ok := listed[p.Name]
		_, played := r.lineAt[p.Name]
		return ok && !played && e.rating != p.Rating
	}
	if slices.ContainsFunc(r.Players, spoilt) {
		return firstList(r)
	}
	return r.firstFault([]aspect{firstList, totals})
}

// namesFound leaves a program that gives up at a count of 0 to the rule for empty parts.
func namesFound(r *report) *conformance.Mismatch {
	if len(r.Players) == 0 && len(r.turns) == 0 && !strings.Contains(r.got, matchesHeading) {
		return nil
	}
	return r.firstFault([]aspect{resultsSkipped, linesAnswered, matchesCounted, bystandersUnchanged})
}

// survivesNoPlayers stands in for the facts where there may be none: with nobody
// to list, the program must still get as far as the updated list.
func survivesNoPlayers(r *report) *conformance.Mismatch {
	const linesWithoutUpdatedList = 4
	if len(r.Players) > 0 {
		return nil
	}
	if !r.crashed && (len(r.output)-len(r.turns) > linesWithoutUpdatedList ||
		strings.Contains(strings.ToLower(r.got), "updat") || strings.Count(r.got, listHeading) > 1) {
		return nil
	}
	m := fromDifference(compare.Exact(r.want, r.got))
	if m != nil {
		m.Explanation = "with 0 players the headings are printed all the same"
	}
	return m
}
