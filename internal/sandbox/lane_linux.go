package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
)

// maxTasks bounds the processes and threads that a box adds to the machine,
// however fast it forks.
const maxTasks = 1024

// lanes are the lanes of one agent.
type lanes struct {
	plan    plan
	scratch string
	display *display

	mu   sync.Mutex
	idle []*confinedLane
	busy int
}

// A confinedLane is one confined thread of the agent. What it starts inherits the
// confinement at no cost, and is held in the lane's process group, which one
// signal ends however fast it grows.
type confinedLane struct {
	*lanes
	group    int
	sealed   bool // only the lane of the X server is
	ambient  []uintptr
	filtered bool
	commands chan *exec.Cmd
	started  chan error
}

func (all *lanes) take() (lane, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.idle) == 0 {
		if err := all.add(); err != nil {
			return nil, err
		}
	}
	l := all.idle[0]
	all.idle = all.idle[1:]
	all.busy++
	return l, nil
}

func (all *lanes) add() error {
	l, err := all.newLane(false)
	if err == nil {
		all.idle = append(all.idle, l)
	}
	return err
}

func (all *lanes) newLane(sealed bool) (*confinedLane, error) {
	group, err := newGroup()
	if err != nil {
		return nil, fmt.Errorf("making a process group: %w", err)
	}
	l := &confinedLane{
		lanes: all, group: group, sealed: sealed, commands: make(chan *exec.Cmd), started: make(chan error),
	}
	go l.spawn()
	return l, <-l.started
}

// newGroup makes a process group that lasts, so that a filter can name it. Its
// leader is a zombie without an exit signal, which ordinary waits pass over.
func newGroup() (int, error) {
	pid, errno := forkLeader()
	if errno != 0 {
		return 0, errno
	}
	for {
		err := unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT|unix.WALL, nil)
		if !errors.Is(err, unix.EINTR) {
			return pid, err
		}
	}
}

// forkLeader's child has no Go runtime, and so makes only raw calls.
//
//go:nosplit
//go:norace
func forkLeader() (int, syscall.Errno) {
	pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, 0, 0, 0, 0, 0, 0)
	if pid == 0 && errno == 0 {
		_, _, _ = syscall.RawSyscall6(unix.SYS_SETPGID, 0, 0, 0, 0, 0, 0)
		_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 0, 0, 0, 0, 0, 0)
	}
	return int(pid), errno
}

// spawn never unlocks its thread, so no other goroutine runs confined.
func (l *confinedLane) spawn() {
	runtime.LockOSThread()
	if unix.Gettid() == unix.Getpid() {
		// The first thread stands for the whole agent, which must stay outside.
		go l.spawn()
		select {}
	}
	proc.ResetThread(l.plan.Config.FixedAddresses)
	err := l.confine()
	l.started <- err
	if err != nil {
		return
	}
	for cmd := range l.commands {
		l.started <- cmd.Start()
	}
}

// confine restricts the calling thread for good.
func (l *confinedLane) confine() (err error) {
	level := l.plan.Config.Level
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up privileges: %w", err)
	}
	if l.plan.ABI > 0 && !l.sealed {
		if err := restrictFiles(l.plan, l.scratch); err != nil {
			return fmt.Errorf("applying Landlock: %w", err)
		}
	}
	if l.plan.User == sameUser {
		err = dropCapabilities()
	} else if level != User {
		l.ambient, err = keepReadAccess()
	}
	if err != nil {
		return fmt.Errorf("setting capabilities: %w", err)
	}
	if l.sealed {
		if l.plan.NoSeccomp {
			return errNoReferee
		}
		return seal()
	}
	listener, err := -1, error(unix.ENOSYS)
	if !l.plan.NoSeccomp {
		listener, err = policy(l.plan, l.group).install()
	}
	if listener >= 0 {
		go referee{listener: listener, group: l.group, scratch: l.scratch, display: l.display}.serve()
	}
	l.filtered = err == nil
	if err != nil && (level != User || l.display != nil) { // level User alone promises nothing of the filter
		return fmt.Errorf("applying seccomp: %w; use a kernel and a container that allow seccomp filters", err)
	}
	return nil
}

func (l *confinedLane) start(cmd *exec.Cmd) error {
	attr := cmd.SysProcAttr
	attr.Setpgid, attr.Pgid, attr.Pdeathsig, attr.AmbientCaps = true, l.group, unix.SIGKILL, l.ambient
	tasks := uint64(maxTasks)
	if user := l.plan.User; user != sameUser {
		attr.Credential = &syscall.Credential{Uid: uint32(user), Gid: uint32(user), Groups: l.plan.Groups}
		sharePipes(cmd)
	} else if info := new(unix.Sysinfo_t); unix.Sysinfo(info) == nil {
		tasks += uint64(info.Procs) // the limit counts all that the user has
	}
	// The limit is lowered only for the fork: the agent must always get a thread.
	l.mu.Lock()
	defer l.mu.Unlock()
	old, err := setSoftLimit(unix.RLIMIT_NPROC, tasks)
	if err != nil {
		return err
	}
	l.commands <- cmd
	err = <-l.started
	_, _ = setSoftLimit(unix.RLIMIT_NPROC, old) // it was allowed a moment ago
	return err
}

// sharePipes lets another user open the pipes anew, as /dev/stdin or /proc/self/fd/3.
func sharePipes(cmd *exec.Cmd) {
	streams := []any{cmd.Stdin, cmd.Stdout, cmd.Stderr}
	for _, f := range cmd.ExtraFiles {
		streams = append(streams, f)
	}
	for _, stream := range streams {
		if f, ok := stream.(*os.File); ok {
			_ = f.Chmod(0o666) // where this fails, pipes have no modes
		}
	}
}

// release reaps the orphans too, which brings their CPU time to our account.
func (l *confinedLane) release() {
	_ = unix.Kill(-l.group, unix.SIGKILL)
	for reap(-l.group) {
		continue
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.idle = append(l.idle, l)
	l.busy--
	if l.busy == 0 && !l.filtered {
		endStrays()
	}
}

func reap(which int) (more bool) {
	_, err := unix.Wait4(which, nil, 0, nil)
	return err == nil || errors.Is(err, unix.EINTR)
}

// endStrays ends the processes that left their group. As orphans they are the
// agent's children, whose numbers cannot be reused before it reaps them.
func endStrays() {
	for {
		if _, err := unix.Wait4(-1, nil, unix.WNOHANG, nil); errors.Is(err, unix.ECHILD) {
			return
		}
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			if pid, err := strconv.Atoi(entry.Name()); err == nil && parentOf(pid) == os.Getpid() {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
	}
}

func parentOf(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "\nPPid:")
	var parent int
	_, _ = fmt.Sscan(rest, &parent) // 0 for a process that is gone
	return parent
}
