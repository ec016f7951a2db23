//go:build !linux

package sandbox

import "os"

func replyPipe() (r, w *os.File, err error) { return os.Pipe() }

func await(*os.File) {}
