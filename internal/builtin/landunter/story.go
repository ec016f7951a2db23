package landunter

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/landunter"
)

// story tells the turn, on lines of its own: the cards, what should come of them, and what did.
// A student never sees the computer's cards, and so cannot work this out from the output.
func (s step) story() string {
	if ref.Over(s.before) {
		return ""
	}
	var plays, outcomes []string
	for seat, was := range s.before {
		name := seatName(seat)
		switch cards := s.t.plays[seat]; {
		case was.Out:
			plays = append(plays, name+" is already eliminated")
		case len(cards) == 0:
			plays = append(plays, name+" plays no card")
		default:
			plays = append(plays, name+" plays "+strings.ReplaceAll(values(cards), " ", " and "))
		}
		if changed := changes(was, s.after[seat]); changed != "" {
			outcomes = append(outcomes, name+" "+changed)
		}
	}
	if outcomes == nil {
		outcomes = []string{"nobody in play gets a new tide level or loses a life preserver"}
	}
	return "\nThe weather cards: " + strings.Join(plays, ", ") + "." + s.due() +
		"\nIn your program, " + strings.Join(outcomes, ".\n") + "."
}

// due says who should take which tide card. It says nothing if the program does not show those.
func (s step) due() string {
	if s.t.tide == nil {
		return ""
	}
	first, second := "The highest card", "The second highest"
	if order := s.order(); order != nil {
		first = seatName(order[0]) + " has the highest card and"
		second = seatName(order[1]) + " has the second highest and"
	}
	tide := s.tideOf(s.r, s.t)
	return fmt.Sprintf("\n%s should take the lower tide card, %d.\n%s should take the higher one, %d.",
		first, tide.Lower, second, tide.Higher)
}

func changes(was, now ref.Seat) string {
	var all []string
	if now.Level != was.Level {
		all = append(all, fmt.Sprintf("goes from tide level %d to %d", was.Level, now.Level))
	}
	if !was.Out && (now.Out || now.Preservers != was.Preservers) {
		all = append(all, loss(was, now))
	}
	return strings.Join(all, ", and ")
}

// loss says what a turn did to the life preservers of a player who was in play.
func loss(was, now ref.Seat) string {
	had := text.Count(was.Preservers, "life preserver")
	switch {
	case now.Out:
		return "had " + had + " and is eliminated"
	case now.Preservers == was.Preservers:
		return "still has " + had
	}
	return fmt.Sprintf("goes from %s to %d", had, now.Preservers)
}

func cardCount(n int) string {
	if n == 0 {
		return "no card"
	}
	return text.Count(n, "card")
}
