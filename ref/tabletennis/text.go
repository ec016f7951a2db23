package tabletennis

import (
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// plainText undoes what editors do to a whole file: UTF-16, a byte order mark,
// and line ends other than "\n".
func plainText(data []byte) string {
	text := string(data)
	switch {
	case strings.HasPrefix(text, "\xff\xfe"):
		text = fromUTF16(data, binary.LittleEndian)
	case strings.HasPrefix(text, "\xfe\xff"):
		text = fromUTF16(data, binary.BigEndian)
	}
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// asUTF8 reads a line that is not UTF-8 as Windows-1252. Deciding line by line
// keeps the text after FINISHED! from changing the names above it.
func asUTF8(line string) string {
	if utf8.ValidString(line) {
		return line
	}
	// The code page is Latin-1 but for the bytes from 0x80 to 0x9F.
	from80 := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")
	var decoded strings.Builder
	for _, b := range []byte(line) {
		if 0x80 <= b && b <= 0x9f {
			decoded.WriteRune(from80[b-0x80])
		} else {
			decoded.WriteRune(rune(b))
		}
	}
	return decoded.String()
}

// cutField splits text, which starts with a field or is empty, after that field.
func cutField(text string) (field, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], unicode.IsSpace)
}

// integer reads a whole number, whose minus may be any dash that a word
// processor puts for one. A number beyond int comes back as the nearest int.
func integer(field string) (n int, ok bool) {
	if sign, size := utf8.DecodeRuneInString(field); strings.ContainsRune("−‐‑‒–—", sign) {
		field = "-" + field[size:]
	}
	n, err := strconv.Atoi(field)
	return n, !errors.Is(err, strconv.ErrSyntax)
}

func isInteger(field string) bool {
	_, ok := integer(field)
	return ok
}

func startsWithLetter(field string) bool {
	first, _ := utf8.DecodeRuneInString(field)
	return unicode.IsLetter(first)
}
