package conformance

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/internal/choice"
)

// hangs bounds the time that one Trial spends on waiting for a program that hangs.
type hangs struct {
	mu       sync.Mutex
	limit    time.Duration // how long the quickest real timeout took
	slowest  time.Duration // of the runs that finished
	finished bool
	proofs   []*Failure
}

// run gives up after wait, unless that is 0, and says if it did.
func (h *hangs) run(ctx context.Context, s Subject, input []byte, wait time.Duration) (Outcome, bool, error) {
	runCtx := ctx
	if wait > 0 {
		var cancel context.CancelFunc
		runCtx, cancel = context.WithTimeout(ctx, wait)
		defer cancel()
	}
	start := time.Now()
	got, err := s.Run(runCtx, input)
	// What a subject says of a run that we cut short is no evidence.
	switch {
	case ctx.Err() != nil:
		return Outcome{}, false, ctx.Err()
	case runCtx.Err() != nil:
		return Outcome{Abort: Timeout}, true, nil
	case err == nil:
		h.observe(got, time.Since(start))
	}
	return got, false, err
}

// shortWait is how long a hasty run may take. It is 0, for the whole limit, until the program has hung.
func (h *hangs) shortWait(least time.Duration) time.Duration {
	const share = 16
	h.mu.Lock()
	defer h.mu.Unlock()
	if wait := max(h.limit/share, 2*h.slowest, least); wait < h.limit {
		return wait
	}
	return 0
}

func (h *hangs) observe(got Outcome, took time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if got.Abort != Timeout {
		h.finished, h.slowest = true, max(h.slowest, took)
		return
	}
	if h.limit == 0 || took < h.limit {
		h.limit = took
	}
}

// shrinkAllowance is how many runs of one shrink may end at a limit.
func (h *hangs) shrinkAllowance() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.proofs) < 2 {
		return 12
	}
	return 4
}

func (h *hangs) addProof(f *Failure) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.proofs = append(h.proofs, new(*f))
}

// proven returns the earlier proof that the program hangs on input, if there is one.
func (h *hangs) proven(input []byte) *Failure {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.proofs {
		if string(f.Input) == string(input) {
			return new(*f)
		}
	}
	return nil
}

// always returns a proof that the program hangs, if it has yet to finish on any input.
func (h *hangs) always() *Failure {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.finished || len(h.proofs) == 0 {
		return nil
	}
	return new(*h.proofs[0])
}

// hangsInAll reports whether the plainest case of every check runs into the full time limit.
// Such a program is spared the search and the shrinking, and checks often have that case in common.
func (r *runner) hangsInAll(ctx context.Context, checks []Check) bool {
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(r.Jobs)
	tried := map[string]bool{}
	for _, c := range checks {
		input, err := c.plainest()
		if err == nil && (tried[string(input)] || r.trial.hangs.proven(input) != nil) {
			continue
		}
		tried[string(input)] = true
		jobs.Go(func() error {
			if err != nil {
				return err
			}
			tried := r.try(ctx, c, input, patient)
			if tried.Failure == nil || tried.Kind != Timeout {
				return errors.New("it was not seen to hang")
			}
			return nil
		})
	}
	return jobs.Wait() == nil
}

func (c Check) plainest() ([]byte, error) {
	if c.Cases == 0 {
		return c.Inputs[0], nil
	}
	input, _, err := choice.TryReplay(&choice.Record{}, c.Generate)
	return input, err
}
