package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// awaitBriefly keeps the thread until a pipe has data, or for a millisecond. To park a goroutine and wake it
// again costs as much as a quick server's whole answer.
func awaitBriefly(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		// The read that follows meets any error again.
		_ = raw.Control(func(fd uintptr) { _, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 1) })
	}
}
