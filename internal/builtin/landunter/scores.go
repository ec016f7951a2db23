package landunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

// demoScores has the bonus of the course's demo: for survivors at the lowest level of the eliminated, or at 12.
func demoScores(seats []ref.Seat) []int {
	level := 12
	for _, s := range seats {
		if s.Out {
			level = min(level, s.Level)
		}
	}
	scores := make([]int, len(seats))
	for i, s := range seats {
		scores[i] = s.Preservers
		if s.Out {
			scores[i] = -1
		} else if s.Level == level {
			scores[i]++
		}
	}
	return scores
}

// A tally is a round's printed totals beside those of the round before.
type tally struct {
	*round
	previous, totals []int
}

// gain is what a seat got, if the program carries its total forward so many times.
func (y tally) gain(seat, carried int) int { return y.totals[seat] - carried*y.previous[seat] }

// firstMisscored returns a seat whose gain no bonus explains, or -1.
func (y tally) firstMisscored(seats []ref.Seat) int { return y.firstMisscoredWith(seats, 1) }

func (y tally) firstMisscoredWith(seats []ref.Seat, carried int) int {
	for seat, s := range seats {
		gain := y.gain(seat, carried)
		if (s.Out && gain != -1) || (!s.Out && gain != s.Preservers && gain != s.Preservers+1) {
			return seat
		}
	}
	return -1
}

// bonusFits looks at the survivors alone, and sees through totals that forget or double the last one.
func (y tally) bonusFits(ends []ending, scores func([]ref.Seat) []int) bool {
	return slices.ContainsFunc(ends, func(e ending) bool {
		want := scores(e.seats)
		return y.forSomeCarry(e.seats, func(seat, gain int) bool { return gain == want[seat] })
	})
}

func (y tally) forSomeCarry(seats []ref.Seat, fits func(seat, gain int) bool) bool {
	carries := []int{1}
	if y.firstMisscored(seats) >= 0 {
		carries = []int{1, 0, 2}
	}
	return slices.ContainsFunc(carries, func(carried int) bool {
		for seat, s := range seats {
			if !s.Out && !fits(seat, y.gain(seat, carried)) {
				return false
			}
		}
		return true
	})
}

func (v *review) checkScores() {
	previous := make([]int, v.players)
	var notBook, notDemo []tally
	for _, r := range v.rounds {
		if len(r.scores) < v.players {
			if !r.unfinished {
				for _, about := range []topic{ofScores, ofBonus} {
					v.find(about, "missing", r, nil, "each of the %d players' totals is printed after the round",
						v.players)
				}
			}
			break
		}
		y := tally{round: r, previous: previous}
		y.totals = lists.Map(r.scores[:v.players], func(it *item) int { return it.numbers[0] })
		previous = y.totals
		ends := v.checkTotals(y)
		if ends != nil && !y.bonusFits(ends, ref.Scores) {
			y.ends = ends
			notBook = append(notBook, y)
		}
		if ends != nil && !y.bonusFits(ends, demoScores) {
			notDemo = append(notDemo, y)
		}
	}
	if notBook != nil {
		v.wrongBonus(notBook[0], notDemo == nil)
	}
}

// checkTotals judges all but the bonus. It returns the endings by which the bonus can be judged.
func (v *review) checkTotals(y tally) []ending {
	if y.ends == nil || (!y.observed && v.turnsInDoubt()) {
		return nil
	}
	if fitting := lists.Where(y.ends, func(e ending) bool { return y.firstMisscored(e.seats) < 0 }); len(fitting) > 0 {
		return fitting
	}
	e := y.nearest()
	seat := y.firstMisscored(e.seats)
	s, want := e.seats[seat], ref.Scores(e.seats)[seat]
	sort, how := "survivor", fmt.Sprintf("ends with %d life preservers and scores %d", s.Preservers, want)
	if s.Out {
		sort, how = "eliminated", "is eliminated and scores -1"
	}
	if y.index > 0 {
		how += fmt.Sprintf(", on top of %d", y.previous[seat])
	}
	if gain := y.gain(seat, 0); !s.Out && y.index > 0 && (gain == s.Preservers || gain == s.Preservers+1) {
		sort = "not added up"
	}
	if y.firstMisscoredWith(e.seats, 2) < 0 {
		sort = "counted twice"
	}
	if !y.observed {
		how += " (no other way to play the last turn gives the printed totals either)"
	}
	v.find(ofScores, sort, y.round, nil, "%s %s", seatName(seat), how).at(y.scores[seat],
		scoreLine(seat, y.previous[seat]+want))

	legible := lists.Where(y.ends, func(e ending) bool {
		return y.forSomeCarry(e.seats, func(seat, gain int) bool {
			return gain == e.seats[seat].Preservers || gain == e.seats[seat].Preservers+1
		})
	})
	if len(legible) > 0 {
		return legible
	} else if y.index == 0 && y.observed && !slices.ContainsFunc(y.totals, func(total int) bool { return total != 0 }) {
		v.find(ofBonus, "no scores", y.round, nil, "nobody gets any point, so nobody gets the bonus").at(y.scores[0],
			"")
	}
	return nil
}

// nearest is the ending that explains most of the totals.
func (y tally) nearest() ending {
	right := func(e ending) (n int) {
		for seat, score := range ref.Scores(e.seats) {
			if gain := y.gain(seat, 1); gain == score {
				n += 2
			} else if gain == e.seats[seat].Preservers {
				n++
			}
		}
		return n
	}
	return slices.MaxFunc(y.ends, func(a, b ending) int { return right(a) - right(b) })
}

func (v *review) wrongBonus(y tally, asDemo bool) {
	seats := y.nearest().seats
	want := ref.Scores(seats)
	var due, given []int
	var levels []string
	wrong := -1
	for seat, s := range seats {
		if s.Out {
			continue
		}
		levels = append(levels, fmt.Sprintf("%s at %d", seatName(seat), s.Level))
		if want[seat] > s.Preservers {
			due = append(due, seat)
		}
		if y.gain(seat, 1) > s.Preservers {
			given = append(given, seat)
		}
		if wrong < 0 && y.gain(seat, 1) != want[seat] {
			wrong = seat
		}
	}
	told := fmt.Sprintf("the survivors end with %s, so the bonus point goes to %s; the program gives it to %s",
		strings.Join(levels, ", "), seatNames(due), seatNames(given))
	if !y.observed {
		told = "however the last turn went, the bonus is not the rule book's. For instance, " + told
	}
	if asDemo {
		told += ". That is how the course's demo program does it, so it costs nothing, but the rule book differs"
	}
	f := v.find(ofBonus, [2]string{"to nobody", "to others"}[min(len(given), 1)], y.round, nil, "%s", told)
	f.Note = asDemo
	f.at(y.scores[wrong], scoreLine(wrong, y.previous[wrong]+want[wrong]))
}
