package jvm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

// The other end of this protocol is Wire.java. Numbers are 32 bits, high byte first.

// How a case ended.
const (
	exited = iota
	flooded
	unsure
)

// What the JVM does next.
const (
	ready     = iota
	unwinding // an empty reply will say when it is ready
	spent
)

const (
	stderrLimit = 4 << 20 // as in Case.java
	stderrKept  = 64 << 10
)

var errGarbled = errors.New("the warm JVM's reply makes no sense")

// greeting hands a new JVM the program, with the options that Server.java lists.
func greeting(c Config, s survey) []byte {
	options := 0
	for bit, set := range []bool{s.stateless, s.files, s.settings, c.hosts()} {
		if set {
			options |= 1 << bit
		}
	}
	stack := int(layoutFor(c.Limits.Memory).stack)
	b := appendNumbers(nil, options, min(c.Limits.Output, math.MaxInt32), stack, len(s.own))
	for name, code := range s.own {
		b = appendBytes(appendBytes(b, name), code)
	}
	return b
}

// A start is a class to run, and how it gets its input.
type start struct {
	class string
	paced bool
}

func request(serial int, s start, input []byte) []byte {
	paced := 0
	if s.paced {
		paced = 1
	}
	b := make([]byte, 0, 16+len(s.class)+len(input))
	return appendNumbers(appendBytes(appendBytes(appendNumbers(b, serial), s.class), input), paced)
}

func appendNumbers(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.BigEndian.AppendUint32(b, uint32(n))
	}
	return b
}

func appendBytes[T string | []byte](b []byte, data T) []byte {
	return append(appendNumbers(b, len(data)), data...)
}

type reply struct {
	end, next, status int
	stdout, stderr    []byte
}

// readReply believes nothing: the program may have got hold of the pipe.
func readReply(r io.Reader, serial, outputLimit int) (reply, error) {
	var header [6 * 4]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return reply{}, err
	}
	field := func(i int) int64 { return int64(binary.BigEndian.Uint32(header[4*i:])) }
	end, next, stdout, stderr := field(1), field(2), field(4), field(5)
	if field(0) != int64(uint32(serial)) || end > unsure || next > spent || stdout > int64(outputLimit) || stderr > stderrLimit {
		return reply{}, errGarbled
	}
	body := make([]byte, stdout+stderr)
	if _, err := io.ReadFull(r, body); err != nil {
		return reply{}, err
	}
	return reply{
		end: int(end), next: int(next), status: int(field(3) & 0xff),
		stdout: body[:stdout:stdout], stderr: body[stdout:],
	}, nil
}

// outcome words a reply as package proc would have worded a fresh run.
func (r reply) outcome(outputLimit int) (conformance.Outcome, error) {
	// Our class loader is named in a ClassCastException, for one.
	ours := []byte("umpire.jvm.")
	if r.end == unsure || bytes.Contains(r.stdout, ours) || bytes.Contains(r.stderr, ours) {
		return conformance.Outcome{}, errUnsure
	}
	got := conformance.Outcome{Stdout: r.stdout, Stderr: abridge(r.stderr), Exit: r.status}
	if r.end == flooded {
		got.Abort, got.Detail = conformance.Flood, "over "+size(outputLimit)+" of output"
	} else if detail, ok := proc.Crashed(got.Exit, got.Stderr); ok {
		got.Abort, got.Detail = conformance.Crash, detail
	}
	return got, nil
}

func abridge(stderr []byte) []byte {
	cut := len(stderr) - stderrKept
	if cut <= 0 {
		return stderr
	}
	return slices.Concat(stderr[:stderrKept/2], fmt.Appendf(nil, "\n[%d bytes left out]\n", cut), stderr[stderrKept/2+cut:])
}

func size(n int) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprint(n/(1<<20), " MiB")
	case n%(1<<10) == 0:
		return fmt.Sprint(n/(1<<10), " KiB")
	}
	return fmt.Sprint(n, " bytes")
}
