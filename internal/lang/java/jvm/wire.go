package jvm

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/proc"
)

// The other end of this protocol is Wire.java.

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

const stderrLimit = 4 << 20 // as in Case.java

var errGarbled = errors.New("the warm JVM's reply makes no sense")

// greeting hands a new JVM the program, with the options that Server.java lists.
func greeting(c Config, s survey, seal string) (m wire.Message) {
	options := 0
	for bit, set := range []bool{s.stateless, s.files, s.settings, c.hosts()} {
		if set {
			options |= 1 << bit
		}
	}
	stack := int(layoutFor(c.Limits.Memory).stack)
	m.Number(options, min(c.Limits.Output, math.MaxInt32), stack)
	m.Text(seal)
	for _, classes := range []map[string][]byte{s.shared, s.own, s.reopened} {
		m.Number(len(classes))
		for name, code := range classes {
			m.Text(name, string(code))
		}
	}
	return m
}

// A start is a class to run, and how it gets its input.
type start struct {
	class string
	paced bool
}

func request(serial int, s start, j build.Job) (m wire.Message) {
	m.Number(serial)
	m.Text(s.class, string(j.Stdin))
	m.Flag(s.paced || j.Prompted)
	if j.Prompted {
		m.Text(proc.Asked)
	} else {
		m.Text("")
	}
	m.Number(len(j.Args))
	m.Text(j.Args...)
	return m
}

type reply struct {
	end, next, status int
	stdout, stderr    []byte
}

// readReply believes nothing: the program may have got hold of the pipe.
func readReply(from io.Reader, serial, outputLimit int) (r reply, err error) {
	var answers, stdout, stderr int
	in := wire.Reader{From: from, Room: math.MaxInt}
	in.Numbers(&answers, &r.end, &r.next, &r.status, &stdout, &stderr)
	known := uint(r.end) <= unsure && uint(r.next) <= spent
	if in.Err == nil && (int32(answers) != int32(serial) || !known || stdout > outputLimit || stderr > stderrLimit) {
		return reply{}, errGarbled
	}
	r.stdout, r.stderr = in.Take(stdout), in.Take(stderr)
	return r, in.Err
}

// outcome words a reply as package proc would have worded a fresh run.
func (r reply) outcome(outputLimit int) (conformance.Outcome, error) {
	// Our class loader is named in a ClassCastException, for one.
	ours := []byte("umpire.jvm.")
	if r.end == unsure || bytes.Contains(r.stdout, ours) || bytes.Contains(r.stderr, ours) {
		return conformance.Outcome{}, build.ErrDeclined
	}
	got := build.Ended(r.status&0xff, r.stdout, proc.Abridge(r.stderr))
	if r.end == flooded {
		got.Abort, got.Detail = conformance.Flood, proc.Flooded(outputLimit, "output").Detail
	}
	return got, nil
}
