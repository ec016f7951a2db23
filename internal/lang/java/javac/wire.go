package javac

import (
	"unicode/utf16"

	"github.com/umpire/umpire/internal/lang/wire"
)

// A request is its name and a list of sources. A reply is a status and then what the
// request defines, or a reason. The other end is server/Wire.java.
const (
	answered = iota
	exhausted
	failed
)

// maxReply bounds the memory that one reply can take.
const maxReply = 128 << 20

func encode(request string, sources []Source) (m wire.Message) {
	m.Text(request)
	m.Number(len(sources))
	for _, s := range sources {
		m.Text(s.Name, s.Text)
		m.Flag(s.Root)
		m.Number(len(s.Offers))
		m.Text(s.Offers...)
	}
	return m
}

// A decoder reads one reply.
type decoder struct{ *wire.Reader }

// offset reads a position that Java counts in UTF-16 units, as a byte offset in text.
func (d *decoder) offset(text string) int {
	units := d.Number()
	if units < 0 {
		return -1
	}
	for i, r := range text {
		if units <= 0 {
			return i
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}
