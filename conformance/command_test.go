package conformance_test

import (
	"os"
	"path/filepath"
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

func TestACommandHasItsFolderAndEnvironment(t *testing.T) {
	t.Setenv("KEPT", "ours")
	t.Setenv("REPLACED", "ours")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "note"), []byte("here"), 0o600); err != nil {
		t.Fatal(err)
	}
	o := conformance.CommandOptions{Dir: dir, Env: []string{"REPLACED=theirs", "ADDED=new"}}
	got, err := o.Command(testenv.Need(t, "sh")).Run(t.Context(), []byte("echo $(cat note) $KEPT $REPLACED $ADDED"))
	if err != nil || string(got.Stdout) != "here ours theirs new\n" {
		t.Errorf("got %+v, %v", got, err)
	}
}
