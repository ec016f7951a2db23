package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain"
)

// toolFlags say how to build and run other people's code.
type toolFlags struct {
	assignmentFlags
	timeout          time.Duration
	noSandbox, fresh bool
	build, run       string
}

func registerNoSandbox(cmd *cobra.Command, off *bool) {
	cmd.Flags().BoolVar(off, "no-sandbox", false, "build and run source code with your own rights; only for code that you trust")
}

func (f *toolFlags) register(cmd *cobra.Command) {
	f.assignmentFlags.register(cmd)
	registerNoSandbox(cmd, &f.noSandbox)
	cmd.Flags().DurationVar(&f.timeout, "timeout", 0, "time limit `D` for one case, like 500ms (default: the assignment's)")
	cmd.Flags().BoolVar(&f.fresh, "fresh", false, "start a new process for every case of Java or Python source")
	cmd.Flags().StringVar(&f.build, "build", "", "for another language: the shell `COMMAND` that builds the source")
	cmd.Flags().StringVar(&f.run, "run", "", "for another language: the shell `COMMAND` that runs it")
}

// open loads the assignment with the limits that the flags ask for.
func (f *toolFlags) open(cmd *cobra.Command, nameOrPath string) (*assignment.Assignment, error) {
	switch {
	case cmd.Flags().Changed("timeout") && f.timeout <= 0:
		return nil, usageError(cmd, "--timeout must be positive")
	case f.build != "" && f.run == "":
		return nil, usageError(cmd, "--build needs --run")
	}
	a, err := f.assignmentFlags.open(nameOrPath)
	if err == nil && f.timeout > 0 {
		a.Limits.Time = f.timeout
	}
	return a, err
}

// repeated returns the flags that change how a case runs, for a command that repeats one.
func (f *toolFlags) repeated() []string {
	var flags []string
	for _, s := range f.settings {
		flags = append(flags, "--set", s)
	}
	if f.timeout > 0 {
		flags = append(flags, "--timeout", f.timeout.String())
	}
	if f.noSandbox {
		flags = append(flags, "--no-sandbox")
	}
	if f.build != "" {
		flags = append(flags, "--build", f.build)
	}
	if f.run != "" {
		flags = append(flags, "--run", f.run)
	}
	return flags
}

func (f *toolFlags) tools() (*toolchain.Set, error) {
	level, err := sandboxLevel(f.noSandbox)
	if err != nil {
		return nil, err
	}
	return toolchain.New(toolchain.Options{Level: level, Build: f.build, Run: f.run}), nil
}

func sandboxLevel(off bool) (sandbox.Level, error) {
	if off {
		return sandbox.None, nil
	}
	return sandbox.Best()
}

// trustingGrader is for commands that run only the assignment's own code, which
// gets a sandbox if there is one. The caller must call done.
func trustingGrader(as *assignment.Assignment) (g *grade.Grader, done func()) {
	level, err := sandbox.Best()
	if err != nil {
		level = sandbox.None
	}
	g = grade.New(as, toolchain.New(toolchain.Options{Level: level}))
	return g, func() { _, _ = g.Close(), g.Tools.Close() }
}
