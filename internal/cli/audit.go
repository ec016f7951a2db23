package cli

import (
	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/audit"
)

type auditFlags struct {
	tools     toolFlags
	run       caseFlags
	noMutants bool
}

func (a *app) auditCommand() *cobra.Command {
	var f auditFlags
	f.tools.load.ProvidedAsStarter = true
	cmd := &cobra.Command{
		Use:   "audit ASSIGNMENT",
		Short: "Prove that an assignment's checks catch mistakes",
		Long: `Check the assignment itself. Its generators must be deterministic, and its
solution must pass the samples and every rule, also on the smallest cases and
with another hash seed. Silence must fail. Each fault in faults/ must be caught
by the rule that it names. Each mutant, which is the solution with one number or
operator changed, must be caught by some rule or be listed in
faults/equivalent.toml.

Exit status: 0 all holds, 1 something does not, 2 could not tell.`,
		Example: `  umpire audit table-tennis
  umpire audit --no-mutants ./my-assignment`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.audit(cmd, args[0], &f) },
	}
	f.tools.assignmentFlags.register(cmd)
	registerNoSandbox(cmd, &f.tools.noSandbox)
	f.run.register(cmd)
	cmd.Flags().BoolVar(&f.noMutants, "no-mutants", false, "skip the mutants, which take most of the time")
	return cmd
}

func (a *app) audit(cmd *cobra.Command, nameOrPath string, f *auditFlags) error {
	if err := f.run.validate(cmd); err != nil {
		return err
	}
	as, err := f.tools.open(cmd, nameOrPath)
	if err != nil {
		return err
	}
	g, done, err := f.tools.grader(as)
	if err != nil {
		return err
	}
	defer done()
	ctx, stop := interruptible(cmd)
	defer stop()
	o := audit.Options{Cases: f.run.cases, Seed: f.run.seed, Jobs: f.run.jobs, NoMutants: f.noMutants}
	advance, erase := a.progress("auditing", audit.Steps(as, o))
	o.Progress = advance
	report, err := audit.Run(ctx, g, o)
	erase()
	if err != nil {
		return err
	}
	if report.Problems() > 0 {
		a.status = statusDoesNotConform
	}
	return report.Write(a.stdout, a.color())
}
