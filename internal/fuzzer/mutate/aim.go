package mutate

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lists"
)

// An Edit makes a changed input when it is wanted, since thousands may wait for their turn.
type Edit func() Input

func (f Format) edit(in Input, s Span, with string) Edit {
	return func() Input { return f.Focused(f.put(in.Data, s, with)) }
}

// find returns a few places of a text. The focus comes first, and in text a whole token before a part of one.
func (f Format) find(in Input, wanted string, most int) (found []Span) {
	const mostSeen = 200
	data := in.Data
	if !f.binary && !bytes.Contains(data, []byte(wanted)) { // the program may have changed its case
		data, wanted = lowered(data), string(lowered([]byte(wanted)))
	}
	for at := 0; wanted != "" && len(found) < mostSeen; {
		next := bytes.Index(data[at:], []byte(wanted))
		if next < 0 {
			break
		}
		found = append(found, Span{at + next, at + next + len(wanted)})
		at += next + 1
	}
	found = lists.Prefer(found, func(s Span) bool { return f.binary || tokenAt(data, s) == s })
	near, far := lists.Split(found, in.Focus.meets)
	if len(wanted) > 2 && strings.Count(wanted, "\x00") < len(wanted)-1 || len(found) < 3 { // else most are there by chance
		found = append(near, far...)
	} else {
		found = near
	}
	return found[:min(len(found), most)]
}

func lowered(data []byte) []byte {
	return lists.Map(data, func(b byte) byte { return lists.Either(b >= 'A' && b <= 'Z', b|0x20, b) })
}

// tokenAt widens a span so that it cuts no word.
func tokenAt(data []byte, s Span) Span {
	for s.From > 0 && inWord(data[s.From-1]) && inWord(data[s.From]) {
		s.From--
	}
	for s.To < len(data) && inWord(data[s.To-1]) && inWord(data[s.To]) {
		s.To++
	}
	return s
}

// SwapText gives an input the text that a program wanted, in place of one that it had. The
// program may have looked only at the start of either, so each word that starts so is tried too.
func (f Format) SwapText(in Input, had, wanted string, known words.Words) (edits []Edit) {
	longer := lists.Where(known.Texts, func(w string) bool { return len(w) > len(wanted) && strings.HasPrefix(w, wanted) })
	for _, s := range f.find(in, had, 2) {
		edits = append(edits, f.edit(in, s, wanted))
		token := tokenAt(in.Data, Span{s.From, s.From + 1})
		if token != s {
			edits = append(edits, f.edit(in, token, wanted), f.edit(in, Span{s.From, s.From}, wanted))
		}
		if len(had) == len(wanted) && len(wanted) > 1 && len(longer) > 0 {
			edits = append(edits, f.edit(in, token, longer[0]))
		}
	}
	return edits
}

// SwapNumber is SwapText for numbers of some width, however they are written. It also tries the neighbours.
func (f Format) SwapNumber(in Input, had, wanted int64, width int) (edits []Edit) {
	try := func(write func(int64) string, most int, neighbours bool) {
		for _, s := range f.find(in, write(had), most) {
			edits = append(edits, f.edit(in, s, write(wanted)))
			if neighbours {
				edits = append(edits, f.edit(in, s, write(wanted+1)), f.edit(in, s, write(wanted-1)))
			}
		}
	}
	for _, e := range slices.Backward(encodings) {
		// In text, bytes are compared one at a time, or else many as one number.
		if e.fits(had) && e.fits(wanted) && (e.width <= width || f.binary && e.width < 8) &&
			(f.binary || e.width == 1 && had >= '\t' || had > 0xff) {
			try(e.bytes, 2, f.binary && had > 0xff)
		}
		if len(edits) > 0 && !e.big { // a wider match is less likely to be chance
			break
		}
	}
	if !f.binary && width > 1 {
		try(func(n int64) string { return strconv.FormatInt(n, 10) }, 2, true)
		if wanted < 0 && width == 4 {
			try(func(n int64) string { return strconv.FormatUint(uint64(uint32(n)), 10) }, 2, false)
		}
		if had > 9 {
			try(func(n int64) string { return strconv.FormatUint(uint64(n), 16) }, 1, false)
		}
	}
	return edits
}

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

// Knobs returns those in the focus.
func (f Format) Knobs(in Input) (all []Knob) {
	data := in.Data
	growing := func(sort string, grow func(by int) Input) {
		all = append(all, Knob{Sort: sort, Nudge: 1, Turn: func(by int64) []Edit {
			if by < lists.Either[int64](sort == "length", -maxGrowth, 1) || by > maxGrowth {
				return nil
			}
			return []Edit{func() Input { return f.Focused(grow(int(by))) }}
		}})
	}
	for _, level := range f.levels(data) {
		for _, r := range lists.Where(level, func(r record) bool { return r.meets(in.Focus) }) {
			keys := f.keys(r.of(data))
			if !f.binary && r.separator != "\n" {
				keys = keys[:min(len(keys), 1)]
			}
			for _, key := range append([]Span{{}}, keys[:min(len(keys), 3)]...) {
				plain := func(by int) Input { return f.add(data, r, true, f.copies(r.of(data), key, by)...) }
				counted := func(by int) Input { return f.recount(data, r.From, plain(by), len(f.copies(r.of(data), key, by))) }
				if !f.binary {
					growing("copies", plain)
				}
				if f.binary || r.separator == "\n" && !bytes.Equal(counted(1).Data, plain(1).Data) {
					growing("counted copies", counted)
				}
			}
			if f.binary {
				growing("depth", func(by int) Input { return f.wrapped(data, r, by) })
			}
		}
	}
	if f.binary {
		for _, s := range lists.Where(f.sized(data), func(s sized) bool { return s.meets(in.Focus) }) {
			growing("length", func(by int) Input { return f.resized(data, s, by, "A") })
		}
		for at := in.Focus.From; at < min(in.Focus.To, in.Focus.From+mostFocused); at++ {
			all = append(all, f.byteKnob(in, at))
		}
		return all
	}
	for _, g := range lists.Where(groups(data), in.Focus.meets) {
		growing("depth", func(by int) Input { return f.nested(data, g, Span{g.From + 1, g.To - 1}, by) })
	}
	for _, s := range lists.Where(wordsOf(data), in.Focus.meets) {
		growing("length", func(by int) Input {
			return f.put(data, Span{max(s.To+min(by, 0), s.From), s.To}, strings.Repeat(Span{s.To - 1, s.To}.of(data), max(by, 0)))
		})
		if n, err := strconv.ParseInt(s.of(data), 10, 64); err == nil {
			turn := func(by int64) []Edit { return []Edit{f.edit(in, s, strconv.FormatInt(n+by, 10))} }
			all = append(all, Knob{"number", n, 1, turn, nil}, Knob{"large number", n, max(n, 1000), turn, nil})
		}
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
