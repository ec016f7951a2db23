package marks

import (
	"bytes"
	"encoding/csv"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

const (
	byteOrderMark = "\ufeff"
	// formulaStarts includes the full-width signs, which East Asian spreadsheets accept.
	formulaStarts = "=+-@＝＋－＠"
)

func startsFormula(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(trim(s), `"`))
	return strings.ContainsRune(formulaStarts, first)
}

// guard makes a spreadsheet take s for text, or for the number that it is.
func guard(s string) string {
	s = text.Prose(s)
	if s == "-" ||
		len(s) > 1 && s[0] == '-' && allDigits(strings.Replace(strings.Replace(s[1:], ",", ".", 1), ".", "", 1)) {
		return s
	}
	if startsFormula(s) {
		s = "'" + s
	}
	// A spreadsheet that expects another delimiter starts a cell after each of these, quoted or not.
	var b strings.Builder
	for i, r := range s {
		b.WriteRune(r)
		if strings.ContainsRune(",;\t\n", r) {
			next, _ := utf8.DecodeRuneInString(strings.TrimLeft(s[i+1:], `"`))
			if strings.ContainsRune(formulaStarts, next) {
				b.WriteByte(' ')
			}
		}
	}
	return b.String()
}

// unguard removes the apostrophe that keeps a cell from being a formula.
func unguard(s string) string {
	if rest, ok := strings.CutPrefix(s, "'"); ok && startsFormula(rest) {
		return rest
	}
	return s
}

// unwrap removes what keeps a spreadsheet from changing a number: '007 or ="007".
func unwrap(s string) string {
	if rest, ok := strings.CutPrefix(s, `="`); ok {
		return strings.TrimSuffix(rest, `"`)
	}
	return strings.TrimPrefix(s, "'")
}

// encode writes rows as UTF-8, with every cell guarded.
func encode(rows [][]string, delimiter rune) []byte {
	return join(lists.Map(rows, func(cells []string) []string { return lists.Map(cells, guard) }), delimiter)
}

// join writes rows as they are.
func join(rows [][]string, delimiter rune) []byte {
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	w.Comma = delimiter
	_ = w.WriteAll(rows) // a buffer takes everything
	return b.Bytes()
}
