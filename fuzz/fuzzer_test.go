package fuzz

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/source"
)

// FuzzWords reads any bytes as a dictionary, as source code and as an executable.
func FuzzWords(f *testing.F) {
	f.Add([]byte("# a\n\"b\"\nc@1=\"\\x00\\\\\"\n"))
	f.Add([]byte(`scanf("%d:%[^,]", 'x', 0x41424344u); re(r"(a|b)[0-9]{2,}\d+")`))
	if small, err := os.ReadFile("/bin/true"); err == nil && len(small) < 64<<10 {
		f.Add(small)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := words.Dictionary("name", data); err != nil && !strings.HasPrefix(err.Error(), "name") {
			t.Errorf("%v names no file", err)
		}
		w := words.Of(source.File{Path: "a.c", Data: data}, source.File{Path: "a", Data: data})
		for _, text := range w.Texts {
			if text == "" {
				t.Error("a word is empty")
			}
		}
	})
}

// FuzzRecords guesses a format from any example, and changes any input in every way. That must leave the input as it
// was, and give a focus within the result.
func FuzzRecords(f *testing.F) {
	f.Add([]byte("2\na 1\nb,\"c\" -2\n"), []byte("[{a: (1 2)}, <b>]"), choices(1))
	f.Add([]byte("M\x02\x01\x02\x00ab\x02\x04\x00\x01\x01\x00c"), []byte("M\x01\x01\x00\x00"), choices(2))
	f.Add([]byte("\x00\x02a\x01\x02\x03\x00\x02b\x03\x04\x07\x00\x01c\x09\x09"),
		[]byte("\x00\x01c\x01\x01"), choices(3))
	f.Fuzz(func(t *testing.T, example, data, chosen []byte) {
		const most = 200
		example, data = example[:min(len(example), most)], data[:min(len(data), most)]
		s, before, in := gen.FromBytes(chosen), bytes.Clone(data), mutate.Whole(data)
		known := words.Words{Texts: []string{"key"}, Numbers: []int64{300}}
		format := gen.Pick(s, mutate.Guess([][]byte{example})...)
		edits := append(mutate.Cuts(in), format.SwapText(in, string(example[:min(len(example), 2)]), "ke", known)...)
		edits = append(edits, format.SwapNumber(in, int64(s.Int(-1, 300)), 70_000, 4)...)
		for _, k := range format.Knobs(in) {
			edits = append(edits, k.Turn(int64(s.Int(-3, 40)))...)
		}
		for edit := range format.Sweep(in, known) {
			edits = append(edits, edit)
		}
		material := mutate.Material{Format: format, Words: known, Donor: mutate.Whole(example), Gentle: gen.Bool(s)}
		results := []mutate.Input{mutate.Mutate(s, in, material)}
		for range min(len(edits), 8) {
			results = append(results, gen.Pick(s, edits...)())
		}
		for _, r := range results {
			if r.Focus.From < 0 || r.Focus.From > r.Focus.To || r.Focus.To > len(r.Data) {
				t.Errorf("the focus %v is outside %q", r.Focus, r.Data)
			}
		}
		runs := 0
		format.Shrink(data, func([]byte) bool { runs++; return gen.Bool(s) }, func() bool { return runs > 50 })
		if !bytes.Equal(data, before) {
			t.Errorf("%q became %q", before, data)
		}
	})
}
