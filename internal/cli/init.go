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

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/scaffold"
	"github.com/umpire/umpire/internal/builtin"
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
another assignment, one around your own solution and samples, or one made of a
Kattis package, numbered shell tests or an autograding.json.

With --solution, it also drafts generators of further inputs, and asks about what
only the handout can settle. The drafted rules cost no marks until you say so.`,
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
	if f.solution != "" {
		return a.initialiseAround(ctx, dir, f)
	}
	files, err := scaffold.Starter()
	if f.from != "" {
		original, openErr := builtin.Open(f.from, assignment.Options{})
		if openErr != nil {
			return openErr
		}
		files, err = scaffold.Copy(original.Files)
	}
	if err != nil {
		return err
	}
	return a.writeAssignment(dir, files, "", "")
}

// writeAssignment tells some things before and after it says what to do next.
func (a *app) writeAssignment(dir string, files *source.Tree, before, after string) error {
	if err := files.Write(dir); err != nil {
		return err
	}
	dir = builtin.AsPath(dir)
	_, err := fmt.Fprint(a.stdout, text.Safe(before+fmt.Sprintf(`Wrote %s to %s. Next:
  umpire check %[2]s %s
  umpire audit %[2]s
`, text.Count(len(files.Files), "file"), text.ShellQuote(dir), text.ShellQuote(filepath.Join(dir, "solution")))+after))
	return err
}
