package marks

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// An adjustment is what the instructor entered for one student. An empty cell is nil.
type adjustment struct {
	manual, hours, limit, override *float64
	comment                        string
}

const (
	idColumn      = "id"
	nameColumn    = "name"
	manualColumn  = "manual_points"
	hoursColumn   = "hours_late"
	capColumn     = "cap"
	commentColumn = "comment"
	scoreColumn   = "score"

	mostHours = 100_000
)

func adjustmentColumns() []string {
	return []string{idColumn, nameColumn, manualColumn, hoursColumn, capColumn, commentColumn, scoreColumn}
}

type adjustmentsReader struct {
	*sheet
	class   *result.Class
	numbers numberReader
	columns map[string]int
}

func readAdjustments(path string, content []byte, class *result.Class) (map[string]adjustment, error) {
	s, err := readSheet(path, content, func(rows []row) int {
		return slices.IndexFunc(rows, func(r row) bool { return r.find(idColumn) >= 0 })
	})
	if err != nil {
		return nil, err
	}
	if s.header.cells == nil {
		if len(s.titles) == 0 {
			return nil, nil
		}
		return nil, s.errorf(s.titles[0], "no column is headed id; start the file with the line %s",
			strings.Join(adjustmentColumns(), ","))
	}
	r := &adjustmentsReader{sheet: s, class: class, numbers: newNumberReader(s.delimiter)}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	return r.readRows()
}

func (r *adjustmentsReader) readHeader() error {
	known := adjustmentColumns()
	r.columns = map[string]int{}
	for column := range r.header.width() {
		heading := text.Clip(r.header.cell(column), 100)
		if heading == "" {
			continue
		}
		i := slices.IndexFunc(known, func(name string) bool {
			return key(name) == key(heading) || key(name)+"s" == key(heading)
		})
		if i < 0 {
			cure := text.Suggest(heading, known, "delete it, or head it with one of "+strings.Join(known, ", "))
			return r.errorf(r.header, "unknown column %q; %s", heading, cure)
		}
		if _, twice := r.columns[known[i]]; twice {
			return r.errorf(r.header, "two columns are headed %s; keep one", known[i])
		}
		r.columns[known[i]] = column
	}
	return nil
}

func (r *adjustmentsReader) get(from row, name string) string {
	if column, ok := r.columns[name]; ok {
		return from.cell(column)
	}
	return ""
}

func (r *adjustmentsReader) readRows() (map[string]adjustment, error) {
	students, spelt := newRoster(r.class.Students), map[string]bool{}
	for _, title := range r.titles {
		if _, err := students.find(r.get(title, idColumn), nil); err == nil && title.width() > 1 {
			return nil, r.errorf(title, "a student's row stands above the header; move line %d to the top",
				r.header.line)
		}
	}
	for _, row := range r.rows {
		for _, id := range students.exact(r.get(row, idColumn)) {
			spelt[id] = true
		}
	}
	adjustments, lines := map[string]adjustment{}, map[string]int{}
	for _, row := range r.rows {
		a, err := r.readRow(row)
		if err != nil {
			return nil, err
		}
		if a == (adjustment{}) {
			continue // it may be left from a student who has since dropped out
		}
		id, err := students.find(r.get(row, idColumn), spelt)
		if err != nil {
			return nil, r.errorf(row, "%v", err)
		}
		if first, twice := lines[id]; twice {
			return nil, r.errorf(row, "%s already has adjustments on line %d; merge the two rows", id, first)
		}
		adjustments[id], lines[id] = a, row.line
	}
	return adjustments, nil
}

func (r *adjustmentsReader) readRow(from row) (a adjustment, err error) {
	if err := r.checkShape(from); err != nil {
		return a, err
	}
	number := func(name string, read func(string) (float64, error), least, most float64) *float64 {
		cell := r.get(from, name)
		if cell == "" {
			return nil
		}
		n, bad := read(cell)
		if bad == nil && (n < least || n > most) {
			bad = fmt.Errorf("is out of range; write a number from %s to %s, or leave the cell empty",
				format(least), format(most))
		}
		if bad != nil {
			err = cmp.Or(err, r.errorf(from, "%s %q %v", name, text.Clip(cell, 100), bad))
		}
		return &n
	}
	most := maxMark(r.class)
	a = adjustment{
		manual:   number(manualColumn, r.numbers.read, -most, cmp.Or(r.class.Policy.Manual, most)),
		hours:    number(hoursColumn, r.numbers.hours, -mostHours, mostHours),
		limit:    number(capColumn, r.numbers.read, 0, most),
		override: number(scoreColumn, r.numbers.read, 0, r.class.MaxScore),
		comment:  unguard(r.get(from, commentColumn)),
	}
	return a, err
}

// checkShape refuses a row that an unquoted delimiter has pushed sideways: 4,5 is not 4 points and 5 hours.
func (r *adjustmentsReader) checkShape(from row) error {
	const cure = "put double quotes round a cell that holds %q"
	for column := range from.width() {
		cell := from.cell(column)
		if cell != "" && r.header.cell(column) == "" {
			return r.errorf(from, "%q is in a column with no heading; move it, or "+cure, text.Clip(cell, 100),
				r.delimiter)
		}
		if before := from.cell(column - 1); r.delimiter == ',' && len(from.cells) > len(r.header.cells) &&
			column-1 != r.columns[idColumn] && allDigits(strings.TrimPrefix(before, "-")) && allDigits(cell) {
			return r.errorf(from, "this row has more cells than the header, so %s,%s may be one number; "+
				"write a decimal point, or remove the extra commas", before, cell)
		}
	}
	return nil
}

// createAdjustments writes a blank file if there is none, and never touches one that is there.
func (b *Book) createAdjustments() error {
	path := b.dir.Path(adjustmentsName)
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	rows := [][]string{adjustmentColumns()}
	for _, s := range b.class.Students {
		cells := make([]string, len(rows[0]))
		cells[0], cells[1] = s.ID, s.Name
		rows = append(rows, cells)
	}
	content := encode(rows, ',')
	if utf8.RuneCount(content) != len(content) {
		content = append([]byte(byteOrderMark), content...) // or Excel garbles the accents
	}
	// A link appears whole, and fails if the name is taken.
	draft := ".partial-" + rand.Text()
	if err := b.dir.Write(draft, content); err != nil {
		return err
	}
	defer os.Remove(b.dir.Path(draft))
	err := os.Link(b.dir.Path(draft), path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		err = createExclusively(path, content) // some file systems have no links
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w; mend that and run `umpire report`", err)
	}
	return nil
}

func createExclusively(path string, content []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
