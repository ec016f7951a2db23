package conformance_test

import (
	"testing"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestEachInputRunsUnderTheOptions(t *testing.T) {
	subject := conformance.CommandOptions{Time: 300 * time.Millisecond, Output: 10}.Command(testenv.Need(t, "sh"))
	for script, want := range map[string]conformance.Kind{
		"echo fine":         "",
		"kill -SEGV $$":     conformance.Crash,
		"sleep 100":         conformance.Timeout,
		"echo far too much": conformance.Flood,
	} {
		got, err := subject.Run(t.Context(), []byte(script))
		if err != nil || got.Abort != want || (got.Detail == "") != (want == "") {
			t.Errorf("%s: got %+v, %v; want %q", script, got, err, want)
		}
	}
}
