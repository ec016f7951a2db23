//go:build !linux

package sandbox

import (
	"context"
	"errors"
	"os"
)

const noWait = 0

// Init must be called first in main and in TestMain. On Linux it does not return
// in a process that was started as the agent of a box.
func Init() {}

func startAgent(context.Context, Config) (backend, string, error) {
	return nil, "", errors.New("the sandbox needs Linux")
}

// Reachable reports whether a box that names path in Read could read it.
func Reachable(_ Level, path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// TempDir makes a folder that only the boxes that name it in Read can read.
// The caller removes it.
func TempDir(Level) (string, error) { return os.MkdirTemp("", builtPrefix) }

// Hide closes files and folders to boxes, which only a sandbox can do.
func Hide(Level, ...string) (restore func() error, err error) {
	return func() error { return nil }, nil
}

func deletedBytes([]int, string, int) int64 { return 0 }

func tempFor(Level) string { return os.TempDir() }

func tag(string) string { return "" }

func checkRoom(string, int64, tally) error { return nil }

func tryRoom(string, int64) error { return nil }
