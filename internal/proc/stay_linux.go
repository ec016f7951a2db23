package proc

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Stay keeps the calling goroutine on its processor until it calls leave, which it must do before it starts a
// process. The processor is -1 if that cannot be done.
func Stay() (processor int, leave func()) {
	runtime.LockOSThread()
	var current uint32
	var before, one unix.CPUSet
	_, _, failure := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0)
	one.Set(int(current))
	if failure != 0 || unix.SchedGetaffinity(0, &before) != nil || unix.SchedSetaffinity(0, &one) != nil {
		return -1, runtime.UnlockOSThread
	}
	return int(current), func() {
		// A thread that stays locked ends with its goroutine, so nothing else inherits the one processor.
		if unix.SchedSetaffinity(0, &before) == nil {
			runtime.UnlockOSThread()
		}
	}
}
