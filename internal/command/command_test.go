package command_test

import (
	"testing"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/command"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/testenv"
)

func TestEachInputRunsUnderTheTemplate(t *testing.T) {
	subject := command.New(proc.Spec{
		Argv:   []string{testenv.Need(t, "sh")},
		Limits: proc.Limits{Time: 300 * time.Millisecond, Output: 10, Processes: 2},
	})
	for script, want := range map[string]conformance.Kind{
		"echo fine":                    "",
		"kill -SEGV $$":                conformance.Crash,
		"sleep 100":                    conformance.Timeout,
		"echo far too much":            conformance.Flood,
		"sleep 100 & sleep 100 & wait": conformance.Overlimit,
	} {
		got, err := subject.Run(t.Context(), []byte(script))
		if err != nil || got.Abort != want || (got.Detail == "") != (want == "") {
			t.Errorf("%s: got %+v, %v; want %q", script, got, err, want)
		}
	}
}
