package fuzz

import (
	"bytes"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/builtin/game2048"
)

// FuzzGame2048 types raw bytes at the reference, which no rule on the dialogue may blame.
// Then it splices raw bytes into that game: a judge must explain whatever it objects to.
func FuzzGame2048(f *testing.F) {
	k, err := game2048.New(nil)
	if err != nil {
		f.Fatal(err)
	}
	inputs := []string{"", "o\na\nv\ny\nx\n", "o\r\nup\nx\no\n", "\ufeffo\n y", string(bytes.Repeat([]byte("o\n"), 70))}
	for i, text := range []string{
		"", "> 1 2 3 4\n", "\x1b[", "[1, -2, 3, 99999999999]\n", "x: 0 0 0 0\r0 0 0 0 0\xff",
	} {
		for _, input := range inputs {
			f.Add(uint64(i), []byte(input), uint16(17*i), []byte(text))
		}
	}
	f.Fuzz(func(t *testing.T, seed uint64, input []byte, at uint16, text []byte) {
		var right bytes.Buffer
		if k.Reference(bytes.NewReader(input), &right, seed) != nil {
			return
		}
		from := min(int(at), right.Len())
		spliced := bytes.Join([][]byte{right.Bytes()[:from], text, right.Bytes()[from:]}, nil)
		for name, judge := range k.Judges {
			if name == "methods" {
				continue // reads calls, whose parser has its own target
			}
			if m, err := judge.Judge(t.Context(), input, conformance.Outcome{Stdout: right.Bytes()}); m != nil ||
				err != nil {
				t.Fatalf("%s blames the reference: %+v, %v for %q", name, m, err, input)
			}
			m, err := judge.Judge(t.Context(), input, conformance.Outcome{Stdout: spliced})
			if err != nil || m != nil && (m.Explanation == "" || m.Line < 0) {
				t.Fatalf("%s: %+v, %v for\n%s", name, m, err, spliced)
			}
			judge.View(input, spliced)
		}
	})
}
