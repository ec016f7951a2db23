package marks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// An adjustment is what the instructor entered for one student. An empty cell is nil.
type adjustment struct {
	manual, hours, limit, override *float64
	comment, reviewed              string
}

const (
	idColumn      = "id"
	nameColumn    = "name"
	manualColumn  = "manual_points"
	hoursColumn   = "hours_late"
	capColumn     = "cap"
	commentColumn = "comment"
	// ScoreColumn takes the place of umpire's score.
	ScoreColumn = "score"
	// ReviewedColumn is added when it is first needed.
	ReviewedColumn = "reviewed"

	mostHours = 100_000
)

func adjustmentColumns() []string {
	return []string{idColumn, nameColumn, manualColumn, hoursColumn, capColumn, commentColumn, ScoreColumn}
}

func (b *Book) readAdjustments() error {
	blank := [][]string{adjustmentColumns()}
	for _, s := range b.class.Students {
		blank = append(blank, withCell([]string{s.ID}, 1, s.Name, len(blank[0])))
	}
	t, err := readTable(b.dir, adjustmentsName, append(adjustmentColumns(), ReviewedColumn), blank, b.class)
	if err != nil {
		return err
	}
	b.adjusted, b.adjustments = t, map[string]adjustment{}
	lines := map[string]int{}
	for _, r := range t.records {
		a, err := t.adjustment(r.row, b.class)
		switch {
		case err != nil:
			return err
		case a == (adjustment{}), r.id == "" && a == (adjustment{reviewed: a.reviewed}):
			continue // it may be left from a student who has since dropped out
		case r.id == "":
			_, err := t.ids.find(t.get(r.row, idColumn), t.spelt)
			return t.errorf(r.row, "%v", err)
		case lines[r.id] > 0:
			return t.errorf(r.row, "%s already has adjustments on line %d; merge the two rows", r.id, lines[r.id])
		}
		b.adjustments[r.id], lines[r.id] = a, r.line
	}
	return nil
}

func (t *table) adjustment(from row, class *result.Class) (a adjustment, err error) {
	if err := t.checkShape(from); err != nil {
		return a, err
	}
	most := maxMark(class)
	a = adjustment{
		manual:   t.number(from, manualColumn, -most, cmp.Or(class.Policy.Manual, most), &err),
		hours:    t.number(from, hoursColumn, -mostHours, mostHours, &err),
		limit:    t.number(from, capColumn, 0, most, &err),
		override: t.number(from, ScoreColumn, 0, class.MaxScore, &err),
		comment:  unguard(t.get(from, commentColumn)),
		reviewed: t.get(from, ReviewedColumn),
	}
	return a, err
}

// Entered returns a student's adjustments by their columns, each in its one plain spelling.
func (b *Book) Entered(id string) map[string]string { return b.adjustments[id].spelt() }

func (a adjustment) spelt() map[string]string {
	return map[string]string{
		manualColumn: formatOptional(a.manual), hoursColumn: formatOptional(a.hours),
		capColumn: formatOptional(a.limit), ScoreColumn: formatOptional(a.override),
		commentColumn: a.comment, ReviewedColumn: a.reviewed,
	}
}

const tickStart = "yes, upload "

// Tick is what ReviewedColumn holds for a student who is reviewed, until they upload again.
func Tick(s result.Student) string { return fmt.Sprintf("%s%.8s", tickStart, cmp.Or(s.Upload, "none")) }

// Reviewed also takes a word or a cross that was typed by hand, which holds for any upload.
func (b *Book) Reviewed(s result.Student) bool {
	cell := b.adjustments[s.ID].reviewed
	if strings.HasPrefix(cell, tickStart) {
		return cell == Tick(s)
	}
	return cell != "" && !slices.Contains([]string{"no", "n", "0", "false"}, fold(cell))
}

// A Setting is a new value for one cell of the adjustments. Was is what Entered gave when the instructor last looked.
type Setting struct {
	Student            result.Student
	Column, Was, Value string
}

// A Conflict says that someone else has changed a cell since the instructor last looked.
type Conflict struct{ Column, Now string }

func (c *Conflict) Error() string {
	now := "empty"
	if c.Now != "" {
		now = `"` + text.Clip(c.Now, 2000) + `"`
	}
	return fmt.Sprintf("%s has been changed in another tab or in %s, and is now %s", c.Column, adjustmentsName, now)
}

// Set saves all of the settings or none. The error may be a *Conflict.
func (b *Book) Set(settings ...Setting) error {
	if err := b.adjusted.emptied(); err != nil {
		return err
	}
	t, changed := b.adjusted.draft(), map[string]adjustment{}
	for _, s := range settings {
		now, known := b.Entered(s.Student.ID)[s.Column]
		if !known {
			return fmt.Errorf("%s has no column %q", adjustmentsName, s.Column)
		}
		i := t.recordOf(s.Student, b.class)
		t.set(i, s.Column, t.typed(s.Column, s.Value))
		a, err := t.adjustment(t.records[i].row, b.class)
		if err != nil {
			return err
		} else if now != s.Was && now != a.spelt()[s.Column] {
			return &Conflict{s.Column, now}
		}
		changed[s.Student.ID] = a
	}
	if err := t.save(b.dir); err != nil {
		return err
	}
	b.adjusted = t
	maps.Copy(b.adjustments, changed)
	return nil
}

// typed is the cell for what was typed into a page, where a number may have either decimal mark.
func (t *table) typed(column, value string) string {
	value = trim(text.NormalizeNewlines(value))
	if n, err := newNumberReader(',').read(value); err == nil && column != commentColumn && column != ReviewedColumn {
		return t.written(n)
	}
	return value
}

// recordOf finds the row that has a student's adjustments, or else a blank one of theirs, or else adds one.
func (t *table) recordOf(s result.Student, class *result.Class) int {
	found := -1
	for i, r := range t.records {
		if r.id != s.ID {
			continue
		}
		if a, _ := t.adjustment(r.row, class); found < 0 || a != (adjustment{}) {
			found = i
		}
	}
	if found < 0 {
		return t.add(s.ID, s.Name)
	}
	return found
}

// AddRows gives the students who have no row in the adjustments a blank one, at the end.
func (b *Book) AddRows(students []result.Student) error {
	if len(students) == 0 || b.adjusted.saved == nil || b.adjusted.emptied() != nil {
		return nil
	}
	t := b.adjusted.draft()
	for _, s := range students {
		t.recordOf(s, b.class)
	}
	if len(t.records) == len(b.adjusted.records) {
		return nil
	}
	return t.save(b.dir)
}
