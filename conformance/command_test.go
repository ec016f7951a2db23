package conformance_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/testenv"
)

func TestCommandReportsWhatTheProgramDid(t *testing.T) {
	sh := conformance.Command(testenv.Need(t, "sh"))
	got, err := sh.Run(t.Context(), []byte("echo out; echo err >&2; exit 4"))
	if err != nil || string(got.Stdout) != "out\n" || string(got.Stderr) != "err\n" || got.Exit != 4 || got.Abort != "" {
		t.Errorf("got %+v, %v", got, err)
	}
	got, err = sh.Run(t.Context(), []byte("kill -SEGV $$"))
	if err != nil || got.Abort != conformance.Crash || got.Detail != "signal SIGSEGV" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCommandThatIsMissingIsAnError(t *testing.T) {
	_, err := conformance.Command("no-such-program-here").Run(t.Context(), nil)
	if err == nil || !strings.Contains(err.Error(), "no-such-program-here") {
		t.Errorf("got %v", err)
	}
}
