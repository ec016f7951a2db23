package conformance

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"
)

// Func makes a Subject of a Go function. A returned error is exit status 1, and a
// panic is a Crash. A call that takes over 10 seconds is a Timeout, and since Go
// cannot stop it, it is left running. Output is limited to 8 MiB.
func Func(f func(stdin io.Reader, stdout io.Writer) error) Subject { return funcSubject(f) }

const (
	funcTimeLimit   = 10 * time.Second
	funcOutputLimit = 8 << 20
)

type funcSubject func(io.Reader, io.Writer) error

func (f funcSubject) Run(ctx context.Context, input []byte) (Outcome, error) {
	done := make(chan Outcome, 1)
	go func() { done <- f.call(input) }()
	select {
	case outcome := <-done:
		return outcome, nil
	case <-time.After(funcTimeLimit):
		return Outcome{Abort: Timeout, Detail: "over " + funcTimeLimit.String()}, nil
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	}
}

func (f funcSubject) call(input []byte) (outcome Outcome) {
	var out boundedBuffer
	defer func() {
		outcome.Stdout = out.bytes
		if p := recover(); p != nil {
			outcome.Abort, outcome.Detail, outcome.Stderr = Crash, fmt.Sprint("panic: ", p), debug.Stack()
		}
		if out.full {
			outcome.Abort, outcome.Detail = Flood, "over 8 MiB"
		}
	}()
	if err := f(bytes.NewReader(input), &out); err != nil {
		return Outcome{Exit: 1, Stderr: []byte(err.Error())}
	}
	return Outcome{}
}

type boundedBuffer struct {
	bytes []byte
	full  bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.full = b.full || len(b.bytes)+len(p) > funcOutputLimit; b.full {
		return 0, errors.New("output limit reached")
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}
