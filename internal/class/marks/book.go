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
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const (
	// WorksheetName is where a class's folder keeps the instructor's Moodle worksheet.
	WorksheetName   = "moodle-worksheet.csv"
	adjustmentsName = "adjustments.csv"
	gradesName      = "grades.csv"
	canvasName      = "canvas.csv"
	moodleName      = "moodle.csv"
)

// A Book collects the marks of one class.
type Book struct {
	dir         folder.Dir
	class       *result.Class
	adjustments map[string]adjustment
	worksheet   *worksheet
	entries     []entry
	// rules are the ids of all rules met so far, in order.
	rules []string
	// emptied says that the adjustments lack even a header, as after a failed save.
	emptied bool
}

// Open reads the adjustments and the Moodle worksheet in dir, where it has them.
func Open(dir folder.Dir, class *result.Class) (*Book, error) {
	b := &Book{dir: dir, class: class}
	path := dir.Path(adjustmentsName)
	content, err := readFile(path)
	if err == nil {
		b.adjustments, err = readAdjustments(path, content, class)
		b.emptied = b.adjustments == nil
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	path = dir.Path(WorksheetName)
	content, err = readFile(path)
	if err == nil {
		b.worksheet, err = readWorksheet(path, content)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return b, nil
}

// Add sets s.Mark, and keeps what the files need of s.
func (b *Book) Add(s *result.Standing) {
	e := entry{Student: s.Student, adjustment: b.adjustments[s.ID], verdict: result.NotJudged, unjudged: whyUnjudged(s)}
	e.Entries = nil
	if s.Result != nil {
		b.copyResult(&e, s.Result)
	}
	e.work(b.class)
	s.HandSet = e.override
	s.Mark = e.mark
	if !s.Mark.Given {
		s.Mark.WhyNot = e.unjudged
	}
	b.entries = append(b.entries, e)
}

// Write writes every file of marks. The warnings are for the instructor, and safe to print.
func (b *Book) Write() (warnings []string, err error) {
	canvas, canvasWarnings := b.canvas()
	moodle, moodleWarnings := b.moodle()
	warnings = lists.Map(slices.Concat(b.warnings(), canvasWarnings, moodleWarnings), text.Safe)
	return warnings, cmp.Or(
		b.dir.Write(gradesName, b.grades()),
		b.writeOrRemove(canvasName, canvas),
		b.writeOrRemove(moodleName, moodle),
		b.createAdjustments(),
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

func (b *Book) warnings() (warnings []string) {
	if b.emptied {
		warnings = append(warnings, adjustmentsName+" is empty; "+
			"save it again, or delete it and run `umpire report` for a blank one")
	}
	whose := func(test func(entry) bool) []string {
		return lists.Map(lists.Where(b.entries, test), func(e entry) string { return e.ID })
	}
	manual := whose(func(e entry) bool { return e.lacksManual(b.class) })
	hours := whose(func(e entry) bool { return e.lacksHours() })
	unpunished := whose(func(e entry) bool { return e.hours != nil && *e.hours > 0 && len(b.class.Policy.Late) == 0 })
	warnings = warn(warnings,
		"no manual points yet for %s; enter manual_points in "+adjustmentsName+", then run `umpire report`", manual)
	warnings = warn(warnings, "no hours late yet for %s marked late by the LMS; enter hours_late in "+adjustmentsName+
		" (0 excuses), then run `umpire report`", hours)
	return warn(warnings, "hours late cost nothing for %s, as the assignment has no late policy; "+
		"add [[marks.late]] to assignment.toml, or enter a cap", unpunished)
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
