package sandbox

import (
	"math"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A verdict is what the kernel does with a system call.
type verdict uint32

const (
	permit  verdict = unix.SECCOMP_RET_ALLOW
	refer   verdict = unix.SECCOMP_RET_USER_NOTIF // to the referee
	pretend verdict = unix.SECCOMP_RET_ERRNO      // to succeed
	forbid          = pretend | verdict(unix.EPERM)
	absent          = pretend | verdict(unix.ENOSYS) // libraries then try an older way
)

// A condition holds if half of an argument, by default the low one, has a value when masked.
type condition struct{ offset, mask, value uint32 }

func (c condition) highHalf() condition { return condition{c.offset + 4, c.mask, c.value} }

func is(argument uint32, value int) condition { return masked(argument, math.MaxUint32, value) }

func masked(argument, mask uint32, value int) condition {
	return condition{offsetArguments + 8*argument, mask, uint32(value)}
}

// A filter is a list of rules, of which the first that matches decides. Any other
// call is permitted. go-seccomp-bpf has neither masked comparisons nor listeners.
type filter struct {
	code   []unix.SockFilter
	refers bool
}

// Offsets in struct seccomp_data, on a little-endian machine.
const (
	offsetCall      = 0
	offsetArch      = 4
	offsetArguments = 16
)

// auditArch is 0 where the policy has not been written for the processor.
func auditArch() uint32 {
	return map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func decide(v verdict) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: uint32(v)} }

func skipUnless(value uint32, skip int) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jf: uint8(skip)}
}

// newFilter refuses other instruction sets, and the calls too new to have been reviewed.
func newFilter(firstUnknown uint32) *filter {
	return &filter{code: []unix.SockFilter{
		load(offsetArch), {Code: unix.BPF_JMP | unix.BPF_JEQ, K: auditArch(), Jt: 1}, decide(absent),
		load(offsetCall), {Code: unix.BPF_JMP | unix.BPF_JGE, K: firstUnknown, Jf: 1}, decide(absent),
	}}
}

func (f *filter) always(v verdict, calls ...uint32) {
	for _, call := range calls {
		f.when(v, call)
	}
}

// when adds a rule that matches if all the conditions hold.
func (f *filter) when(v verdict, call uint32, conditions ...condition) {
	f.refers = f.refers || v == refer
	body := []unix.SockFilter{decide(v)}
	for _, c := range conditions {
		body = slices.Insert(body, 0, load(c.offset),
			unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: c.mask}, skipUnless(c.value, len(body)))
	}
	if len(conditions) > 0 {
		body = append(body, load(offsetCall))
	}
	f.code = append(append(f.code, skipUnless(call, len(body))), body...)
}

// otherwise is the last rule, and matches every call.
func (f *filter) otherwise(v verdict) {
	f.refers = f.refers || v == refer
	f.code = append(f.code, decide(v))
}

// only forbids a call unless all the conditions hold.
func (f *filter) only(call uint32, conditions ...condition) {
	f.when(permit, call, conditions...)
	f.when(forbid, call)
}

// install filters the calling thread. The listener is -1 if no rule refers.
func (f *filter) install() (listener int, err error) {
	if auditArch() == 0 {
		return -1, unix.ENOSYS
	}
	code := append(slices.Clip(f.code), decide(permit))
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	var flags uintptr
	if f.refers {
		flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags,
		uintptr(unsafe.Pointer(&program)))
	switch {
	case errno != 0:
		return -1, errno
	case !f.refers:
		return -1, nil
	}
	return int(fd), nil
}
