//go:build unix

package proc

import (
	"cmp"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// exitStatus also names the signal that ended the process, if one did.
func exitStatus(state *os.ProcessState) (exit int, signal string) {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal()), SignalName(status.Signal())
	}
	return state.ExitCode(), ""
}

// SignalName is as in the Detail of a crash.
func SignalName(n syscall.Signal) string { return cmp.Or(unix.SignalName(n), strconv.Itoa(int(n))) }

// fatalStatus recognises how a shell reports a child's crash.
func fatalStatus(exit int) (detail string, ok bool) {
	switch n := syscall.Signal(exit - 128); n {
	case unix.SIGILL, unix.SIGTRAP, unix.SIGABRT, unix.SIGBUS, unix.SIGFPE, unix.SIGKILL, unix.SIGSEGV, unix.SIGSYS:
		return "signal " + unix.SignalName(n), true
	default:
		return "", false
	}
}

// readNow reads what a non-blocking pipe holds, whatever its deadline.
func readNow(f *os.File, buffer []byte) (n int) {
	control(f, func(fd int) { n, _ = unix.Read(fd, buffer) })
	return n
}

// control lends out a descriptor without making it blocking, as Fd might.
func control(f *os.File, use func(fd int)) {
	if conn, err := f.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { use(int(fd)) })
	}
}

// killGroup also kills the leader by name, as it may have left its group.
func killGroup(leader int) {
	if leader > 1 { // the numbers below stand for whole sets of processes
		_, _ = unix.Kill(-leader, unix.SIGKILL), unix.Kill(leader, unix.SIGKILL)
	}
}
