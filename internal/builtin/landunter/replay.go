package landunter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

// takers are the seats with the highest and the second highest card.
type takers struct{ first, second int }

// An ending is one way that a turn may have gone.
type ending struct {
	takers
	before, seats []ref.Seat
}

// take returns the state after a turn that these takers won.
func take(before []ref.Seat, by takers, tide ref.Tide) []ref.Seat {
	after, cards := slices.Clone(before), make([]ref.Card, len(before))
	cards[by.first], cards[by.second] = 2, 1
	ref.Turn(after, cards, tide)
	return after
}

func drowned(was ref.Seat, level int) ref.Seat {
	return ref.Seat{Level: level, Preservers: max(was.Preservers-1, 0), Out: was.Preservers <= 0}
}

func successors(states [][]ref.Seat, tide ref.Tide) []ending {
	var all []ending
	for _, before := range states {
		for first, a := range before {
			for second, b := range before {
				if by := (takers{first, second}); first != second && !a.Out && !b.Out {
					all = append(all, ending{by, before, take(before, by, tide)})
				}
			}
		}
	}
	return all
}

func statesOf(endings []ending) [][]ref.Seat {
	var states [][]ref.Seat
	for _, e := range endings {
		if !slices.ContainsFunc(states, func(s []ref.Seat) bool { return slices.Equal(s, e.seats) }) {
			states = append(states, e.seats)
		}
	}
	return states
}

// Blanking the figures of an eliminated player is a matter of format.
func levelFits(s, shown ref.Seat) bool { return s.Level == shown.Level || (s.Out && shown.Level <= 0) }

func seatFits(s, shown ref.Seat) bool {
	return levelFits(s, shown) && (s.Preservers == shown.Preservers || (s.Out && shown.Preservers < 0))
}

// replay follows a round whose computer players' cards are hidden. It stops at the
// first turn that nothing explains, since who is out is in doubt from there on.
func (v *review) replay(r *round) {
	asked := v.asked()
	turns := lists.Where(r.turns, func(t *turn) bool { return t.tide != nil || t.statuses != nil || asked(t) })
	r.played = len(turns)
	if len(turns) == 0 {
		if !r.unfinished && r.index > 0 {
			v.find(ofDeal, "no turn", r, nil, "everyone starts a round in play, but no turn is played")
		}
		return
	} else if v.scripted && r.unfinished && len(turns) == 1 {
		r.played = 0
		return
	}
	var history [][]ending
	endings := []ending{{seats: turns[0].shown(v.players)}}
	for i, t := range turns {
		// A program may print a turn's first lines before it sees that the round is over.
		over := lists.Where(endings, func(e ending) bool { return ref.Over(e.seats) })
		if i > 0 && i == len(turns)-1 && !asked(t) && t.statuses == nil && len(over) > 0 {
			r.played--
			break
		}
		endings = v.explain(r, turns[max(i-1, 0)], t, endings)
		if endings == nil {
			return
		}
		if i > 0 {
			history[i-1] = endings
		}
		if !slices.ContainsFunc(endings, func(e ending) bool { return !ref.Over(e.seats) }) {
			if i < len(turns)-1 || asked(t) {
				v.playedOn(r, t, endings[0].seats)
				return
			}
			r.played--
			break
		}
		states := lists.Where(statesOf(endings), func(s []ref.Seat) bool {
			return !ref.Over(s) && s[0].Out != asked(t)
		})
		if r.unfinished && i == len(turns)-1 {
			r.played--
			break
		} else if len(states) == 0 {
			v.wrongAsking(r, t, asked(t))
			return
		} else if len(states) == 1 {
			t.before = states[0]
		}
		endings = successors(states, v.tideOf(r, t))
		history = append(history, endings)
	}
	if len(history) == 0 {
		return
	}
	isOver := func(e ending) bool { return ref.Over(e.seats) }
	if over := lists.Where(endings, isOver); r.played < ref.Turns && !r.unfinished && len(over) > 0 {
		endings, history[len(history)-1] = over, over
	}
	known := len(v.findings)
	v.checkLength(r, endings[0].seats)
	if len(v.findings) == known && r.played <= ref.Turns {
		r.ends = endings
		v.checkHiddenHands(r, turns, history)
	}
}

