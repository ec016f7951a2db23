// Package marks turns results and the instructor's adjustments into marks, and writes
// them in the forms that gradebooks import.
package marks

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const (
	// WorksheetName is where a class's folder keeps the instructor's Moodle worksheet.
	WorksheetName = "moodle-worksheet.csv"
	// RosterName is where it keeps the list of the course's students.
	RosterName      = "roster.csv"
	adjustmentsName = "adjustments.csv"
	commentsName    = "comments.csv"
	gradesName      = "grades.csv"
	canvasName      = "canvas.csv"
	moodleName      = "moodle.csv"
)

// A Book collects the marks of one class.
type Book struct {
	dir folder.Dir
	// class has the absent students too.
	class      *result.Class
	attendance attendance
	// adjusted and commented are the two files that the instructor edits, and the maps what they say, by id.
	adjusted, commented *table
	adjustments         map[string]adjustment
	comments            map[string][]result.Comment
	reusable            []result.Comment
	worksheet           *worksheet
	entries             []entry
	// rules are the ids of all rules met so far, in order.
	rules []string
}

// Open reads the roster, the adjustments, the comments and the Moodle worksheet in dir, where it has them.
func Open(dir folder.Dir, graded *result.Class) (*Book, error) {
	b := &Book{dir: dir, class: new(*graded)}
	for _, read := range []func() error{b.readRoster, b.readAdjustments, b.readComments, b.readWorksheet} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// readOptional returns nil if the folder has no such file.
func readOptional(dir folder.Dir, name string) ([]byte, error) {
	content, err := readFile(dir.Path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

func (b *Book) readWorksheet() error {
	content, err := readOptional(b.dir, WorksheetName)
	if content != nil && err == nil {
		b.worksheet, err = readWorksheet(b.dir.Path(WorksheetName), content)
	}
	return err
}

// Class is the graded class, with those on the roster who handed in nothing.
func (b *Book) Class() *result.Class { return b.class }

// Mark sets what the instructor's entries decide of s.
func (b *Book) Mark(s *result.Standing) { b.work(s) }

func (b *Book) work(s *result.Standing) entry {
	e := entry{Student: s.Student, adjustment: b.adjustments[s.ID], verdict: result.NotJudged, unjudged: whyUnjudged(s)}
	e.Entries, e.mark.Comments = nil, placed(b.comments[s.ID], s)
	if s.Result != nil {
		e.copyResult(s.Result)
	}
	e.work(b.class)
	s.HandSet, s.Mark, s.Reviewed = e.override, e.mark, b.Reviewed(s.Student)
	if !s.Mark.Given {
		s.Mark.WhyNot = e.unjudged
	}
	return e
}

// Add is Mark, and keeps what the files need of s.
func (b *Book) Add(s *result.Standing) {
	e := b.work(s)
	if b.worksheet != nil {
		e.reasons = report.WhyUnjudged(*s)
	}
	if b.worksheet != nil && e.unjudged == "" {
		e.reasons = report.Losses(s.Result)
	}
	if s.Result != nil {
		for _, rule := range s.Result.Rules {
			b.rules = lists.Add(b.rules, rule.ID)
		}
	}
	b.entries = append(b.entries, e)
}

// Write writes every file of marks. The warnings are for the instructor, and safe to print.
func (b *Book) Write() (warnings []string, err error) {
	canvas, canvasWarnings := b.canvas()
	moodle, moodleWarnings := b.moodle()
	warnings = lists.Map(slices.Concat(b.warnings(), b.attendance.warnings, canvasWarnings, moodleWarnings), text.Safe)
	return warnings, cmp.Or(
		b.dir.Write(gradesName, b.grades()),
		b.writeOrRemove(canvasName, canvas),
		b.writeOrRemove(moodleName, moodle),
		b.adjusted.create(b.dir),
	)
}

// writeOrRemove leaves no file of an earlier run's marks to be imported by mistake.
func (b *Book) writeOrRemove(name string, content []byte) error {
	if content != nil {
		return b.dir.Write(name, content)
	}
	if err := os.Remove(b.dir.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; it is out of date, so remove it by hand", err)
	}
	return nil
}

func (b *Book) whose(test func(entry) bool) []string {
	return lists.Map(lists.Where(b.entries, test), func(e entry) string { return e.ID })
}

// Reminders tell of what is still to be entered, and are safe to print. The class page says it in its own way.
func (b *Book) Reminders() (reminders []string) {
	reminders = warn(reminders, "no manual points yet for %s; enter manual_points in "+adjustmentsName+
		", then run `umpire report`", b.whose(func(e entry) bool { return e.lacksManual(b.class) }))
	reminders = warn(reminders, "no hours late yet for %s marked late by the LMS; enter hours_late in "+adjustmentsName+
		" (0 excuses), then run `umpire report`", b.whose(func(e entry) bool { return e.lacksHours() }))
	reminders = warn(reminders, "comments for %s are on a line that has changed, or a rule that no longer fails, and "+
		"their points still count; keep, move or delete them with `umpire review`, or in "+commentsName,
		b.whose(func(e entry) bool { return e.mark.HasOutdated() }))
	return lists.Map(reminders, text.Safe)
}

func (b *Book) warnings() (warnings []string) {
	for _, t := range []*table{b.adjusted, b.commented} {
		if err := t.emptied(); err != nil {
			warnings = append(warnings, err.Error())
		}
	}
	strays := lists.Where(b.commented.records, func(r record) bool { return r.id == "" })
	warnings = warn(warnings, commentsName+" has comments that nobody gets, for %s not in the class; "+
		"correct the ids, or delete the rows",
		lists.Set(lists.Map(strays, func(r record) string { return text.Clip(b.commented.get(r.row, idColumn), 100) })))
	unpunished := b.whose(func(e entry) bool { return e.hours != nil && *e.hours > 0 && len(b.class.Policy.Late) == 0 })
	if unlisted := b.whose(func(e entry) bool { return e.Unlisted }); len(unlisted) > 0 {
		warnings = warn(warnings, "you have given a score to %s who handed in nothing, while some submissions are "+
			"not on the roster; see that those are not theirs, or the gradebook gets two marks for one person",
			b.whose(func(e entry) bool { return e.Absent && e.override != nil }))
	}
	cure := "enter a cap in " + adjustmentsName
	if b.class.HasFolder() {
		cure = "add [[marks.late]] to assignment.toml, or " + cure
	}
	return warn(warnings, "hours late cost nothing for %s, as the assignment has no late policy; "+cure, unpunished)
}

// warn adds one warning for all of students, if there are any. Its %s counts them and names the first few.
func warn(warnings []string, format string, students []string) []string {
	const named = 5
	if len(students) == 0 {
		return warnings
	}
	list := strings.Join(students[:min(named, len(students))], ", ")
	if len(students) > named {
		list += ", ..."
	}
	return append(warnings, fmt.Sprintf(format, fmt.Sprintf("%s (%s)", text.Count(len(students), "student"), list)))
}
