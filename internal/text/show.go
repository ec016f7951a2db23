package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SpaceMark is how Visible shows a space at the end of a line.
const SpaceMark = "␣"

// Valid returns b as valid UTF-8, with each byte that is not written as \xNN.
func Valid(b []byte) string {
	return escape(string(b), func(rune) bool { return false })
}

// Safe spells out whatever could act on a terminal or a log, or is not allowed in XML: control
// characters, bidirectional controls and invalid bytes. It keeps line feeds and tabs.
func Safe(s string) string { return escape(s, acts) }

// Prose is Safe for names and comments in a page or a spreadsheet. It keeps the three marks of direction,
// which right-to-left writing needs, and which reach no further than a letter does.
func Prose(s string) string {
	return escape(s, func(r rune) bool { return acts(r) && r != '\u200e' && r != '\u200f' && r != '\u061c' })
}

func acts(r rune) bool {
	return r != '\n' && r != '\t' && (r < ' ' || r > '~') &&
		unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// Visible returns s as one safe line in which every character can be seen: trailing spaces
// become SpaceMark, and other blank or invisible characters \t, \r, \n, \xNN or <U+NNNN>.
func Visible(s string) string {
	body := strings.TrimRight(s, " ")
	return escape(body, invisible) + strings.Repeat(SpaceMark, len(s)-len(body))
}

func invisible(r rune) bool {
	const brailleBlank = '\u2800'
	return !unicode.IsPrint(r) || r == brailleBlank ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// escape spells out invalid bytes and the characters that are chosen.
func escape(s string, chosen func(rune) bool) string {
	var out strings.Builder
	out.Grow(len(s))
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02X`, s[0])
		case chosen(r):
			out.WriteString(spell(r))
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

func spell(r rune) string {
	switch {
	case r == '\t':
		return `\t`
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r < utf8.RuneSelf:
		return fmt.Sprintf(`\x%02X`, r)
	default:
		return fmt.Sprintf("<%U>", r)
	}
}

// Clip keeps at most maxBytes of s, never part of a character, and adds a few words that say
// how much was cut.
func Clip(s string, maxBytes int) string {
	if len(s) <= maxBytes {
		return s
	}
	end := max(maxBytes, 0)
	for earliest := max(end-utf8.UTFMax+1, 0); end > earliest && !utf8.RuneStart(s[end]); {
		end--
	}
	return fmt.Sprintf("%s… (%s cut)", s[:end], Count(len(s)-end, "more byte"))
}
