package sandbox

import "golang.org/x/sys/unix"

func oldCalls() legacyCalls {
	return legacyCalls{
		wait: []uint32{unix.SYS_EPOLL_WAIT, unix.SYS_POLL},
		open: []uint32{unix.SYS_OPEN}, chmod: []uint32{unix.SYS_CHMOD},
		ownerAndTime: []uint32{unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT},
	}
}
