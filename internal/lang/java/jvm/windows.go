package jvm

import (
	"strings"
	"time"

	"github.com/umpire/umpire/internal/lang/java/jvm/classfile"
)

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

// toolkitFailure begins the last words of Toolkit.java.
const toolkitFailure = "JavaFX does not start: "

// platformExits are the calls that would end the toolkit. Exits.java stands in for them.
var platformExits = []classfile.Ref{
	{Owner: "javafx/application/Platform", Name: "exit", Type: "()V"},
	{Owner: "javafx/application/Platform", Name: "setImplicitExit", Type: "(Z)V"},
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
