// Package text reads text as people save it, and shows it so that nothing in it hides or acts.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\ufeff"

// Decode returns b as valid UTF-8 without a byte order mark. It reads UTF-8 and UTF-16, with or
// without a mark, and takes anything else for Windows-1252. The encoding is named for people,
// and is empty for plain UTF-8.
func Decode(b []byte) (s, encoding string) {
	unmarked, marked := bytes.CutPrefix(b, []byte(byteOrderMark))
	switch {
	case bytes.HasPrefix(b, []byte{0xff, 0xfe}), looksLikeUTF16(b, 1):
		s, encoding = convert(b, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), "UTF-16"
	case bytes.HasPrefix(b, []byte{0xfe, 0xff}), looksLikeUTF16(b, 0):
		s, encoding = convert(b, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)), "UTF-16 (big-endian)"
	case !utf8.Valid(b):
		s, encoding = convert(unmarked, charmap.Windows1252), "Windows-1252"
	case marked:
		s, encoding = string(unmarked), "UTF-8 with a byte order mark"
	default:
		s = string(b)
	}
	// A tool that converts a marked file may keep the old mark behind its own.
	return strings.TrimLeft(s, byteOrderMark), encoding
}

// looksLikeUTF16 reports whether most pairs of bytes are a Latin character with its zero byte at
// offset high. No text in an 8-bit encoding looks like that.
func looksLikeUTF16(b []byte, high int) bool {
	if len(b)%2 != 0 {
		return false
	}
	latin := 0
	for i := 0; i < len(b); i += 2 {
		if b[i+high] == 0 && b[i+1-high] != 0 {
			latin++
		}
	}
	return latin > len(b)/4
}

func convert(b []byte, from encoding.Encoding) string {
	decoded, _ := from.NewDecoder().Bytes(b) // These decoders write U+FFFD rather than fail.
	return string(decoded)
}

// NormalizeNewlines turns CRLF and a lone CR into LF.
func NormalizeNewlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}
