package sandbox

import (
	"golang.org/x/sys/unix"
)

// policy is the filter for the calling thread, whose programs stay in one process group.
func policy(p plan, group int) *filter {
	f := newFilter(unix.SYS_FCHMODAT2)
	f.closeKernel()
	if p.Config.Display != "" {
		f.reachDisplay()
	}
	f.closeNetwork()
	f.holdToLimits(group)
	f.protectProcesses()
	if p.Config.Level == Landlock {
		f.confineSignals(p.ABI, group)
		f.protectFiles(p)
	}
	return f
}

// closeKernel takes away what no coursework needs.
func (f *filter) closeKernel() {
	const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	f.only(unix.SYS_CLONE, masked(0, namespaces|unix.CLONE_PARENT, 0))
	f.always(absent, unix.SYS_CLONE3, unix.SYS_OPENAT2, // a filter cannot see their arguments
		unix.SYS_IO_URING_SETUP, unix.SYS_IO_URING_ENTER, unix.SYS_IO_URING_REGISTER)
	f.always(forbid, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_MOUNT, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN,
		unix.SYS_USERFAULTFD, unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_SYSLOG,
		unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_INOTIFY_ADD_WATCH, unix.SYS_FANOTIFY_INIT, unix.SYS_SECCOMP)
}

// socketKind masks the flags out of a socket's type.
const socketKind = 0xf

func (f *filter) closeNetwork() {
	f.always(forbid, unix.SYS_SOCKET)
	// A datagram pair could still send to any address. Rust starts programs with a packet pair, which cannot.
	f.when(permit, unix.SYS_SOCKETPAIR, is(0, unix.AF_UNIX), masked(1, socketKind, unix.SOCK_SEQPACKET))
	f.only(unix.SYS_SOCKETPAIR, is(0, unix.AF_UNIX), masked(1, socketKind, unix.SOCK_STREAM))
}

// holdToLimits closes the ways around the watchdogs.
func (f *filter) holdToLimits(group int) {
	f.always(forbid, unix.SYS_SETSID)
	f.only(unix.SYS_SETPGID, is(0, 0), is(1, group))
	f.when(forbid, unix.SYS_PRCTL, is(0, unix.PR_SET_DUMPABLE))
	for _, resource := range []int{unix.RLIMIT_NPROC, unix.RLIMIT_FSIZE} {
		f.when(forbid, unix.SYS_SETRLIMIT, is(0, resource))
		// Both halves of the new limit's address are zero when the limit is only read.
		f.when(permit, unix.SYS_PRLIMIT64, is(0, 0), is(1, resource), is(2, 0), is(2, 0).highHalf())
		f.when(forbid, unix.SYS_PRLIMIT64, is(1, resource))
	}
	// These hold memory that is in no process, or disk that is in no file's size.
	f.always(absent, unix.SYS_MEMFD_CREATE, sysMemfdSecret, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK)
	f.always(absent, unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_SEMGET, unix.SYS_SEMCTL,
		unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL)
	f.always(pretend|verdict(unix.EOPNOTSUPP), unix.SYS_FALLOCATE)
}

// protectProcesses leaves kill as the only way to touch another process.
func (f *filter) protectProcesses() {
	const fioSetOwn, prioProcess = 0x8901, 0
	f.always(forbid, unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_KCMP,
		unix.SYS_PROCESS_MADVISE, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES, unix.SYS_IOPRIO_SET,
		unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO)
	f.always(absent, unix.SYS_PIDFD_OPEN, unix.SYS_PIDFD_GETFD, unix.SYS_PIDFD_SEND_SIGNAL)
	for _, call := range []uint32{
		unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM,
		unix.SYS_SCHED_SETATTR,
	} {
		f.only(call, is(0, 0))
	}
	f.only(unix.SYS_SETPRIORITY, is(0, prioProcess), is(1, 0))
	// The owner of a descriptor is sent signals.
	f.when(forbid, unix.SYS_FCNTL, is(1, unix.F_SETOWN))
	f.when(forbid, unix.SYS_FCNTL, is(1, unix.F_SETOWN_EX))
	f.when(forbid, unix.SYS_IOCTL, is(1, fioSetOwn))
	f.when(forbid, unix.SYS_IOCTL, is(1, unix.SIOCSPGRP))
}

// permitPreemption lets the Go runtime send the agent SIGURG, also from this thread.
func (f *filter) permitPreemption() {
	f.when(permit, unix.SYS_TGKILL, is(0, unix.Getpid()), is(2, int(unix.SIGURG)))
}

func (f *filter) confineSignals(abi, group int) {
	f.permitPreemption()
	if abi < abiScopes {
		f.when(permit, unix.SYS_KILL, is(0, 0))
		f.when(permit, unix.SYS_KILL, is(0, -group))
		f.always(refer, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL)
		return
	}
	// Landlock stops all but signals to this thread, which is inside its domain.
	f.when(forbid, unix.SYS_KILL, is(0, unix.Gettid()))
	f.when(forbid, unix.SYS_TKILL, is(0, unix.Gettid()))
	f.when(forbid, unix.SYS_TGKILL, is(0, unix.Getpid()))
}

// protectFiles stops the changes to a file that Landlock does not.
func (f *filter) protectFiles(p plan) {
	const fsSetXattr = 0x401c5820 // FS_IOC_FSSETXATTR
	old := oldCalls()
	f.always(pretend, append(old.ownerAndTime, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT)...)
	f.always(pretend|verdict(unix.EOPNOTSUPP), unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR)
	f.when(forbid, unix.SYS_IOCTL, is(1, unix.FS_IOC_SETFLAGS))
	f.when(forbid, unix.SYS_IOCTL, is(1, fsSetXattr))
	if p.User == sameUser { // linkers need chmod, so it cannot just be refused
		f.always(refer, append(old.chmod, unix.SYS_FCHMOD, unix.SYS_FCHMODAT)...)
	}
	if p.ABI >= abiTruncate {
		return
	}
	f.always(forbid, unix.SYS_TRUNCATE)
	for _, notForWriting := range []int{unix.O_RDONLY, unix.O_ACCMODE} {
		f.when(forbid, unix.SYS_OPENAT, masked(2, unix.O_ACCMODE|unix.O_TRUNC, notForWriting|unix.O_TRUNC))
		for _, open := range old.open {
			f.when(forbid, open, masked(1, unix.O_ACCMODE|unix.O_TRUNC, notForWriting|unix.O_TRUNC))
		}
	}
}

const sysMemfdSecret = 447 // not named on every processor

// legacyCalls are the older forms that only some processors have.
type legacyCalls struct{ open, chmod, ownerAndTime, wait []uint32 }
