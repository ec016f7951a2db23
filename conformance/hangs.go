package conformance

import (
	"context"
	"sync"
	"time"
)

// A pace is the share of the time limit that a run is given. Once a program has
// been seen to hang, searching and shrinking are hasty: they give up on a run
// early. A hang suspected in haste is always repeated under the full limit.
type pace float64

const (
	patient pace = 1
	probing pace = 1.0 / 4 // for a program that has never finished; see always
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
	timeouts map[string]bool // inputs that ran into the full limit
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
		h.observe(input, got, time.Since(start))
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

func (h *hangs) observe(input []byte, got Outcome, took time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if got.Abort != Timeout {
		h.finished, h.slowest = true, max(h.slowest, took)
		return
	}
	if h.timeouts == nil {
		h.timeouts, h.limit = map[string]bool{}, took
	}
	h.timeouts[string(input)], h.limit = true, min(h.limit, took)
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

// always returns a proof that further checks may share, once the program has hung
// on two different inputs, in two checks, and has finished on none.
func (h *hangs) always() *Failure {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.finished || len(h.timeouts) < 2 || len(h.proofs) < 2 {
		return nil
	}
	proof := *h.proofs[0]
	return &proof
}
