// Package mutate changes inputs: at random, word by word, and as a program's comparisons suggest. It knows no
// format, but guesses from the examples where the records are, so that most of its changes leave the rest valid.
package mutate

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lists"
)

const (
	// MaxInput bounds every input.
	MaxInput = 1 << 20
	// maxGrowth bounds what one change adds, so that it cannot multiply another.
	maxGrowth = 256 << 10
)

// Material is what random changes draw on.
type Material struct {
	Format
	Words words.Words
	// Donor is another input, whose parts may be taken.
	Donor Input
	// Gentle keeps to the changes that often leave an input valid.
	Gentle bool
}

type mutator struct {
	Material
	Input
	s gen.Source
}

// A mutation returns the mutator's input with one change, which is then its focus.
type mutation func(*mutator) Input

var (
	ofRecords = []mutation{
		(*mutator).deleteRecord, (*mutator).repeatRecord, (*mutator).repeatRecord, (*mutator).moveRecord,
		(*mutator).copyRecord, (*mutator).copyRecord, (*mutator).takeRecord, (*mutator).takeRecord,
		(*mutator).takeRecord, (*mutator).nest,
	}
	ofBytes = []mutation{
		(*mutator).truncate, (*mutator).changeByte, (*mutator).deleteBytes, (*mutator).insertOddity,
		(*mutator).insertWord,
	}
	ofText = slices.Concat(ofRecords, ofBytes, []mutation{
		(*mutator).dropLastLines, (*mutator).changeLineEnds, (*mutator).insertOddity, (*mutator).stretch,
		(*mutator).replaceNumber, (*mutator).replaceNumber, (*mutator).replaceNumber, (*mutator).replaceValue,
		(*mutator).replaceValue, (*mutator).replaceValue, (*mutator).replaceValue, (*mutator).replaceValue,
		(*mutator).addField, (*mutator).addField, (*mutator).cutLine, (*mutator).equalise, (*mutator).rename,
	})
	ofBinary = slices.Concat(ofRecords, ofBytes, []mutation{
		(*mutator).changeByte, (*mutator).step, (*mutator).writeNumber, (*mutator).writeNumber,
		(*mutator).writeNumber, (*mutator).writeNumber, (*mutator).copyBytes, (*mutator).copyBytes,
		(*mutator).resize, (*mutator).resize, (*mutator).resize,
	})
	gentle = []mutation{
		(*mutator).deleteRecord, (*mutator).moveRecord, (*mutator).copyRecord, (*mutator).copyRecord,
		(*mutator).takeRecord, (*mutator).takeRecord, (*mutator).takeRecord,
	}
	gentleOfText = slices.Concat(gentle, []mutation{
		(*mutator).rename, (*mutator).rename, (*mutator).mirror, (*mutator).replaceNumber,
		(*mutator).replaceValue, (*mutator).equalise,
	})
	gentleOfBinary = slices.Concat(gentle, []mutation{
		(*mutator).step, (*mutator).step, (*mutator).copyBytes, (*mutator).writeNumber, (*mutator).resize,
	})
)

// Mutate mostly makes one change, since a parser stops at the first damage that it meets.
func Mutate(s gen.Source, in Input, material Material) Input {
	m := &mutator{Material: material, Input: in}
	ways := lists.Either(m.binary, ofBinary, ofText)
	if m.Gentle {
		ways = lists.Either(m.binary, gentleOfBinary, gentleOfText)
	}
	s.List(1, gen.Pick(s, 1, 2, 2, 3, lists.Either(m.Gentle, 1, 6)), func(s gen.Source) {
		m.s = s
		if changed := gen.Pick(s, ways...)(m); len(changed.Data) <= MaxInput {
			m.Input = m.Focused(changed)
		}
	})
	return m.Input
}

func (m *mutator) put(s Span, with string) Input { return m.Format.put(m.Data, s, with) }

// place picks one of n places. It favours the first and the last, where formats keep their counts and end marks.
func place(s gen.Source, n int) int {
	anywhere := s.Int(0, n-1)
	return gen.Pick(s, anywhere, anywhere, anywhere, anywhere, anywhere, anywhere, 0, n-1)
}

// offset picks a place between two bytes, half of the time in the focus.
func (m *mutator) offset() int {
	if gen.Bool(m.s) {
		return m.Focus.From + place(m.s, m.Focus.To-m.Focus.From+1)
	}
	return place(m.s, len(m.Data)+1)
}

// among picks a part, half of the time one in focus. If there is none, it is an empty one at the start.
func among[T interface{ meets(Span) bool }](s gen.Source, parts []T, focus Span) (part T) {
	if gen.Bool(s) {
		parts = lists.Prefer(parts, func(p T) bool { return p.meets(focus) })
	}
	if len(parts) == 0 {
		return part
	}
	return parts[place(s, len(parts))]
}

func (m *mutator) one(spans []Span) Span { return among(m.s, spans, m.Focus) }

func (m *mutator) bytesAt(at, size int) Span { return Span{at, min(at+size, len(m.Data))} }

func (m *mutator) word() string {
	if len(m.Words.Texts) == 0 {
		return m.oddity()
	}
	// The first are the likeliest to be keywords.
	return m.Words.Texts[m.s.Int(0, m.s.Int(len(m.Words.Texts)/4, len(m.Words.Texts)-1))]
}

var edgeCases = []int64{
	0, -1, 1, 2, 3, 16, 32, 64, 100, 127, 128, 255, 256, 1000, 1024, 4096, 32767, 32768, 65535, 65536, 1e9,
	1<<31 - 1, 1 << 31, -1 << 31, 1<<32 - 1, 1 << 32, 1<<63 - 1, -1 << 63,
}

// number is one that may be worth putting in place of another.
func (m *mutator) number(old int64) int64 {
	switch way := m.s.Int(0, 7); {
	case way < 2 && len(m.Words.Numbers) > 0:
		return gen.Pick(m.s, m.Words.Numbers...) + gen.Pick[int64](m.s, 0, 0, 0, 1, -1)
	case way == 2:
		return gen.Pick(m.s, old+1, old-1, -old, old*2, old+int64(m.s.Int(-16, 16)))
	case way == 3:
		return int64(m.s.Int(0, gen.Pick(m.s, 9, 99, 99_999)))
	case way == 4:
		return gen.Pick[int64](m.s, 0, 0, -1, 1)
	}
	return gen.Pick(m.s, edgeCases...)
}

// amount overruns buffers and tables of the usual sizes, or of those that the program names.
func (m *mutator) amount() int {
	if n := m.number(0); m.s.Int(0, 3) == 3 && n > 0 && n < 5000 {
		return int(n)
	}
	return gen.Pick(m.s, 1, 2, 3, 5, 9, 17, 40, 40, 70, 130, 300, 300, 1100, 5000, 70_000)
}

func repeated(piece string, times int) string {
	return strings.Repeat(piece, min(times, 1+maxGrowth/(len(piece)+1)))
}

func (m *mutator) oddity() string {
	return gen.Pick(m.s,
		"\x00", "\x00", "\n", " ", "\t", "\r", "\x1a", "\x1b", "\"", "\\", "%s%s%s%n",
		"\u00e9", "\u00a0", "\ufeff", "\u2028", "\U0001f3d3",
		"\xff", "\xc3", "\xc0\x80", "\xed\xa0\x80", "\xff\xfe") // not UTF-8
}
