package sandbox

import (
	"os"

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
			ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, milliseconds)
		})
	}
}
