package sandbox

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A program can make an X server read files and run commands, and the server cannot
// start under a program's confinement: it compiles its keymap in /tmp. So it starts
// free, and is sealed before any program runs. From then on it can only use memory
// and the descriptors that it has.

var errNoReferee = errors.New("a private display needs seccomp with listeners, which this kernel or container lacks: " +
	"use Linux 5.9 or later, or give --no-sandbox for code that you trust")

func (all *lanes) openDisplay(w *workshop) error {
	l, err := all.newLane(true)
	if err != nil {
		return err
	}
	err = w.openDisplay(all.plan.Config.Display, l.start)
	all.display = w.display
	return err
}

// seal filters the calling thread, and what it starts, and posts the listener to the
// client. The agent cannot answer for itself: while one of its threads waits in a raw
// system call, a garbage collection stops all the others and never ends.
func seal() error {
	listener, err := sealPolicy().install()
	if err != nil {
		return fmt.Errorf("%w (%w)", errNoReferee, err)
	}
	defer unix.Close(listener)
	return os.NewSyscallError("sendmsg", sendDescriptors(postFD, listener))
}

// holdSealOpen lets every call of the X server pass until closeSeal closes the listener.
// From then on the kernel itself refuses what the seal refers.
func holdSealOpen(post *os.File) (closeSeal func()) {
	var fds []int
	whenReadable(post, func(fd int) (done bool) {
		var err error
		fds, err = receiveDescriptors(fd, 1)
		return !errors.Is(err, unix.EAGAIN)
	})
	if len(fds) == 0 {
		return func() {} // the agent has failed, and says why on the line
	}
	_ = unix.SetNonblock(fds[0], true) // so that Close interrupts the wait
	listener := os.NewFile(uintptr(fds[0]), "seal")
	pass := func(n notice) ruling { return ruling{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE} }
	go whenReadable(listener, func(fd int) (done bool) {
		for callWaits(fd) {
			if !answerCall(fd, pass) {
				break
			}
		}
		return false
	})
	return func() { _ = listener.Close() }
}

// whenReadable calls try at once and whenever f has news, until try is done or f is closed.
func whenReadable(f *os.File, try func(fd int) (done bool)) {
	if conn, err := f.SyscallConn(); err == nil {
		_ = conn.Read(func(fd uintptr) bool { return try(int(fd)) })
	}
}

// callWaits reports whether answerCall would not block, which a listener does in any mode.
func callWaits(listener int) bool {
	for {
		fds := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		_, err := unix.Poll(fds, 0)
		// POLLERR is how a listener says that a signal interrupted it.
		if !errors.Is(err, unix.EINTR) && fds[0].Revents != unix.POLLERR {
			return fds[0].Revents&unix.POLLIN != 0
		}
	}
}

func sealPolicy() *filter {
	f := newFilter(unix.SYS_FCHMODAT2)
	f.always(permit, unix.SYS_READ, unix.SYS_READV, unix.SYS_WRITE, unix.SYS_WRITEV, unix.SYS_RECVMSG, unix.SYS_SENDMSG,
		unix.SYS_ACCEPT4, unix.SYS_GETSOCKOPT, unix.SYS_SETSOCKOPT, unix.SYS_GETSOCKNAME, unix.SYS_GETPEERNAME,
		unix.SYS_SHUTDOWN, unix.SYS_CLOSE, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_PPOLL,
		unix.SYS_BRK, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE,
		unix.SYS_FUTEX, unix.SYS_SCHED_YIELD, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_GETTIME, unix.SYS_SETITIMER,
		unix.SYS_GETRANDOM,
		unix.SYS_GETPID, unix.SYS_GETTID, unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID,
		unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RESTART_SYSCALL, unix.SYS_EXIT, unix.SYS_EXIT_GROUP)
	f.always(permit, append(wideCalls(), oldCalls().wait...)...)
	for _, command := range []int{unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL} {
		f.when(permit, unix.SYS_FCNTL, is(1, command))
	}
	// The Go runtime may make these calls before the listener has reached the client.
	f.permitPreemption()
	f.when(permit, unix.SYS_PRCTL, is(0, unix.PR_SET_VMA))
	f.otherwise(refer)
	return f
}

// reachDisplay lets a program make a socket, but connect it only through the referee.
func (f *filter) reachDisplay() {
	// The referee never follows the address, so its length is no safeguard: it only
	// spares the C library, which looks for other services, a talk with the X server.
	length := int(unsafe.Offsetof(unix.RawSockaddrUnix{}.Path)) + len(fmt.Sprint(displayAddress, firstDisplay))
	f.when(permit, unix.SYS_SOCKET, is(0, unix.AF_UNIX), masked(1, socketKind, unix.SOCK_STREAM))
	f.when(refer, unix.SYS_CONNECT, is(2, length))
	f.always(forbid, unix.SYS_CONNECT, unix.SYS_BIND, unix.SYS_LISTEN)
}

// handover is struct seccomp_notif_addfd.
type handover struct {
	id                         uint64
	flags, ours, theirs, modes uint32
}

// connect replaces the caller's socket with one that is connected to the display.
func (r referee) connect(n notice) error {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	if err := unix.Connect(fd, &unix.SockaddrUnix{Name: r.display.address}); err != nil {
		return err
	}
	// Anybody may take the address of a server that has died.
	if peer, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED); err != nil ||
		int(peer.Pid) != r.display.pid {
		return unix.ECONNREFUSED
	}
	if err := unix.SetNonblock(fd, false); err != nil {
		return err
	}
	h := handover{
		id:     n.id,
		flags:  unix.SECCOMP_ADDFD_FLAG_SETFD,
		ours:   uint32(fd),
		theirs: uint32(n.arguments[0]),
		modes:  unix.O_CLOEXEC,
	}
	for {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(r.listener), unix.SECCOMP_IOCTL_NOTIF_ADDFD,
			uintptr(unsafe.Pointer(&h)))
		if errno == 0 {
			return nil
		} else if errno != unix.EINTR {
			return errno
		}
	}
}
