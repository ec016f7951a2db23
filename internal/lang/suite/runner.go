package suite

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
)

// A Runner is the subject that takes picks and gives results. It starts a driver for each file or class,
// and again after each test that ends the process.
//
// The driver is a sandbox.Server. It reads lines up to an empty one: a mark, each pick after a "+", and
// each test to leave out after a "-". A line of its reply has the mark, an event, an id and a message,
// with tabs between them and a carriage return for each line break. The events are "ready" before any of the
// program is loaded, "start", each Status, and "end". What lacks the mark is the program's, and is ignored.
type Runner struct {
	Pool *sandbox.Pool
	// Driver returns the command that runs the tests of a file or a class. A *lang.UnbuiltError fails them.
	Driver func(ctx context.Context, file string) ([]string, error)
	// Limits hold for each test. The first also has WarmUp, for what the framework loads late, and
	// Load is added outside the tests.
	Limits       proc.Limits
	WarmUp, Load time.Duration
	// Excuse, if set, returns an error for a message that shows the machine to be at fault.
	Excuse func(ctx context.Context, message string) error
}

const (
	// startTime is for the framework alone.
	startTime = time.Minute
	// The rest of a file is given up after so many tests have hung, or have ended the process in any way.
	mostHangs, mostStops = 2, 6
	mostEvents           = 200_000
	longestEvent         = 1 << 20
)

// Run implements conformance.Subject.
func (r *Runner) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	var all []Result
	for rest := ReadPicks(input); len(rest) > 0; {
		s := session{Runner: r, file: Parts(rest[0])[0], at: map[string]int{}}
		s.picks, rest = lists.Split(rest, func(pick string) bool { return Holds(s.file, pick) })
		if err := s.run(ctx); err != nil {
			return conformance.Outcome{}, err
		}
		all = append(all, s.results...)
	}
	for _, result := range all {
		if r.Excuse != nil && result.Status == Failed {
			if err := r.Excuse(ctx, result.Message); err != nil {
				return conformance.Outcome{}, err
			}
		}
	}
	return conformance.Outcome{Stdout: Write(all)}, nil
}

// A session runs the tests of one file.
type session struct {
	*Runner
	file    string
	picks   Picks
	results []Result
	// at finds the results by their ids.
	at map[string]int
}

// An ending tells how far one process came.
type ending struct {
	ready, finished bool
	// running is the test that had started last, unless it has a result.
	running string
	proc.Result
}

func (s *session) run(ctx context.Context) error {
	argv, err := s.Driver(ctx, s.file)
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		s.record(Result{Failed, s.file, unbuilt.Words})
		return nil
	} else if err != nil {
		return err
	}
	for stops, hangs := 0, 0; stops < mostStops && hangs < mostHangs; stops++ {
		var e ending
		err := s.Pool.Lend(ctx, func(box *sandbox.Box) (err error) {
			if err = box.Reset(); err == nil {
				e, err = s.serve(ctx, box, argv)
			}
			return cmp.Or(ctx.Err(), err)
		})
		switch {
		case err != nil || e.finished:
			return err
		case !e.ready:
			return fmt.Errorf("the framework of the tests does not start: %q; see umpire doctor",
				text.Clip(strings.TrimSpace(e.Detail+"\n"+string(e.Stderr)), 1000))
		}
		s.record(Result{Failed, cmp.Or(e.running, s.file), s.describe(e)})
		if e.running == "" {
			break
		} else if e.Abort == proc.Timeout {
			hangs++
		}
	}
	return nil
}

func (s *session) serve(ctx context.Context, box *sandbox.Box, argv []string) (e ending, _ error) {
	server, err := box.Serve(ctx, argv, s.Limits)
	if err != nil {
		return e, err
	}
	watch := func(extra time.Duration) func() proc.Breach {
		limits := s.Limits
		limits.Time += extra
		return server.Watch(limits)
	}
	unwatch, mark := watch(startTime), rand.Text()
	request := slices.Concat([]string{mark},
		lists.Map(s.picks, func(pick string) string { return "+" + pick }),
		lists.Map(s.results, func(r Result) string { return "-" + r.ID }))
	_, _ = io.WriteString(server, strings.Join(request, "\n")+"\n\n") // a driver that has ended says why
	replies := bufio.NewScanner(server)
	replies.Buffer(nil, longestEvent)
	var breach proc.Breach
	for events, warmUp := 0, s.WarmUp; !e.finished && events < mostEvents && replies.Scan(); {
		_, event, _ := strings.Cut(replies.Text(), mark+"\t")
		fields := strings.SplitN(event+"\t", "\t", 3)
		if len(fields) < 3 {
			continue
		}
		// What was sent before a breach still counts, since the last test to start is the one at fault.
		events, breach = events+1, cmp.Or(breach, unwatch())
		extra, id := s.Load, text.Safe(strings.TrimSpace(fields[1]))
		switch status := Status(fields[0]); status {
		case "ready":
			e.ready = true
		case "start":
			e.running, extra, warmUp = id, warmUp, 0
		case "end":
			e.finished = true
		default:
			e.running = ""
			s.record(Result{status, id, tidy(fields[2], box.Dir())})
		}
		unwatch = watch(extra)
	}
	breach, e.Result = cmp.Or(breach, unwatch()), server.Close()
	if breach.Abort != "" {
		e.Abort, e.Detail = breach.Abort, breach.Detail
	} else if errors.Is(replies.Err(), bufio.ErrTooLong) {
		e.Abort, e.Detail = proc.Flood, "it wrote too much where the tests report"
	}
	return e, breach.Err
}

// record lets nothing undo a failure.
func (s *session) record(r Result) {
	if i, known := s.at[r.ID]; !known {
		s.at[r.ID], s.results = len(s.results), append(s.results, r)
	} else if s.results[i].Status != Failed && r.Status != Passed {
		s.results[i] = r
	}
}

func (s *session) describe(e ending) string {
	switch e.Abort {
	case proc.Timeout:
		return fmt.Sprintf("it did not finish within the time limit of %v", s.Limits.Time)
	case proc.Crash:
		return "the program crashed (" + tidy(e.Detail, "") + ")"
	case "":
		return fmt.Sprintf("the program exited with status %d before the test had finished", e.Exit)
	}
	return "the program went over a limit (" + e.Detail + ")"
}
