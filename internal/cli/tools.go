package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/sandbox"
)

// toolFlags say how to build and run other people's code.
type toolFlags struct {
	assignmentFlags
	noSandbox, fresh bool
	build, run       string
}

func registerNoSandbox(cmd *cobra.Command, off *bool) {
	cmd.Flags().BoolVar(off, "no-sandbox", false, "build and run source code with your own rights; "+
		"only for code that you trust")
}

func (f *toolFlags) register(cmd *cobra.Command) {
	f.assignmentFlags.register(cmd)
	registerNoSandbox(cmd, &f.noSandbox)
	cmd.Flags().DurationVar(&f.load.Timeout, "timeout", 0,
		"time limit `D` for one case, like 500ms (default: the assignment's)")
	cmd.Flags().BoolVar(&f.fresh, "fresh", false, "start a new process for every case of Java or Python source")
	cmd.Flags().StringVar(&f.build, "build", "", "for another language: the shell `COMMAND` that builds the source")
	cmd.Flags().StringVar(&f.run, "run", "", "for another language: the shell `COMMAND` that runs it")
}

// open loads the assignment, if one is named, with the limits that the flags ask for.
func (f *toolFlags) open(cmd *cobra.Command, nameOrPath ...string) (as *assignment.Assignment, err error) {
	if cmd.Flags().Changed("timeout") && f.load.Timeout <= 0 {
		return nil, usageError(cmd, "--timeout must be positive")
	}
	if as = assignment.None(f.load.Timeout); len(nameOrPath) > 0 {
		as, err = f.assignmentFlags.open(nameOrPath[0])
	}
	if err == nil && f.build != "" && f.run == "" && as.Recipe.Run == "" {
		return nil, usageError(cmd, "--build needs --run")
	}
	return as, err
}

// repeated returns the flags that change how a case runs, for a command that repeats one.
func (f *toolFlags) repeated() []string {
	var flags []string
	for _, s := range f.settings {
		flags = append(flags, "--set", s)
	}
	if f.load.Timeout > 0 {
		flags = append(flags, "--timeout", f.load.Timeout.String())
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

// trustingTools are for commands that run only our own code or the assignment's, which gets a sandbox if there is one.
func trustingTools() *lang.Set {
	level, err := sandbox.Best()
	if err != nil {
		level = sandbox.None
	}
	return all.New(all.Options{Level: level})
}

func trustingGrader(as *assignment.Assignment) *grade.Grader {
	return grade.New(as, all.Follow(trustingTools(), as.Recipe))
}

// solutionOf returns what answers an assignment's cases. The caller must call done.
func solutionOf(as *assignment.Assignment, route form.Route) (_ conformance.Subject, done func()) {
	g := trustingGrader(as)
	return g.Solution(route), func() { _, _ = g.Close(), g.Tools.Close() }
}

// grader returns a grader whose programs can see neither the assignment's folder nor the other
// secret places. The caller must call done.
func (f *toolFlags) grader(as *assignment.Assignment, secrets ...string) (_ *grade.Grader, done func(), err error) {
	level := sandbox.None
	if !f.noSandbox {
		if level, err = sandbox.Best(); err != nil {
			return nil, nil, err
		}
	}
	reveal, err := sandbox.Hide(level, append(as.Places(), secrets...)...)
	if err != nil {
		return nil, nil, err
	}
	o := all.Options{Level: level, Build: f.build, Run: f.run}
	if o.Build != "" {
		o.Run = cmp.Or(o.Run, as.Recipe.Run)
	}
	g := grade.New(as, all.Follow(all.New(o), as.Recipe))
	return g, func() { _, _, _ = g.Close(), g.Tools.Close(), reveal() }, nil
}
