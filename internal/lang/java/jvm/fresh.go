package jvm

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

// fresh runs the java command for each case.
type fresh struct {
	spec proc.Spec
	// control starts the same JVM with none of the program.
	control []string
}

func (f fresh) run(ctx context.Context, start build.Starter, j build.Job) (conformance.Outcome, error) {
	f.spec = j.Spec(f.spec)
	result, err := start(ctx, f.spec)
	if err != nil || startFailure(result) == nil {
		return build.Outcome(result), err
	}
	// A program can print the same words, so they count only where no program ran.
	result, err = start(ctx, proc.Spec{Argv: f.control, Limits: f.spec.Limits})
	if err == nil {
		err = startFailure(result)
	}
	if err == nil {
		result, err = start(ctx, f.spec) // the trouble may have passed
	}
	return build.Outcome(result), err
}

func (m *Machine) toolkit() []string {
	return m.config.command("-cp", m.classPath, "umpire.fx.Toolkit")
}

// TryToolkit starts JavaFX without a program.
func (m *Machine) TryToolkit(ctx context.Context) error {
	r, err := m.pool.Run(ctx, proc.Spec{Argv: m.toolkit(), Limits: m.config.processLimits()})
	if err = cmp.Or(err, startFailure(r)); err == nil && (r.Exit != 0 || r.Abort != "") {
		err = toolkitError(r.Detail + string(r.Stderr))
	}
	return err
}

func toolkitError(why string) error {
	return fmt.Errorf("%s%q; check that GTK 3 and a font are installed, and that JavaFX suits the JDK",
		toolkitFailure, text.Clip(strings.TrimSpace(why), 500))
}

// toolkitFailure begins the last words of Toolkit.java.
const toolkitFailure = "JavaFX does not start: "

// startFailure recognises a JVM that gave up before it came to the program.
func startFailure(r proc.Result) error {
	if r.Exit != 1 {
		return nil
	}
	if _, why, failed := strings.Cut(string(r.Stderr), toolkitFailure); failed {
		return toolkitError(why)
	}
	words := text.Clip(string(r.Stderr)+string(r.Stdout), 500)
	if strings.Contains(words, "Error occurred during initialization of") ||
		strings.Contains(words, "Error: Could not create the Java Virtual Machine.") ||
		strings.Contains(words, "insufficient memory for the Java Runtime Environment") {
		return fmt.Errorf("the JVM does not start: %q; see umpire doctor, or lower the limit on memory",
			strings.TrimSpace(words))
	}
	return nil
}
