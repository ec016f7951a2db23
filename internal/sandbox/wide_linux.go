//go:build amd64 || arm64

package sandbox

import "golang.org/x/sys/unix"

// wideCalls are the calls of a sealed X server that 32-bit processors lack.
func wideCalls() []uint32 { return []uint32{unix.SYS_ACCEPT, unix.SYS_MMAP} }
