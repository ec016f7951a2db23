//go:build unix

package proc_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

func shell(script string) proc.Spec {
	return proc.Spec{Argv: []string{"/bin/sh", "-c", script}, Limits: proc.Limits{Time: 20 * time.Second}}
}

func python(t *testing.T, script string) proc.Spec {
	t.Helper()
	return proc.Spec{
		Argv:   []string{testenv.Need(t, "python3"), "-c", script},
		Limits: proc.Limits{Time: 20 * time.Second},
	}
}

func run(t testing.TB, s proc.Spec) proc.Result {
	t.Helper()
	r, err := proc.Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantAbort(t *testing.T, r proc.Result, abort proc.Abort, detail string) {
	t.Helper()
	if r.Abort != abort || r.Detail != detail {
		t.Errorf("ended with %q (%s), want %q (%s); stderr: %.500s", r.Abort, r.Detail, abort, detail, r.Stderr)
	}
}

func write(t testing.TB, name, content string, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestStreamsStatusAndSettings(t *testing.T) {
	t.Parallel()
	s := shell(`read word; echo "$word $GREETING $HOME"; echo *; echo oops >&2; exit 3`)
	s.Stdin, s.Env, s.Dir = []byte("hello\n"), []string{"GREETING=there"}, filepath.Dir(write(t, "here", "", 0o600))
	r := run(t, s)
	wantAbort(t, r, "", "")
	if string(r.Stdout) != "hello there \nhere\n" || string(r.Stderr) != "oops\n" || r.Exit != 3 {
		t.Errorf("got %q, %q, status %d", r.Stdout, r.Stderr, r.Exit)
	}
}

func TestNoOutputIsLost(t *testing.T) {
	t.Parallel()
	program := proc.Prepare(proc.Spec{Argv: []string{"cat"}})
	for size := 1; size < 4<<20; size += size/4 + 1 {
		input := bytes.Repeat([]byte("0123456"), size)[:size]
		if r, err := program(t.Context(), input); err != nil || r.Abort != "" || !bytes.Equal(r.Stdout, input) {
			t.Fatalf("%d bytes came back as %d: %s %v", size, len(r.Stdout), r.Detail, err)
		}
	}
}

func TestTimeouts(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"loop":           `while :; do :; done`,
		"loop in child":  `(while :; do :; done) & wait`,
		"sleep":          `sleep 100`,
		"short sleeps":   `while :; do echo tick; sleep 0.01; done`,
		"stopped":        `kill -STOP $$`,
		"closed streams": `exec <&- >&- 2>&-; sleep 100`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := shell("echo so far; " + script)
			s.Stdin, s.Limits.Time = make([]byte, 1<<20), 200*time.Millisecond
			r := run(t, s)
			wantAbort(t, r, proc.Timeout, "over 200ms")
			if !bytes.HasPrefix(r.Stdout, []byte("so far\n")) {
				t.Errorf("output %.50q lacks what was printed in time", r.Stdout)
			}
		})
	}
}

func TestOutputLimit(t *testing.T) {
	t.Parallel()
	r := run(t, shell("yes"))
	wantAbort(t, r, proc.Flood, "over 8 MiB of output")
	if len(r.Stdout) != 8<<20 {
		t.Errorf("kept %d bytes", len(r.Stdout))
	}
	s := shell("printf 12345")
	s.Limits.Output = 5
	wantAbort(t, run(t, s), "", "")
	s.Limits.Output = 4
	wantAbort(t, run(t, s), proc.Flood, "over 4 bytes of output")
}

func TestErrorOutputIsCutAndNoFailureUnlessEndless(t *testing.T) {
	t.Parallel()
	r := run(t, shell(`{ echo first; yes | head -c 20000000; echo last; } >&2`))
	wantAbort(t, r, "", "")
	if len(r.Stderr) > 100_000 || !bytes.HasPrefix(r.Stderr, []byte("first\n")) ||
		!bytes.HasSuffix(r.Stderr, []byte("y\nlast\n")) {
		t.Errorf("kept %d bytes, or lost an end", len(r.Stderr))
	}
	wantAbort(t, run(t, shell("yes >&2")), proc.Flood, "over 256 MiB of error output")
}

func TestInputNeverRead(t *testing.T) {
	t.Parallel()
	for _, paced := range []bool{false, true} {
		s := shell("echo done")
		s.Stdin, s.Paced = bytes.Repeat([]byte("line\n"), 1<<20), paced
		if r := run(t, s); r.Abort != "" || string(r.Stdout) != "done\n" {
			t.Errorf("paced %v: got %q %s", paced, r.Stdout, r.Detail)
		}
	}
}

func TestCannotStart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ program, dir, want string }{
		{"no-such-program-here", "", "install it"},
		{"./no-such-file", "", "check the path"},
		{"mine", filepath.Dir(write(t, "mine", "", 0o700)), "write ./mine"},
		{write(t, "plain", "", 0o600), "", "chmod +x"},
		{t.TempDir(), "", "executable file"},
		{write(t, "crlf", "#!/bin/sh\r\n", 0o700), "", "interpreter is missing"},
		{write(t, "bare", "print(1)\n", 0o700), "", "needs a #! line"},
		{"true", filepath.Join(t.TempDir(), "gone"), "working folder"},
	} {
		_, err := proc.Prepare(proc.Spec{Argv: []string{c.program}, Dir: c.dir})(t.Context(), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.program) {
			t.Errorf("%s: got %v, want its name and %q", c.program, err, c.want)
		}
	}
	if _, err := proc.Prepare(proc.Spec{})(t.Context(), nil); err == nil {
		t.Error("an empty command ran")
	}
}

func TestStartSeam(t *testing.T) {
	t.Parallel()
	s := shell("echo $0")
	s.Start = func(cmd *exec.Cmd) error {
		cmd.Args = append(cmd.Args, "adjusted")
		return cmd.Start()
	}
	if r := run(t, s); string(r.Stdout) != "adjusted\n" {
		t.Errorf("got %q", r.Stdout)
	}
	s.Start = func(*exec.Cmd) error { return errors.ErrUnsupported }
	if _, err := proc.Run(t.Context(), s); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func TestCancelIsAnError(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	for range 2 { // while running, then before starting
		if _, err := proc.Run(ctx, shell("sleep 100")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	}
}

// BenchmarkSpawn alternates the two ways, so that both meet the same machine.
func BenchmarkSpawn(b *testing.B) {
	cat, input := testenv.Need(b, "cat"), bytes.Repeat([]byte("1500 ANN\n"), 300)
	var bare, ours time.Duration
	for b.Loop() {
		start := time.Now()
		cmd := exec.Command(cat)
		cmd.Stdin = bytes.NewReader(input)
		if _, err := cmd.Output(); err != nil {
			b.Fatal(err)
		}
		middle := time.Now()
		run(b, proc.Spec{Argv: []string{cat}, Stdin: input})
		bare, ours = bare+middle.Sub(start), ours+time.Since(middle)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(bare)/float64(b.N), "bare-ns/op")
	b.ReportMetric(float64(ours)/float64(bare), "x-bare")
}
