package mutate

import (
	"iter"
	"strconv"

	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lists"
)

// A slot is a place that takes any word.
type slot func(word string) Edit

// Sweep puts each word and number in each sort of place in the focus. Those that are likelier to count come first.
func (f Format) Sweep(in Input, w words.Words) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		forWords, forNumbers := lists.Either(f.binary, f.byteSlots, f.textSlots)(in)
		fill := func(slots []slot, written ...string) bool {
			for _, word := range written {
				for _, put := range slots {
					if !yield(put(word)) {
						return false
					}
				}
			}
			return true
		}
		for i := range max(len(w.Texts), len(w.Numbers)) {
			if i < len(w.Texts) && !fill(forWords, w.Texts[i]) ||
				i < len(w.Numbers) && !fill(forNumbers, f.spellings(w.Numbers[i])...) {
				return
			}
		}
	}
}

// spellings are the shortest ways to write a number.
func (f Format) spellings(n int64) (all []string) {
	if !f.binary {
		return []string{strconv.FormatInt(n, 10)}
	}
	for _, e := range lists.Where(encodings, func(e encoding) bool { return e.fits(n) }) {
		if all = append(all, e.bytes(n)); e.big || e.width == 1 {
			break
		}
	}
	return all
}

// textSlots take one of the fields that have the same column in lines of one length, and a line before each such line.
func (f Format) textSlots(in Input) (forWords, forNumbers []slot) {
	const most = 24
	type sort struct{ fields, column int }
	seen := map[sort]bool{}
	for _, line := range lists.Where(lines(in.Data), func(r record) bool { return r.meets(in.Focus) }) {
		inLine := wordsOf(in.Data[line.From:line.To])
		if !seen[sort{len(inLine), 0}] {
			start := Span{line.From, line.From}
			forWords = append(forWords, func(word string) Edit { return f.edit(in, start, word+"\n") })
		}
		for column, s := range inLine {
			s = Span{line.From + s.From, line.From + s.To}
			if seen[sort{len(inLine), column}] || !s.meets(in.Focus) {
				continue
			}
			seen[sort{len(inLine), column}] = true
			put := func(word string) Edit { return f.edit(in, s, word) }
			if isDigit(in.Data[s.To-1]) {
				forNumbers = append(forNumbers, put)
			}
			if !isDigit(in.Data[s.From]) {
				forWords = append(forWords, put)
			}
		}
	}
	return forWords[:min(len(forWords), most)], forNumbers[:min(len(forNumbers), most)]
}

// byteSlots write over what is there. A word goes where letters start, or a chunk, and a number anywhere
// but on a length.
func (f Format) byteSlots(in Input) (forWords, forNumbers []slot) {
	starts, lengths := map[int]bool{0: true}, map[int]bool{}
	for _, r := range f.chunks.records(in.Data) {
		starts[r.From], starts[r.From+f.chunks.before+f.chunks.width] = true, true
		for i := range f.chunks.width {
			lengths[r.From+f.chunks.before+i] = true
		}
	}
	for at := in.Focus.From; at < min(in.Focus.To, in.Focus.From+mostFocused); at++ {
		put := func(word string) Edit { return f.edit(in, Span{at, min(at+len(word), len(in.Data))}, word) }
		if lengths[at] {
			continue
		} else if starts[at] || inWord(in.Data[at]) && !inWord(in.Data[at-1]) {
			forWords = append(forWords, put)
		}
		forNumbers = append(forNumbers, put)
	}
	return forWords, forNumbers
}
