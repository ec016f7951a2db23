package build

import (
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
)

func TestOutcomeKeepsTheKindOfEachAbort(t *testing.T) {
	for abort, want := range map[proc.Abort]conformance.Kind{
		"":             "",
		proc.Crash:     conformance.Crash,
		proc.Timeout:   conformance.Timeout,
		proc.Flood:     conformance.Flood,
		proc.Overlimit: conformance.Overlimit,
	} {
		if got := Outcome(proc.Result{Abort: abort}).Abort; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
