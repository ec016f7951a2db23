package mutate

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lists"
)

// A Span is the bytes from From up to To.
type Span struct{ From, To int }

func (s Span) of(data []byte) string { return string(data[s.From:s.To]) }
func (s Span) holds(t Span) bool     { return s.From <= t.From && t.To <= s.To }
func (s Span) meets(t Span) bool     { return s.From < t.To && t.From < s.To }

// An Input is never changed.
type Input struct {
	Data []byte
	// Focus is the record that was changed last, which is where more is to be found.
	Focus Span
}

// Whole is an input with all of it in focus.
func Whole(data []byte) Input { return Input{data, Span{0, len(data)}} }

// A Format is a guess at what the inputs are made of. The zero value is text.
type Format struct {
	binary   bool
	chunks   *chunking
	sections sections
	seal     *seal
}

// Guess returns the formats that the examples may have, the likeliest first. There is at least one.
func Guess(examples [][]byte) []Format {
	binary := lists.Where(examples, func(data []byte) bool {
		controls := lists.Where(data, func(b byte) bool { return b < '\t' || b > '\r' && b < ' ' })
		return len(controls) > len(data)/20
	})
	if 2*len(binary) <= len(examples) {
		return []Format{{}}
	}
	const mostExamples, largest = 16, 16 << 10
	binary = lists.Where(binary, func(data []byte) bool { return len(data) <= largest })
	binary = binary[max(len(binary)-mostExamples, 0):]
	formats := lists.Map(append(guessChunkings(binary), nil), func(c *chunking) Format {
		return Format{binary: true, chunks: c, seal: guessSeal(binary, c)}
	})
	if all := guessSections(binary); all != nil {
		formats = slices.Insert(formats, 0, Format{binary: true, sections: all, seal: guessSeal(binary, nil)})
	}
	// A checksum in each chunk proves the chunks.
	return lists.Prefer(formats, func(f Format) bool { return f.seal != nil && f.seal.chunks != nil })
}

// A record is a part that an input can have more or fewer of: a line, an item of a list, a field, a chunk or
// a row of a table.
type record struct {
	Span
	// separator is what must follow it if another does.
	separator string
}

// whole takes in the separator, if there is one.
func (r record) whole(data []byte) Span {
	if bytes.HasPrefix(data[r.To:], []byte(r.separator)) {
		r.To += len(r.separator)
	}
	return r.Span
}

// levels returns the records of each sort that the data has, the largest sort first.
func (f Format) levels(data []byte) [][]record {
	all := [][]record{f.binaryRecords(data)}
	if !f.binary {
		all = [][]record{lines(data), items(data), fields(data)}
	}
	return lists.Where(all, func(level []record) bool { return len(level) > 0 })
}

func (f Format) binaryRecords(data []byte) []record {
	return append(f.chunks.records(data), f.sections.records(data)...)
}

// put replaces a span, and mends the lengths that take it in and the offsets of what follows it.
func (f Format) put(data []byte, s Span, with string) Input {
	changed := slices.Concat(data[:s.From], []byte(with), data[s.To:])
	f.chunks.mendLengths(data, changed, s)
	f.sections.mend(data, changed, s)
	return Input{changed, Span{s.From, s.From + len(with)}}
}

// recount mends what counts the records of an input, after some were added or removed at an offset of the old one.
func (f Format) recount(old []byte, at int, changed Input, added int) Input {
	if f.binary {
		f.chunks.mendCount(old, changed.Data)
		return changed
	}
	// The count is the nearest number before which takes in that line, and no more lines than there are.
	before, after := lines(old[:at]), len(lines(old[at:]))
	for distance := range before {
		line := before[len(before)-1-distance]
		if line.To-line.From > 40 {
			continue
		}
		inLine := tokens(old[line.From:line.To])
		for _, t := range inLine[:min(len(inLine), 2)] {
			t = Span{line.From + t.From, line.From + t.To}
			n, err := strconv.Atoi(t.of(old))
			if err == nil && len(inLine) <= 2 && n+added >= 0 && n >= distance && n <= distance+after {
				count := strconv.Itoa(n + added)
				moved := len(count) - (t.To - t.From)
				focus := Span{changed.Focus.From + moved, changed.Focus.To + moved}
				return Input{f.put(changed.Data, t, count).Data, focus}
			}
		}
	}
	return changed
}

// widen returns the focus with the rest of its record.
func (f Format) widen(in Input) Span {
	const margin, longest = 8, 200
	around := Span{max(in.Focus.From-margin, 0), min(in.Focus.To+margin, len(in.Data))}
	if f.binary {
		for _, r := range f.binaryRecords(in.Data) {
			if r.holds(in.Focus) && in.Focus.From < r.To {
				around = r.Span
			}
		}
		return around
	}
	line := Span{bytes.LastIndexByte(in.Data[:in.Focus.From], '\n') + 1, len(in.Data)}
	if end := bytes.IndexByte(in.Data[max(in.Focus.To-1, in.Focus.From):], '\n'); end >= 0 {
		line.To = max(in.Focus.To-1, in.Focus.From) + end + 1
	}
	for _, g := range groups(in.Data[line.From:line.To]) {
		if g = (Span{line.From + g.From, line.From + g.To}); g.holds(in.Focus) {
			around = Span{max(g.From-margin, line.From), g.To}
		}
	}
	return lists.Either(line.To-line.From <= longest/2, line, around)
}

// Focused finishes a change: it mends the checksums, and moves the focus to the whole record.
func (f Format) Focused(in Input) Input { return Input{f.seal.mend(in.Data), f.widen(in)} }
