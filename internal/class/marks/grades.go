package marks

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/result"
)

const markColumn = "mark"

func (b *Book) grades() []byte {
	fixed := []string{
		idColumn, nameColumn, "verdict", ScoreColumn, "max_score", markColumn, "max_mark", "deductions",
		"score_override", manualColumn, capColumn, hoursColumn, "late_penalty", commentColumn, "note",
	}
	const last = "comment_points"
	header := slices.Clone(fixed)
	for _, id := range b.rules {
		if slices.Contains(fixed, id) || id == last && b.commentsHavePoints() {
			id = "rule " + id
		}
		header = append(header, id)
	}
	// It comes after the rules, so that it moves no column that a script may count on.
	withComments := b.commentsHavePoints()
	if withComments {
		header = append(header, last)
	}
	rows := [][]string{header}
	for _, e := range b.entries {
		judged := e.unjudged == ""
		cells := []string{
			e.ID, e.Name, e.verdict, formatIf(judged, e.score), formatPoints(b.class.MaxScore),
			formatIf(e.mark.Given, e.mark.Points), format(e.mark.Max), formatIf(judged, e.deducted),
			formatOptional(e.override), formatOptional(e.manual), formatOptional(e.limit), formatOptional(e.hours),
			formatIf(e.mark.Given && e.hours != nil, e.latePenalty), e.comment, e.note(),
		}
		for _, id := range b.rules {
			points, ok := e.rulePoints[id]
			cells = append(cells, formatIf(ok, points))
		}
		if points, some := e.commentPoints(); withComments {
			cells = append(cells, formatIf(some, points))
		}
		rows = append(rows, cells)
	}
	return encode(rows, ',')
}

func (b *Book) commentsHavePoints() bool {
	return slices.ContainsFunc(b.entries, func(e entry) bool {
		_, some := e.commentPoints()
		return some
	})
}

// Written reads the marks back from grades.csv. It is nil if that is missing, or no longer a list of marks.
func Written(dir folder.Dir) map[string]*float64 {
	content, err := readFile(dir.Path(gradesName))
	if err != nil {
		return nil
	}
	s, err := readSheet(gradesName, content, func(rows []row) int {
		return slices.IndexFunc(rows, func(r row) bool { return r.find(idColumn) >= 0 && r.find(markColumn) >= 0 })
	})
	if err != nil {
		return nil
	}
	written, numbers := map[string]*float64{}, newNumberReader(s.delimiter)
	for _, r := range s.rows {
		if mark, err := numbers.read(r.cell(s.header.find(markColumn))); err == nil {
			written[unguard(r.cell(s.header.find(idColumn)))] = new(result.Hundredths(mark))
		}
	}
	return written
}

func formatIf(known bool, n float64) string {
	if !known {
		return ""
	}
	return formatPoints(n)
}

func (e *entry) whyEmpty() string {
	if e.Absent {
		return e.unjudged
	}
	return "not judged: " + e.unjudged
}

// note tells the instructor why a cell is empty.
func (e *entry) note() string {
	var notes []string
	if e.unjudged != "" {
		notes = append(notes, e.whyEmpty())
	}
	if e.Unlisted {
		notes = append(notes, "not on the roster")
	}
	if len(e.mark.Pending) > 0 {
		notes = append(notes, "still to enter: "+strings.Join(e.mark.Pending, ", "))
	}
	return strings.Join(notes, "; ")
}
