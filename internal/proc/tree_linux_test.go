package proc_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

func alive(pid string) bool {
	stat, err := os.ReadFile("/proc/" + strings.TrimSpace(pid) + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ") && !strings.Contains(string(stat), ") X ")
}

// leaving is a script that starts a sleeper by way of launch, and goes on once the
// sleeper has written its number to the file "pid".
func leaving(t *testing.T, launch, then string) proc.Spec {
	t.Helper()
	s := shell(fmt.Sprintf(launch, `sh -c 'echo $$ >new; mv new pid; exec sleep 100'`) + "\nuntil [ -e pid ]; " +
		"do sleep 0.01; done\n" + then)
	s.Dir = t.TempDir()
	return s
}

func wantSleeperGone(t *testing.T, s proc.Spec) {
	t.Helper()
	pid, err := os.ReadFile(filepath.Join(s.Dir, "pid"))
	if err != nil || alive(string(pid)) {
		t.Errorf("process %s was left running (%v)", pid, err)
	}
}

func TestNothingIsLeftRunning(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "setsid")
	for name, launch := range map[string]string{
		"keeps the pipes":               `%s &`,
		"in the group, with no marks":   `(env -i %s >/dev/null 2>&1 &)`,
		"new session, keeps the pipes":  `(env -i setsid %s &)`,
		"new session, closes the pipes": `(setsid %s >/dev/null 2>&1 &)`,
		"only its parent is known":      `(env -i setsid %s >/dev/null 2>&1; :) &`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := leaving(t, launch, "echo done")
			if r := run(t, s); r.Abort != "" || string(r.Stdout) != "done\n" {
				t.Errorf("got %q %s", r.Stdout, r.Detail)
			}
			wantSleeperGone(t, s)
		})
	}
}

func TestCancelEndsTheTree(t *testing.T) {
	t.Parallel()
	s := leaving(t, `setsid %s &`, "wait")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ctx.Err() == nil {
			if _, err := os.Stat(filepath.Join(s.Dir, "pid")); err == nil {
				return
			}
			time.Sleep(5 * time.Millisecond)
		}
	}()
	if _, err := proc.Run(ctx, s); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantSleeperGone(t, s)
}

func TestStrangerIsSparedAndDoesNotDelayTheVerdict(t *testing.T) {
	t.Parallel()
	stranger := exec.Command("sleep", "100")
	s := shell("echo done")
	s.Start = func(cmd *exec.Cmd) error {
		stranger.ExtraFiles = []*os.File{cmd.Stdin.(*os.File), cmd.Stdout.(*os.File)}
		return errors.Join(cmd.Start(), stranger.Start())
	}
	s.Stdin = make([]byte, 1<<20)
	r := run(t, s)
	if string(r.Stdout) != "done\n" || !alive(fmt.Sprint(stranger.Process.Pid)) {
		t.Errorf("got %q, or the stranger was killed or waited for", r.Stdout)
	}
	_, _ = stranger.Process.Kill(), stranger.Wait()
}

// Eight programs share one CPU, so each takes about four times its limit by the clock.
func TestWaitingForACPUIsNotCounted(t *testing.T) {
	t.Parallel()
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	cpu := 0
	for !allowed.IsSet(cpu) {
		cpu++
	}
	s := shell(`while read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat; [ $((user + system)) -lt 12 ]; ` +
		`do :; done`)
	s.Argv = append([]string{testenv.Need(t, "taskset"), "-c", fmt.Sprint(cpu)}, s.Argv...)
	s.Limits.Time = 250 * time.Millisecond
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if r, err := proc.Run(t.Context(), s); err != nil || r.Abort != "" || r.CPU < 100*time.Millisecond {
				t.Errorf("after %v of CPU: %s %v", r.CPU, r.Detail, err)
			}
		})
	}
	all.Wait()
}

func TestMemoryLimit(t *testing.T) {
	t.Parallel()
	s := python(t, "import time; x = b'x' * (150 << 20); time.sleep(100)")
	s.Limits.Memory = 100 << 20
	wantAbort(t, run(t, s), proc.Overlimit, "over 100 MiB of memory")

	shared := python(t, "import os, time; x = b'x' * (40 << 20); os.fork(); os.fork(); time.sleep(0.3)")
	shared.Limits.Memory = 100 << 20
	wantAbort(t, run(t, shared), "", "")
}

func TestProcessLimit(t *testing.T) {
	t.Parallel()
	s := shell("sleep 100 & sleep 100 & sleep 0.2 & wait $!")
	s.Limits.Processes = 4
	wantAbort(t, run(t, s), "", "")
	s = shell("sleep 100 & sleep 100 & sleep 100 & wait")
	s.Limits.Processes = 3
	wantAbort(t, run(t, s), proc.Overlimit, "over 3 processes")
}

func TestWatchCountsOneCaseOfAServer(t *testing.T) {
	t.Parallel()
	const script = `
import sys, time
for line in sys.stdin:
    end = time.process_time() + float(line)
    while time.process_time() < end: pass
    print("done")`
	var requests io.Writer
	var replies *bufio.Scanner
	start := func(cmd *exec.Cmd) error {
		cmd.Stdin, cmd.Stdout = nil, nil
		requests, _ = cmd.StdinPipe()
		pipe, _ := cmd.StdoutPipe()
		replies = bufio.NewScanner(pipe)
		return cmd.Start()
	}
	argv := []string{testenv.Need(t, "python3"), "-uc", script}
	server, err := proc.Reside(t.Context(), proc.Spec{Argv: argv, Start: start})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Stop(proc.Breach{})
	work := func(seconds float64, limit time.Duration) (bool, proc.Breach) {
		_, _ = fmt.Fprintln(requests, seconds)
		dog := server.Watch(proc.Limits{Time: limit})
		return replies.Scan(), dog.Stop()
	}
	work(0.6, time.Minute)
	if done, breach := work(0.15, 500*time.Millisecond); !done || breach != (proc.Breach{}) {
		t.Fatalf("a case was charged for the one before: %+v", breach)
	}
	if done, breach := work(100, 100*time.Millisecond); done || breach.Abort != proc.Timeout {
		t.Errorf("a long case was not stopped: %+v", breach)
	}
}
