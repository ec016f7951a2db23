package proc

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	chunk      = 32 << 10
	stderrKept = 64 << 10
	// stderrLimit is far above any debug printing, which is no failure.
	stderrLimit = 256 << 20
)

type pipe struct{ ours, theirs *os.File }

// pipes are the standard streams of one program.
type pipes struct{ stdin, stdout, stderr pipe }

func openPipes() (*pipes, error) {
	var p pipes
	var errs [3]error
	p.stdin.theirs, p.stdin.ours, errs[0] = os.Pipe()
	p.stdout.ours, p.stdout.theirs, errs[1] = os.Pipe()
	p.stderr.ours, p.stderr.theirs, errs[2] = os.Pipe()
	if err := errors.Join(errs[:]...); err != nil {
		p.close()
		return nil, err
	}
	return &p, nil
}

func (p *pipes) all() [3]pipe { return [3]pipe{p.stdin, p.stdout, p.stderr} }

// interrupt stops us waiting for a stray process that holds the other ends.
// Windows has no deadlines on pipes, but its job objects leave no strays.
func (p *pipes) interrupt() {
	for _, each := range p.all() {
		_ = each.ours.SetDeadline(time.Unix(1, 0))
	}
}

func (p *pipes) close() {
	for _, each := range p.all() {
		_, _ = each.ours.Close(), each.theirs.Close()
	}
}

var buffers = sync.Pool{New: func() any { return new([chunk]byte) }}

// readAll hands what is written to a pipe to more, until that returns false. Once
// interrupted it still takes what is in the pipe, so no output is lost.
func readAll(f *os.File, more func([]byte) bool) {
	buffer := buffers.Get().(*[chunk]byte)
	defer buffers.Put(buffer)
	for {
		n, err := f.Read(buffer[:])
		if errors.Is(err, os.ErrDeadlineExceeded) {
			n = readNow(f, buffer[:])
		}
		if n <= 0 || !more(buffer[:n]) {
			return
		}
	}
}

// A capture keeps the first head and the last tail bytes of a stream.
type capture struct {
	name              string
	head, tail, limit int
	total             int
	first, last       []byte
}

func (c *capture) add(data []byte) {
	c.total += len(data)
	n := min(len(data), c.head-len(c.first))
	c.first = append(c.first, data[:n]...)
	c.last = append(c.last, data[n:]...)
	if len(c.last) > 2*c.tail {
		c.last = slices.Delete(c.last, 0, len(c.last)-c.tail)
	}
}

func (c *capture) bytes() []byte {
	last := c.last[max(0, len(c.last)-c.tail):]
	if cut := c.total - len(c.first) - len(last); cut > 0 && c.tail > 0 {
		return slices.Concat(c.first, fmt.Appendf(nil, "\n[%d bytes left out]\n", cut), last)
	}
	return append(c.first, last...)
}

// size is exact. A rounded limit, as humanize gives it, could be one that the program did not pass.
func size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprint(n>>20, " MiB")
	case n%(1<<10) == 0:
		return fmt.Sprint(n>>10, " KiB")
	}
	return fmt.Sprint(n, " bytes")
}

// Flooded is the breach of a program that wrote more than limit bytes to a stream.
func Flooded(limit int, stream string) Breach {
	return Breach{Abort: Flood, Detail: "over " + size(int64(limit)) + " of " + stream}
}

// Abridge shortens error output as a run does.
func Abridge(stderr []byte) []byte {
	c := errorCapture(stderrLimit)
	c.add(stderr)
	return c.bytes()
}

func errorCapture(limit int) *capture {
	return &capture{name: "error output", head: stderrKept / 2, tail: stderrKept / 2, limit: limit}
}
