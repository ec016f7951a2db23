package landunter

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

// safeTurns of round 1 are followed by another, even in a program that eliminates at 0.
const safeTurns = 3

func generators() map[string]func(gen.Source) []byte {
	return map[string]func(gen.Source) []byte{
		"any":                typedGame,
		"game":               typedGame,
		"bad-positions":      badPositions,
		"script-other-cards": otherCards,
		"script-deal":        scripted(anyTurn, humanOut, computerOut, earlyEnd),
		"script-tides":       scripted(anyTurn, earlyEnd),
		"script-taking":      scripted(anyTurn),
		"script-drowning":    scripted(anyTurn, tie, tieOfOnlooker, tieAtLastPreserver, doubleOut),
		"script-elimination": scripted(anyTurn, safeAtZero, humanOut, computerOut, doubleOut, outInLastTurn, earlyEnd),
		"script-out-of-play": scripted(anyTurn, humanOut, computerOut, outAboveAll, outLevelWithHighest, twoOutAndOn),
		"script-early-end": scripted(anyTurn, earlyEnd, humanOut, humanOut, computerOut,
			earlyEndOfFour, oneSurvivor, twoOutAndOn, endBeforeLastTurn),
		"script-scores": scripted(roundEnd, earlyEnd, humanOut, safeAtZero, outInLastTurn, doubleOut, outBelowAll),
		"script-bonus": scripted(roundEnd, sharedLowest, sharedLowest, outBelowAll, outBelowAll, outBelowAll,
			neverTook, survivorAtOutLevel, lowestWithNone, oneSurvivor, earlyEnd),
		"script-format": scripted(anyTurn, earlyEnd, earlyEnd, humanOut, computerOut, twoOutAndOn,
			outInLastTurn, endBeforeLastTurn),
	}
}

// typedGame has other positions than 0 only at the start. If round 1 ends
// early, those that are left meet a fuller hand, and so are still in range.
func typedGame(s gen.Source) []byte {
	players := s.Int(fewestPlayers, mostPlayers)
	var answers []int
	s.List(0, safeTurns+2, func(s gen.Source) { answers = append(answers, s.Int(0, ref.Turns-1-len(answers))) })
	// The rest are for a program that takes the computer players for humans, and asks for their cards too.
	return append(typed(players, answers), bytes.Repeat([]byte("0\n"), (players-1)*players*ref.Turns)...)
}

func badPositions(s gen.Source) []byte {
	// A thorough case tries every sort of bad position in every turn.
	thorough := s.Int(0, 3) > 0
	var answers []int
	for turn := range safeTurns {
		held := ref.Turns - turn
		bad := []int{held, -1, held + 1, 31, -held, 100}
		if thorough {
			answers = append(answers, bad...)
		} else {
			s.List(0, 2, func(s gen.Source) { answers = append(answers, gen.Pick(s, bad...)) })
		}
		answers = append(answers, gen.Pick(s, 0, held-1, 1, held/2))
	}
	return typed(fewestPlayers, answers)
}

// typed ends with enough zeros for any game, since 0 is always in range.
func typed(players int, answers []int) []byte {
	b := fmt.Appendln(nil, players)
	for _, a := range answers {
		b = fmt.Appendln(b, a)
	}
	return append(b, bytes.Repeat([]byte("0\n"), players*ref.Turns)...)
}

func otherCards(s gen.Source) []byte {
	players := s.Int(fewestPlayers, mostPlayers)
	setup := ref.Standard(players)
	shift, stride := s.Int(1, highestCard-1), gen.Pick(s, 1, 5, 7, 11, 13)
	for _, deck := range setup.Decks {
		for i, c := range deck {
			deck[i] = ref.Card((int(c)-1+shift)%highestCard + 1)
		}
	}
	for i := range setup.Shuffle {
		setup.Shuffle[i] = (i*stride + shift) % len(setup.Shuffle)
	}
	return script{players: players, other: &setup, stopRound: 2, stopTurn: safeTurns}.format()
}

// Where a script may stop.
const anyTurn, roundEnd = false, true

// scripted plans each round, for one of the events or else freely. An event that is the only
// way to a common mistake is listed several times, so that no seed misses it.
func scripted(atRoundEnd bool, events ...event) func(gen.Source) []byte {
	return func(s gen.Source) []byte {
		sc := script{players: s.Int(fewestPlayers, mostPlayers)}
		// One event gets its number of players, so that those that need three or five are not rare.
		if aim := s.Int(0, len(events)); aim > 0 {
			sc.players = min(max(sc.players, events[aim-1].fewest), events[aim-1].most)
		}
		// Most scripts go all the way, and shrinking brings the stop forward.
		const steps = ref.Turns + 1
		last := sc.players * steps
		stop := min(s.Int(1, 20*last), last)
		sc.stopRound, sc.stopTurn = (stop-1)/steps+1, stop%steps
		if atRoundEnd {
			sc.stopTurn = 0
		}
		possible := lists.Where(events, func(e event) bool { return e.fewest <= sc.players && sc.players <= e.most })
		s.List(sc.stopRound, sc.stopRound, func(s gen.Source) {
			sc.plans = append(sc.plans, roundPlan(s, sc.players, len(sc.plans), possible))
		})
		return sc.format()
	}
}

func roundPlan(s gen.Source, players, round int, events []event) plan {
	aim := s.Int(0, 2*len(events))
	if aim == 0 {
		return freePlan(s, players, round)
	}
	// A program that gives the higher tide to the highest card must meet the events too.
	swapped := s.Int(0, 3) == 3
	return events[(aim-1)/2].plan(players, round, swapped, uint64(s.Int(0, 255)))
}

func freePlan(s gen.Source, players, round int) plan {
	var p plan
	hands := sortedHands(players, round)
	turn := 0
	s.List(0, ref.Turns, func(s gen.Source) {
		for seat, hand := range hands {
			i := s.Int(0, len(hand)-1)
			p[turn][seat] = hand[i]
			hands[seat] = slices.Delete(hand, i, i+1)
		}
		turn++
	})
	return p
}

func sortedHands(players, round int) [][]ref.Card {
	setup := ref.Standard(players)
	hands := make([][]ref.Card, players)
	for seat := range hands {
		hands[seat] = setup.Hand(round, seat)
		slices.Sort(hands[seat])
	}
	return hands
}
