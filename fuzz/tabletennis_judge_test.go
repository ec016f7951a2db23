package fuzz

import (
	"bytes"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/builtin/tabletennis"
	"github.com/umpire/umpire/internal/compare"
)

// FuzzTableTennisJudges splices raw bytes into the right output for a generated
// input. No judge may blame the right output, and some judge must blame any other.
func FuzzTableTennisJudges(f *testing.F) {
	k, err := tabletennis.New(nil)
	if err != nil {
		f.Fatal(err)
	}
	for i, text := range []string{
		"", " ", "\r\n", "ANN: 1500TOM: -3\n", "Player Number 2 ---> -1500 is not in list! No results processed.\n",
		"\nAdjusting ratings upward by 99999999999 for ANN;\nhe/she has beaten a player of rating 1,500.0\n",
		"No adjustment necessary", "\x1b[0m\xff\x00", "Enter a name: 1500 ann", "P1.in",
	} {
		f.Add(uint64(i), uint16(40*i), uint16(i%3*30), []byte(text))
	}
	f.Fuzz(func(t *testing.T, seed uint64, at, cut uint16, text []byte) {
		input := k.Generators["names"](gen.Seeded(seed))
		var right bytes.Buffer
		if err := k.Reference(bytes.NewReader(input), &right, 0); err != nil {
			t.Fatal(err)
		}
		want := right.String()
		from := min(int(at), len(want))
		got := want[:from] + string(text) + want[min(from+int(cut), len(want)):]
		blamed := false
		for name, judge := range k.Judges {
			m, err := judge.Judge(t.Context(), input, conformance.Outcome{Stdout: []byte(got)})
			if err != nil || (m != nil && (m.Explanation == "" || m.Line < 0)) {
				t.Fatalf("%s: %+v, %v for\n%s", name, m, err, got)
			}
			blamed = blamed || (m != nil && !m.Note)
			judge.View(input, []byte(got))
		}
		if wrong := compare.Exact(want, got) != nil; blamed != wrong {
			t.Fatalf("blamed: %v, wrong: %v, for\n%s\nand the output\n%s", blamed, wrong, input, got)
		}
	})
}
