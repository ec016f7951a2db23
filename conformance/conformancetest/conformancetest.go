// Package conformancetest runs conformance checks inside `go test`.
package conformancetest

import (
	"fmt"
	"testing"

	"github.com/umpire/umpire/conformance"
)

// Run fails t for each check that the subject fails or that cannot be judged, and
// logs each note. The subject is usually a [conformance.Func] or a [conformance.Command].
func Run(t testing.TB, s conformance.Subject, checks []conformance.Check, o conformance.Options) {
	t.Helper()
	results, err := conformance.Run(t.Context(), s, checks, o)
	if results == nil && err != nil {
		t.Errorf("could not judge: %v", err)
	}
	for _, r := range results {
		switch {
		case r.Err != nil:
			t.Errorf("rule %s: could not judge: %v", r.Rule, r.Err)
		case r.Status == conformance.Note:
			t.Logf("rule %s: note: %s", r.Rule, describe(r.Failure, o.Seed))
		case r.Status != conformance.Pass:
			t.Errorf("rule %s: %s", r.Rule, describe(r.Failure, o.Seed))
		}
	}
}

func describe(f *conformance.Failure, seed uint64) string {
	s := fmt.Sprintf("%s with seed %d\ninput: %q", f.Kind, seed, f.Input)
	if f.Line > 0 {
		s += fmt.Sprintf("\nline %d:\n  want %+q\n  got  %+q", f.Line, f.Want, f.Got)
	}
	if f.Explanation != "" {
		s += fmt.Sprintf("\n%q", f.Explanation)
	}
	if len(f.Outcome.Stderr) > 0 {
		s += fmt.Sprintf("\nstderr: %.2000q", f.Outcome.Stderr)
	}
	return s
}
