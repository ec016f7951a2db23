// Package trace runs a program so that it tells which of its code an input reaches, and what it compares.
//
// A toolchain that can do so starts a server which speaks the protocol in served.go. A command that
// was built with afl-cc has a server of its own, which afl_linux.go drives.
package trace

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/text"
)

// StepTime is about how long a step takes, which is what a basic block of checked C does.
// Steps are counted where that is possible, so that a search does not depend on the machine.
const StepTime = 10 * time.Nanosecond

// A Request is one run.
type Request struct {
	Input    []byte
	MaxSteps int
	// Compare asks for the comparisons, which is slower.
	Compare bool
}

// A Trace is what one run did.
type Trace struct {
	// Hits are in the order of their edges.
	Hits        []Hit
	Comparisons []Comparison
	Steps       int
	// Spent says that the run was given up at MaxSteps, and so has no outcome.
	Spent bool
	// Survived says that the run ended by itself, and its crash is an error that a sanitizer let pass until then.
	// Accepted says that it did so with status 0.
	Survived, Accepted bool
}

// A Hit says how often the run took one edge, which is a way from one piece of code to the next.
type Hit struct{ Edge, Times int }

// A Comparison is one of two numbers, or else of two texts.
type Comparison struct {
	// Site stands for the place in the code.
	Site int
	// Width is the size of the Numbers in bytes, and 0 for Texts.
	Width   int
	Numbers [2]int64
	Texts   [2]string
	// Constant says that the second side is known to be one.
	Constant bool
}

// A Program is traced by servers, of which it keeps one for each caller at a time. It must be closed.
type Program struct {
	// Fresh runs the same build in a new process, and has the last word.
	Fresh conformance.Subject
	// End, if set, is called by Close.
	End func() error

	start func(context.Context) (server, error)

	mu   sync.Mutex
	idle []*worker
	// reports are those of fresh runs, by their stacks.
	reports map[string]conformance.Outcome
}

// A server runs one case at a time. It is not used again after an error.
type server interface {
	trace(context.Context, Request) (conformance.Outcome, Trace, error)
	close()
}

// A server's errors for a run that took far longer than its steps should, and for one that it did not outlive.
var errSlow, errLost = errors.New("the run was too slow"), errors.New("the tracer ended")

type worker struct {
	server
	served int
}

// maxServed bounds what a program can heap up in a server or its folder.
const maxServed = 20_000

// Trace runs one case. The outcome has no standard output.
func (p *Program) Trace(ctx context.Context, r Request) (conformance.Outcome, Trace, error) {
	w, err := p.take(ctx)
	if err != nil {
		return conformance.Outcome{}, Trace{}, err
	}
	got, t, err := w.trace(ctx, r)
	if w.served++; err != nil || w.served == maxServed {
		w.close()
	} else {
		p.mu.Lock()
		p.idle = append(p.idle, w)
		p.mu.Unlock()
	}
	switch {
	case ctx.Err() != nil:
		return got, t, ctx.Err()
	case errors.Is(err, errSlow):
		t.Steps, t.Spent = r.MaxSteps, true
		return conformance.Outcome{}, t, nil
	case err != nil:
		got, err = p.Fresh.Run(ctx, r.Input)
		return got, Trace{Steps: r.MaxSteps}, err
	case got.Abort == conformance.Crash:
		got, err = p.withLines(ctx, r.Input, got)
	}
	return got, t, err
}

func (p *Program) take(ctx context.Context) (*worker, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		w := p.idle[last]
		p.idle = p.idle[:last]
		return w, nil
	}
	p.mu.Unlock()
	s, err := p.start(ctx)
	return &worker{server: s}, err
}

// quietSanitizers are the options under which a server's crashes are cheap.
const quietSanitizers = "symbolize=0:malloc_context_size=0:print_legend=0:detect_leaks=0"

// bareFrame matches a frame that a sanitizer has found no line for.
var bareFrame = text.Pattern(`^ +#\d+ 0x\w+ +\(.*(\+0x\w+)\)`)

// withLines swaps a sanitizer's report for that of a fresh run, which names lines. Finding those takes
// as long as a hundred cases, so it is done once for each stack.
func (p *Program) withLines(ctx context.Context, input []byte, got conformance.Outcome) (conformance.Outcome, error) {
	const depth, mostReports = 12, 1000
	var frames []string
	for line := range strings.Lines(string(got.Stderr)) {
		if frame := bareFrame().FindStringSubmatch(line); frame != nil && len(frames) < depth {
			frames = append(frames, frame[1])
		} else if frames != nil {
			break
		}
	}
	if frames == nil {
		return got, nil
	}
	stack := value().ReplaceAllString(got.Detail, "") + strings.Join(frames, "")
	p.mu.Lock()
	report, known := p.reports[stack]
	p.mu.Unlock()
	if known {
		return report, nil
	}
	report, err := p.Fresh.Run(ctx, input)
	if err != nil || report.Abort != conformance.Crash {
		return got, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.reports == nil || len(p.reports) == mostReports {
		p.reports = map[string]conformance.Outcome{}
	}
	report.Stdout = nil
	p.reports[stack] = report
	return report, nil
}

// value matches a number in a report that is no line's.
var value = text.Pattern(` -?\d[\w.+-]*`)

// Close ends the servers. No run may be going on.
func (p *Program) Close() error {
	for _, w := range p.idle {
		w.close()
	}
	if p.idle = nil; p.End == nil {
		return nil
	}
	return p.End()
}
