package landunter

import (
	"cmp"
	"fmt"
	"slices"

	ref "github.com/umpire/umpire/ref/landunter"
)

// A step is a turn whose cards are known, between two states of the program's own. Since no
// step relies on what an earlier one should have done, a mistake shows only where it is made.
type step struct {
	*review
	r             *round
	t             *turn
	before, after []ref.Seat
}

func (v *review) checkObserved(r *round) {
	state := v.startOf(r)
	for _, t := range r.turns {
		t.before = state
		if !t.anyPlay() || (r.unfinished && t.index == len(r.turns)-1) {
			continue
		}
		if ref.Over(state) && t.state == nil && t.prompts == nil {
			continue // the computer may choose its cards before the program sees that the round is over
		}
		s := step{review: v, r: r, t: t, before: state, after: t.reported(v.players)}
		if s.after == nil {
			s.after = state
		}
		known := len(v.findings)
		s.check()
		for _, f := range v.findings[known:] {
			f.step = &s
		}
		state = s.after
		r.played++
	}
	v.checkLength(r, state)
	r.ends = []ending{{seats: state}}
}

func (v *review) startOf(r *round) []ref.Seat {
	first := r.turns[0]
	state := first.shown(v.players)
	if state == nil {
		for seat := range v.players {
			_, worth := r.dealt(seat)
			state = append(state, ref.Seat{Preservers: worth})
		}
	}
	for seat, s := range first.reported(v.players) {
		if s.Out && first.plays[seat] == nil {
			state[seat].Out = true
			v.find(ofDeal, "still out", r, first, "everyone starts a round in play, but %s is still eliminated",
				seatName(seat))
		}
	}
	return state
}

func (s step) check() {
	if ref.Over(s.before) {
		s.playedOn(s.r, s.t, s.before)
		return
	}
	for seat, was := range s.before {
		if now := s.after[seat]; !was.Out && now.Out && now.Level <= 0 {
			s.checkElimination(seat)
			return // the program forgets the level of whoever goes out, so the turn cannot be followed
		}
	}
	if s.checkPlays() {
		s.checkTaking()
	}
	s.checkDrowning()
}

// blame records a finding about what the turn did to a seat.
func (s step) blame(about topic, sort string, seat int, want ref.Seat, format string, args ...any) {
	f := s.find(about, sort, s.r, s.t, format, args...)
	if line := s.r.statusAfter(s.t, seat); line != nil &&
		!slices.Equal(line.numbers, []int{want.Level, want.Preservers}) {
		f.at(line, statusLine(seat, want))
	} else {
		f.at(s.t.state, "")
	}
}

// unlessOut puts a mistake that a program makes only once someone is out under that topic.
func (s step) unlessOut(about topic) topic {
	if countOut(s.before) > 0 && !s.found(about) {
		return ofOutOfPlay
	}
	return about
}

func (s step) checkPlays() bool {
	for seat, was := range s.before {
		switch n := len(s.t.plays[seat]); {
		case was.Out && seat == 0 && s.t.prompts != nil && !s.isFaulty(faultyIsHuman, nil):
			s.find(ofOutOfPlay, "plays", s.r, s.t, "%s is eliminated, but is asked for a card", seatName(seat))
		case was.Out && s.tookTide(seat):
			s.find(ofOutOfPlay, "plays", s.r, s.t, "%s is eliminated, but takes the tide card %d",
				seatName(seat), s.after[seat].Level)
		case was.Out && !s.after[seat].Out:
			s.find(ofOutOfPlay, "returns", s.r, s.t, "%s is eliminated for the whole round, but is back in play",
				seatName(seat))
		case !was.Out && n != 1:
			s.find(s.unlessOut(ofTaking), fmt.Sprint("cards: ", n), s.r, s.t,
				"everyone in play must play one card, but %s plays %s", seatName(seat), cardCount(n))
		default:
			continue
		}
		return false
	}
	return true
}

// tookTide reports whether a seat has a tide card of this turn that is missing among those in play.
// Whether a player who is out gives up a card is not the point: nobody could tell.
func (s step) tookTide(seat int) bool {
	level, tide := s.after[seat].Level, s.tideOf(s.r, s.t)
	return level != s.before[seat].Level && (level == tide.Lower || level == tide.Higher) &&
		!slices.ContainsFunc(s.after, func(other ref.Seat) bool { return !other.Out && other.Level == level })
}

// order has the seats in play, from the highest card down. It is nil unless each has played one card.
func (s step) order() (seats []int) {
	for seat, was := range s.before {
		if was.Out {
			continue
		} else if len(s.t.plays[seat]) != 1 {
			return nil
		}
		seats = append(seats, seat)
	}
	slices.SortStableFunc(seats, func(a, b int) int { return cmp.Compare(s.t.plays[b][0], s.t.plays[a][0]) })
	return seats
}

