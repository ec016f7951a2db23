package sandbox

import (
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// replyPipe is kept from Go's poller, which would wake a thread for each reply. That costs as much as a quick
// server's whole answer.
func replyPipe() (r, w *os.File, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return nil, nil, os.NewSyscallError("pipe2", err)
	}
	return os.NewFile(uintptr(ends[0]), "replies"), os.NewFile(uintptr(ends[1]), "replies"), nil
}

// await returns once a read from a replyPipe will not block. Closing the pipe would not end a read.
func await(pipe *os.File) {
	const milliseconds = 100
	raw, err := pipe.SyscallConn()
	for ready := 0; err == nil && ready <= 0; {
		err = raw.Control(func(fd uintptr) {
			if ready = glance(fd); ready > 0 {
				return
			}
			ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, milliseconds)
		})
	}
}

// glance waits as long as a quick case takes, without telling Go's scheduler. That would hand our processor to
// another thread, and keep watch on us every few microseconds.
func glance(fd uintptr) int {
	wanted, wait := unix.PollFd{Fd: int32(fd), Events: unix.POLLIN}, unix.NsecToTimespec(int64(2*time.Millisecond))
	ready, _, _ := unix.RawSyscall6(unix.SYS_PPOLL,
		uintptr(unsafe.Pointer(&wanted)), 1, uintptr(unsafe.Pointer(&wait)), 0, 0, 0)
	return int(ready)
}
