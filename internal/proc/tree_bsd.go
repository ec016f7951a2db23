//go:build unix && !linux

package proc

import (
	"os/exec"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A tree is a process group.
type tree struct {
	look
	root     int
	finished atomic.Bool
}

func startTree(cmd *exec.Cmd, start func(*exec.Cmd) error, _ *pipes) (*tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := start(cmd); err != nil {
		return nil, err
	}
	return &tree{root: cmd.Process.Pid}, nil
}

func (t *tree) kill() {
	if !t.finished.Load() {
		killGroup(t.root)
	}
}

// finish waits for the root and ends the rest. A group's number is not reused
// while it has members.
func (t *tree) finish(cmd *exec.Cmd) error {
	err := cmd.Wait()
	t.finished.Store(true)
	_ = syscall.Kill(-t.root, syscall.SIGKILL)
	return err
}

// looksAtReadEnd says that only the program's end of a pipe tells how much is in it.
const looksAtReadEnd = true

// awaitEmpty reports whether the program has taken all that is in a pipe before it exits.
func awaitEmpty(p pipe, exited <-chan struct{}) bool {
	const fionread = 0x4004667f
	for left := 0; ; {
		if control(p.theirs, func(fd int) { left, _ = unix.IoctlGetInt(fd, fionread) }); left == 0 {
			return true
		}
		select {
		case <-exited:
			return false
		case <-time.After(time.Millisecond):
		}
	}
}
