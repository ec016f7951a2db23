package conformance

import (
	"context"
	"errors"
	"sync"

	"github.com/umpire/umpire/internal/choice"
)

// A finding is a failure as first met. Its record is nil for a fixed input.
type finding struct {
	attempt
	index  int
	record *choice.Record
}

// A search hands out cases in order and keeps the lowest that fails, so that its
// answer does not depend on which job is quicker.
type search struct {
	mu            sync.Mutex
	next, end     int
	running       map[int]context.CancelFunc
	failure, note *finding
	invalid       int
	err           error
}

// search returns the check's first failure, else its first note, else nil.
func (r *runner) search(ctx context.Context, c Check, p pace) (*finding, error) {
	s := &search{end: len(c.Inputs) + c.Cases, running: map[int]context.CancelFunc{}}
	step := func() bool {
		caseCtx, index, ok := s.take(ctx)
		if ok {
			found, err := r.runCase(caseCtx, c, index, p)
			s.settle(index, found, err)
		}
		return ok
	}
	// The first case goes alone: a program that fails everything then costs one run.
	step()
	var jobs sync.WaitGroup
	for range r.Jobs {
		jobs.Go(func() {
			for step() {
			}
		})
	}
	jobs.Wait()
	if s.failure != nil || s.err != nil {
		return s.failure, s.err
	}
	if s.invalid == s.end {
		return nil, errInvalid
	}
	return s.note, ctx.Err()
}

func (s *search) take(ctx context.Context) (context.Context, int, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := s.next
	if index >= s.end || ctx.Err() != nil {
		return nil, 0, false
	}
	s.next++
	ctx, s.running[index] = context.WithCancel(ctx)
	return ctx, index, true
}

func (s *search) settle(index int, found *finding, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running[index]()
	delete(s.running, index)
	switch {
	case index >= s.end || (found == nil && err == nil):
	case errors.Is(err, errInvalid):
		s.invalid++
	case err == nil && found.Note:
		if s.note == nil || index < s.note.index {
			s.note = found
		}
	default:
		s.end, s.failure, s.err = index, found, err
		// Ending a run can cost a warm subject its state, so later cases are
		// cut short only when they are likely to hang as well.
		if err == nil && found.Kind != Timeout {
			return
		}
		for later, cancel := range s.running {
			if later > index {
				cancel()
			}
		}
	}
}

func (r *runner) runCase(ctx context.Context, c Check, index int, p pace) (_ *finding, err error) {
	defer choice.Catch(&err)
	input, record := r.input(c, index)
	if record != nil {
		defer r.report(1, c.Cases)
	}
	tried := r.try(ctx, c, input, p)
	if tried.Failure == nil {
		return nil, tried.err
	}
	return &finding{tried, index, record}, nil
}

// input returns the case at index. The fixed ones come first, and have no record.
func (r *runner) input(c Check, index int) ([]byte, *choice.Record) {
	if index < len(c.Inputs) {
		return c.Inputs[index], nil
	}
	return choice.Draw(r.Seed, c.Rule, index-len(c.Inputs), c.Generate)
}
