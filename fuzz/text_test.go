package fuzz

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/text"
)

// FuzzDecode checks that any bytes decode to valid text, which survives being saved as UTF-16.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"Zoë\r\n", "\ufeff1\n", "\xff\xfe1\x00\n", "\x001\x00\n", "Zo\xeb\x81"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		s, encoding := text.Decode(saved)
		if !utf8.ValidString(s) || strings.HasPrefix(s, "\ufeff") || encoding == "" && s != string(saved) {
			t.Fatalf("decoded to %q as %q", s, encoding)
		}
		for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
			var resaved []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
				resaved = order.AppendUint16(resaved, unit)
			}
			if again, _ := text.Decode(resaved); again != s {
				t.Fatalf("%q came back from %v UTF-16 as %q", s, order, again)
			}
		}
	})
}

// FuzzShowText checks that nothing active or invisible is left in text that is made fit to show.
func FuzzShowText(f *testing.F) {
	for _, seed := range []string{"a\tb \n", "\x1b]0;title\a", "\u202e\u200b\u009b", "é\xff🏓 "} {
		f.Add(seed, 3)
	}
	active := func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	hidden := func(r rune) bool { return !unicode.IsPrint(r) }
	f.Fuzz(func(t *testing.T, s string, limit int) {
		if safe := text.Safe(s); !utf8.ValidString(safe) || strings.ContainsFunc(safe, active) ||
			text.Safe(safe) != safe {
			t.Fatalf("Safe gave %q", safe)
		}
		if shown := text.Visible(s); !utf8.ValidString(shown) || strings.ContainsFunc(shown, hidden) ||
			strings.HasSuffix(shown, " ") {
			t.Fatalf("Visible gave %q", shown)
		}
		if clipped := text.Clip(text.Valid([]byte(s)), limit); !utf8.ValidString(clipped) {
			t.Fatalf("Clip gave %q", clipped)
		}
	})
}
