//go:build !linux

package proc

import "os/exec"

// Here a program gets the stack and the other limits that the system gives it.

func startWith(s Spec, cmd *exec.Cmd) error { return s.Start(cmd) }

func blameLimits(Limits, string) error { return nil }
