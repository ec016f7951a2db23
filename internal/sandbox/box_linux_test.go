package sandbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestRun(t *testing.T) {
	t.Setenv("SECRET", "ours")
	atLevels(t, None, User, func(t *testing.T, c Config) {
		c.Env = []string{"A=1", "PATH=/usr/bin:/bin"}
		box := open(t, c)
		r := must(box.Run(t.Context(), proc.Spec{Argv: []string{"env"}, Env: []string{"B=2"}}))
		want := []string{"A=1", "B=2", "HOME=" + box.Dir(), "LANG=C.UTF-8", "PATH=/usr/bin:/bin", "TMPDIR=" + box.Dir()}
		if got := slices.Sorted(strings.FieldsSeq(string(r.Stdout))); !slices.Equal(got, want) {
			t.Errorf("environment %q, want %q", got, want)
		}
		r = must(box.Run(t.Context(), proc.Spec{
			Argv:  []string{"sh", "-c", "dd count=1 2>/dev/null; echo -; cat /dev/stdin; echo oh >/dev/stderr; exit 3"},
			Stdin: []byte("a\nb\n"), Paced: true,
		}))
		if string(r.Stdout) != "a\n-\nb\n" || string(r.Stderr) != "oh\n" || r.Exit != 3 || r.Abort != "" {
			t.Errorf("paced run: %q %+v", r.Stdout, r)
		}
		if r := run(t, box, trial(t), "abort", "-"); r.Abort != proc.Crash || r.Detail != "signal SIGABRT" {
			t.Errorf("abort: %+v", r)
		}
		if _, err := box.Run(t.Context(), proc.Spec{Argv: []string{"no-such-program"}}); !errors.Is(err,
			exec.ErrNotFound) {
			t.Errorf("missing program: %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if _, err := box.Run(ctx, proc.Spec{Argv: []string{"sleep", "20"}}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("cancelled run: %v", err)
		}
		allowed(t, box, "child", "-")
		check(t, box.Close())
		if _, err := box.Run(t.Context(), proc.Spec{Argv: []string{"true"}}); !errors.Is(err, errClosed) {
			t.Errorf("run after Close: %v", err)
		}
		if _, err := os.Stat(box.Dir()); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("scratch after Close: %v", err)
		}
	})
}

func TestScratch(t *testing.T) {
	atLevels(t, None, User, func(t *testing.T, c Config) {
		box := open(t, c)
		check(t, errors.Join(box.Put("a", []byte("1")), box.Put("d/b", []byte("2")),
			box.Put("large", make([]byte, 2*c.ScratchSize))))
		for _, mess := range []string{
			"printf 9 >a; echo >>d/b; echo >d/c",
			"rm -r a d; mkdir a; ln -s /usr d",
			"mkdir -p x/y; echo >x/y/z; chmod 0 x/y x d a .",
		} {
			wantOutput(t, box, "", "sh", "-ec", mess)
			wantOutput(t, box, "12a\nd\nlarge\nb\n", "sh", "-c", "cat a d/b; ls; ls d")
		}
		wantOutput(t, box, "", "sh", "-ec", "echo made >out; ln -s out near; ln -s /usr/bin far; mkfifo pipe")
		if data, err := box.Fetch("out"); string(data) != "made\n" {
			t.Errorf("Fetch: %q, %v", data, err)
		}
		for _, name := range []string{"near", "far/env", "pipe", "d", "../out", "none"} {
			if _, err := box.Fetch(name); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("Fetch(%q): %v", name, err)
			}
		}
		if box.Put("../out", nil) == nil {
			t.Error("Put left scratch")
		}
	})
}

func TestLimits(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		box := open(t, c)
		for _, test := range []struct {
			verb   string
			limits proc.Limits
			abort  proc.Abort
			detail string
		}{
			{"spin", proc.Limits{Time: 30 * time.Millisecond}, proc.Timeout, "30ms"},
			{"sleep", proc.Limits{Time: 30 * time.Millisecond}, proc.Timeout, "30ms"},
			{"flood", proc.Limits{Output: 1000}, proc.Flood, "output"},
			{"memory", proc.Limits{Memory: 16 << 20}, proc.Overlimit, "memory"},
			{"forks", proc.Limits{Processes: 10}, proc.Overlimit, "processes"},
			{"file", proc.Limits{}, proc.Overlimit, "files"},
			{"files", proc.Limits{}, proc.Overlimit, "files"},
			{"deleted", proc.Limits{}, proc.Overlimit, "files"},
		} {
			r := must(box.Run(t.Context(), proc.Spec{Argv: []string{trial(t), test.verb, "-"}, Limits: test.limits}))
			if r.Abort != test.abort || !strings.Contains(r.Detail, test.detail) {
				t.Errorf("%s: %q, %q", test.verb, r.Abort, r.Detail)
			}
		}
		allowed(t, box, "write", "still-usable")
	})
}

