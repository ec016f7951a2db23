//go:build !linux

package proc

// Stay does nothing here.
func Stay() (processor int, leave func()) { return -1, func() {} }
