package tabletennis

import (
	"math"
	"slices"
)

// A band prices the matches whose rating difference is at most upTo.
type band struct {
	upTo     int
	expected int // the higher rated player wins
	upset    int // the lower rated player wins
}

var table = [...]band{
	{12, 8, 8},
	{37, 7, 10},
	{62, 6, 13},
	{87, 5, 16},
	{112, 4, 20},
	{137, 3, 25},
	{162, 2, 30},
	{187, 2, 35},
	{212, 1, 40},
	{237, 1, 45},
	{math.MaxInt, 0, 50},
}

// Points returns what the winner of a match gains and the loser loses, given
// their ratings before the tournament.
func Points(winner, loser int) int {
	difference := max(winner, loser) - min(winner, loser)
	row := 0
	for difference > table[row].upTo {
		row++
	}
	if winner >= loser {
		return table[row].expected
	}
	return table[row].upset
}

// Final returns the players, in the order of the list, with their ratings after
// the tournament. Only the player who heads a line changes, and a rating has
// neither floor nor cap.
func (t Tournament) Final() []Player {
	return t.final(t.places())
}

func (t Tournament) final(places map[string]int) []Player {
	final := slices.Clone(t.Players)
	for _, line := range t.Lines {
		place, listed := places[line.Name]
		if !listed {
			continue
		}
		for _, result := range line.Results {
			final[place].Rating += adjustment(t.Players[place].Rating, result)
		}
	}
	return final
}

// adjustment returns the signed change that one result brings to a rating.
func adjustment(rating, result int) int {
	if result > 0 {
		return Points(rating, result)
	}
	return -Points(-result, rating)
}

// places maps each listed name to its index in t.Players.
func (t Tournament) places() map[string]int {
	places := make(map[string]int, len(t.Players))
	for place, player := range t.Players {
		places[player.Name] = place
	}
	return places
}
