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
	// What is short and common is mostly there by chance.
	telling := len(wanted) > 2 && strings.Count(wanted, "\x00") < len(wanted)-1 || len(found) < 3
	found = append(near, lists.Either(telling, far, nil)...)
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
// program may have looked only at the start of either, so a word that starts so is tried too.
func (f Format) SwapText(in Input, had, wanted string, known words.Words) (edits []Edit) {
	longer := lists.Where(known.Texts, func(w string) bool { return w != wanted && strings.HasPrefix(w, wanted) })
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
