package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// The page has the rest.
const mistakesShown, ungroupedShown, rulesShown, disputesShown, unmarkedShown = 8, 5, 2, 3, 20

func describeClass(s *class.Summary, dir folder.Dir) string {
	var b strings.Builder
	// One line each, whatever students call themselves or their files.
	line := func(format string, args ...any) {
		b.WriteString(report.Line(fmt.Sprintf(format, args...)) + "\n")
	}
	line("%s: %s (seed %d)", s.Class.Assignment, text.Count(len(s.Class.Students), "submission"), s.Class.Seed)
	line("  %d pass, %d fail, %d unbuilt, %d not judged",
		s.Verdicts[result.Pass], s.Verdicts[result.Fail], s.Verdicts[result.Unbuilt], len(s.Unmarked))
	if n := len(s.Marks); n > 0 {
		line("  marks out of %s: lowest %s, median %s, highest %s", report.Points(s.Max),
			report.Points(s.Marks[0]), report.Points((s.Marks[(n-1)/2]+s.Marks[n/2])/2), report.Points(s.Marks[n-1]))
	}
	list := func(heading string, mistakes []*pages.Group, most int) {
		if len(mistakes) > 0 {
			b.WriteString("\n" + heading + "\n")
		}
		for _, m := range mistakes[:min(len(mistakes), most)] {
			rules := text.Some(m.Rules, rulesShown, report.Line)
			line("  %3d  %s", m.Students, strings.TrimPrefix(rules+": "+m.Title, ": "))
		}
		if more := len(mistakes) - most; more > 0 {
			line("       and %d more on the class page", more)
		}
	}
	ungrouped, groups := lists.Split(s.Index.Mistakes(), func(m *pages.Group) bool { return m.Ungrouped })
	list("Commonest mistakes", groups, mistakesShown)
	list("Failures that fit no group", ungrouped, ungroupedShown)
	o := s.Index.Opinion()
	if len(o.Disputes) > 0 {
		b.WriteString("\nAre these inputs valid? They fail some of the " + o.Who + "\n")
		for _, d := range o.Disputes[:min(len(o.Disputes), disputesShown)] {
			line("  %3d on %s", len(d.Students), d.Quoted())
		}
	}
	if len(s.Unmarked) > 0 {
		b.WriteString("\nNot judged, and so without a mark\n")
	}
	for _, shard := range s.MissingShards {
		line("  shard %d/%d is missing; when it is done, run: umpire report %s",
			shard, s.Class.Shards, text.ShellQuote(string(dir)))
	}
	unmarked := lists.Without(s.Unmarked, func(u class.Unmarked) bool {
		return slices.Contains(s.MissingShards, u.Shard)
	})
	for _, u := range unmarked[:min(len(unmarked), unmarkedShown)] {
		line("  %s: %s", u.ID, u.Why)
	}
	if more := len(unmarked) - unmarkedShown; more > 0 {
		line("  and %d more", more)
	}
	if s.Compared {
		b.WriteString("\n")
		for _, change := range describeChanges(s) {
			line("%s", change)
		}
	}
	b.WriteString("\n")
	if n := len(s.Class.Unused); n > 0 {
		line("Not used: %s of the download, listed on the class page", text.Count(n, "file"))
	}
	for _, warning := range append(s.Index.Alerts(), o.Warnings()...) {
		line("WARNING: %s", warning)
	}
	if ids := s.Index.ToConfirm(); len(ids) > 0 {
		line("Large deductions, to confirm at the top of the class page: %s", strings.Join(ids, ", "))
	}
	for _, note := range describeStudents(s) {
		line("%s", note)
	}
	for _, warning := range slices.Concat(s.Warnings, s.Book.Reminders()) {
		line("Warning: %s", warning)
	}
	line("Class page:  %s", dir.Path("index.html"))
	line("Feedback:    %s", dir.Path("feedback"))
	line("Marks:       %s", dir.Path("grades.csv"))
	for _, note := range describeCanvas(s.Class, dir) {
		line("%s", note)
	}
	line("To comment:  %s", text.ShellQuote(calledAs(), "review", notAFlag(string(dir))))
	return b.String()
}

// describeStudents tells of the roster and of the code.
func describeStudents(s *class.Summary) (lines []string) {
	lines = listIDs(lines, "On the roster, and handed in nothing", s.Absent)
	lines = listIDs(lines, "Not on the roster", s.Unlisted)
	if n := len(s.Index.Copies()); n > 0 {
		lines = append(lines, "The same apart from names, comments and layout: "+text.Count(n, "set")+
			" of programs, listed on the class page")
	}
	if why := s.Index.Codeless(); why != "" {
		lines = append(lines, why)
	}
	return lines
}

// describeChanges lists them all, as no page does.
func describeChanges(s *class.Summary) []string {
	if len(s.Changes) == 0 {
		return []string{"Every mark is the same as last time"}
	}
	mark := func(points *float64) string {
		if points == nil {
			return "no mark"
		}
		return report.Points(*points)
	}
	lines := []string{text.Count(len(s.Changes), "mark") + " changed since last time"}
	for _, c := range s.Changes {
		line := fmt.Sprintf("  %s: %s -> %s", c.ID, mark(c.From), mark(c.To))
		if c.Gone {
			line += " (not in the download)"
		} else if c.Name != "" && c.Name != c.ID {
			line += " (" + c.Name + ")"
		}
		lines = append(lines, line)
	}
	if s.Class.Layout == "moodle" {
		lines = append(lines, "Moodle skips a second import of one worksheet: give a fresh one with --moodle-worksheet")
	}
	return lines
}

func describeCanvas(c *result.Class, dir folder.Dir) (lines []string) {
	file := "Canvas:      " + dir.Path("canvas.csv")
	switch {
	case !marks.ForCanvas(c):
	case c.CanvasMax > 0:
		lines = append(lines, file+", scaled to a maximum of "+report.Points(c.CanvasMax))
	case c.Layout == "canvas":
		lines = append(lines, file+"; if the assignment has another maximum in Canvas, give it with --max-mark")
	}
	if c.Layout == "canvas" {
		lines = append(lines, "             For group work, it has only the member whom the download names")
	}
	return lines
}
