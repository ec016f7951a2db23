package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/scaffold"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

type initFlags struct{ from, solution, samples, imported string }

func (a *app) initCommand() *cobra.Command {
	var f initFlags
	cmd := &cobra.Command{
		Use:   "init DIR [--from ASSIGNMENT | [--solution PATH] [--samples DIR | --import PATH]]",
		Short: "Start an assignment of your own",
		Long: `Make an assignment's folder: a small example that works as it stands, a copy of
another assignment, one around your own solution and input/output files, or one
made of a Kattis package, numbered shell tests or an autograding.json.`,
		Example: `  umpire init passes
  umpire init ratings --from table-tennis
  umpire init week3 --solution Solution.java --samples tests
  umpire init wcat --import projects/wcat --solution wcat.c`,
		Args:                  arguments(1, 1),
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if (f.from != "" && f.solution != "") || (f.samples != "" && f.solution == "") {
				return usageError(cmd, "give --from or --solution, not both; --samples goes with --solution")
			}
			if f.imported != "" && f.from+f.samples != "" {
				return usageError(cmd, "--import goes with neither --from nor --samples")
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			return a.initialise(ctx, args[0], f)
		},
	}
	cmd.Flags().StringVar(&f.from, "from", "", "copy this `ASSIGNMENT`")
	cmd.Flags().StringVar(&f.solution, "solution", "", "your solution: the `PATH` of a source file, a folder or a zip")
	cmd.Flags().StringVar(&f.samples, "samples", "", "a `DIR` of inputs and expected outputs, such as 1.in and 1.out")
	cmd.Flags().StringVar(&f.imported, "import", "", "the `PATH` of tests that were written for another grader")
	return cmd
}

func (a *app) initialise(ctx context.Context, dir string, f initFlags) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; name a new or empty folder", err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fmt.Errorf("%s is not empty, and init overwrites nothing; name a new or empty folder", dir)
	}
	if f.imported != "" {
		return a.importTests(ctx, dir, f)
	}
	files, err := a.newFiles(ctx, dir, f)
	if err != nil {
		return err
	}
	if err := files.Write(dir); err != nil {
		return err
	}
	dir = builtin.AsPath(dir)
	_, err = fmt.Fprint(a.stdout, text.Safe(fmt.Sprintf(`Wrote %s to %s. Next:
  umpire check %[2]s %s
  umpire audit %[2]s
`, text.Count(len(files.Files), "file"), text.ShellQuote(dir), text.ShellQuote(filepath.Join(dir, "solution")))))
	return err
}

func (a *app) newFiles(ctx context.Context, dir string, f initFlags) (*source.Tree, error) {
	if f.from != "" {
		original, err := builtin.Open(f.from, assignment.Options{})
		if err != nil {
			return nil, err
		}
		return scaffold.Copy(original.Files)
	}
	if f.solution == "" {
		return scaffold.Starter()
	}
	solution, err := source.Read(f.solution)
	if err != nil {
		return nil, err
	}
	var samples []scaffold.Sample
	var verbatim bool
	if f.samples == "" {
		a.complain(fmt.Errorf("there are no samples, so describe the inputs in %s before you grade",
			filepath.Join(dir, "checks.star")))
	} else if samples, err = a.importSamples(f.samples); err != nil {
		return nil, fmt.Errorf("%s: %w", f.samples, err)
	} else if verbatim, err = a.completeSamples(ctx, solution, samples); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(dir)
	return scaffold.Around(filepath.Base(absolute), solution, samples, verbatim), err
}

func (a *app) importSamples(path string) ([]scaffold.Sample, error) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return nil, errors.New("this is no folder; give --samples the folder that holds the input and output files")
	}
	files, err := scaffold.Copy(os.DirFS(path))
	if err != nil {
		return nil, err
	}
	samples, unused, err := scaffold.Pair(files.Files)
	if len(unused) > 0 {
		a.complain(fmt.Errorf("not named as an input or an output, so left out: %s", strings.Join(unused, ", ")))
	}
	return samples, err
}

// completeSamples takes missing outputs from the solution, and warns of those that it
// contradicts, since they would fail correct programs. It reports whether inputs must be given byte for byte.
func (a *app) completeSamples(
	ctx context.Context, tree *source.Tree, samples []scaffold.Sample,
) (verbatim bool, _ error) {
	solution, done := solutionOf(&assignment.Assignment{Solution: tree}, stdio.Route)
	defer done()
	verbatim = fitting(ctx, solution, samples, true) > fitting(ctx, solution, samples, false)
	if verbatim {
		a.complain(errors.New("the samples fit the solution only byte for byte, so final_newline = false is set"))
	}
	for i, s := range samples {
		answer, err := form.Answer(ctx, solution, s.Given(verbatim))
		switch {
		case ctx.Err() != nil:
			return false, ctx.Err()
		case err != nil && s.Output == nil:
			return false, fmt.Errorf("sample %s has no output, and the solution gives none: %w", s.Name, err)
		case err != nil:
			a.complain(fmt.Errorf("warning: sample %s could not be checked against the solution: %w", s.Name, err))
		case s.Output == nil:
			samples[i].Output = answer.Stdout
		default:
			if d := (compare.Options{}).Compare(string(s.Output), string(answer.Stdout)); d != nil {
				a.complain(fmt.Errorf("warning: on line %d of sample %s the file has %q and the solution prints %q; "+
					"mend one before you grade", d.Line, s.Name, d.Want, d.Got))
			}
		}
	}
	return verbatim, nil
}

// fitting counts the samples whose output the solution prints.
func fitting(ctx context.Context, solution conformance.Subject, samples []scaffold.Sample, verbatim bool) (n int) {
	for _, s := range samples {
		if s.Output == nil {
			continue
		}
		answer, err := form.Answer(ctx, solution, s.Given(verbatim))
		if err == nil && (compare.Options{}).Compare(string(s.Output), string(answer.Stdout)) == nil {
			n++
		}
	}
	return n
}
