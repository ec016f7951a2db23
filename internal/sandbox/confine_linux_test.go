package sandbox

import (
	"bufio"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
)

func TestReadsOnlyWhatIsShared(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		solution := publicFile(t, "int secret_answer = ;")
		restore := must(Hide(c.Level, filepath.Dir(solution)))
		built := func() string {
			dir := must(TempDir(c.Level))
			t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
			check(t, os.WriteFile(dir+"/program", nil, 0o600))
			check(t, os.Symlink(solution, dir+"/link"))
			return dir
		}
		own, siblings := built(), built()
		box, sibling := open(t, c, own), open(t, c, siblings)
		allowed(t, box, "read", own+"/program")
		allowed(t, sibling, "write", "notes")
		for _, path := range []string{solution, own + "/link", siblings + "/program", sibling.Dir() + "/notes"} {
			refused(t, box, "read", path)
			refused(t, box, "link", path)
		}
		refused(t, box, "list", filepath.Dir(solution))
		refused(t, box, "list", siblings)
		check(t, box.Put("a.c", fmt.Appendf(nil, "#include %q\n", solution)))
		if r := run(t, box, "gcc", "-c", "a.c"); strings.Contains(string(r.Stderr), "secret_answer") ||
			!strings.Contains(string(r.Stderr), "fatal error: "+solution) {
			t.Errorf("#include: %s", r.Stderr)
		}
		for _, name := range []string{"environ", "cwd/.", "root" + solution, "fd/1"} {
			refused(t, box, "read", fmt.Sprintf("/proc/%d/%s", os.Getpid(), name))
		}
		if c.Level == User {
			refused(t, box, "write", filepath.Dir(solution)+"/result")
		} else {
			refused(t, box, "read", fmt.Sprintf("/proc/%d/cmdline", os.Getpid()))
			refused(t, box, "read", "/proc/1/fd/3")
			refused(t, box, "read", "/etc/passwd")
		}
		check(t, restore())
		if mode := must(os.Stat(filepath.Dir(solution))).Mode().Perm(); mode != 0o777 {
			t.Errorf("mode %o after restoring", mode)
		}
	})
}

func TestReadsUnderPrivateFolders(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		file := publicFile(t, "")
		link := publicFile(t, "") + "-link"
		check(t, os.Symlink(file, link))
		check(t, os.Chmod(filepath.Dir(file), 0o700))
		if got := Reachable(c.Level, link); got != (c.Level != User) {
			t.Errorf("Reachable is %v", got)
		}
		if c.Level != User {
			box := open(t, c, link)
			allowed(t, box, "read", link)
			allowed(t, box, "access", file)
		} else if _, err := Start(t.Context(), Config{Level: User, Read: []string{link}}); err == nil {
			t.Error("started with a path that it cannot read")
		}
	})
}

func TestWritesOnlyScratch(t *testing.T) {
	atLevels(t, Namespaces, Landlock, func(t *testing.T, c Config) {
		shared, other := publicFile(t, "kept"), publicFile(t, "kept")
		box := open(t, c, filepath.Dir(shared))
		for _, file := range []string{shared, other} {
			check(t, os.Chtimes(file, time.Unix(1, 0), time.Unix(1, 0)))
			for _, verb := range []string{"write", "empty", "remove", "chmod", "link"} {
				refused(t, box, verb, file)
			}
			refused(t, box, "write", file+"-new")
			run(t, box, trial(t), "touch", file)
			if info := must(os.Stat(file)); info.Size() != 4 || info.Mode() != 0o666 || info.ModTime().Unix() != 1 {
				t.Errorf("changed: %+v", info)
			}
		}
		allowed(t, box, "write", "/dev/null")
	})
}

func TestScratchStaysInPlace(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		refused(t, open(t, c), "move", publicFile(t, "")+"-moved")
	})
}