func (s step) checkTaking() {
	order, tide := s.order(), s.tideOf(s.r, s.t)
	if s.t.tide == nil && s.found(ofTides) && !s.tookRightly(order, tide) {
		tide = ref.Tide{
			Higher: max(s.after[order[0]].Level, s.after[order[1]].Level),
			Lower:  min(s.after[order[0]].Level, s.after[order[1]].Level),
		}
	}
	seat, want := s.firstMislevelled(order[0], order[1], tide)
	if seat < 0 {
		return
	}
	about, sort := s.unlessOut(ofTaking), "other takers"
	if other, _ := s.firstMislevelled(order[1], order[0], tide); other < 0 && about == ofTaking {
		sort = "swapped"
	}
	s.blame(about, sort, seat, want, "%s should end the turn at tide level %d, but is at %d",
		seatName(seat), want.Level, s.after[seat].Level)
}

func (s step) tookRightly(order []int, tide ref.Tide) bool {
	seat, _ := s.firstMislevelled(order[0], order[1], tide)
	return seat < 0
}

// firstMislevelled returns a seat that is not where these takers would leave it, or -1, and its right state.
func (s step) firstMislevelled(first, second int, tide ref.Tide) (int, ref.Seat) {
	want := take(s.before, takers{first, second}, tide)
	for seat, now := range s.after {
		if now.Level != want[seat].Level && !s.before[seat].Out {
			return seat, want[seat]
		}
	}
	return -1, ref.Seat{}
}

func (s step) lost(seat int) bool {
	was, now := s.before[seat], s.after[seat]
	return !was.Out && (now.Out || now.Preservers < was.Preservers)
}

func (s step) checkDrowning() {
	due := atHighest(s.before, s.after)
	level := s.after[due[0]].Level
	losers := count(due, s.lost)
	for seat, out := range s.after {
		if s.before[seat].Out && out.Level >= level && losers == 0 &&
			(s.before[due[0]].Preservers > 0 || out.Level > level) {
			if s.before[due[0]].Preservers > 0 && !s.foundSort("nobody loses") {
				s.blame(ofOutOfPlay, "level counts", due[0], drowned(s.before[due[0]], level),
					"%s is eliminated, so that level (%d) does not count. "+
						"The highest in play is %d, so %s must lose a life preserver",
					seatName(seat), out.Level, level, seatNames(due))
			}
			return
		}
	}
	for seat, was := range s.before {
		now := s.after[seat]
		switch {
		case was.Out:
		case !slices.Contains(due, seat):
			if s.lost(seat) || now.Preservers != was.Preservers {
				s.blame(s.unlessOutOrChain(), "another loses", seat,
					ref.Seat{Level: now.Level, Preservers: was.Preservers},
					"the highest level is %d, so only %s must lose a life preserver; but %s %s",
					level, seatNames(due), seatName(seat), loss(was, now))
			}
		case now.Out:
			s.checkElimination(seat)
		case was.Preservers <= 0 && (s.lost(seat) || losers == 0):
			s.find(ofElimination, "stays in", s.r, s.t,
				"%s is at the highest level (%d) with no life preserver left, but is not eliminated",
				seatName(seat), level).at(s.t.state, "")
		case was.Preservers <= 0 && countOut(s.after) == countOut(s.before):
			// Spared in a tie, or never eliminated? Other turns tell which.
		case was.Preservers <= 0 || now.Preservers != was.Preservers-1:
			sort := "amount"
			if !s.lost(seat) {
				sort = [2]string{"nobody loses", "tie"}[min(losers, 1)]
			}
			s.blame(ofDrowning, sort, seat, drowned(was, level),
				"the highest level is %d, so %s must lose one life preserver; but %s %s",
				level, seatNames(due), seatName(seat), loss(was, now))
		}
	}
}

// unlessOutOrChain blames elimination for a further loss that comes only with one.
func (s step) unlessOutOrChain() topic {
	if countOut(s.after) > countOut(s.before) {
		return ofDrowning
	}
	return s.unlessOut(ofDrowning)
}

func (s step) foundSort(sort string) bool {
	return slices.ContainsFunc(s.findings, func(f *finding) bool { return f.sort == sort })
}

func (s step) checkElimination(seat int) {
	if had := s.before[seat].Preservers; had > 0 {
		s.find(ofElimination, "too soon", s.r, s.t, "%s can give up a life preserver (%d, then %d) and stay in play, "+
			"but is eliminated",
			seatName(seat), had, had-1).at(s.t.state, "")
	}
}
