package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/export"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/text"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export (feedback DIR | sources DIR | gradescope ASSIGNMENT) --out PATH",
		Short: "Pack feedback for the LMS, students' code, or a Gradescope autograder",
		Example: `  umpire export feedback graded --out feedback.zip
  umpire export sources graded --out code
  umpire export gradescope table-tennis --out autograder.zip`,
		Args: cobra.ArbitraryArgs,
		// So that the missing word is the complaint, and not its flags.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, "say what to export for: gradescope, or else feedback or sources")
		},
	}
	cmd.AddCommand(a.feedbackCommand(), a.sourcesCommand(), a.gradescopeCommand())
	return cmd
}

func (a *app) feedbackCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "feedback DIR --out ZIP",
		Short: "Pack the students' pages as their LMS takes them back",
		Long: `Bring the pages of a graded class up to date, and pack them for the LMS that the
download came from: Canvas, Moodle or Brightspace. For any other download, the zip
has a page for each student, under their name.`,
		Example: "  umpire export feedback graded --out feedback.zip",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !strings.EqualFold(filepath.Ext(out), ".zip") {
				return usageError(cmd, "name the zip to write, like --out feedback.zip")
			}
			return a.exportFeedback(folder.Dir(args[0]), out)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the pages to `ZIP`")
	return cmd
}

func (a *app) exportFeedback(dir folder.Dir, out string) error {
	summary, err := (&class.Press{Dir: dir}).Publish()
	if err != nil {
		return err
	}
	z, err := export.Feedback(dir, summary)
	if err != nil {
		return err
	}
	if err := folder.Dir(filepath.Dir(out)).Write(filepath.Base(out), z.Content); err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("Wrote %s: %s.", out, text.Count(z.Pages, "page"))}
	switch summary.Class.Layout {
	case "canvas":
		lines = append(lines, `Upload it with "Re-Upload Submissions", on the assignment's page in Canvas.`)
	case "moodle":
		lines = append(lines, `Upload it with "Upload multiple feedback files in a zip" in Moodle.`)
		if summary.Book.Participants() == nil {
			lines = append(lines, "If the work is by groups, first give the grading worksheet to `umpire report "+
				"--moodle-worksheet`, and export again: Moodle may take a group's number for a student's.")
		}
	case "brightspace":
		lines = append(lines, `Upload it with "Add Feedback Files" in Brightspace.`)
	default:
		lines = append(lines, "Give each student only their own page.")
	}
	lines = listIDs(lines, "Warning: left out, as the LMS could not place them; send their pages from "+
		dir.Path("feedback")+" yourself", z.LeftOut)
	unmarked := lists.Map(summary.Unmarked, func(u class.Unmarked) string { return u.ID })
	lines = listIDs(lines, "Warning: these pages have no mark yet",
		lists.Without(unmarked, func(id string) bool { return slices.Contains(z.LeftOut, id) }))
	lines = listIDs(lines, "Warning: these pages have a score that you entered before the upload", summary.Covered)
	lines = listIDs(lines, "Warning: these pages say that the mark is provisional", summary.Provisional)
	return a.printLines(listIDs(lines, "Warning: these pages have a comment on code that has changed",
		summary.Outdated))
}

func (a *app) sourcesCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "sources DIR --out DIR",
		Short: "Write a folder of code for each student, for JPlag, Dolos or MOSS",
		Long: `Write each student's source files, as they were judged, into a folder that has
the student's id. Archives are unpacked and the text is UTF-8. Other files, and
starter files that the student has not changed, are left out.`,
		Example: "  umpire export sources graded --out code",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usageError(cmd, "say where the folders go, with --out DIR")
			}
			written, leftOut, err := export.Sources(folder.Dir(args[0]), out)
			if err != nil {
				return err
			}
			lines := []string{fmt.Sprintf("Wrote the code of %s to %s.", text.Count(len(written), "student"), out)}
			return a.printLines(listIDs(lines, "Left out, as no code of their own is kept", leftOut))
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the folders into `DIR`, which must be new or empty")
	return cmd
}

// listIDs adds a line that names some students, if there are any.
func listIDs(lines []string, heading string, ids []string) []string {
	if len(ids) == 0 {
		return lines
	}
	return append(lines, heading+": "+text.Some(ids, unmarkedShown, report.Line))
}

func (a *app) printLines(lines []string) error {
	_, err := fmt.Fprintln(a.stdout, strings.Join(lists.Map(lines, report.Line), "\n"))
	return err
}
