package mutate

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lists"
)

// The mutations of bytes and values. Those of whole records are in records.go.

func (m *mutator) truncate() Input {
	at := min(m.offset(), max(len(m.Data)-1, 0))
	return Input{m.Data[:at], Span{at, at}}
}

func (m *mutator) changeByte() Input {
	b := gen.Pick(m.s, m.s.Int(0, 255), m.s.Int(0, lists.Either(m.binary, 16, 127)))
	return m.put(m.bytesAt(m.offset(), 1), string([]byte{byte(b)}))
}

func (m *mutator) deleteBytes() Input {
	return m.put(m.bytesAt(m.offset(), gen.Pick(m.s, 1, m.s.Int(1, 8))), "")
}

func (m *mutator) insertOddity() Input { return m.put(m.bytesAt(m.offset(), 0), m.oddity()) }

func (m *mutator) insertWord() Input {
	word := m.word()
	return m.put(m.bytesAt(m.offset(), gen.Pick(m.s, 0, len(word))), word)
}

func (m *mutator) dropLastLines() Input {
	at := among(m.s, lines(m.Data), m.Focus).From
	return Input{m.Data[:at], Span{at, at}}
}

// cutLine drops the fields after one.
func (m *mutator) cutLine() Input {
	from := m.one(tokens(m.Data)).To
	size := bytes.IndexByte(m.Data[from:], '\n')
	return m.put(m.bytesAt(from, lists.Either(size < 0, len(m.Data), size)), "")
}

func (m *mutator) changeLineEnds() Input {
	return Whole(bytes.ReplaceAll(m.Data, []byte("\n"), []byte(gen.Pick(m.s, "\r\n", "\r", " ", "\n\n"))))
}

func (m *mutator) stretch() Input {
	value := m.one(values(m.Data))
	filler := gen.Pick(m.s, "A", "A", "A", "1", " ", "(", "[", value.of(m.Data))
	return m.put(Span{value.From, value.From}, repeated(filler, m.amount()))
}

var oddNumbers = []string{
	"9223372036854775808", "18446744073709551616", strings.Repeat("9", 400), strings.Repeat("9", 5000),
	"1.5", "1e999", "NaN", "inf", "0x10", "-0", "-", "x", "\u0663", "\u00b2",
}

func (m *mutator) replaceNumber() Input {
	s := m.one(numbersOf(m.Data))
	old, _ := strconv.ParseInt(s.of(m.Data), 10, 64)
	written := strconv.FormatInt(m.number(old), 10)
	return m.put(s, gen.Pick(m.s, written, written, gen.Pick(m.s, oddNumbers...)))
}

// equalise makes several numbers the same, since what lies between two bounds is then nothing.
func (m *mutator) equalise() Input {
	all := lists.Prefer(numbersOf(m.Data), m.Focus.meets)
	same, changed := m.one(all).of(m.Data), m.Input
	for _, s := range slices.Backward(all[:min(len(all), 16)]) {
		if m.s.Int(0, 3) > 0 {
			changed = m.Format.put(changed.Data, s, same)
		}
	}
	return changed
}

// value is one of the input's own most often, since records refer to each other.
func (m *mutator) value() string {
	switch m.s.Int(0, 9) {
	case 0, 1, 2:
		return among(m.s, wordsOf(m.Data), Span{}).of(m.Data)
	case 3, 4, 5:
		return m.word()
	case 6:
		return strconv.FormatInt(m.number(0), 10)
	case 7:
		return gen.Pick(m.s, "", `""`, "[]", "{}", "()", m.oddity())
	}
	return among(m.s, append(values(m.Donor.Data), groups(m.Donor.Data)...), m.Donor.Focus).of(m.Donor.Data)
}

func (m *mutator) replaceValue() Input {
	spans := gen.Pick(m.s, values, values, wordsOf, wordsOf, tokens, groups)(m.Data)
	if len(spans) == 0 {
		return m.put(among(m.s, fields(m.Data), m.Focus).Span, m.value())
	}
	return m.put(m.one(spans), m.value())
}

// addField puts a value after a field or an item, or on a line of its own.
func (m *mutator) addField() Input {
	r := m.record()
	return m.put(Span{r.To, r.To}, r.separator+m.value())
}

func (m *mutator) writeNumber() Input {
	e, at := gen.Pick(m.s, gen.Pick(m.s, usual, usual, encodings)...), m.offset()
	return m.put(m.bytesAt(at, e.width), e.bytes(m.number(e.read(m.Data, at))))
}

// step changes a byte a little, and prefers one that is small, as counts and references are.
func (m *mutator) step() Input {
	var s Span
	for range 4 {
		if s = m.bytesAt(m.offset(), 1); s.of(m.Data) < " " {
			break
		}
	}
	old := encoding{width: 1}.read(m.Data, s.From)
	return m.put(s, string([]byte{byte(gen.Pick(m.s, old+1, max(old-1, 0), int64(m.s.Int(0, 8))))}))
}

// copyBytes makes two fields agree.
func (m *mutator) copyBytes() Input {
	from := m.bytesAt(m.s.Int(0, len(m.Data)), gen.Pick(m.s, 1, 2, 2, 4))
	return m.put(m.bytesAt(m.offset(), from.To-from.From), from.of(m.Data))
}

func (m *mutator) resize() Input {
	all := m.sized(m.Data)
	if len(all) == 0 {
		return m.put(m.bytesAt(m.offset(), 0), repeated("A", m.amount()))
	}
	s := among(m.s, all, m.Focus)
	by := gen.Pick(m.s, m.amount(), m.s.Int(1, 4), -m.s.Int(1, 4), m.s.Int(-16, 16), -len(m.Data))
	return m.resized(m.Data, s, by, gen.Pick(m.s, "A", "\x00", "\x01", "\xff"))
}
