//go:build unix

package acceptance

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

// endlessLoop lasts as long as the tether's pipe, so it cannot outlive even a failed test.
const endlessLoop = `while [ -p "$0" ]; do :; done`

// A tether is a named pipe that a script and all its descendants hold open. Unlike
// process ids, it is fooled neither by zombies nor by reuse.
type tether struct {
	path string
	fd   int
	runs int
}

func newTether(t *testing.T) *tether {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tether")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(fd) })
	return &tether{path: path, fd: fd}
}

// command runs a shell script on the tether. Each run writes one line to it.
func (te *tether) command(t *testing.T, script string, args ...string) []string {
	t.Helper()
	return append([]string{testenv.Need(t, "sh"), "-c", `exec 9>"$0"; echo >&9; ` + script, te.path}, args...)
}

// held counts the runs so far, and reports whether any of their processes is alive.
func (te *tether) held(t *testing.T) bool {
	t.Helper()
	buffer := make([]byte, 4096)
	for {
		n, err := syscall.Read(te.fd, buffer)
		switch {
		case errors.Is(err, syscall.EAGAIN):
			return true
		case err != nil:
			t.Fatal(err)
		case n == 0:
			return false
		}
		te.runs += bytes.Count(buffer[:n], []byte("\n"))
	}
}

func (te *tether) wantNothingRunning(t *testing.T) {
	t.Helper()
	// A killed process needs a moment to go.
	eventually(t, "every process has ended", func() bool { return !te.held(t) })
	if te.runs == 0 {
		t.Error("the program never ran")
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func peakMegabytes(p *process) int {
	peak := int(p.cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak >> 20
	}
	return peak >> 10
}

func TestUnrulyProgramsGetAClearVerdict(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, script, timeout, kind string
		// mostRuns bounds the waiting without timing it.
		mostRuns int
	}{
		{"endless loop", endlessLoop, "150ms", "timeout", 40},
		{"never reads its input", "sleep 120", "150ms", "timeout", 40},
		{"hangs with a child", "sleep 120 & sleep 120", "150ms", "timeout", 40},
		{"ignores polite signals", "trap '' TERM INT HUP; " + endlessLoop, "150ms", "timeout", 40},
		// The output limit must end this one, however slow the machine.
		{"endless output", "yes", "1m", "flood", 200},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			te := newTether(t)
			p := tableTennis(te.command(t, c.script), 1, defaultCases, "--timeout", c.timeout, "--jobs", "2").run(t)
			r := p.wantVerdict(t, result.Fail)
			te.wantNothingRunning(t)
			for _, rule := range rulesWith(t, r, result.Fail) {
				if f := rule.Failure; f.Kind != c.kind || f.Explanation == "" || f.Input == "" {
					t.Errorf("rule %s: kind %q, explanation %q, input %q; want a %s with both",
						rule.ID, f.Kind, f.Explanation, f.Input, c.kind)
				}
			}
			if r.Score != 0 {
				t.Errorf("%v points, want 0", r.Score)
			}
			if te.runs > c.mostRuns {
				t.Errorf("%d runs, want at most %d", te.runs, c.mostRuns)
			}
			if peak, size := peakMegabytes(p), p.stdout.Len(); peak > 256 || size > 1<<20 {
				t.Errorf("%d MB of memory and a report of %d bytes, want at most 256 MB and 1 MB", peak, size)
			}
		})
	}
}

func TestChildThatKeepsThePipeOpenIsEnded(t *testing.T) {
	te := newTether(t)
	command := te.command(t, `sleep 120 & exec "$1"`, buildC(t, tableTennisProgram("correct/c"))...)
	// The program itself is right and exits. Waiting for the child would be a timeout.
	tableTennis(command, 1, 20, "--timeout", "10s").run(t).wantVerdict(t, result.Pass)
	te.wantNothingRunning(t)
}

func TestInterruptEndsEverything(t *testing.T) {
	te := newTether(t)
	// The second line on the tether says that the child exists.
	p := tableTennis(te.command(t, "sleep 120 & echo >&9; "+endlessLoop), 1, defaultCases, "--timeout", "1h").start(t)
	eventually(t, "the program has a child", func() bool { return te.held(t) && te.runs >= 2 })
	if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	te.wantNothingRunning(t)
	if exit := p.wait(t).cmd.ProcessState.ExitCode(); exit == 0 || exit == 1 || p.stdout.Len() > 0 {
		t.Errorf("an interrupted check gave a verdict\n%s", p)
	}
}

func TestFailureThatDoesNotRepeatIsFlaky(t *testing.T) {
	const failsOnce = `if [ -d "$0" ]; then exec "$1"; fi; mkdir "$0"; echo hiccup`
	correct := buildC(t, tableTennisProgram("correct/c"))[0]
	command := []string{testenv.Need(t, "sh"), "-c", failsOnce, filepath.Join(t.TempDir(), "failed"), correct}
	p := tableTennis(command, 1, 50, "--jobs", "1").run(t)
	rules := rulesWith(t, p.wantVerdict(t, result.NotJudged), result.NotJudged)
	f := rules[0].Failure
	if len(rules) != 1 || f == nil || f.Kind != "flaky" || !strings.Contains(f.Input, "FINISHED!") ||
		f.Output != "hiccup\n" {
		t.Errorf("want one flaky rule, with the input and the output that failed\n%s", p)
	}
}
