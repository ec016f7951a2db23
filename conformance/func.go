package conformance

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"time"
)

// Func makes a Subject of a Go function. A returned error is exit status 1, and a
// panic is a Crash. A call that takes over 10 seconds is a Timeout, and since Go
// cannot stop it, it is left running. A write beyond 8 MiB of output is a Flood,
// and ends the goroutine that makes it.
func Func(f func(stdin io.Reader, stdout io.Writer) error) Subject { return funcSubject(f) }

const (
	funcTimeLimit   = 10 * time.Second
	funcOutputLimit = 8 << 20
)

type funcSubject func(io.Reader, io.Writer) error

func (f funcSubject) Run(ctx context.Context, input []byte) (Outcome, error) {
	done := make(chan Outcome, 1)
	go f.call(input, done)
	select {
	case outcome := <-done:
		return outcome, nil
	case <-time.After(funcTimeLimit):
		return Outcome{Abort: Timeout, Detail: "over " + funcTimeLimit.String()}, nil
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	}
}

func (f funcSubject) call(input []byte, done chan<- Outcome) {
	var out boundedBuffer
	outcome := Outcome{Abort: Crash, Detail: "runtime.Goexit"} // unless f returns or panics
	defer func() {
		if p := recover(); p != nil {
			outcome.Detail, outcome.Stderr = fmt.Sprint("panic: ", p), debug.Stack()
		}
		if out.full {
			outcome.Abort, outcome.Detail = Flood, "over 8 MiB"
		}
		outcome.Stdout = out.bytes
		done <- outcome
	}()
	err := f(bytes.NewReader(input), &out)
	outcome = Outcome{}
	if err != nil {
		outcome = Outcome{Exit: 1, Stderr: []byte(err.Error())}
	}
}

type boundedBuffer struct {
	bytes []byte
	full  bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if len(b.bytes)+len(p) > funcOutputLimit {
		// An error would not do: a loop that prints for ever seldom looks at one.
		b.full = true
		runtime.Goexit()
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}
