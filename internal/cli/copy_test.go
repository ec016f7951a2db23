package cli_test

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"testing"
)

// copied runs the tests with a copy in place of the hard link that testscript makes of
// this binary. Each run of umpire would search the shared folders for such a link.
type copied struct{ *testing.M }

func (m copied) Run() int {
	path, lookErr := exec.LookPath("umpire")
	data, readErr := os.ReadFile(path)
	if err := errors.Join(lookErr, readErr); err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(os.Remove(path), os.WriteFile(path, data, 0o755)); err != nil {
		log.Fatal(err)
	}
	return m.M.Run()
}
