//go:build !amd64 && !arm64

package sandbox

// wideCalls is of no use here, where no filter is installed.
func wideCalls() []uint32 { return nil }
