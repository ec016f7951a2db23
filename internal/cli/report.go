package cli

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/disk"
)

const leastMaxMark, mostMaxMark = 0.01, 1_000_000

func (a *app) reportCommand() *cobra.Command {
	var f gradebookFlags
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Rebuild the marks and pages of a graded class",
		Long: `Rebuild the marks and pages from the results and DIR/adjustments.csv, without
running anything. Do this after editing the adjustments, or once all shards are done.

Exit status: 0 every submission has a mark, 2 wrong usage or one has none.`,
		Example: `  umpire report graded
  umpire report graded --max-mark 100
  umpire report graded --roster students.csv
  umpire report graded --moodle-worksheet Grades.csv`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.validate(cmd); err != nil {
				return err
			}
			return a.report(folder.Dir(args[0]), f)
		},
	}
	f.register(cmd)
	return cmd
}

func (a *app) report(dir folder.Dir, f gradebookFlags) error {
	graded, err := dir.Class()
	if err != nil {
		return err
	}
	if err := f.keepFiles(dir); err != nil {
		return err
	}
	if f.maxMark > 0 {
		graded.CanvasMax = f.maxMark
		if err := dir.WriteClass(graded); err != nil {
			return err
		}
	}
	return a.publish(dir, class.EveryShard)
}

// gradebookFlags say what an LMS imports. The folder remembers them.
type gradebookFlags struct {
	worksheet, roster string
	maxMark           float64
}

func (f *gradebookFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.worksheet, "moodle-worksheet", "",
		"fill in this grading worksheet `FILE` from Moodle, as moodle.csv")
	flags.StringVar(&f.roster, "roster", "", "compare the submissions with the list of students in this CSV `FILE`")
	flags.Float64Var(&f.maxMark, "max-mark", 0, "scale the marks in canvas.csv to a maximum of `N`, also in later runs")
}

func (f *gradebookFlags) validate(cmd *cobra.Command) error {
	if cmd.Flags().Changed("max-mark") && !(f.maxMark >= leastMaxMark && f.maxMark <= mostMaxMark) {
		return usageError(cmd, "--max-mark must be from %v to %d: it is the assignment's points in Canvas",
			leastMaxMark, mostMaxMark)
	}
	return nil
}

// keepFiles copies the worksheet and the roster, so that later reports use them too.
func (f *gradebookFlags) keepFiles(dir folder.Dir) error {
	keep := func(path, name string, check func(string, []byte) error) error {
		if path == "" {
			return nil
		}
		content, err := disk.ReadAtMost(path, maxFileSize) // the check has a lower limit
		if err != nil {
			return err
		}
		if err := check(path, content); err != nil {
			return err
		}
		return dir.Write(name, content)
	}
	if err := keep(f.worksheet, marks.WorksheetName, marks.CheckWorksheet); err != nil {
		return err
	}
	return keep(f.roster, marks.RosterName, marks.CheckRoster)
}

func (a *app) publish(dir folder.Dir, shard int) error {
	summary, err := class.Publish(dir, shard)
	if err != nil {
		return err
	}
	ours := func(u class.Unmarked) bool { return shard == class.EveryShard || u.Shard == shard }
	if slices.ContainsFunc(summary.Unmarked, ours) {
		a.status = statusCouldNotJudge
	}
	_, err = io.WriteString(a.stdout, describeClass(summary, dir))
	return err
}

func samePlace(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
