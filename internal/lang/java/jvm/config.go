// Package jvm runs compiled Java programs in a sandbox: in a fresh JVM for each case,
// or in one warm JVM that behaves as a fresh one would.
//
// A program that could tell the two apart gets no warm JVM, and a case that the warm
// JVM cannot vouch for is run again in a fresh one.
package jvm

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// A Config describes one submission.
type Config struct {
	JDK   *jdk.JDK
	Level sandbox.Level
	// Classes maps binary names, such as "pkg.Outer$Inner", to class files.
	Classes map[string][]byte
	// Files are in the working folder at the start of each case.
	Files  []source.File
	Limits proc.Limits
	Paced  bool
	// Fresh turns the warm JVM off.
	Fresh bool
	// Vary is as in lang.Request.
	Vary int
	// Flags are further options of the JVM, and Read further paths that it may read.
	Flags, Read []string
	// Trusted, if set, tells which of Classes are our own, and so may use reflection.
	Trusted func(binaryName string) bool
	// Jars are ours. Their classes in umpire.* are trusted, may be entry
	// points, and are loaded once for all cases, so must keep no state. They find
	// Classes through the thread's context class loader.
	//
	// A trusted entry point captures output with System.setOut, and catches
	// System.exit by passing an IntConsumer to the static umpire.jvm.Exit.intercept.
	// Both work in warm and fresh runs, and last until the end of the case. Its own
	// System.out is out of the program's reach: see Streams.java.
	Jars []string
	// Libraries are other people's jars, which join the class path as they are.
	Libraries []string
	// Garage has the warm JVM. It must be set unless Fresh is.
	Garage *Garage
	// Original, if set, runs the program of which this is an edited version.
	Original *Machine
	// Windows, if set, lets a trusted entry point run a JavaFX program.
	Windows *Windows
}

// Windows is what a JavaFX program needs to open them.
type Windows struct {
	// Display is the path of Xvfb, if the system needs one.
	Display string
	// Helper is the jar of umpire.fx, which keeps the toolkit between cases.
	Helper string
	Env    []string
	// Resources are put on the class path, by name.
	Resources map[string][]byte
}

// toolkitStart is added to the limit on time, which is meant for the program.
const toolkitStart = 4 * time.Second

// hosts reports whether the entry points are ours, and not the program's.
func (c Config) hosts() bool { return c.Trusted != nil || len(c.Jars) > 0 }

func (c Config) trusts(class string) bool { return c.Trusted != nil && c.Trusted(class) }

const (
	defaultMemory = 512 << 20
	leastMemory   = 16 << 20
	// mostStack is a million calls or so. Endless recursion takes about a second to fill and unwind it.
	mostStack = 128 << 20
	// otherStacks is the stack of every thread but main.
	otherStacks = 8 << 20
	// overhead is room for what a JVM holds beside its heap and its main stack: classes, code and tables.
	overhead = 128 << 20
)

// A layout divides a JVM's memory, in bytes. It follows from the limit alone.
type layout struct{ old, young, stack int64 }

// layoutFor gives the whole limit to the old generation, as one array has to fit in there.
func layoutFor(limit int64) layout {
	limit = max(cmp.Or(limit, defaultMemory), leastMemory)
	return layout{old: limit, young: limit / 16, stack: min(max(limit/4, otherStacks), mostStack)}
}

// processLimits leave the JVM room of its own, so that it runs out of heap before the watchdog steps in.
func (c Config) processLimits() proc.Limits {
	limits := c.Limits
	if l := layoutFor(limits.Memory); limits.Memory > 0 {
		limits.Memory = l.old + l.young + l.stack + overhead
	}
	return limits
}

// command starts a JVM. Warm and fresh ones share all that a program could notice.
func (c Config) command(rest ...string) []string {
	l := layoutFor(c.Limits.Memory)
	heap := (l.old + l.young) >> 20
	sizes := []string{
		// A heap that had to grow would cost a full collection at each step. Untouched pages cost nothing.
		fmt.Sprintf("-Xms%dm", heap), fmt.Sprintf("-Xmx%dm", heap), fmt.Sprintf("-Xmn%dm", l.young>>20),
		// The launcher makes the main thread by the first, and the JVM all others by the second.
		fmt.Sprintf("-Xss%dm", l.stack>>20), fmt.Sprintf("-XX:ThreadStackSize=%d", otherStacks>>10),
	}
	return slices.Concat([]string{c.JDK.Java}, jdk.Flags(), sizes, hashFlags(c.Vary), c.Flags, rest)
}

// hashFlags choose another source of identity hash codes. The order of Set.of differs in each JVM anyway.
func hashFlags(vary int) []string {
	if vary == 0 {
		return nil
	}
	return []string{"-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=0"}
}
