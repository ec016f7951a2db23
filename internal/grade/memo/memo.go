// Package memo remembers what a deterministic program answered.
package memo

import (
	"context"
	"crypto/sha256"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

// budget bounds the bytes that one subject remembers. The first answers are the ones
// kept: they are the generated cases, which every submission shares.
const budget = 64 << 20

// overhead is about what an entry takes besides its output.
const overhead = 200

type subject struct {
	conformance.Subject
	mu      sync.Mutex
	answers map[[sha256.Size]byte]*answer
	size    int
}

type answer struct {
	ready   chan struct{}
	known   bool
	outcome conformance.Outcome
}

// Subject runs s once for each input, also when several callers ask at the same time.
// Errors and runs that were stopped at a limit are not remembered.
func Subject(s conformance.Subject) conformance.Subject {
	return &subject{Subject: s, answers: map[[sha256.Size]byte]*answer{}}
}

func (s *subject) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	key := sha256.Sum256(input)
	for {
		a, first := s.claim(key)
		if first {
			return s.fill(ctx, key, a, input)
		}
		select {
		case <-ctx.Done():
			return conformance.Outcome{}, ctx.Err()
		case <-a.ready:
			if a.known {
				return a.outcome, nil
			}
		}
	}
}

func (s *subject) claim(key [sha256.Size]byte) (a *answer, first bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	a = s.answers[key]
	if a != nil {
		return a, false
	}
	a = &answer{ready: make(chan struct{})}
	s.answers[key] = a
	return a, true
}

func (s *subject) fill(
	ctx context.Context, key [sha256.Size]byte, a *answer, input []byte,
) (conformance.Outcome, error) {
	defer close(a.ready)
	got, err := s.Subject.Run(ctx, input)
	a.outcome, a.known = got, err == nil && ctx.Err() == nil && !proc.Stopped(got.Abort)
	size := cap(got.Stdout) + cap(got.Stderr) + overhead
	s.mu.Lock()
	defer s.mu.Unlock()
	if a.known && s.size+size <= budget {
		s.size += size
	} else {
		delete(s.answers, key)
	}
	return got, err
}
