package sandbox

import (
	"fmt"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// deletedBytes adds up the files of dir that are gone from it but still open.
func deletedBytes(pids []int, dir string, owner int) (total int64) {
	if len(pids) > 0 && owner != sameUser && capabilities()&(1<<unix.CAP_SYS_PTRACE) == 0 {
		defer lookAs(owner)()
	}
	seen := map[uint64]bool{}
	for _, pid := range pids {
		folder := fmt.Sprintf("/proc/%d/fd/", pid)
		open, _ := os.ReadDir(folder) // the process may be gone
		for _, fd := range open {
			var stat unix.Stat_t
			if target, _ := os.Readlink(folder + fd.Name()); within(target, dir) &&
				unix.Stat(folder+fd.Name(), &stat) == nil && stat.Nlink == 0 && !seen[stat.Ino] {
				seen[stat.Ino] = true
				total += stat.Size
			}
		}
	}
	return total
}

// lookAs lets the goroutine see a user's open files, which in Docker even root may
// not. The kernel asks for that user's identity and all of the program's capabilities.
// A failure only leaves the files unseen.
func lookAs(user int) (restore func()) {
	runtime.LockOSThread()
	header, held := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	known := unix.Capget(&header, &held[0]) == nil
	become := func(uid, gid int) {
		_, _ = unix.Setfsgid(gid), unix.Setfsuid(uid)
		if known {
			_ = unix.Capset(&header, &held[0])
		}
	}
	become(user, user)
	return func() {
		become(os.Geteuid(), os.Getegid())
		runtime.UnlockOSThread()
	}
}
