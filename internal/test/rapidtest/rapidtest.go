// Package rapidtest runs rapid's properties with this project's seed and counts. Only
// tests may import it: rapid registers flags and reads the environment at import.
package rapidtest

import (
	"flag"
	"sync"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/internal/test/testenv"
)

// Check is rapid.Check with a fixed seed, no files left behind, and more cases
// in a sweep. Rapid's own flags and variables still choose another seed or count.
func Check(t rapid.TB, holds func(*rapid.T)) {
	t.Helper()
	if err := configure(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, holds)
}

var configure = sync.OnceValue(func() error {
	checks := "100"
	if testenv.Sweep() {
		checks = "5000"
	}
	for _, setting := range []struct{ name, unchosen, value string }{
		{"rapid.seed", "0", "1"},
		{"rapid.checks", "100", checks},
		{"rapid.nofailfile", "false", "true"},
	} {
		if flag.Lookup(setting.name).Value.String() != setting.unchosen {
			continue
		}
		if err := flag.Set(setting.name, setting.value); err != nil {
			return err
		}
	}
	return nil
})

// Falsify runs Check where failing is the point. It reports whether the property
// failed. If so, the property's last call was on the smallest case found.
func Falsify(t rapid.TB, holds func(*rapid.T)) bool {
	quiet := &quietTB{TB: t}
	Check(quiet, holds)
	return quiet.failed
}

// A quietTB notes the failure that rapid reports, and keeps it from the real test.
type quietTB struct {
	rapid.TB
	failed bool
}

func (q *quietTB) Logf(string, ...any)   {}
func (q *quietTB) Errorf(string, ...any) { q.failed = true }
func (q *quietTB) Failed() bool          { return false }
