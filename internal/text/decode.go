// Package text reads text as people save it, and shows it so that nothing in it hides or acts.
package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// Decode returns b as valid UTF-8 without a byte order mark. It reads UTF-8 and UTF-16, with or
// without a mark, and guesses at anything else. The encoding is named for people, and is empty
// for plain UTF-8.
func Decode(b []byte) (s, encoding string) { return DecodeLike(b, "") }

// IsGuess reports whether an encoding that Decode names is only the likeliest of several.
func IsGuess(encoding string) bool {
	return slices.ContainsFunc(scripts, func(s *script) bool { return s.name == encoding })
}

// DecodeLike is Decode for text that may well have words in common with like.
func DecodeLike(b []byte, like string) (s, encoding string) {
	unmarked, marked := bytes.CutPrefix(b, []byte(byteOrderMark))
	little, big := bytes.HasPrefix(b, []byte{0xff, 0xfe}), bytes.HasPrefix(b, []byte{0xfe, 0xff})
	switch {
	case little, !big && !marked && looksLikeUTF16(b, 1):
		s, encoding = convert(b, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), "UTF-16"
	case big, !marked && looksLikeUTF16(b, 0):
		s, encoding = convert(b, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)), "UTF-16 (big-endian)"
	case !utf8.Valid(b):
		likeliest := guess(unmarked, like)
		s, encoding = convert(unmarked, likeliest.encoding), likeliest.name
	case marked:
		s, encoding = string(unmarked), "UTF-8 with a byte order mark"
	default:
		s = string(b)
	}
	// A tool that converts a marked file may keep the old mark behind its own.
	return strings.TrimLeft(s, byteOrderMark), encoding
}

// EncodeLike saves s in the encoding of old, as a file that is edited should be. Where that would not be read
// back as s, or could be taken for another encoding by a spreadsheet, it is UTF-8 with a byte order mark.
func EncodeLike(s string, old []byte) []byte {
	was, name := Decode(old)
	isASCII := func(s string) bool { return utf8.RuneCountInString(s) == len(s) }
	var in encoding.Encoding
	switch i := slices.IndexFunc(scripts, func(s *script) bool { return s.name == name }); {
	case name == "" && (!isASCII(was) || isASCII(s)):
		return []byte(s)
	case i >= 0:
		in = scripts[i].encoding
	case strings.HasPrefix(name, "UTF-16"):
		in = unicode.UTF16(unicode.Endianness(name == "UTF-16"), unicode.UseBOM)
	default:
		return []byte(byteOrderMark + s)
	}
	encoded, err := in.NewEncoder().Bytes([]byte(s))
	if again, _ := Decode(encoded); err != nil || again != s {
		return []byte(byteOrderMark + s)
	}
	return encoded
}

// looksLikeUTF16 reports whether b is pairs of bytes with their high byte at offset high. Digits,
// spaces and line ends give such text many zero high bytes, whatever its alphabet, while a stray
// zero in 8-bit text is rare.
func looksLikeUTF16(b []byte, high int) bool {
	if len(b)%2 != 0 {
		return false
	}
	evidence := 0
	for i := 0; i < len(b); i += 2 {
		switch upper, lower := b[i+high], b[i+1-high]; {
		case upper == 0 && lower != 0:
			evidence++
		case lower == 0:
			evidence--
		}
	}
	pairs := len(b) / 2
	return evidence > pairs/2 || evidence > 2 && evidence > pairs/8
}

func convert(b []byte, from encoding.Encoding) string {
	decoded, _ := from.NewDecoder().Bytes(b) // These decoders write U+FFFD rather than fail.
	return string(decoded)
}

// NormalizeNewlines turns CRLF and a lone CR into LF.
func NormalizeNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// EndLine adds the last newline, which editors differ about, if s lacks it.
func EndLine(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}

// Lines splits s at its line feeds, of which the last may be missing.
func Lines(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
}
