package marks

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
)

// moodle returns the worksheet filled in, or nil if there is none.
func (b *Book) moodle() (content []byte, warnings []string) {
	w := b.worksheet
	if w == nil {
		if b.class.Layout == "moodle" {
			warnings = append(warnings,
				"for marks that Moodle can import, download its grading worksheet and give it with --moodle-worksheet")
		}
		return nil, warnings
	}
	width := w.header.width()
	rows := [][]string{w.header.cells[:width]}
	owners, unmatched := b.owners()
	var absent, replaced []string
	for i, e := range owners {
		r, cells := w.rows[i], make([]string, width)
		copy(cells, r.cells)
		rows = append(rows, cells)
		if e == nil {
			absent = append(absent, r.cell(w.identifier))
			continue
		}
		cells[w.grade] = w.gradeOf(e, i, b.class)
		if w.feedback >= 0 {
			cells[w.feedback] = e.feedback()
		}
		if w.replaces(r, row{cells: cells}) {
			replaced = append(replaced, e.ID)
		}
	}
	warnings = warn(w.warnings(), moodleName+" lacks %s whom no single row of the worksheet fits; "+
		"check that it is this assignment's, or enter their marks by hand", unmatched)
	warnings = warn(warnings, moodleName+" leaves as they were the rows of %s with no matching submission", absent)
	warnings = warn(warnings, moodleName+" replaces a grade or comment that the worksheet had for %s; "+
		"to keep it, put it in "+adjustmentsName, replaced)
	if w.encoded {
		content = []byte(byteOrderMark)
	}
	return append(content, encode(rows, w.delimiter)...), warnings
}

// owners is the worksheet's match for the whole class. Someone who handed in nothing needs a row only
// for a mark, and takes none from a submission.
func (b *Book) owners() (owners []*entry, unmatched []string) {
	absent, present := lists.Split(b.entries, func(e entry) bool { return e.Absent })
	owners, unmatched = b.worksheet.match(present, b.class.Layout == "moodle")
	if absent = lists.Where(absent, func(e entry) bool { return e.mark.Given }); len(absent) > 0 {
		others, rest := b.worksheet.match(absent, false)
		for i := range owners {
			owners[i] = cmp.Or(owners[i], others[i])
		}
		unmatched = append(unmatched, rest...)
	}
	return owners, unmatched
}

// Participants gives, by id, the people in the worksheet whom each submission is from. It is nil without a worksheet.
func (b *Book) Participants() map[string][]result.Member {
	w := b.worksheet
	if w == nil {
		return nil
	}
	people := map[string][]result.Member{}
	owners, _ := b.owners()
	for i, e := range owners {
		if r := w.rows[i]; e != nil {
			one := result.Member{ID: participant(r.cell(w.identifier)), Name: cmp.Or(r.cell(w.nameColumn()), e.Name)}
			people[e.ID] = append(people[e.ID], one)
		}
	}
	return people
}

func (w *worksheet) warnings() (warnings []string) {
	if w.guessed {
		warnings = append(warnings, fmt.Sprintf("%s has the marks in the column %q, out of %q; "+
			"check that before you import it", moodleName, w.header.cell(w.grade), w.header.cell(w.maximum)))
	}
	if w.maximum < 0 {
		warnings = append(warnings,
			"the worksheet has no Maximum Grade column, so the marks in "+moodleName+" are not scaled")
	}
	if w.feedback < 0 {
		warnings = append(warnings, "found no column for comments in the worksheet, so "+moodleName+" has none; "+
			"switch on Feedback comments in Moodle, and download it again")
	}
	return warnings
}

// gradeOf scales a mark to the maximum grade of row i.
func (w *worksheet) gradeOf(e *entry, i int, c *result.Class) string {
	if !e.mark.Given {
		return ""
	}
	grade := e.mark.Points
	if w.maximum >= 0 {
		grade = e.outOf(w.maxima[i], c)
	}
	if w.decimalComma {
		return strings.Replace(format(grade), ".", ",", 1)
	}
	return format(grade)
}

func (w *worksheet) replaces(before, after row) bool {
	if old := before.cell(w.feedback); old != "" && old != after.cell(w.feedback) {
		return true
	}
	old, err := w.numbers.read(before.cell(w.grade))
	grade, _ := w.numbers.read(after.cell(w.grade)) // no grade replaces any but 0
	return err == nil && math.Abs(old-grade) > 0.005
}

// feedback is for the student, and is HTML to Moodle.
func (e *entry) feedback() string {
	m := e.mark
	var parts []string
	if m.Given {
		parts = append(parts, fmt.Sprintf("Mark: %s of %s.", format(m.Points), format(m.Max)))
	} else {
		parts = append(parts, "No mark yet, which is not a zero.")
	}
	parts = append(parts, e.reasons...)
	if len(m.Steps) > 0 && e.override == nil {
		parts = append(parts, "Score: "+formatPoints(e.score)+".")
	}
	for i, step := range m.Steps {
		switch {
		case i == 0 && e.override != nil:
			parts = append(parts, step.Reason+".")
		case step.Points > 0:
			parts = append(parts, step.Reason+": +"+format(step.Points)+".")
		default:
			parts = append(parts, step.Reason+": "+format(step.Points)+".")
		}
	}
	if len(m.Pending) > 0 {
		parts = append(parts, "Not counted yet: "+strings.Join(m.Pending, ", ")+".")
	}
	whole := strings.TrimSpace(strings.Join(append(parts, m.Comment), " "))
	for _, c := range m.Comments {
		whole += "\n" + report.Remark(c)
	}
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>").Replace(whole)
}
