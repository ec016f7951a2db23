package fuzzer

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/text"
)

// A mutation returns a damaged copy of input, which it must not change.
type mutation func(s gen.Source, input []byte) []byte

// mutate mostly does one damage, since a parser stops at the first that it meets.
func mutate(s gen.Source, input []byte) []byte {
	s.List(1, gen.Pick(s, 1, 1, 2, 4), func(s gen.Source) {
		input = gen.Pick[mutation](s,
			truncate, dropLastLines, deleteLine, repeatLine, swapLines, changeLineEnds,
			replaceNumber, replaceNumber, replaceField, deleteField, repeatField, stretchField,
			insertOddity, insertOddity, changeByte, deleteBytes,
		)(s, input)
	})
	return input
}

var (
	linePattern   = text.Pattern(`[^\n]*\n|[^\n]+`)
	fieldPattern  = text.Pattern(`\S+`)
	numberPattern = text.Pattern(`-?[0-9]+(?:\.[0-9]+)?`)
)

// place picks one of n places. It favours the first and the last, where formats
// keep their counts and end marks.
func place(s gen.Source, n int) int {
	anywhere := s.Int(0, n-1)
	return gen.Pick(s, anywhere, anywhere, anywhere, anywhere, 0, n-1)
}

// span picks a match of pattern, or the start of the input if there is none.
func span(s gen.Source, input []byte, pattern *regexp.Regexp) (from, to int) {
	matches := pattern.FindAllIndex(input, -1)
	if len(matches) == 0 {
		return 0, 0
	}
	match := matches[place(s, len(matches))]
	return match[0], match[1]
}

func splice(input []byte, from, to int, with string) []byte {
	return slices.Concat(input[:from], []byte(with), input[to:])
}

func truncate(s gen.Source, input []byte) []byte {
	return input[:place(s, max(len(input), 1))]
}

func dropLastLines(s gen.Source, input []byte) []byte {
	from, _ := span(s, input, linePattern())
	return input[:from]
}

func deleteLine(s gen.Source, input []byte) []byte {
	from, to := span(s, input, linePattern())
	return splice(input, from, to, "")
}

func repeatLine(s gen.Source, input []byte) []byte {
	from, to := span(s, input, linePattern())
	return splice(input, to, to, copies(s, string(input[from:to])))
}

func swapLines(s gen.Source, input []byte) []byte {
	lines := slices.Collect(bytes.Lines(input))
	if len(lines) < 2 {
		return input
	}
	a, b := place(s, len(lines)), place(s, len(lines))
	lines[a], lines[b] = lines[b], lines[a]
	return slices.Concat(lines...)
}

func changeLineEnds(s gen.Source, input []byte) []byte {
	return bytes.ReplaceAll(input, []byte("\n"), []byte(gen.Pick(s, "\r\n", "\r", " ", "\n\n")))
}

func replaceNumber(s gen.Source, input []byte) []byte {
	from, to := span(s, input, numberPattern())
	return splice(input, from, to, gen.Pick(s,
		"0", "-1", "1", "256", "65536", "1000000000", "2147483647", "2147483648", "-2147483648",
		"4294967296", "9223372036854775807", "9223372036854775808", "-9223372036854775808",
		"18446744073709551616", strings.Repeat("9", 400), strings.Repeat("9", 5000),
		"1.5", "1e999", "NaN", "0x10", "-", "x", "\u0663", "\u00b2"))
}

func replaceField(s gen.Source, input []byte) []byte {
	from, to := span(s, input, fieldPattern())
	otherFrom, otherTo := span(s, input, fieldPattern())
	return splice(input, from, to, gen.Pick(s, string(input[otherFrom:otherTo]), oddity(s)))
}

func deleteField(s gen.Source, input []byte) []byte {
	from, to := span(s, input, fieldPattern())
	return splice(input, from, to, "")
}

func repeatField(s gen.Source, input []byte) []byte {
	from, to := span(s, input, fieldPattern())
	return splice(input, to, to, copies(s, " "+string(input[from:to])))
}

// stretchField overruns buffers of the usual sizes. Brackets also nest deeply.
func stretchField(s gen.Source, input []byte) []byte {
	from, _ := span(s, input, fieldPattern())
	filler := gen.Pick(s, "A", "A", "1", " ", "(", "[")
	return splice(input, from, from, strings.Repeat(filler, gen.Pick(s, 40, 300, 5000, 70_000)))
}

// copies is bounded in bytes, so that one mutation cannot multiply another.
func copies(s gen.Source, piece string) string {
	const most = 128 << 10
	return strings.Repeat(piece, min(gen.Pick(s, 1, 1, 2, 300, 5000), 1+most/(len(piece)+1)))
}

func oddity(s gen.Source) string {
	return gen.Pick(s,
		"\x00", "\x00", "\n", " ", "\t", "\r", "\x1a", "\x1b", "\"", "\\", "%s%s%s%n",
		"\u00e9", "\u00a0", "\ufeff", "\u2028", "\U0001f3d3",
		"\xff", "\xc3", "\xc0\x80", "\xed\xa0\x80", "\xff\xfe") // not UTF-8
}

func insertOddity(s gen.Source, input []byte) []byte {
	at := place(s, len(input)+1)
	return splice(input, at, at, oddity(s))
}

func changeByte(s gen.Source, input []byte) []byte {
	at := place(s, len(input)+1)
	return splice(input, at, min(at+1, len(input)), string([]byte{byte(s.Int(0, 255))}))
}

func deleteBytes(s gen.Source, input []byte) []byte {
	at := place(s, max(len(input), 1))
	return splice(input, at, min(at+s.Int(1, 8), len(input)), "")
}
