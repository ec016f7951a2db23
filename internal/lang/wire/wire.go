// Package wire frames what umpire says to the helpers that it starts: the Java compiler, the warm
// JVM, the driver of calls and Python's fork server. A number is 32 bits, high byte first, and a
// text or a list follows its length.
package wire

import (
	"encoding/binary"
	"errors"
	"io"
)

// A Message is bytes that are being put together.
type Message []byte

// Number appends each of the numbers.
func (m *Message) Number(numbers ...int) {
	for _, n := range numbers {
		*m = binary.BigEndian.AppendUint32(*m, uint32(n))
	}
}

// Flag appends 1 or 0.
func (m *Message) Flag(set bool) {
	if set {
		m.Number(1)
	} else {
		m.Number(0)
	}
}

// Text appends each of the texts.
func (m *Message) Text(texts ...string) {
	for _, s := range texts {
		m.Number(len(s))
		*m = append(*m, s...)
	}
}

// ErrTooLong is a Reader's error once a reply goes past its Room.
var ErrTooLong = errors.New("its output is too large")

// A Reader reads one reply. It believes nothing, since a student's program may have got hold
// of the pipe. After an error it gives zero values, so Err need only be looked at in the end.
type Reader struct {
	From io.Reader
	// Room is how many more bytes the reply may have.
	Room int
	Err  error
}

// Take reads n bytes.
func (r *Reader) Take(n int) []byte {
	if r.Err == nil && (n < 0 || n > r.Room) {
		r.Err = ErrTooLong
	}
	if r.Err != nil {
		return nil
	}
	r.Room -= n
	data := make([]byte, n)
	_, r.Err = io.ReadFull(r.From, data)
	return data
}

// Numbers reads a number into each of the places, with one call on the pipe.
func (r *Reader) Numbers(into ...*int) {
	data := r.Take(4 * len(into))
	for i := 0; i < len(into) && r.Err == nil; i++ {
		*into[i] = int(int32(binary.BigEndian.Uint32(data[4*i:])))
	}
}

// Number reads one number.
func (r *Reader) Number() (n int) {
	r.Numbers(&n)
	return n
}

// Flag reads what Message.Flag appends.
func (r *Reader) Flag() bool { return r.Number() != 0 }

// Text reads what Message.Text appends.
func (r *Reader) Text() string { return string(r.Take(r.Number())) }

// List reads a length, and then that many elements.
func List[T any](r *Reader, element func() T) []T {
	var all []T
	for n := r.Number(); n > 0 && r.Err == nil; n-- {
		all = append(all, element())
	}
	return all
}
