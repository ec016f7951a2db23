package wire

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
)

const framed = "\xff\xff\xff\xfe" + "\x00\x00\x00\x01" + "\x00\x00\x00\x02ä"

func TestMessagesAreFramedHighByteFirst(t *testing.T) {
	var m Message
	m.Number(-2)
	m.Flag(true)
	m.Text("ä")
	if string(m) != framed {
		t.Fatalf("wrote %q", m)
	}
	r := Reader{From: bytes.NewReader(m), Room: len(m)}
	if n, set, s := r.Number(), r.Flag(), r.Text(); n != -2 || !set || s != "ä" || r.Err != nil {
		t.Errorf("read %d, %t, %q and the error %v", n, set, s, r.Err)
	}
}

func TestReaderBelievesNoLength(t *testing.T) {
	for reply, want := range map[string]error{
		"\x00\x00\x00\x01\x7f\xff\xff\xff":  ErrTooLong,
		"\x00\x00\x00\x01\xff\xff\xff\xff":  ErrTooLong,
		"\x00\x00\x00\x01\x00\x00\x00\x02a": io.ErrUnexpectedEOF,
		"\x7f\xff\xff\xff":                  io.EOF,
	} {
		r := &Reader{From: strings.NewReader(reply), Room: 100}
		List(r, r.Text)
		if !errors.Is(r.Err, want) {
			t.Errorf("%q: the error is %v, want %v", reply, r.Err, want)
		}
	}
}
