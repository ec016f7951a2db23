package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/classroom"
	"github.com/umpire/umpire/internal/marks"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/store"
	"github.com/umpire/umpire/internal/text"
)

// everyShard makes the exit status speak of the whole class.
const everyShard = 0

func (a *app) reportCommand() *cobra.Command {
	var worksheet string
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Rebuild the marks and pages of a graded class",
		Long: `Rebuild the marks and pages from the results and DIR/adjustments.csv, without
running anything. Do this after editing the adjustments, or once all shards are done.

Exit status: 0 everyone has a mark, 2 wrong usage or someone has none.`,
		Example: `  umpire report graded
  umpire report graded --moodle-worksheet Grades.csv`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := store.Dir(args[0])
			if _, err := dir.Class(); err != nil {
				return err
			}
			if err := keepWorksheet(dir, worksheet); err != nil {
				return err
			}
			return a.publish(dir, everyShard)
		},
	}
	registerWorksheet(cmd, &worksheet)
	return cmd
}

func registerWorksheet(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "moodle-worksheet", "", "fill in this grading worksheet `FILE` from Moodle, as moodle.csv")
}

// keepWorksheet copies the worksheet, so that later reports fill it in too.
func keepWorksheet(dir store.Dir, path string) error {
	if path == "" {
		return nil
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	content, err := io.ReadAll(io.LimitReader(f, maxFileSize)) // the check has a lower limit
	if err != nil {
		return err
	}
	if err := marks.CheckWorksheet(path, content); err != nil {
		return err
	}
	return dir.Write("moodle-worksheet.csv", content)
}

func (a *app) publish(dir store.Dir, shard int) error {
	summary, err := classroom.Publish(dir)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(summary.Unmarked, func(u classroom.Unmarked) bool { return shard == everyShard || u.Shard == shard }) {
		a.status = statusCouldNotJudge
	}
	_, err = io.WriteString(a.stdout, describeClass(summary, dir))
	return err
}

// The page has the rest.
const mistakesShown, unmarkedShown = 8, 20

func describeClass(s *classroom.Summary, dir store.Dir) string {
	var b strings.Builder
	// One line each, whatever students call themselves or their files.
	line := func(format string, args ...any) {
		b.WriteString(report.Line(fmt.Sprintf(format, args...)) + "\n")
	}
	line("%s: %s (seed %d)", s.Class.Assignment, text.Count(len(s.Class.Students), "submission"), s.Class.Seed)
	line("  %d pass, %d fail, %d unbuilt, %d not judged", s.Verdicts[result.Pass], s.Verdicts[result.Fail], s.Verdicts[result.Unbuilt], len(s.Unmarked))
	if n := len(s.Marks); n > 0 {
		line("  marks out of %s: lowest %s, median %s, highest %s", report.Points(s.Max),
			report.Points(s.Marks[0]), report.Points((s.Marks[(n-1)/2]+s.Marks[n/2])/2), report.Points(s.Marks[n-1]))
	}
	if len(s.Mistakes) > 0 {
		b.WriteString("\nCommonest mistakes\n")
	}
	for _, m := range s.Mistakes[:min(len(s.Mistakes), mistakesShown)] {
		line("  %3d  %s", m.Students, m.Title)
	}
	if len(s.Unmarked) > 0 {
		b.WriteString("\nNot judged, and so without a mark\n")
	}
	for _, shard := range s.MissingShards {
		line("  shard %d/%d is missing; when it is done, run: umpire report %s", shard, s.Class.Shards, text.ShellQuote(string(dir)))
	}
	unmarked := slices.DeleteFunc(slices.Clone(s.Unmarked), func(u classroom.Unmarked) bool { return slices.Contains(s.MissingShards, u.Shard) })
	for _, u := range unmarked[:min(len(unmarked), unmarkedShown)] {
		line("  %s: %s", u.ID, u.Why)
	}
	if more := len(unmarked) - unmarkedShown; more > 0 {
		line("  and %d more", more)
	}
	b.WriteString("\n")
	if n := len(s.Class.Unused); n > 0 {
		line("Not used: %s of the download, listed on the class page", text.Count(n, "file"))
	}
	for _, warning := range s.Warnings {
		line("Warning: %s", warning)
	}
	line("Class page:  %s", dir.Path("index.html"))
	line("Feedback:    %s", dir.Path("feedback"))
	line("Marks:       %s", dir.Path("grades.csv"))
	return b.String()
}

func samePlace(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
