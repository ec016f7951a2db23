package landunter

import "math"

// A Seat is a player's state within a round.
type Seat struct {
	Level, Preservers int
	// Out says that the player is eliminated until the next round.
	Out bool
}

// Over reports whether too few players are left for another turn.
func Over(seats []Seat) bool {
	var inPlay int
	for _, s := range seats {
		if !s.Out {
			inPlay++
		}
	}
	return inPlay < 3
}

// Turn plays a card for each seat in play, and changes seats. The round must not be Over.
func Turn(seats []Seat, cards []Card, tide Tide) {
	first, second := -1, -1
	for i, s := range seats {
		switch {
		case s.Out:
		case first < 0 || cards[i] > cards[first]:
			first, second = i, first
		case second < 0 || cards[i] > cards[second]:
			second = i
		}
	}
	seats[first].Level, seats[second].Level = tide.Lower, tide.Higher

	var highest int
	for _, s := range seats {
		if !s.Out {
			highest = max(highest, s.Level)
		}
	}
	for i, s := range seats {
		switch {
		case s.Out || s.Level < highest:
		case s.Preservers == 0:
			seats[i].Out = true
		default:
			seats[i].Preservers--
		}
	}
}

// Scores returns what each seat earns for a round that ended so. The bonus is the
// rule book's: a point for every survivor at the lowest level among the survivors.
func Scores(seats []Seat) []int {
	lowest := math.MaxInt
	for _, s := range seats {
		if !s.Out {
			lowest = min(lowest, s.Level)
		}
	}
	scores := make([]int, len(seats))
	for i, s := range seats {
		switch {
		case s.Out:
			scores[i] = -1
		case s.Level == lowest:
			scores[i] = s.Preservers + 1
		default:
			scores[i] = s.Preservers
		}
	}
	return scores
}
