package marks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// A table is a sheet with rows for students, which the instructor edits in a spreadsheet and umpire on her behalf.
// An edit rewrites the rows that it is about, and leaves all else as she saved it.
type table struct {
	*sheet
	name    string
	numbers numberReader
	// columns has the place of each known heading that the file has.
	columns map[string]int
	// saved is the file, or nil if there is none yet. Above and heading are its text before the records.
	saved          []byte
	above, heading string
	records        []record
	// ids and spelt find the student of a row.
	ids   *idIndex
	spelt map[string]bool
}

// A record is a row, its text up to the next one, and the id of its student if it has one.
type record struct {
	row
	text, id string
}

// readTable takes the rows of blank for the file, if the folder has none.
func readTable(dir folder.Dir, name string, known []string, blank [][]string, class *result.Class) (*table, error) {
	saved, err := readOptional(dir, name)
	if err != nil {
		return nil, err
	}
	content := saved
	if saved == nil {
		content = encode(blank, ',')
	}
	s, err := readSheet(dir.Path(name), content, func(rows []row) int {
		return slices.IndexFunc(rows, func(r row) bool { return r.find(idColumn) >= 0 })
	})
	if err != nil {
		return nil, err
	}
	t := &table{sheet: s, name: name, numbers: newNumberReader(s.delimiter), saved: saved}
	switch {
	case s.header.cells == nil && len(s.titles) == 0:
		return t, nil
	case s.header.cells == nil:
		return nil, s.errorf(s.titles[0], "no column is headed id; start the file with the line %s",
			strings.Join(blank[0], ","))
	}
	if err := t.readHeader(known); err != nil {
		return nil, err
	}
	return t, t.readRecords(content, class)
}

// emptied is an error if the file lacks even a header, as after a failed save.
func (t *table) emptied() error {
	if t.columns != nil {
		return nil
	}
	return fmt.Errorf("%s is empty; save it again, or delete it and run `umpire report` for a blank one", t.name)
}

func (t *table) readHeader(known []string) error {
	t.columns = map[string]int{}
	for column := range t.header.width() {
		heading := text.Clip(t.header.cell(column), 100)
		if heading == "" {
			continue
		}
		i := slices.IndexFunc(known, func(name string) bool {
			return key(name) == key(heading) || key(name)+"s" == key(heading)
		})
		if i < 0 {
			cure := text.Suggest(heading, known, "delete it, or head it with one of "+strings.Join(known, ", "))
			return t.errorf(t.header, "unknown column %q; %s", heading, cure)
		}
		if _, twice := t.columns[known[i]]; twice {
			return t.errorf(t.header, "two columns are headed %s; keep one", known[i])
		}
		t.columns[known[i]] = column
	}
	return nil
}

func (t *table) readRecords(content []byte, class *result.Class) error {
	t.ids, t.spelt = newIDIndex(class.Students), map[string]bool{}
	for _, title := range t.titles {
		if len(t.ids.fitting(t.get(title, idColumn), nil)) == 1 && title.width() > 1 {
			return t.errorf(title, "a student's row stands above the header; move line %d to the top", t.header.line)
		}
	}
	for _, r := range t.rows {
		for _, id := range t.ids.exact(t.get(r, idColumn)) {
			t.spelt[id] = true
		}
	}
	rest, _ := text.Decode(content)
	rest, line := strings.TrimRight(rest, "\x1a\x00"), 1
	// upTo takes the text before row i, or all that is left.
	upTo := func(rows []row, i int) string {
		end := 0
		for ; end < len(rest) && (i >= len(rows) || line < rows[i].line); end++ {
			if rest[end] == '\n' || rest[end] == '\r' && !strings.HasPrefix(rest[end:], "\r\n") {
				line++
			}
		}
		taken := rest[:end]
		rest = rest[end:]
		return taken
	}
	t.above, t.heading = upTo([]row{t.header}, 0), upTo(t.rows, 0)
	for i, r := range t.rows {
		rec := record{row: r, text: upTo(t.rows, i+1)}
		if ids := t.ids.fitting(t.get(r, idColumn), t.spelt); len(ids) == 1 {
			rec.id = ids[0]
		}
		t.records = append(t.records, rec)
	}
	return nil
}

func (t *table) get(from row, name string) string {
	if column, ok := t.columns[name]; ok {
		return from.cell(column)
	}
	return ""
}

// number reads a cell, which is nil if it is empty. It adds to *err what is wrong with it.
func (t *table) number(from row, name string, least, most float64, err *error) *float64 {
	cell, read := t.get(from, name), t.numbers.read
	if cell == "" {
		return nil
	} else if name == hoursColumn {
		read = t.numbers.hours
	}
	n, bad := read(cell)
	if bad == nil && (n < least || n > most) {
		bad = fmt.Errorf("is out of range; write a number from %s to %s, or leave the cell empty",
			format(least), format(most))
	}
	if bad != nil {
		*err = cmp.Or(*err, t.errorf(from, "%s %q %v", name, text.Clip(cell, 100), bad))
	}
	return &n
}

// checkShape refuses a row that an unquoted delimiter has pushed sideways: 4,5 is not 4 points and 5 hours.
func (t *table) checkShape(from row) error {
	const cure = "put double quotes round a cell that holds %q"
	for column := range from.width() {
		cell := from.cell(column)
		if cell != "" && t.header.cell(column) == "" {
			return t.errorf(from, "%q is in a column with no heading; move it, or "+cure, text.Clip(cell, 100),
				t.delimiter)
		}
		if before := from.cell(column - 1); t.delimiter == ',' && len(from.cells) > len(t.header.cells) &&
			column-1 != t.columns[idColumn] && allDigits(strings.TrimPrefix(before, "-")) && allDigits(cell) {
			return t.errorf(from, "this row has more cells than the header, so %s,%s may be one number; "+
				"write a decimal point, or remove the extra commas", before, cell)
		}
	}
	return nil
}

// create writes the blank file if there is none, and never touches one that is there.
func (t *table) create(dir folder.Dir) error {
	if t.saved != nil {
		return nil
	}
	if err := t.save(dir); !errors.Is(err, disk.ErrChanged) {
		return err
	}
	return nil
}
