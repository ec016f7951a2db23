package script

import (
	"errors"
	"fmt"
	"os"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/text"
)

const (
	// maxSteps is a count and not a time, so that a busy machine changes nothing.
	maxSteps = 20_000_000
	// Steps do not bound memory or the work of a built-in, so a slow call is watched too.
	maxHeapGrowth = 1 << 30
	maxTime       = 2 * time.Minute
	watchInterval = 50 * time.Millisecond
)

// limited runs Starlark, stops it if it runs away, and puts the place into its error.
func limited(run func(*starlark.Thread) error) error {
	thread := &starlark.Thread{Print: func(t *starlark.Thread, message string) {
		_, _ = fmt.Fprintf(os.Stderr, "%s: %s\n", t.CallFrame(1).Pos, text.Safe(message))
	}}
	thread.SetMaxExecutionSteps(maxSteps)
	thread.OnMaxSteps = func(t *starlark.Thread) {
		t.Cancel("it took over " + humanize.Comma(int64(maxSteps)) + " steps; look for an endless loop")
	}
	var done atomic.Bool
	watcher := time.AfterFunc(watchInterval, func() { watch(thread, &done) })
	err := run(thread)
	done.Store(true)
	watcher.Stop()
	return located(err)
}

func watch(thread *starlark.Thread, done *atomic.Bool) {
	// Looks are counted and not the clock, which runs on while umpire is suspended.
	var watched time.Duration
	for baseline := heapSize(); !done.Load(); time.Sleep(watchInterval) {
		watched += watchInterval
		if heapSize() > baseline+maxHeapGrowth {
			thread.Cancel("it took over 1 GiB of memory; look for a value that keeps growing")
		} else if watched > maxTime {
			thread.Cancel("it ran for over " + maxTime.String() + "; look for an endless loop")
		}
	}
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// located names the innermost line of script that an error came from.
func located(err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	for _, frame := range slices.Backward(failure.CallStack) {
		if frame.Pos.Line > 0 {
			return fmt.Errorf("%s:%d: in %s: %s", frame.Pos.Filename(), frame.Pos.Line, frame.Name,
				text.Clip(failure.Msg, 500))
		}
	}
	return err
}
