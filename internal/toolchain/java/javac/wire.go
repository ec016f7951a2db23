package javac

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
)

// A request is its name and a list of sources. A reply is a status and then what the
// request defines, or a reason. Numbers are 32 bits, big-endian; bytes, text and lists
// follow their length. The other end is server/Wire.java.
const (
	answered = iota
	exhausted
	failed
)

// maxReply bounds the memory that one reply can take.
const maxReply = 128 << 20

var errLongReply = errors.New("its output is too large")

func encode(request string, sources []Source) []byte {
	var b []byte
	number := func(n int) { b = binary.BigEndian.AppendUint32(b, uint32(n)) }
	text := func(s string) { number(len(s)); b = append(b, s...) }
	text(request)
	number(len(sources))
	for _, s := range sources {
		text(s.Name)
		text(s.Text)
		if s.Root {
			number(1)
		} else {
			number(0)
		}
		number(len(s.Offers))
		for _, name := range s.Offers {
			text(name)
		}
	}
	return b
}

// A decoder reads one reply. After an error it yields zero values.
type decoder struct {
	r    *bufio.Reader
	read int
	err  error
}

func (d *decoder) take(n int) []byte {
	if d.err == nil && (n < 0 || n > maxReply-d.read) {
		d.err = errLongReply
	}
	if d.err != nil {
		return nil
	}
	d.read += n
	b := make([]byte, n)
	_, d.err = io.ReadFull(d.r, b)
	return b
}

func (d *decoder) number() int {
	b := d.take(4)
	if d.err != nil {
		return 0
	}
	return int(int32(binary.BigEndian.Uint32(b)))
}

func (d *decoder) flag() bool    { return d.number() != 0 }
func (d *decoder) bytes() []byte { return d.take(d.number()) }
func (d *decoder) text() string  { return string(d.bytes()) }

func list[T any](d *decoder, element func() T) []T {
	var all []T
	for n := d.number(); n > 0 && d.err == nil; n-- {
		all = append(all, element())
	}
	return all
}

// offset reads a position that Java counts in UTF-16 units, as a byte offset in text.
func (d *decoder) offset(text string) int {
	units := d.number()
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
