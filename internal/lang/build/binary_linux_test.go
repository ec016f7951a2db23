package build

import (
	"os"
	"runtime"
	"sync"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// Linux refuses to start a file that any process has open for writing, as one that we have just forked may.
func TestNewProgramsStartWhileOthersDo(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16)) // so that the workers overlap on a small machine too
	shell, err := os.ReadFile(testenv.Need(t, "/bin/sh"))
	if err != nil {
		t.Fatal(err)
	}
	shell = append(shell, make([]byte, 3<<20)...) // which takes a while to write
	start := func() {
		inScratch := []source.File{{Path: "sh", Data: shell}}
		p, err := (&Binary{Code: shell}).Pooled(sandbox.Config{Level: sandbox.None}, lang.Request{}, inScratch)
		if err != nil {
			t.Error(err)
			return
		}
		defer p.Close()
		p.Spec.Alias = "sh"
		if got, err := p.Run(t.Context(), []byte("./sh -c 'echo started'")); string(got.Stdout) != "started\n" {
			t.Errorf("got %q, %v\n%s", got.Stdout, err, got.Stderr)
		}
	}
	var workers sync.WaitGroup
	for range 16 {
		workers.Go(func() {
			for range 25 {
				start()
			}
		})
	}
	workers.Wait()
}
