package landunter

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	ref "github.com/umpire/umpire/ref/landunter"
)

// A course is the state of the seats before the first turn of a round, and after each.
type course [][]ref.Seat

func (c course) end() []ref.Seat { return c[len(c)-1] }

// An event is something rare that a script brings about, given so many players.
type event struct {
	fewest, most int
	happens      func(course) bool
}

var (
	tie           = inSomeTurn(3, 5, func(before, after []ref.Seat) bool { return len(atHighest(before, after)) > 1 })
	tieOfOnlooker = inSomeTurn(3, 5, func(before, after []ref.Seat) bool {
		tied := atHighest(before, after)
		return len(tied) > 1 && before[tied[0]].Level == after[tied[0]].Level
	})
	tieAtLastPreserver = inSomeTurn(3, 5, func(before, after []ref.Seat) bool {
		return len(atHighest(before, after)) > 1 && countOut(after) == countOut(before)+1
	})
	doubleOut   = inSomeTurn(3, 4, func(before, after []ref.Seat) bool { return countOut(after) == countOut(before)+2 })
	outAboveAll = inSomeTurn(4, 5, func(before, after []ref.Seat) bool {
		return slices.ContainsFunc(before, func(s ref.Seat) bool {
			return s.Out && s.Level > after[atHighest(before, after)[0]].Level
		})
	})
	outLevelWithHighest = inSomeTurn(4, 5, func(before, after []ref.Seat) bool {
		return slices.ContainsFunc(before, func(s ref.Seat) bool {
			return s.Out && s.Level == after[atHighest(before, after)[0]].Level
		})
	})
	twoOutAndOn = inSomeTurn(5, 5, func(before, _ []ref.Seat) bool { return countOut(before) == 2 })

	// These leave three turns to be played without the player.
	humanOut    = event{4, 5, func(c course) bool { return len(c) > 4 && c[len(c)-4][0].Out }}
	computerOut = event{4, 5, func(c course) bool { return len(c) > 4 && countOut(c[len(c)-4][1:]) > 0 }}

	earlyEnd          = event{3, 3, func(c course) bool { return len(c) < ref.Turns }}
	earlyEndOfFour    = event{4, 4, func(c course) bool { return len(c) <= ref.Turns }}
	endBeforeLastTurn = event{3, 3, func(c course) bool { return len(c) == ref.Turns }}
	outInLastTurn     = event{3, 5, func(c course) bool {
		return len(c) > ref.Turns && countOut(c.end()) > countOut(c[ref.Turns-1])
	}}
	oneSurvivor = event{3, 3, func(c course) bool { return countOut(c.end()) == 2 }}

	safeAtZero  = atEnd(3, 5, func(s ref.Seat, _ []ref.Seat) bool { return !s.Out && s.Preservers == 0 })
	neverTook   = atEnd(5, 5, func(s ref.Seat, _ []ref.Seat) bool { return s.Level == 0 })
	outBelowAll = atEnd(4, 5, func(s ref.Seat, all []ref.Seat) bool {
		return s.Out && s.Level < lowestSurvivor(all)
	})
	lowestWithNone = atEnd(3, 5, func(s ref.Seat, all []ref.Seat) bool {
		return !s.Out && s.Preservers == 0 && s.Level == lowestSurvivor(all)
	})
	survivorAtOutLevel = atEnd(3, 5, func(s ref.Seat, all []ref.Seat) bool {
		return s.Out && slices.ContainsFunc(all, func(o ref.Seat) bool { return !o.Out && o.Level == s.Level })
	})
	sharedLowest = event{3, 5, func(c course) bool {
		lowest := lowestSurvivor(c.end())
		return count(c.end(), func(s ref.Seat) bool { return !s.Out && s.Level == lowest }) > 1
	}}
)

func inSomeTurn(fewest, most int, happens func(before, after []ref.Seat) bool) event {
	return event{fewest, most, func(c course) bool {
		for t := range len(c) - 1 {
			if happens(c[t], c[t+1]) {
				return true
			}
		}
		return false
	}}
}

func atEnd(fewest, most int, holds func(s ref.Seat, all []ref.Seat) bool) event {
	return event{fewest, most, func(c course) bool {
		return slices.ContainsFunc(c.end(), func(s ref.Seat) bool { return holds(s, c.end()) })
	}}
}

// mostTries bounds the search for an event, which some deals do not allow.
const mostTries = 1500

// plan tries random plays until the event happens, and then leaves to the default every turn that it can.
func (e event) plan(players, round int, swapped bool, seed uint64) plan {
	table := newTable(players, round, swapped)
	random := rand.NewPCG(seed, 0)
	var p plan
	for seat, hand := range table.hands {
		for t, c := range hand {
			p[t][seat] = c
		}
	}
	for range mostTries {
		for t := 1; t < ref.Turns; t++ {
			for seat := range players {
				other := random.Uint64() % uint64(t+1)
				p[t][seat], p[other][seat] = p[other][seat], p[t][seat]
			}
		}
		if e.happens(table.play(&p)) {
			break
		}
	}
	if !e.happens(table.play(&p)) {
		return plan{}
	}
	for t := ref.Turns - 1; t >= 0; t-- {
		cards := p[t]
		p[t] = [mostPlayers]ref.Card{}
		if !e.happens(table.play(&p)) {
			p[t] = cards
		}
	}
	return p
}

// A table plays one deal many times over, as the harness would.
type table struct {
	hands  [][]ref.Card
	tides  [ref.Turns]ref.Tide
	states course
}

func newTable(players, round int, swapped bool) *table {
	t := &table{hands: sortedHands(players, round), tides: ref.Standard(players).Tides(round)}
	for i, tide := range t.tides {
		if swapped {
			t.tides[i] = ref.Tide{Higher: tide.Lower, Lower: tide.Higher}
		}
	}
	for range ref.Turns + 1 {
		t.states = append(t.states, make([]ref.Seat, players))
	}
	for seat, hand := range t.hands {
		t.states[0][seat].Preservers = ref.Preservers(hand)
	}
	return t
}

// play returns a course that is good until the next call.
func (t *table) play(p *plan) course {
	var held [mostPlayers]cardSet
	for seat, hand := range t.hands {
		held[seat] = setOf(hand...)
	}
	turn := 0
	for ; turn < ref.Turns && !ref.Over(t.states[turn]); turn++ {
		cards := p[turn]
		for seat := range t.hands {
			if held[seat]&setOf(cards[seat]) == 0 {
				cards[seat] = ref.Card(bits.TrailingZeros64(uint64(held[seat])))
			}
			held[seat] &^= setOf(cards[seat])
		}
		copy(t.states[turn+1], t.states[turn])
		ref.Turn(t.states[turn+1], cards[:], t.tides[turn])
	}
	return t.states[:turn+1]
}
