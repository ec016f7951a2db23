package proc

import (
	"context"
	"math"
	"time"
)

// idleInterval is long because a resident mostly waits, and its cases are watched closely.
const idleInterval = 250 * time.Millisecond

// A Resident is a program that stays to serve many cases.
type Resident struct {
	run    *run
	done   chan struct{}
	result Result
	err    error
}

// Reside starts a program with no limit on time or error output. The other limits
// hold for all its life, which ends with ctx at the latest.
func Reside(ctx context.Context, s Spec) (*Resident, error) {
	s.Limits.Time, s.Limits.Output = math.MaxInt64, math.MaxInt
	started, err := launch(ctx, s)
	if err != nil {
		return nil, err
	}
	r := &Resident{run: started, done: make(chan struct{})}
	go func() {
		defer close(r.done)
		r.result, r.err = started.supervise(ctx, idleInterval)
	}()
	return r, nil
}

// Watch holds one case to limits, and kills the program on a breach.
//
// CPU time spent before the case is not counted. So that a quick case costs only a
// timer, that baseline is read at the first poll, which errs by 30 ms in the
// program's favour.
func (r *Resident) Watch(l Limits) *Watchdog {
	return watch(r.run.tree, account{limits: l.OrDefault(), check: r.run.Check}, pollInterval, r.run.stop)
}

// Stop kills the tree. A reason that is not zero shows in the result.
func (r *Resident) Stop(reason Breach) { r.run.stop(reason) }

// Breach is the reason for which the program was stopped, or zero.
func (r *Resident) Breach() Breach {
	r.run.mu.Lock()
	defer r.run.mu.Unlock()
	return r.run.breach
}

// Wait returns once the program and its tree have ended.
func (r *Resident) Wait() (Result, error) {
	<-r.done
	return r.result, r.err
}
