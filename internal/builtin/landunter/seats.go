package landunter

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

func seatName(seat int) string {
	if seat == 0 {
		return "Anya Forger"
	}
	return fmt.Sprint("AI ", seat)
}

func seatNames(seats []int) string {
	if len(seats) == 0 {
		return "nobody"
	}
	return strings.Join(lists.Map(seats, seatName), " and ")
}

func statusLine(seat int, s ref.Seat) string {
	return fmt.Sprintf("%s has tide level %d, %d life preservers", seatName(seat), s.Level, s.Preservers)
}

func scoreLine(seat, total int) string {
	return fmt.Sprintf("%s has %d points.", seatName(seat), total)
}

func tideLine(t ref.Tide) string {
	return fmt.Sprintf("The higher tide is %d and the lower tide is %d", t.Higher, t.Lower)
}

func handLine(hand []ref.Card) string { return strings.Trim(fmt.Sprint(hand), "[]") }

func sameCards(a, b []ref.Card) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func count[T any](list []T, holds func(T) bool) (n int) {
	for _, v := range list {
		if holds(v) {
			n++
		}
	}
	return n
}

func countOut(seats []ref.Seat) int { return count(seats, func(s ref.Seat) bool { return s.Out }) }

// atHighest lists who is to lose a life preserver, of those who were in play before the turn.
func atHighest(before, after []ref.Seat) []int {
	seats := make([]int, 0, mostPlayers)
	for seat, s := range after {
		switch {
		case before[seat].Out:
		case len(seats) == 0 || s.Level > after[seats[0]].Level:
			seats = append(seats[:0], seat)
		case s.Level == after[seats[0]].Level:
			seats = append(seats, seat)
		}
	}
	return seats
}

func lowestSurvivor(seats []ref.Seat) int {
	lowest := math.MaxInt
	for _, s := range seats {
		if !s.Out {
			lowest = min(lowest, s.Level)
		}
	}
	return lowest
}
