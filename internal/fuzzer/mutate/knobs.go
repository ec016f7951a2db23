package mutate

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// A Knob is something that an input can have more or less of: a number, a length, copies or depth.
type Knob struct {
	// Sort tells those apart.
	Sort string
	// Value is that of a number, and Nudge is a turn by which to see what the knob does.
	Value, Nudge int64
	// Turn may return several ways to do so, or none.
	Turn func(by int64) []Edit
	// Finer, if set, has smaller steps, and its nudge makes the same input.
	Finer *Knob
}

// growing is a knob that adds to an input, or takes from it down to least.
func (f Format) growing(sort string, least int64, grow func(by int) Input) Knob {
	return Knob{Sort: sort, Nudge: 1, Turn: func(by int64) []Edit {
		if by < least || by > maxGrowth {
			return nil
		}
		return []Edit{func() Input { return f.Focused(grow(int(by))) }}
	}}
}

// Knobs returns those at the start of the focus.
func (f Format) Knobs(in Input) (all []Knob) {
	data, focus := in.Data, Span{in.Focus.From, min(in.Focus.To, in.Focus.From+mostFocused)}
	for _, level := range f.levels(data) {
		for _, r := range lists.Where(level, func(r record) bool { return r.meets(focus) }) {
			all = append(all, f.recordKnobs(data, r)...)
		}
	}
	if f.binary {
		for _, s := range lists.Where(f.sized(data), func(s sized) bool { return s.meets(focus) }) {
			resize := func(by int) Input { return f.resized(data, s, by, "A") }
			all = append(all, f.growing("length", -maxGrowth, resize))
		}
		for at := focus.From; at < focus.To; at++ {
			all = append(all, f.byteKnob(in, at))
		}
		return all
	}
	for _, g := range lists.Where(groups(data), focus.meets) {
		inside := Span{g.From + 1, g.To - 1}
		all = append(all, f.growing("depth", 1, func(by int) Input { return f.nested(data, g, inside, by) }))
	}
	for _, s := range lists.Where(wordsOf(data), focus.meets) {
		all = append(all, f.growing("length", -maxGrowth, func(by int) Input {
			more := strings.Repeat(Span{s.To - 1, s.To}.of(data), max(by, 0))
			return f.put(data, Span{max(s.To+min(by, 0), s.From), s.To}, more)
		}))
		if n, err := strconv.ParseInt(s.of(data), 10, 64); err == nil {
			turn := func(by int64) []Edit { return []Edit{f.edit(in, s, strconv.FormatInt(n+by, 10))} }
			// A quotient shows no small nudge.
			all = append(all, Knob{"number", n, 1, turn, nil}, Knob{"large number", n, max(n, 1000), turn, nil})
		}
	}
	return all
}

// recordKnobs add copies, as they are and with each of the first keys changed.
func (f Format) recordKnobs(data []byte, r record) (all []Knob) {
	const long = 16 << 10
	if r.To-r.From > long {
		return nil
	}
	text, isLine := r.of(data), r.separator == "\n"
	keys := f.keys(text)
	recounts := f.binary ||
		isLine && len(data) < long && !bytes.Equal(f.recount(data, r.From, Whole(data), 1).Data, data)
	for _, key := range append([]Span{{}}, keys[:min(len(keys), lists.Either(f.binary || isLine, 3, 1))]...) {
		if !f.binary {
			all = append(all, f.growing("copies", 1, func(by int) Input {
				return f.add(data, r, true, f.copies(text, key, by)...)
			}))
		}
		if recounts {
			all = append(all, f.growing("counted copies", 1, func(by int) Input {
				copies := f.copies(text, key, by)
				return f.recount(data, r.From, f.add(data, r, true, copies...), len(copies))
			}))
		}
	}
	if f.chunks != nil {
		all = append(all, f.growing("depth", 1, func(by int) Input { return f.wrapped(data, r, by) }))
	}
	return all
}

// mostFocused bounds the bytes of a focus that are tried one by one.
const mostFocused = 256

// byteKnob turns each number of which a byte may be the lowest. The finer knob takes it for the second lowest.
func (f Format) byteKnob(in Input, at int) Knob {
	turning := func(below int) func(int64) []Edit {
		return func(by int64) (edits []Edit) {
			for _, e := range usual[below:] {
				from := lists.Either(e.big, at+below+1-e.width, at-below)
				if n := e.read(in.Data, from); n >= 0 && n+by >= 0 && e.fits(n+by) || n >= 0 && e.width == 4 {
					edits = append(edits, f.edit(in, Span{from, from + e.width}, e.bytes(n+by)))
				}
				if len(edits) > 0 && (e.big || e.width == 1) {
					break
				}
			}
			return edits
		}
	}
	return Knob{"number", int64(in.Data[at]), 1, turning(0), &Knob{Sort: "large number", Nudge: 256, Turn: turning(1)}}
}

// Cuts end an input at each byte of its focus.
func Cuts(in Input) (edits []Edit) {
	for at := in.Focus.From; at < min(in.Focus.To, in.Focus.From+mostFocused); at++ {
		edits = append(edits, func() Input { return Input{in.Data[:at], Span{in.Focus.From, at}} })
	}
	return edits
}
