package jvm

import (
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/jvm/classfile"
)

// A use is what a member of the JDK means for a warm JVM.
type use int

const (
	harmless use = iota
	// files and settings must be put back after each case.
	files
	settings
	// polling is a hazard with paced input: on a real pipe the answer is a matter of timing.
	polling
	// reflective is a hazard, except in our own classes.
	reflective
	// hazard may behave differently in a warm JVM, or leave a trace in it.
	hazard
)

func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }

func startsWithAny(word, prefixes string) bool {
	return slices.ContainsFunc(strings.Fields(prefixes), func(p string) bool { return strings.HasPrefix(word, p) })
}

// classify takes for a hazard every package that it does not know, and every unknown
// member of the classes that control the JVM.
func classify(ref classfile.Ref) use {
	pkg, class := path.Split(ref.Owner)
	class, _, _ = strings.Cut(class, "$")
	switch {
	case strings.HasPrefix(ref.Owner, "["):
		return harmless
	case strings.HasPrefix(pkg, "umpire/"):
		return reflective
	case strings.HasPrefix(ref.Name, "parallel"):
		return hazard // the common pool outlives the case
	}
	switch strings.TrimSuffix(pkg, "/") {
	case "java/lang":
		return classifyLang(class, ref)
	case "java/io":
		return classifyIO(class, ref)
	case "java/util":
		return classifyUtil(class, ref)
	case "java/nio/file", "java/nio/file/attribute":
		return unless(startsWithAny(class, "FileSystem Watch"), files)
	case "java/util/concurrent":
		return unless(startsWithAny(class, "ForkJoin Recursive Completable CountedCompleter Submission Structured") ||
			among(ref.Name, "newWorkStealingPool newVirtualThreadPerTaskExecutor"), harmless)
	case "java/lang/invoke":
		return onlyOurs(!among(class, "LambdaMetafactory StringConcatFactory ConstantBootstraps"))
	case "java/lang/reflect":
		return onlyOurs(class != "Array")
	case "java/lang/runtime", "java/lang/annotation", "java/lang/constant", "java/math", "java/text", "java/nio",
		"java/nio/charset", "java/time", "java/time/format", "java/time/temporal", "java/time/chrono",
		"java/util/function", "java/util/stream", "java/util/regex", "java/util/random",
		"java/util/concurrent/atomic", "java/util/concurrent/locks":
		return harmless
	}
	return unless(!among(ref.Owner,
		"java/security/SecureRandom java/awt/Point javafx/util/Pair javafx/geometry/Point2D"), harmless)
}

// classifyWindowed is classify for a program that runs on the toolkit's thread, where
// nothing notices the threads and timers that a case leaves behind.
func classifyWindowed(ref classfile.Ref) use {
	switch {
	case startsWithAny(ref.Owner, "javafx/animation/ javafx/concurrent/ javafx/embed/ javafx/print/ "+
		"javafx/scene/media/ javafx/scene/web/ javafx/scene/robot/"),
		startsWithAny(ref.Owner, "javafx/scene/input/Clipboard java/util/Timer java/util/concurrent/Executor "+
			"java/util/concurrent/Scheduled java/util/concurrent/ThreadPool"),
		ref.Owner == "java/lang/Thread" && !among(ref.Name, "sleep currentThread"),
		among(ref.Name, "setUserAgentStylesheet loadFont getWindows"):
		return hazard
	case strings.HasPrefix(ref.Owner, "javafx/"),
		among(ref.Owner, "java/net/URL java/net/URI java/util/logging/Logger java/util/logging/Level"),
		among(ref.Name, "getResource getResourceAsStream getClassLoader"):
		return harmless
	}
	return classify(ref)
}

func classifyLang(class string, ref classfile.Ref) use {
	switch class {
	case "System":
		if among(ref.Name, "setProperty clearProperty getProperties") {
			return settings
		}
		return unless(!among(ref.Name, `in out err setIn setOut setErr exit arraycopy currentTimeMillis nanoTime
			lineSeparator getProperty getenv identityHashCode gc`), harmless)
	case "Runtime":
		return unless(!among(ref.Name,
			"getRuntime availableProcessors maxMemory totalMemory freeMemory gc version feature"), harmless)
	case "Thread":
		// Names and numbers of threads depend on earlier cases.
		return onlyOurs(!among(ref.Name, `<init> start run join sleep yield onSpinWait currentThread
			interrupt interrupted isInterrupted isAlive setDaemon isDaemon`))
	case "Class":
		return onlyOurs(!among(ref.Name,
			`getName getSimpleName getTypeName getCanonicalName toString desiredAssertionStatus
			isInstance cast isArray isEnum isInterface isPrimitive isAssignableFrom
			getSuperclass getComponentType getEnumConstants`))
	case "ClassLoader", "StackWalker", "Package", "Module":
		return reflective
	}
	return unless(among(class, "IO ThreadGroup SecurityManager ModuleLayer InheritableThreadLocal") ||
		strings.HasPrefix(class, "Process"), harmless)
}

func classifyIO(class string, ref classfile.Ref) use {
	switch {
	case among(class, "FileDescriptor Console IO"), startsWithAny(class, "ObjectInput ObjectStream"),
		among(ref.Name, "getFD deleteOnExit"):
		return hazard
	case among(ref.Name, "available ready"):
		return polling
	case among(class, "File FileReader FileWriter FileInputStream FileOutputStream RandomAccessFile"),
		among(class, "PrintStream PrintWriter") && opensByName(ref):
		return files
	}
	return harmless
}

func classifyUtil(class string, ref classfile.Ref) use {
	switch {
	case among(class, "ServiceLoader ResourceBundle"):
		return hazard
	case ref.Name == "setDefault":
		return settings
	case class == "Formatter" && opensByName(ref):
		return files
	}
	return harmless
}

func opensByName(ref classfile.Ref) bool {
	return ref.Name == "<init>" && strings.HasPrefix(ref.Type, "(Ljava/lang/String;")
}

func unless(dangerous bool, otherwise use) use {
	if dangerous {
		return hazard
	}
	return otherwise
}

func onlyOurs(powerful bool) use {
	if powerful {
		return reflective
	}
	return harmless
}