func TestLesserKernels(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		c.noSeccomp = true
		if c.Level != User {
			if _, err := Start(t.Context(), c); err == nil || !strings.Contains(err.Error(), "seccomp") {
				t.Errorf("without seccomp: %v", err)
			}
			c.noSeccomp, c.olderABI = false, landlockABI()
		}
		if c.Level == Landlock {
			if _, err := Start(t.Context(), c); err == nil || !strings.Contains(err.Error(), "Landlock") {
				t.Errorf("without Landlock: %v", err)
			}
			return
		}
		box, mark := open(t, c), rand.Text()
		refused(t, box, "write", trial(t))
		allowed(t, box, "orphan", mark)
		if n := alive(mark); n != 0 {
			t.Errorf("%d left running", n)
		}
	})
}

func TestNoNetwork(t *testing.T) {
	tcp, udp := must(net.Listen("tcp4", "127.0.0.1:0")), must(net.ListenPacket("udp4", "127.0.0.1:0"))
	local := must(net.Listen("unix", publicFile(t, "")+"-socket"))
	defer func() { _, _, _ = tcp.Close(), udp.Close(), local.Close() }()
	check(t, os.Chmod(local.Addr().String(), 0o777))
	atLevels(t, None, User, func(t *testing.T, c Config) {
		box, expect := open(t, c), refused
		if c.Level == None {
			expect = allowed // which shows that the attempts are sound
		}
		expect(t, box, "tcp", tcp.Addr().(*net.TCPAddr).Port)
		expect(t, box, "udp", udp.LocalAddr().(*net.UDPAddr).Port)
		expect(t, box, "connect", local.Addr())
		expect(t, box, "pair", "datagrams")
		allowed(t, box, "pair", "packets")
	})
}

func TestTouchesNoOtherProcess(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		bystander := exec.Command("sleep", "60")
		check(t, bystander.Start())
		defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()
		box := open(t, c)
		refused(t, box, "kill", bystander.Process.Pid)
		refused(t, box, "limit", bystander.Process.Pid)
		if c.Level == Namespaces {
			run(t, box, "sh", "-c", "cd /proc/1/task && for s in $(seq 64); do kill -$s *; done")
		} else {
			for _, thread := range must(
				os.ReadDir(fmt.Sprintf("/proc/%d/task", box.backend.(*client).agent.Process.Pid))) {
				refused(t, box, "kill", thread.Name())
			}
		}
		run(t, box, "sh", "-c", "kill -9 0")
		allowed(t, box, "child", "-")
	})
}

func TestNothingOutlivesItsRun(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		mark := rand.Text()
		allowed(t, open(t, c), "orphan", mark)
		if n := alive(mark); n != 0 {
			t.Errorf("%d left running", n)
		}
	})
}

// hostUntilKilled plays umpire, with a run under way.
func hostUntilKilled(level, script string) {
	box := must(Start(context.Background(),
		Config{Level: Level(must(strconv.Atoi(level))), Read: strings.Fields(script)[:1]}))
	fmt.Println(box.Dir())
	_, _ = box.Run(context.Background(),
		proc.Spec{Argv: []string{"sh", "-c", script}, Limits: proc.Limits{Time: time.Minute}})
	os.Exit(1)
}

func TestNothingOutlivesUs(t *testing.T) {
	await := func(t *testing.T, what string, done func() bool) {
		for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
			if time.Since(start) > 15*time.Second {
				t.Fatalf("still waiting for %s", what)
			}
		}
	}
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		mark := rand.Text()
		host := exec.Command("/proc/self/exe", "host", fmt.Sprint(int(c.Level)), trial(t)+" orphan "+mark+"; sleep 20")
		out := must(host.StdoutPipe())
		check(t, host.Start())
		defer func() { _, _ = host.Process.Kill(), host.Wait() }()
		dir := strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
		await(t, "the program to start", func() bool { return alive(mark) > 0 })
		check(t, host.Process.Kill())
		await(t, "the box to vanish", func() bool { _, err := os.Stat(dir); return err != nil && alive(mark) == 0 })
	})
}
