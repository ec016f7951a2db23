//go:build unix && !linux

package proc

import (
	"os/exec"
	"sync/atomic"
	"syscall"
)

// A tree is a process group.
type tree struct {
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
