package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
)

const (
	defaultSeed  = 1
	defaultCases = 1000
	maxCases     = 1_000_000_000
	maxJobs      = 1024
)

// assignmentFlags say how to open the ASSIGNMENT argument.
type assignmentFlags struct {
	settings []string
	load     assignment.Options
}

func (f *assignmentFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.settings, "set", nil, "override one of the assignment's settings, as `NAME=VALUE`")
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return builtin.Names(), cobra.ShellCompDirectiveDefault
	}
}

func (f *assignmentFlags) open(nameOrPath string) (*assignment.Assignment, error) {
	o := f.load
	o.Settings = map[string]string{}
	for _, s := range f.settings {
		name, value, ok := strings.Cut(s, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: write NAME=VALUE; `umpire show %s` lists the settings", s, nameOrPath)
		}
		o.Settings[name] = value
	}
	// The built-in one wins, so that no folder in a student's repository can take its place.
	_, err := os.Stat(filepath.Join(nameOrPath, assignment.ManifestName))
	if err == nil && slices.Contains(builtin.Names(), nameOrPath) {
		_, _ = fmt.Fprintf(os.Stderr, "umpire: warning: using the built-in %s; for the folder here, write ./%[1]s\n",
			nameOrPath)
	}
	return builtin.Open(nameOrPath, o)
}

// caseFlags say which cases to run, and how many at once.
type caseFlags struct {
	cases, jobs int
	seed        uint64
}

func (f *caseFlags) register(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.cases, "cases", defaultCases, "generate `N` cases in all")
	cmd.Flags().IntVar(&f.jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` programs at once")
	registerSeed(cmd, &f.seed)
}

func registerSeed(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", defaultSeed, "the same `N` gives the same random choices")
}

func (f *caseFlags) validate(cmd *cobra.Command) error {
	switch {
	case f.cases < 1 || f.cases > maxCases:
		return usageError(cmd, "--cases must be from 1 to %d", maxCases)
	case f.jobs < 1 || f.jobs > maxJobs:
		return usageError(cmd, "--jobs must be from 1 to %d", maxJobs)
	}
	return nil
}
