// Package testenv tells tests what the machine has and how thorough to be.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// libraries are where Debian installs them.
var libraries = map[string]string{
	"python3-pytest": "/usr/lib/python3/dist-packages/pytest", "python3-numpy": "/usr/lib/python3/dist-packages/numpy",
	"junit4": "/usr/share/java/junit4.jar", "junit5": "/usr/share/java/junit-jupiter-engine.jar",
}

// Need returns the path of an outside program or library, or skips the test and names it. It is Slow.
func Need(t testing.TB, program string) string {
	t.Helper()
	Slow(t)
	path, err := exec.LookPath(program)
	if library, ok := libraries[program]; ok {
		path = library
		_, err = os.Stat(path)
	}
	if err != nil {
		Missing(t, program)
	}
	return path
}

// Missing skips the test for want of something. Under CI=true it fails instead,
// so that a green run means that everything ran.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("needs %s, and CI may not skip", what)
	}
	t.Skipf("needs %s", what)
}

// Slow skips the test under -short, which is the everyday tier: it is quick, and needs only Go.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("not in the everyday tier")
	}
}

// Sweep reports whether this is `make sweep`, which uses many seeds and full case counts.
func Sweep() bool { return os.Getenv("UMPIRE_SWEEP") != "" }

// Path joins elements to the root of the checkout.
func Path(elements ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(here), "..", "..", ".."}, elements...)...)
}
