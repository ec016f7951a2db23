//go:build unix

package proc_test

import (
	"log"
	"os"
	"testing"
)

// The scripts use POSIX utilities such as cat and sleep, which are there even if PATH hides them.
func TestMain(m *testing.M) {
	if err := os.Setenv("PATH", os.Getenv("PATH")+":/usr/bin:/bin"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
