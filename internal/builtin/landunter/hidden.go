package landunter

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

// A cardSet has a bit for each weather card.
type cardSet uint64

const allCards = ^cardSet(0)

func setOf(cards ...ref.Card) (set cardSet) {
	for _, c := range cards {
		set |= 1 << uint(c)
	}
	return set
}

func (s cardSet) lowest() cardSet { return s & -s }

// choices holds the cards that each seat may have played in each turn.
type choices [mostPlayers][ref.Turns]cardSet

// An option settles a turn: who the takers were, and the second highest card. It leaves each seat these cards.
type option [mostPlayers]cardSet

// searchBudget counts options tried, so that a verdict does not depend on the machine.
const searchBudget = 60_000

// A search looks for a play of the hidden hands, each card once, in which the right seats win each turn.
type search struct {
	players, turns, budget int
}

// playable reports whether the hands can give one of the endings of each turn. It says yes if the budget runs out.
func (v *review) playable(r *round, turns []*turn, history [][]ending) bool {
	var c choices
	options := make([][]option, len(history))
	for t, endings := range history {
		for seat := range v.players {
			c[seat][t] = setOf(v.setup.Hand(r.index, seat)...)
		}
		if card := turns[t].card; card > 0 && c[0][t]&setOf(card) != 0 {
			c[0][t] = setOf(card)
		}
		for _, e := range endings {
			for cards := c[e.second][t]; cards != 0; cards &^= cards.lowest() {
				options[t] = append(options[t], e.option(cards.lowest()))
			}
		}
	}
	s := search{players: v.players, turns: len(history), budget: searchBudget}
	return s.solve(c, options)
}

// option lets an eliminated seat discard any card, which is as good as playing none.
func (e ending) option(second cardSet) (o option) {
	for seat, s := range e.before {
		switch {
		case s.Out:
			o[seat] = allCards
		case seat == e.first:
			o[seat] = ^(second | (second - 1))
		case seat == e.second:
			o[seat] = second
		default:
			o[seat] = second - 1
		}
	}
	return o
}

// solve drops the options that cannot be, and then tries those of the turn that has fewest.
func (s *search) solve(c choices, options [][]option) bool {
	options = slices.Clone(options)
	tightest := -1
	for t := range options {
		if options[t] == nil {
			continue // settled
		}
		s.budget -= len(options[t])
		if s.budget < 0 {
			return true
		}
		options[t] = lists.Where(options[t], func(o option) bool { return s.allows(&c, t, o) })
		if len(options[t]) == 0 {
			return false
		}
		for seat := range s.players {
			var possible cardSet
			for _, o := range options[t] {
				possible |= o[seat]
			}
			c[seat][t] &= possible
		}
		if tightest < 0 || len(options[t]) < len(options[tightest]) {
			tightest = t
		}
	}
	if tightest < 0 {
		return true
	}
	open := options[tightest]
	options[tightest] = nil
	return slices.ContainsFunc(open, func(o option) bool {
		next := c
		for seat := range s.players {
			next[seat][tightest] &= o[seat]
			if !matchable(next[seat][:s.turns]) {
				return false
			}
		}
		return s.solve(next, options)
	})
}

func (s *search) allows(c *choices, t int, o option) bool {
	for seat := range s.players {
		row := c[seat]
		row[t] &= o[seat]
		if row[t] != c[seat][t] && !matchable(row[:s.turns]) {
			return false
		}
	}
	return true
}

// matchable reports whether each turn can have a card of its own from its set.
func matchable(sets []cardSet) bool {
	m := matching{sets: sets}
	for t := range sets {
		m.seen = 0
		if !m.place(t) {
			return false
		}
	}
	return true
}

type matching struct {
	sets        []cardSet
	taken, seen cardSet
	turnOf      [64]int8
}

// place finds a card for a turn, moving other turns to other cards if need be.
func (m *matching) place(t int) bool {
	card := (m.sets[t] &^ m.taken).lowest()
	for card == 0 {
		card = (m.sets[t] &^ m.seen).lowest()
		if card == 0 {
			return false
		}
		m.seen |= card
		if !m.place(int(m.turnOf[bits.TrailingZeros64(uint64(card))])) {
			card = 0
		}
	}
	m.taken |= card
	m.turnOf[bits.TrailingZeros64(uint64(card))] = int8(t)
	return true
}

// checkHiddenHands finds what the levels alone cannot show: that the tides went to the wrong players.
func (v *review) checkHiddenHands(r *round, turns []*turn, history [][]ending) {
	// After a wrong deal, nobody knows what the computer holds.
	if !v.thorough || v.found(ofDeal, ofOtherCards) || v.playable(r, turns, history) {
		return
	}
	last := 0
	for v.playable(r, turns, history[:last+1]) {
		last++
	}
	t, e := turns[last], history[last][0]
	tide := v.tideOf(r, t)
	why := "the hands do not allow that"
	if last > 0 && v.playable(r, turns[last:], history[last:last+1]) {
		why += ", with each card played once and the earlier turns as printed"
	}
	if t.card > 0 {
		why = fmt.Sprintf("%s played %d, and %s", seatName(0), int(t.card), why)
	}
	f := v.find(ofTaking, "hidden hands", r, t,
		"the highest card takes the lower tide (%d) and the second highest the higher (%d), "+
			"so by the levels %s had the highest card and %s the second; but %s",
		tide.Lower, tide.Higher, seatName(e.first), seatName(e.second), why)
	for _, other := range successors([][]ref.Seat{e.before}, tide) {
		seat := slices.IndexFunc(other.seats, func(s ref.Seat) bool { return !slices.Contains(e.seats, s) })
		if seat >= 0 && v.playable(r, turns, append(slices.Clone(history[:last]), []ending{other})) {
			f.at(r.statusAfter(t, seat), statusLine(seat, other.seats[seat]))
			return
		}
	}
}