func TestUnderLoad(t *testing.T) {
	if !testenv.Sweep() {
		return
	}
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		var machine syscall.Sysinfo_t
		check(t, syscall.Sysinfo(&machine))
		refused(t, open(t, c), "crowd", int(machine.Procs)+2*maxTasks)

		pool := NewPool(c, nil)
		var runs sync.WaitGroup
		for range 8 * runtime.NumCPU() {
			runs.Go(func() {
				r, err := pool.Run(t.Context(),
					proc.Spec{Argv: []string{trial(t), "burn", "-"}, Limits: proc.Limits{Time: 300 * time.Millisecond}})
				if err != nil || r.Abort != "" {
					t.Errorf("a correct program failed: %s, %v", r.Detail, err)
				}
			})
		}
		runs.Wait()
		check(t, pool.Close())
	})
}

func ask(s *Server, limits proc.Limits, request string) (string, proc.Breach) {
	stop := s.Watch(limits)
	_, _ = fmt.Fprintln(s, request)
	reply, _ := bufio.NewReader(s).ReadString('\n')
	return reply, stop()
}

func TestServe(t *testing.T) {
	atLevels(t, None, User, func(t *testing.T, c Config) {
		box := open(t, c)
		serve := func() *Server { return must(box.Serve(t.Context(), []string{trial(t)}, proc.Limits{})) }
		s := serve()
		for _, step := range [][2]string{{"write f", "ok\n"}, {"read f", "refused\n"}, {"burn -", "ok\n"}} {
			if reply, breach := ask(s, proc.Limits{}, step[0]); reply != step[1] || breach != (proc.Breach{}) {
				t.Errorf("%s: %q, %+v", step[0], reply, breach)
			}
			check(t, box.Reset())
			allowed(t, box, "child", "-") // a run beside the server spares it
		}
		if r := s.Close(); r.Abort != "" || string(r.Stderr) != "serving\n" || r.CPU < 100*time.Millisecond {
			t.Errorf("Close: %+v", r)
		}
		for _, test := range []struct {
			verb   string
			limits proc.Limits
			abort  proc.Abort
		}{
			{"spin", proc.Limits{Time: 30 * time.Millisecond}, proc.Timeout},
			{"memory", proc.Limits{Memory: 16 << 20}, proc.Overlimit},
			{"files", proc.Limits{}, proc.Overlimit},
		} {
			s := serve()
			if reply, breach := ask(s, test.limits, test.verb+" -"); reply != "" || breach.Abort != test.abort ||
				s.Close().Abort != test.abort {
				t.Errorf("%s: %q, %+v", test.verb, reply, breach)
			}
		}
		check(t, box.Reset())
		s = serve()
		if _, breach := ask(s, proc.Limits{}, "abort -"); breach != (proc.Breach{}) || s.Close().Abort != proc.Crash {
			t.Errorf("abort: %+v, %+v", breach, s.Close())
		}
	})
}

func TestPoolRunsSideBySide(t *testing.T) {
	atLevels(t, None, User, func(t *testing.T, c Config) {
		pool := NewPool(c, map[string][]byte{"data": []byte("seed ")})
		var runs sync.WaitGroup
		for i := range 8 {
			runs.Go(func() {
				r, err := pool.Run(t.Context(),
					proc.Spec{Argv: []string{"sh", "-c", "cat >>data; cat data"}, Stdin: fmt.Append(nil, i)})
				if err != nil || string(r.Stdout) != fmt.Sprint("seed ", i) {
					t.Errorf("run %d: %q, %v", i, r.Stdout, err)
				}
			})
		}
		runs.Wait()
		check(t, pool.Close())
	})
}

func childrenCPU() time.Duration {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &u)
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

func TestCPUCountsAsOurChildrens(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		before, box := childrenCPU(), open(t, c)
		ask(must(box.Serve(t.Context(), []string{trial(t)}, proc.Limits{})), proc.Limits{}, "burn -")
		wantOutput(t, box, "ok\n", "sh", "-c", "("+trial(t)+" burn - &) | cat") // an orphan
		check(t, box.Close())
		if spent := childrenCPU() - before; spent < 200*time.Millisecond {
			t.Errorf("only %v of two times 100 ms", spent)
		}
	})
}

// BenchmarkBox gives CPU time, ours and our children's, beside that of a bare spawn.
func BenchmarkBox(b *testing.B) {
	cpu := func(n int, each func(), finally func() error) float64 {
		var self [2]syscall.Rusage
		before, _ := childrenCPU(), syscall.Getrusage(syscall.RUSAGE_SELF, &self[0])
		for range n {
			each()
		}
		check(b, errors.Join(finally(), syscall.Getrusage(syscall.RUSAGE_SELF, &self[1])))
		ours := self[1].Utime.Nano() + self[1].Stime.Nano() - self[0].Utime.Nano() - self[0].Stime.Nano()
		return float64(int64(childrenCPU()-before)+ours) / float64(n) / 1e6
	}
	nothing := func() error { return nil }
	for l := None; l <= User; l++ {
		if Probe(l) != nil {
			continue
		}
		b.Run(l.String(), func(b *testing.B) {
			c := Config{Level: l}
			box := open(b, c)
			bare := cpu(b.N, func() { must(exec.Command("/bin/true").Output()) }, nothing)
			boxed := cpu(b.N, func() { run(b, box, "/bin/true") }, box.Close)
			b.ReportMetric(boxed, "cpu-ms/run")
			b.ReportMetric(boxed/bare, "x-bare-spawn")
			b.ReportMetric(cpu(20, func() { check(b, open(b, c).Close()) }, nothing), "cpu-ms/box")
		})
	}
}
