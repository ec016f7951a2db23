package jvm

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

const (
	startLimit = 20 * time.Second
	// leastRun is how long a case may go on although nobody waits for it. Otherwise short
	// deadlines could each strike just after a restart, and cause the next one.
	leastRun = 100 * time.Millisecond
	// unwindLimit is how long a program may take to leave its main after System.exit.
	unwindLimit = 300 * time.Millisecond
	// maxStrikes is how many JVMs in a row may be lost to no purpose before we give up on them.
	maxStrikes = 3
)

var errClosed = errors.New("the Java program has been closed")

// warmFlags tune a JVM for many short cases, in ways that a program cannot notice.
// The classes come straight from the compiler, and would be verified for every case.
var warmFlags = []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"}

// warm runs one version of a program in a JVM that is kept between cases.
type warm struct {
	*keeper
	greeting  []byte
	limits    proc.Limits
	usesFiles bool
	closed    atomic.Bool
	// strikes is guarded by the keeper's turn.
	strikes int
}

func newWarm(c Config, s survey, seal string, box sandbox.Config, files map[string][]byte, classPath []string) *warm {
	in, out := sandbox.ServerPaths()
	argv := c.command(slices.Concat(warmFlags, []string{"-cp", joinPath(classPath), "umpire.jvm.Server", in, out})...)
	return &warm{
		keeper: c.Garage.keeper(argv, box, files), greeting: greeting(c, s, seal), limits: c.processLimits(),
		usesFiles: s.files,
	}
}

// host runs a class in the JVM, for one caller at a time.
func (w *warm) host(entry start) build.Host {
	return func(ctx context.Context, use func(build.Place) error) (err error) {
		select {
		case w.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		var starting chan struct{}
		defer func() {
			if starting == nil {
				<-w.turn
			} else {
				go func() { <-starting; <-w.turn }()
			}
		}()
		switch {
		case w.life.Err() != nil || w.closed.Load():
			return errClosed
		case w.strikes >= maxStrikes:
			return build.ErrDeclined
		case w.box == nil:
			if w.box, err = sandbox.StartWith(w.life, w.boxConfig, w.files); err != nil {
				w.strike()
				return build.ErrDeclined
			}
		}
		return use(build.Place{Box: w.box, Run: func(j build.Job) (conformance.Outcome, error) {
			return w.run(ctx, &starting, entry, j)
		}})
	}
}

// run may return when ctx ends and the JVM is still starting. That goes on, for the next case, and closes
// *starting when it is done.
func (w *warm) run(
	ctx context.Context, starting *chan struct{}, entry start, j build.Job,
) (conformance.Outcome, error) {
	if ctx.Err() != nil {
		return conformance.Outcome{}, ctx.Err()
	} else if !utf8.ValidString(strings.Join(j.Args, " ")) || w.strikes >= maxStrikes {
		return conformance.Outcome{}, build.ErrDeclined
	}
	var err error
	if w.usesFiles && !j.Arranged {
		err = w.box.Reset()
	}
	if err == nil && w.server == nil {
		started := make(chan struct{})
		go func() {
			defer close(started)
			if w.start() != nil {
				w.strike()
			}
		}()
		select {
		case <-started:
		case <-ctx.Done():
			*starting = started
			return conformance.Outcome{}, ctx.Err()
		}
	} else if err != nil {
		w.strike()
	}
	if w.server == nil {
		return conformance.Outcome{}, build.ErrDeclined
	}
	w.serial++
	got, err := w.attempt(ctx, request(w.serial, entry, j))
	return got, cmp.Or(ctx.Err(), err)
}

func (w *warm) attempt(ctx context.Context, message []byte) (conformance.Outcome, error) {
	r, breach, err := w.exchange(ctx, message)
	switch {
	case errors.Is(breach.Err, proc.ErrStarved):
		w.dismiss()
		return conformance.Outcome{}, breach.Err
	case breach.Abort == proc.Timeout:
		w.dismiss()
		return conformance.Outcome{Abort: conformance.Timeout, Detail: breach.Detail}, nil
	case err != nil && ctx.Err() != nil:
		w.dismiss()
		return conformance.Outcome{}, ctx.Err()
	case err != nil, breach != proc.Breach{}: // earlier cases may have used the memory
		w.strike()
		return conformance.Outcome{}, build.ErrDeclined
	case r.next == unwinding && !w.unwound():
		w.strike()
	case r.next == spent:
		w.dismiss()
	default:
		w.strikes = 0
	}
	return r.outcome(w.limits.Output)
}

// start leaves a JVM waiting.
func (w *warm) start() error {
	server, err := w.box.Serve(w.life, w.argv, w.limits)
	if err != nil {
		return err
	}
	w.server, w.replies, w.loaded = server, bufio.NewReaderSize(server, 64<<10), w
	defer w.watch(startLimit)()
	if _, err := server.Write(w.greeting); err != nil {
		return err
	}
	_, err = readReply(w.replies, 0, 0)
	return err
}

func (w *warm) exchange(ctx context.Context, message []byte) (r reply, breach proc.Breach, err error) {
	server, began, answered := w.server, time.Now(), make(chan struct{})
	killed := make(chan bool, 1)
	spare := context.AfterFunc(ctx, func() {
		select {
		case <-answered:
			killed <- false
		case <-time.After(leastRun - time.Since(began)):
			server.Close()
			killed <- true
		}
	})
	stop := server.Watch(w.limits)
	var start wire.Message
	if start.Flag(w.loaded != w); w.loaded != w {
		start, w.loaded = append(start, w.greeting...), w
	}
	_, err = server.Write(append(start, message...))
	if err == nil {
		r, err = readReply(w.replies, w.serial, w.limits.Output)
	}
	close(answered)
	breach = stop()
	if !spare() && <-killed {
		return reply{}, proc.Breach{}, ctx.Err()
	}
	return r, breach, err
}

// unwound waits for a program whose reply is already in to get out of the way.
func (w *warm) unwound() bool {
	stop := w.watch(unwindLimit)
	r, err := readReply(w.replies, w.serial, 0)
	return stop() == proc.Breach{} && err == nil && r.next == ready
}

// watch bounds time that is not a case's own.
func (w *warm) watch(limit time.Duration) (stop func() proc.Breach) {
	limits := w.limits
	limits.Time = limit
	return w.server.Watch(limits)
}

func (w *warm) strike() {
	w.strikes++
	w.dismiss()
}
