// Package landunter is the reference for Land Unter (Turn the Tide), a card game of
// one human against computer players who choose at random.
//
// Play holds the whole dialogue. Setup, Turn and Scores are the rules without it.
// Rounds and seats count from 0, and seat 0 is the human.
package landunter

import (
	"fmt"
	"slices"
)

// Turns is the most that a round has, and the number of cards in a hand.
const Turns = 12

// A Card is a weather card, from 1 to 60.
type Card int

func (c Card) halves() int {
	switch {
	case c >= 25 && c <= 36:
		return 2
	case c >= 13 && c <= 48:
		return 1
	}
	return 0
}

// String gives the value and the mark of its life preserver, as in "31(o)".
func (c Card) String() string { return fmt.Sprintf("%d(%c)", int(c), ".uo"[c.halves()]) }

// Preservers is how many life preservers a hand is worth.
func Preservers(hand []Card) int {
	var halves int
	for _, c := range hand {
		halves += c.halves()
	}
	return halves / 2
}

// A Tide is the two tide cards of a turn.
type Tide struct{ Higher, Lower int }

// A Setup is all that is fixed before a game.
type Setup struct {
	// Decks has one deck for each player.
	Decks [][]Card
	// Shuffle gives, for each of the 24 places of the tide deck, the place that its card comes from.
	Shuffle []int
}

// Standard is the handout's setup. There must be 2 to 5 players.
func Standard(players int) Setup {
	return Setup{
		Decks: [][]Card{
			{31, 26, 54, 19, 8, 45, 39, 16, 28, 42, 3, 38},
			{30, 60, 58, 56, 51, 10, 41, 48, 14, 9, 32, 44},
			{29, 35, 7, 49, 1, 21, 13, 46, 6, 18, 43, 24},
			{27, 34, 33, 11, 12, 47, 23, 55, 40, 37, 22, 15},
			{57, 36, 50, 20, 53, 52, 59, 4, 25, 2, 17, 5},
		}[:players],
		Shuffle: []int{4, 23, 8, 11, 3, 16, 21, 14, 0, 6, 18, 15, 19, 9, 5, 12, 13, 2, 17, 7, 10, 20, 1, 22},
	}
}

// Hand returns a copy of the deck that a seat holds in a round.
func (s Setup) Hand(round, seat int) []Card {
	return slices.Clone(s.Decks[(seat+round)%len(s.Decks)])
}

// Tides returns what each turn of a round draws. The deck is shuffled once more for each round.
func (s Setup) Tides(round int) [Turns]Tide {
	var deck [2 * Turns]int
	for i := range deck {
		deck[i] = i/2 + 1
	}
	for range round + 1 {
		old := deck
		for i, from := range s.Shuffle {
			deck[i] = old[from]
		}
	}
	var tides [Turns]Tide
	for t := range tides {
		a, b := deck[2*t], deck[2*t+1]
		tides[t] = Tide{Higher: max(a, b), Lower: min(a, b)}
	}
	return tides
}
