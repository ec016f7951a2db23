// Package jvm runs compiled Java programs in a sandbox: in a fresh JVM for each case,
// or in one warm JVM that behaves as a fresh one would.
//
// A program that could tell the two apart gets no warm JVM, and a case that the warm
// JVM cannot vouch for is run again in a fresh one.
package jvm

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/java/jdk"
)

// A Config describes one submission.
type Config struct {
	JDK   *jdk.JDK
	Level sandbox.Level
	// Classes maps binary names, such as "pkg.Outer$Inner", to class files.
	Classes map[string][]byte
	// Files are in the working folder at the start of each case.
	Files  []submission.File
	Limits proc.Limits
	Paced  bool
	// Fresh turns the warm JVM off.
	Fresh bool
	// Flags are further options of the JVM, and Read further paths that it may read.
	Flags, Read []string
	// Trusted, if set, tells which of Classes are our own, and so may use reflection.
	Trusted func(binaryName string) bool
	// Jars join the class path. Their classes in umpire.* are trusted, may be entry
	// points, and are loaded once for all cases, so must keep no state. They find
	// Classes through the thread's context class loader.
	//
	// A trusted entry point captures output with System.setOut, and catches
	// System.exit by passing an IntConsumer to the static umpire.jvm.Exit.intercept.
	// Both work in warm and fresh runs, and last until the end of the case.
	Jars []string
	// Libraries are other people's jars, which join the class path as they are.
	Libraries []string
	// Windows, if set, lets a trusted entry point run a JavaFX program.
	Windows *Windows
}

func (c Config) trusts(class string) bool { return c.Trusted != nil && c.Trusted(class) }

const (
	defaultHeap = 256 << 20
	leastHeap   = 16 << 20
	// overhead is room for what a JVM holds beside its heap: classes, code and stacks.
	overhead = 96 << 20
)

// heap is small enough that the JVM runs out of it before the watchdog steps in.
func heap(memory int64) int64 {
	if memory == 0 {
		return defaultHeap
	}
	return max(leastHeap, (memory-overhead)*7/8)
}

// command starts a JVM. Warm and fresh ones share all that a program could notice.
func (c Config) command(rest ...string) []string {
	size := heap(c.Limits.Memory) >> 20
	return slices.Concat([]string{c.JDK.Java}, jdk.Flags(), []string{
		fmt.Sprintf("-Xmx%dm", size), "-Xms16m", "-Xss8m",
	}, c.Flags, rest)
}
