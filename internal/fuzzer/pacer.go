package fuzzer

import (
	"context"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
)

const (
	// A hasty run is given up after slack times the usual run, but not before leastWait.
	slack     = 5
	leastWait = 250 * time.Millisecond
)

// A pacer runs the subject, and learns how long is worth waiting for it. Haste
// decides no verdict: a finding is always confirmed by a patient run.
type pacer struct {
	subject conformance.Subject

	mu       sync.Mutex
	hasHung  bool
	finished int           // runs that did not hang
	total    time.Duration // of those runs
}

// A trial is one run of one case.
type trial struct {
	testCase
	outcome conformance.Outcome
	took    time.Duration
}

// patient runs c under the subject's own limits.
func (p *pacer) patient(ctx context.Context, c testCase) (trial, error) {
	if err := ctx.Err(); err != nil {
		return trial{}, err
	}
	start := time.Now()
	outcome, err := p.subject.Run(ctx, c.input)
	if err != nil {
		return trial{}, err
	}
	outcome.Stdout = nil // a flood is large, and nothing reads it
	t := trial{c, outcome, time.Since(start)}
	p.mu.Lock()
	defer p.mu.Unlock()
	if outcome.Abort == conformance.Timeout {
		p.hasHung = true
	} else {
		p.finished, p.total = p.finished+1, p.total+t.took
	}
	return t, nil
}

// hasty takes a slow run for a hang, once the subject has really hung. It allows
// for a run that is expected to take longer than most.
func (p *pacer) hasty(ctx context.Context, c testCase, expected time.Duration) (trial, error) {
	wait, ok := p.shortWait(expected)
	if !ok {
		return p.patient(ctx, c)
	}
	short, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	t, err := p.patient(short, c)
	if err != nil && short.Err() != nil && ctx.Err() == nil {
		return trial{c, conformance.Outcome{Abort: conformance.Timeout}, wait}, nil
	}
	return t, err
}

func (p *pacer) shortWait(expected time.Duration) (time.Duration, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasHung || p.finished == 0 {
		return 0, false
	}
	return max(leastWait, slack*max(expected, p.total/time.Duration(p.finished))), true
}

// stopped reports whether the run ended at a limit, which makes it a costly one.
func (t trial) stopped() bool {
	return t.outcome.Abort != "" && t.outcome.Abort != conformance.Crash
}
