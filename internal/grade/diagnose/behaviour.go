package diagnose

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/proc"
)

// longestView bounds what is kept of a view. A longer one is compared by its hash.
const longestView = 64 << 10

// A behaviour is what one rule sees of one run.
type behaviour struct {
	// Rejected says that the rule fails the run, or notes a difference.
	Rejected bool
	Abort    conformance.Kind
	// Silent says that nothing was printed.
	Silent bool
	// View is set only if the run is rejected, and was not stopped at a limit. Of a memory error, it is the sort.
	View string
}

// hung reports whether the run used up its time.
func (b behaviour) hung() bool { return b.Abort == conformance.Timeout }

// watch runs a program under the full limits, as what is cached must not depend on the clock.
func (q *inquiry) watch(ctx context.Context, s conformance.Subject, input []byte) (behaviour, error) {
	got, err := s.Run(ctx, input)
	if err != nil {
		return behaviour{}, err
	}
	f, err := cases.Judge(ctx, q.Sample, input, got)
	if f == nil || err != nil {
		return behaviour{Abort: got.Abort, Silent: silent(got)}, err
	}
	return q.rejection(input, got)
}

func silent(got conformance.Outcome) bool { return len(bytes.TrimSpace(got.Stdout)) == 0 }

// rejection is the behaviour of a run that the rule has rejected.
func (q *inquiry) rejection(input []byte, got conformance.Outcome) (b behaviour, err error) {
	b = behaviour{Rejected: true, Abort: got.Abort, Silent: silent(got)}
	if got.Abort == memcheck.Kind {
		b.View = memcheck.Gist(got.Detail)
	}
	if proc.Stopped(got.Abort) {
		return b, nil
	}
	b.View, err = q.Rule.View(input, got.Stdout)
	if len(b.View) > longestView {
		b.View = fmt.Sprintf("%x", sha256.Sum256([]byte(b.View)))
	}
	return b, err
}

// same reports whether the rule cannot tell two runs apart.
//
// Runs that it accepts are all alike to it. What a program has printed by the time it
// crashes depends on its design and its buffers, so two crashes are alike too.
func (q *inquiry) same(a, b behaviour) bool {
	switch {
	case !a.Rejected || !b.Rejected:
		return a.Rejected == b.Rejected
	case a.Abort != "" && a.Abort == b.Abort:
		return a.Abort != memcheck.Kind || a.View == b.View
	case proc.Stopped(a.Abort) || proc.Stopped(b.Abort):
		return false
	}
	return q.Rule.Comparison.Compare(a.View, b.View) == nil
}
