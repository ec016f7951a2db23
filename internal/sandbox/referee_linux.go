package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A referee decides the calls that a filter cannot: it runs unconfined in the agent,
// while the caller waits.
type referee struct {
	listener int
	group    int
	scratch  string
	display  *display
}

// notice is struct seccomp_notif.
type notice struct {
	id        uint64
	pid, _    uint32
	call, _   uint32
	_         uint64
	arguments [6]uint64
}

// ruling is struct seccomp_notif_resp.
type ruling struct {
	id    uint64
	_     int64
	errno int32 // negated
	flags uint32
}

// serve answers until the listener fails. Referred calls then fail too.
func (r referee) serve() {
	defer unix.Close(r.listener)
	for answerCall(r.listener, r.rule) {
		continue
	}
}

// answerCall waits for one referred call, and reports whether the listener still works.
func answerCall(listener int, rule func(notice) ruling) bool {
	fd := uintptr(listener)
	var n notice
	_, _, errno := unix.Syscall(unix.SYS_IOCTL, fd, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&n)))
	if errno != 0 {
		return errno == unix.EINTR || errno == unix.ENOENT
	}
	answer := rule(n)
	for {
		// Unless it is interrupted, this fails only if the caller has stopped waiting.
		_, _, errno = unix.Syscall(unix.SYS_IOCTL, fd, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&answer)))
		if errno != unix.EINTR {
			return true
		}
	}
}

func (r referee) rule(n notice) ruling {
	answer, a := ruling{id: n.id}, n.arguments
	var err error
	switch n.call {
	case unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL:
		err = r.maySignal(int(int32(a[0])))
		if err == nil {
			answer.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
		}
	case unix.SYS_CONNECT:
		err = r.connect(n)
	case unix.SYS_FCHMOD:
		err = r.chmod(n.descriptor(int32(a[0])), a[1])
	case unix.SYS_FCHMODAT:
		err = r.chmod(n.path(int32(a[0]), a[1]), a[2])
	default:
		err = r.chmod(n.path(unix.AT_FDCWD, a[0]), a[1])
	}
	if errno := unix.EPERM; err != nil {
		errors.As(err, &errno)
		answer.errno = -int32(errno)
	}
	return answer
}

func (r referee) maySignal(pid int) error {
	if pid <= 0 {
		return unix.EPERM
	}
	group, err := unix.Getpgid(pid)
	if err == nil && group != r.group {
		return unix.EPERM
	}
	return err
}

// chmod acts for the caller, on the very file that it has checked.
func (r referee) chmod(path string, mode uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	held := fmt.Sprint("/proc/self/fd/", fd)
	if target, err := os.Readlink(held); err != nil || !within(target, r.scratch) {
		return unix.EPERM
	}
	return unix.Chmod(held, uint32(mode&0o777))
}

func (n notice) descriptor(fd int32) string {
	if fd == unix.AT_FDCWD {
		return fmt.Sprintf("/proc/%d/cwd", n.pid)
	}
	return fmt.Sprintf("/proc/%d/fd/%d", n.pid, fd)
}

// path reads a path from the caller's memory. It is empty if that fails.
func (n notice) path(dir int32, address uint64) string {
	memory, err := os.Open(fmt.Sprintf("/proc/%d/mem", n.pid))
	if err != nil {
		return ""
	}
	defer memory.Close()
	buffer := make([]byte, unix.PathMax)
	_, _ = memory.ReadAt(buffer, int64(address)) // it may end early, after the path
	name, _, _ := bytes.Cut(buffer, []byte{0})
	if len(name) == 0 || filepath.IsAbs(string(name)) {
		return string(name)
	}
	return n.descriptor(dir) + "/" + string(name)
}
