package fuzz

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/builtin/landunter"
)

// choices are bytes for gen.FromBytes to start from.
func choices(seed int) (data []byte) {
	gen.Seeded(uint64(seed)).List(200, 200, func(s gen.Source) { data = append(data, byte(s.Int(0, 255))) })
	return data
}

// FuzzLandUnterJudges splices raw bytes into a game of the reference, and judges it as a typed
// game and as a scripted one. The judges must cope, and none may blame what only adds white space.
func FuzzLandUnterJudges(f *testing.F) {
	k, err := landunter.New(nil)
	if err != nil {
		f.Fatal(err)
	}
	for i, text := range []string{
		"", "\r\n", "Turn 13 starts.\n", "Round 1 starts.\nAI 1 has 99999999999 points.",
		"\xff\x00@ stop\n", "0(o) -5(u) 77(.)\n",
		"@ seat 0 holds 31 26 worth 2\n@ seat 0 plays 31\n@ seat 1 plays 30\n@ seat 2 plays 29\n" +
			"@ state 3/6 12/3 0/0/out\n",
		"@ decks\n@ shuffle\n@ seat 4 plays 7\n@ crash java.lang.Error\n",
		"Pick a card: TURN 2\nlow tide 1, high tide 2\n",
		"Less than three players remain, this turn ends.\n", "AI 1 has tide level -1, -1 life preservers\n",
	} {
		f.Add(uint64(i), choices(i), uint16(300*i), uint16(i%3*400), []byte(text))
	}
	f.Fuzz(func(t *testing.T, seed uint64, chosen []byte, at, cut uint16, text []byte) {
		typed := k.Generators["game"](gen.FromBytes(chosen))
		var game bytes.Buffer
		if err := k.Reference(bytes.NewReader(typed), &game, seed); err != nil {
			t.Fatal(err)
		}
		right := game.Bytes()
		from := bytes.LastIndexByte(right[:int(at)%len(right)], '\n') + 1
		got := bytes.Join([][]byte{right[:from], text, right[min(from+int(cut), len(right)):]}, nil)
		harmless := cut == 0 && len(bytes.Trim(text, " \t\r\n")) == 0

		// Between them, these two go through every step of a review.
		for _, name := range []string{"replay-turns", "replay-format"} {
			for i, input := range [][]byte{typed, fmt.Appendf(nil, "players %c\n", typed[0])} {
				m, err := k.Judges[name].Judge(t.Context(), input,
					conformance.Outcome{Stdout: got, Exit: int(seed % 2)})
				if err != nil || (m != nil && (m.Explanation == "" || m.Line < 0 || (harmless && i == 0))) {
					t.Fatalf("%s: %+v, %v for\n%s", name, m, err, got)
				}
			}
		}
		// The bytes as an input: a script may be refused, but nothing may panic.
		k.Judges["other-cards"].View(text, right)
	})
}
