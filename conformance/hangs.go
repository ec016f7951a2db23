package conformance

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/internal/choice"
)

// A pace is the share of the time limit that a run is given. Once a program has
// been seen to hang, searching and shrinking are hasty: they give up on a run
// early. Haste goes by the wall clock, so it decides nothing: a hang suspected in
// haste is always repeated under the full limit, which the subject keeps.
type pace float64

const (
	patient pace = 1
	hasty   pace = 1.0 / 16
)

// suspected is the Detail of a run that was given up early.
const suspected = "given up early"

// hangs bounds the time that one Run spends on waiting for a program that hangs.
type hangs struct {
	mu       sync.Mutex
	limit    time.Duration // how long the quickest real timeout took
	slowest  time.Duration // of the runs that finished
	finished bool
	proofs   []*Failure
}

func (h *hangs) run(ctx context.Context, s Subject, input []byte, p pace) (Outcome, error) {
	runCtx := ctx
	if wait := h.shortWait(p); wait > 0 {
		var cancel context.CancelFunc
		runCtx, cancel = context.WithTimeout(ctx, wait)
		defer cancel()
	}
	start := time.Now()
	got, err := s.Run(runCtx, input)
	// What a subject says of a run that we cut short is no evidence.
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case runCtx.Err() != nil:
		return Outcome{Abort: Timeout, Detail: suspected}, nil
	case err == nil:
		h.observe(got, time.Since(start))
	}
	return got, err
}

// shortWait is 0 unless there is reason for haste.
func (h *hangs) shortWait(p pace) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	if wait := max(time.Duration(float64(h.limit)*float64(p)), 2*h.slowest); wait < h.limit {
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
	proof := *f
	h.proofs = append(h.proofs, &proof)
}

// proven returns the earlier proof that the program hangs on input, if there is one.
func (h *hangs) proven(input []byte) *Failure {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.proofs {
		if string(f.Input) == string(input) {
			proof := *f
			return &proof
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
	proof := *h.proofs[0]
	return &proof
}

// hangsInAll reports whether the plainest case of every check runs into the full time limit.
// Such a program is spared the search and the shrinking, and checks often have that case in common.
func (r *runner) hangsInAll(ctx context.Context, checks []Check) bool {
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(r.Jobs)
	tried := map[string]bool{}
	for _, c := range checks {
		input, err := c.plainest()
		if err == nil && (tried[string(input)] || r.hangs.proven(input) != nil) {
			continue
		}
		tried[string(input)] = true
		jobs.Go(func() error {
			if err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			f, err := r.try(ctx, r.subject, c, input, patient)
			if err == nil && (f == nil || f.Kind != Timeout) {
				return errors.New("it finished")
			}
			return err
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