func (v *review) wrongAsking(r *round, t *turn, asked bool) {
	if asked {
		v.find(ofOutOfPlay, "plays", r, t, "%s had to give up a life preserver and had none, and so is eliminated; "+
			"but is asked for a card", seatName(0)).
			at(cmp.Or(t.hand, t.first), "Player 0 is eliminated.")
	} else {
		v.find(ofElimination, "too soon", r, t, "%s is still in play (reaching 0 life preservers is safe), "+
			"but is not asked for a card", seatName(0))
	}
}

// explain keeps the endings of the turn before that give the status lines of turn t.
func (v *review) explain(r *round, before, t *turn, endings []ending) []ending {
	shown := t.shown(v.players)
	if shown == nil {
		if !r.unfinished || t.index < len(r.turns)-1 {
			v.find(ofTaking, "no status", r, t,
				"each of the %d players needs a line with the tide level and the life preservers", v.players)
		}
		return nil
	}
	fitting := func(fits func(s, shown ref.Seat) bool) []ending {
		return lists.Where(endings, func(e ending) bool { return slices.EqualFunc(e.seats, shown, fits) })
	}
	if kept := fitting(seatFits); len(kept) > 0 {
		return kept
	}
	tide := v.tideOf(r, before)
	if levelled := fitting(levelFits); len(levelled) > 0 {
		e := levelled[0]
		seat := firstMisfit(e.seats, shown, seatFits)
		due, about := atHighest(e.before, e.seats), ofDrowning
		if countOut(e.before) > 0 {
			about = ofOutOfPlay
		} else if e.seats[seat].Out {
			about = ofElimination
		}
		v.find(about, "preservers", r, before,
			"the highest level in play is %d, so %s must lose one life preserver, and all else stays%s",
			e.seats[due[0]].Level, seatNames(due), whoIsOut(e.before)).at(t.statuses[seat],
			statusLine(seat, e.seats[seat]))
		return nil
	}
	nearest := slices.MaxFunc(endings, func(a, b ending) int {
		return cmp.Compare(agreement(a.seats, shown), agreement(b.seats, shown))
	})
	seat, about := firstMisfit(nearest.seats, shown, levelFits), ofTaking
	if countOut(nearest.before) > 0 {
		about = ofOutOfPlay
	}
	levels := lists.Set(lists.Map(endings, func(e ending) int { return e.seats[seat].Level }))
	v.find(about, "levels", r, before, "one player in play takes the tide %d, another takes %d, "+
		"and other levels stay%s. No two takers give the levels printed next; %s could be at %s",
		tide.Lower, tide.Higher, whoIsOut(nearest.before), seatName(seat),
		strings.ReplaceAll(values(levels), " ", " or ")).
		at(t.statuses[seat], statusLine(seat, nearest.seats[seat]))
	return nil
}

func whoIsOut(seats []ref.Seat) string {
	var out []int
	for seat, s := range seats {
		if s.Out {
			out = append(out, seat)
		}
	}
	if out == nil {
		return ""
	}
	return fmt.Sprintf(" (eliminated by now: %s)", seatNames(out))
}

func firstMisfit(seats, shown []ref.Seat, fits func(s, shown ref.Seat) bool) int {
	seat := 0
	for fits(seats[seat], shown[seat]) {
		seat++
	}
	return seat
}

// agreement weighs how near a state is to the printed one. Levels count most.
func agreement(seats, shown []ref.Seat) (n int) {
	for seat, s := range seats {
		if levelFits(s, shown[seat]) {
			n += mostPlayers + 1
		}
		if s.Preservers == shown[seat].Preservers {
			n++
		}
	}
	return n
}
