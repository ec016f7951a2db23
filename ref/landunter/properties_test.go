package landunter

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/internal/test/rapidtest"
)

// A moment is the table before a round's first turn, or after any.
type moment struct {
	seats []Seat
	hands [][]Card
}

// anyRound plays a round with any answers. Its output is unbuffered, so it can be watched as each tide is announced.
func anyRound(t *rapid.T, players, round int) []moment {
	var answers strings.Builder
	for turn := range Turns {
		fmt.Fprintln(&answers, rapid.IntRange(0, Turns-1-turn).Draw(t, "position"))
	}
	g := &game{
		in:     bufio.NewScanner(strings.NewReader(answers.String())),
		random: rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0),
	}
	var moments []moment
	watch := func() {
		m := moment{seats: slices.Clone(g.seats)}
		for _, hand := range g.hands {
			m.hands = append(m.hands, slices.Clone(hand))
		}
		moments = append(moments, m)
	}
	g.out = bufio.NewWriterSize(watcher(func(p []byte) {
		if strings.Contains(string(p), "The higher") {
			watch()
		}
	}), 1)
	if err := g.playRound(Standard(players), round); err != nil {
		t.Fatal(err)
	}
	watch()
	return moments
}

type watcher func([]byte)

func (w watcher) Write(p []byte) (int, error) {
	w(p)
	return len(p), nil
}

func eachTurn(t *testing.T, property func(t *rapid.T, before, after moment)) {
	rapidtest.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(3, 5).Draw(t, "players")
		moments := anyRound(t, players, rapid.IntRange(0, players-1).Draw(t, "round"))
		if len(moments) != Turns+1 && !Over(moments[len(moments)-1].seats) {
			t.Fatalf("the round ends after %d turns", len(moments)-1)
		}
		for i, after := range moments[1:] {
			property(t, moments[i], after)
		}
	})
}

func TestEachCardIsPlayedOnce(t *testing.T) {
	eachTurn(t, func(t *rapid.T, before, after moment) {
		for seat, held := range before.hands {
			kept := slices.DeleteFunc(slices.Clone(held), func(c Card) bool {
				return !slices.Contains(after.hands[seat], c)
			})
			played := 1
			if before.seats[seat].Out {
				played = 0
			}
			if !slices.Equal(kept, after.hands[seat]) || len(held)-len(kept) != played {
				t.Fatalf("seat %d (%+v) goes from %v to %v", seat, before.seats[seat], held, after.hands[seat])
			}
		}
	})
}

func TestPreserversNeverGrow(t *testing.T) {
	eachTurn(t, func(t *rapid.T, before, after moment) {
		var losers int
		for seat, was := range before.seats {
			now := after.seats[seat]
			if lost := was.Preservers - now.Preservers; lost < 0 || lost > 1 || now.Preservers < 0 ||
				(was.Out && now != was) {
				t.Fatalf("seat %d goes from %+v to %+v", seat, was, now)
			} else if lost == 1 || now.Out != was.Out {
				losers++
			}
		}
		if losers < 1 || losers > 2 {
			t.Fatalf("%d drown between %+v and %+v", losers, before.seats, after.seats)
		}
	})
}

func TestHandsRotate(t *testing.T) {
	rapidtest.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(3, 5).Draw(t, "players")
		round := rapid.IntRange(1, players-1).Draw(t, "round")
		earlier, later := anyRound(t, players, round-1)[0].hands, anyRound(t, players, round)[0].hands
		if !slices.EqualFunc(later, append(earlier[1:], earlier[0]), slices.Equal) {
			t.Fatalf("%v is followed by %v", earlier, later)
		}
	})
}

func TestScoresFollowFromTheFinalState(t *testing.T) {
	rapidtest.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(3, 5).Draw(t, "players")
		moments := anyRound(t, players, rapid.IntRange(0, players-1).Draw(t, "round"))
		seats := moments[len(moments)-1].seats
		for seat, got := range Scores(seats) {
			s, want := seats[seat], seats[seat].Preservers
			if s.Out {
				want = -1
			} else if !slices.ContainsFunc(seats, func(o Seat) bool { return !o.Out && o.Level < s.Level }) {
				want++
			}
			if got != want {
				t.Fatalf("seat %d of %+v scores %d, want %d", seat, seats, got, want)
			}
		}
	})
}
