package fault

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
)

// longestView bounds what is kept of a view. A longer one is compared by its hash.
const longestView = 64 << 10

// A Behaviour is what one rule sees of one run.
type Behaviour struct {
	// Rejected says that the rule fails the run, or notes a difference.
	Rejected bool
	Abort    conformance.Kind
	// Silent says that nothing was printed.
	Silent bool
	// View is set only if the run is rejected, and was not stopped at a limit.
	View string
}

// Hung reports whether the run used up its time.
func (b Behaviour) Hung() bool { return b.Abort == conformance.Timeout }

// A Lens looks at runs as one rule does.
type Lens struct {
	Check      conformance.Check
	View       func(input, output []byte) (string, error)
	Comparison compare.Options
}

// Run runs a program and observes it.
func (l Lens) Run(ctx context.Context, s conformance.Subject, input []byte) (Behaviour, error) {
	got, err := s.Run(ctx, input)
	if err != nil {
		return Behaviour{}, err
	}
	m, err := Judge(ctx, l.Check, input, got)
	if m == nil || err != nil {
		return Behaviour{Abort: got.Abort, Silent: silent(got)}, err
	}
	return l.Rejection(input, got)
}

func silent(got conformance.Outcome) bool { return len(bytes.TrimSpace(got.Stdout)) == 0 }

// Rejection is the behaviour of a run that the rule has rejected.
func (l Lens) Rejection(input []byte, got conformance.Outcome) (b Behaviour, err error) {
	b = Behaviour{Rejected: true, Abort: got.Abort, Silent: silent(got)}
	if stopped(got.Abort) {
		return b, nil
	}
	if b.View, err = l.View(input, got.Stdout); len(b.View) > longestView {
		b.View = fmt.Sprintf("%x", sha256.Sum256([]byte(b.View)))
	}
	return b, err
}

// Same reports whether the rule cannot tell two runs apart.
//
// Runs that it accepts are all alike to it. What a program has printed by the time it
// crashes depends on its design and its buffers, so two crashes are alike too.
func (l Lens) Same(a, b Behaviour) bool {
	switch {
	case !a.Rejected || !b.Rejected:
		return a.Rejected == b.Rejected
	case a.Abort != "" && a.Abort == b.Abort:
		return true
	case stopped(a.Abort) || stopped(b.Abort):
		return false
	}
	return l.Comparison.Compare(a.View, b.View) == nil
}
