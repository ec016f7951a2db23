package proc

import (
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// A program inherits limits from the process that starts it, and more from the thread.
// None of that may depend on the shell from which we were started.

// An allowance is a limit of the kernel's that programs must find out of their way.
type allowance struct {
	resource int
	name     string
	flag     string // of ulimit
	// wanted is what we raise it to. Below enough, it could crash a correct program.
	wanted, enough uint64
}

func allowances() []allowance {
	const none = unix.RLIM_INFINITY
	return []allowance{
		{unix.RLIMIT_AS, "address space", "v", none, 16 << 30},
		{unix.RLIMIT_DATA, "data", "d", none, 16 << 30},
		{unix.RLIMIT_CPU, "CPU time", "t", none, 600},
		{unix.RLIMIT_FSIZE, "file size", "f", none, 64 << 20},
		{unix.RLIMIT_NOFILE, "open files", "n", OpenFiles, 1024},
	}
}

// OpenFiles is how many files a program may have open at least.
const OpenFiles = 4096

// RaiseLimits lifts our own limits as far as programs need and we may. Run calls it, but
// a process that is to lose its privileges must inherit the result.
func RaiseLimits() { raiseLimits() }

var raiseLimits = sync.OnceFunc(func() {
	for _, a := range allowances() {
		var limit unix.Rlimit
		if unix.Getrlimit(a.resource, &limit) == nil {
			setLimit(a.resource, max(limit.Cur, a.wanted))
		}
	}
	setLimit(unix.RLIMIT_STACK, maxStack)
})

// setLimit sets a soft limit, as near to value as the hard one can be brought.
func setLimit(resource int, value uint64) {
	hard := hardLimit(resource)
	if unix.Setrlimit(resource, &unix.Rlimit{Cur: value, Max: max(value, hard)}) != nil {
		_ = unix.Setrlimit(resource, &unix.Rlimit{Cur: hard, Max: hard}) // blameLimits tells of it
	}
}

func hardLimit(resource int) uint64 {
	var limit unix.Rlimit
	_ = unix.Getrlimit(resource, &limit) // it cannot fail
	return limit.Max
}

// stackLimit is ours, and so that of the programs that are being started.
var stackLimit struct {
	sync.RWMutex
	bytes int64
}

// startWith calls start while the limit on the stack, which the C library also takes
// for the size of a thread's, is the program's.
func startWith(s Spec, cmd *exec.Cmd) error {
	RaiseLimits()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer ResetThread(s.FixedAddresses)()
	stack := s.Limits.Stack()
	stackLimit.RLock()
	if stackLimit.bytes == stack {
		defer stackLimit.RUnlock()
		return s.Start(cmd)
	}
	stackLimit.RUnlock()
	stackLimit.Lock()
	defer stackLimit.Unlock()
	setLimit(unix.RLIMIT_STACK, uint64(stack))
	stackLimit.bytes = stack
	return s.Start(cmd)
}

// ResetThread gives the calling thread, which must be locked, what programs are to
// inherit from it: no blocked signal, and addresses that are random or fixed. Run calls
// it, so it is for a Spec.Start that starts the program from another thread.
func ResetThread(fixedAddresses bool) (undo func()) {
	const addrNoRandomize = 0x40000
	var persona uintptr
	if fixedAddresses {
		persona = addrNoRandomize
	}
	var blocked unix.Sigset_t
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, new(unix.Sigset_t), &blocked) // it cannot fail
	old, _, refused := unix.RawSyscall(unix.SYS_PERSONALITY, persona, 0, 0)
	return func() {
		_ = unix.PthreadSigmask(unix.SIG_SETMASK, &blocked, nil)
		if refused == 0 { // Docker refuses fixed addresses
			_, _, _ = unix.RawSyscall(unix.SYS_PERSONALITY, old, 0, 0)
		}
	}
}

var stackCrash = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`SIGSEGV|stack.overflow`) })

// blameLimits returns an error for a crash that a limit we could not raise may have caused.
func blameLimits(l Limits, detail string) error {
	suspects := allowances()
	if stackCrash().MatchString(detail) {
		stack := allowance{resource: unix.RLIMIT_STACK, name: "the stack", flag: "s", enough: uint64(l.Stack())}
		suspects = append(suspects, stack)
	}
	for _, a := range suspects {
		if hardLimit(a.resource) < a.enough {
			return fmt.Errorf("the program crashed (%s), but umpire was started with too low a hard limit on %s "+
				"to tell whose fault that is; start it where `ulimit -H -%s` is higher or unlimited",
				detail, a.name, a.flag)
		}
	}
	return nil
}
