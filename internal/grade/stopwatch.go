package grade

import (
	"context"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
)

// A stopwatch gives the time that passes to the rule that has begun a case last.
type stopwatch struct {
	mu      sync.Mutex
	current *planned
	since   time.Time
}

// timed returns a rule's check. The engine admits each input before it runs it.
func (w *stopwatch) timed(p *planned) conformance.Check {
	c := p.check
	c.Admit = func(ctx context.Context, input []byte) (bool, error) {
		if w.turnTo(p); p.check.Admit == nil {
			return true, nil
		}
		return p.check.Admit(ctx, input)
	}
	return c
}

func (w *stopwatch) turnTo(p *planned) {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := time.Now()
	if w.current != nil {
		w.current.elapsed += now.Sub(w.since)
	}
	w.current, w.since = p, now
}
