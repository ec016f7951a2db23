package landunter

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestHandoutFigures(t *testing.T) {
	setup := Standard(5)
	for seat, want := range []int{6, 4, 5, 6, 3} {
		if got := Preservers(setup.Hand(0, seat)); got != want {
			t.Errorf("deck %d is worth %d, want %d", seat, got, want)
		}
	}
	for round, want := range []string{
		"12/3 6/5 9/2 11/8 4/1 10/8 10/5 7/3 7/2 9/4 11/6 12/1",
		"12/2 8/1 7/6 11/3 11/3 9/7 4/4 10/9 5/5 8/2 10/6 12/1",
		"6/1 7/3 8/5 9/6 11/2 10/2 11/8 7/4 4/1 5/3 10/9 12/12",
		"12/8 10/2 7/4 10/7 6/6 5/4 11/3 8/5 11/3 9/1 9/2 12/1",
		"12/7 6/4 11/10 9/5 10/8 8/1 9/6 4/3 11/2 7/3 5/2 12/1",
	} {
		var got []string
		for _, tide := range setup.Tides(round) {
			got = append(got, fmt.Sprintf("%d/%d", tide.Higher, tide.Lower))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("round %d draws %s, want %s", round+1, got, want)
		}
	}
	if got, want := fmt.Sprint([]Card{12, 13, 24, 25, 36, 37, 48, 49}), "[12(.) 13(u) 24(u) 25(o) 36(o) 37(u) "+
		"48(u) 49(.)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTurn(t *testing.T) {
	for name, c := range map[string]struct{ before, after []Seat }{
		"reaching 0 is safe": {[]Seat{{}, {0, 1, false}, {}, {}}, []Seat{{2, 0, false}, {7, 0, false}, {}, {}}},
		"an onlooker drowns": {
			[]Seat{{}, {}, {9, 2, false}, {}}, []Seat{{2, 0, false}, {7, 0, false}, {9, 1, false}, {}},
		},
		"two go out together": {
			[]Seat{{}, {}, {7, 0, false}, {}}, []Seat{{2, 0, false}, {7, 0, true}, {7, 0, true}, {}},
		},
		"the eliminated sit out": {
			[]Seat{{12, 0, true}, {}, {0, 3, false}, {}}, []Seat{{12, 0, true}, {2, 0, false}, {7, 2, false}, {}},
		},
	} {
		Turn(c.before, []Card{40, 30, 20, 10}, Tide{7, 2})
		if !slices.Equal(c.before, c.after) {
			t.Errorf("%s: got %v, want %v", name, c.before, c.after)
		}
	}
}

func TestBadAnswersAreAskedForAgain(t *testing.T) {
	play := func(input string, seed uint64) string {
		var out strings.Builder
		if err := Play(strings.NewReader(input+strings.Repeat("0\n", 3*Turns)), &out, seed); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	const count = "Please enter the number of players you want to play:\n"
	const card = "Player Anya Forger, you have 6  life preservers, please select a card to play:"
	plain := play("3\n2\n", 1)
	want := strings.Replace(strings.Replace(plain, count, strings.Repeat(count, 4), 1), card, strings.Repeat(card, 5),
		1)
	if got := play("1\r\n6\r\nthree\r\n\r\n03\r\n12\n-1\nx\n99999999999999999999\n+2\n", 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if play("\ufeff3\n2\n", 1) != plain || play("3\n2\n", 2) == plain {
		t.Error("the seed, and nothing else, must decide the computer's cards")
	}
	if Play(strings.NewReader("3\n0\n"), io.Discard, 1) == nil {
		t.Error("the input ends early, and there is no error")
	}
}
