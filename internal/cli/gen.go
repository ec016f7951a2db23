package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/text"
)

type genFlags struct {
	assignmentFlags
	invalid   bool
	seed      uint64
	count     int
	out, rule string

	// generate makes valid inputs for route.
	generate func(gen.Source) []byte
	route    form.Route
	// witnessed says that the solution passes over some of them.
	witnessed bool
	drawn     int
}

func (a *app) genCommand() *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen ASSIGNMENT",
		Short: "Generate valid or invalid inputs",
		Long: `Print one generated input, or write many to a folder as NNNN.in. Beside a valid
input, NNNN.out holds the reference's output; beside an invalid one, NNNN.why
names its defect.`,
		Example: `  umpire gen table-tennis --seed 7
  umpire gen table-tennis --count 100 --out cases
  umpire gen table-tennis --invalid --count 100 --out bad-cases`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.count < 1 || (f.count > 1 && f.out == "") {
				return usageError(cmd, "--count must be positive, and more than one input needs --out DIR")
			}
			f.load.Unjudged = true
			as, err := f.open(args[0])
			if err != nil {
				return err
			}
			if err := f.choose(as); err != nil {
				return err
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			g := &grade.Grader{Assignment: as}
			if f.out != "" || f.witnessed { // finding a sandbox takes longer than drawing a case
				g = trustingGrader(as)
				defer func() { _, _ = g.Close(), g.Tools.Close() }()
			}
			if f.out != "" {
				return a.writeCases(ctx, g, &f)
			}
			input, defect, err := f.next(ctx, g)
			if err != nil {
				return err
			}
			if f.invalid {
				_, _ = fmt.Fprintln(a.stderr, "defect:", defect)
			}
			_, err = a.stdout.Write(input)
			return err
		},
	}
	f.register(cmd)
	registerSeed(cmd, &f.seed)
	cmd.Flags().BoolVar(&f.invalid, "invalid", false, "make inputs with one defect each")
	cmd.Flags().IntVar(&f.count, "count", 1, "make `N` inputs")
	cmd.Flags().StringVar(&f.out, "out", "", "write the files to `DIR`")
	cmd.Flags().StringVar(&f.rule, "rule", "", "make the cases that check runs for the rule with this `ID`")
	cmd.MarkFlagsMutuallyExclusive("invalid", "rule")
	return cmd
}

func (f *genFlags) choose(as *assignment.Assignment) error {
	f.generate, f.route = as.Valid, as.Route
	f.witnessed = slices.ContainsFunc(as.Rules, func(r assignment.Rule) bool {
		return r.Witnessed && !f.invalid && (f.rule == "" || f.rule == r.ID)
	})
	if f.rule != "" {
		rule, err := as.Rule(f.rule)
		if err != nil {
			return err
		}
		f.generate, f.route = rule.Generate, rule.Route
		if rule.RunsTests() {
			f.generate = func(gen.Source) []byte { return rule.Inputs[0] }
		}
	}
	switch {
	case f.invalid && as.Invalid == nil:
		return fmt.Errorf("%s has no generator of invalid input; `umpire fuzz` mutates its valid inputs", as.Name)
	case !f.invalid && f.generate == nil:
		return fmt.Errorf("%s has no generator; choose a rule that has one with --rule", cmp.Or(f.rule, as.Name))
	}
	return nil
}

// next returns the next case, leaving out those that a rule's witness would pass over.
func (f *genFlags) next(ctx context.Context, g *grade.Grader) (input []byte, defect string, err error) {
	const mostInARow = 200
	for range mostInARow {
		input, defect, err = f.draw(g.Assignment, f.drawn)
		if f.drawn++; err != nil || !f.witnessed {
			return input, defect, err
		}
		if objection, err := g.Witness(f.route).Examine(ctx, input); objection == "" || err != nil {
			return input, "", err
		}
	}
	return nil, "", fmt.Errorf("the solution takes none of %d inputs, such as %s; mend the generator",
		mostInARow, grade.Quote(input))
}

func (f *genFlags) draw(as *assignment.Assignment, index int) (input []byte, defect string, err error) {
	defer choice.Catch(&err)
	generate := f.generate
	if f.invalid {
		generate = func(s gen.Source) []byte {
			input, defect = as.Invalid(s)
			return input
		}
	}
	input, _ = choice.Draw(f.seed, f.rule, index, generate)
	return input, defect, nil
}

func (a *app) writeCases(ctx context.Context, g *grade.Grader, f *genFlags) error {
	as, solution := g.Assignment, g.Solution(f.route)
	if err := os.MkdirAll(f.out, 0o777); err != nil {
		return err
	}
	for i := range f.count {
		input, defect, err := f.next(ctx, g)
		if err != nil {
			return err
		}
		extension, stale, answer := ".why", ".out", []byte(defect+"\n")
		if !f.invalid {
			extension, stale = ".out", ".why"
		}
		stem := filepath.Join(f.out, fmt.Sprintf("%04d", i+1))
		if _, err := os.Stat(stem + stale); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is in the way; keep valid and invalid inputs in separate folders", stem+stale)
		}
		if err := os.WriteFile(stem+".in", input, 0o666); err != nil {
			return err
		}
		if !f.invalid {
			if as.Solution == nil && as.Reference == nil {
				continue
			}
			want, err := form.Answer(ctx, solution, input)
			if err != nil {
				return fmt.Errorf("%s.in: %w", stem, err)
			}
			answer = f.route.Shown(input, want.Stdout)
		}
		if err := os.WriteFile(stem+extension, answer, 0o666); err != nil {
			return err
		}
	}
	_, _ = fmt.Fprintf(a.stderr, "wrote %s to %s\n", text.Count(f.count, "input"), f.out)
	return nil
}
