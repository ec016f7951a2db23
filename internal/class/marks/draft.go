package marks

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// This file has the edits of a table. They are made on a draft, which takes the table's place once it is saved.

func (t *table) draft() *table {
	d := *t
	d.sheet, d.columns, d.records = new(*t.sheet), maps.Clone(t.columns), slices.Clone(t.records)
	return &d
}

// add appends a row for a student, and returns its place among the records.
func (t *table) add(id, name string) int {
	t.records = append(t.records, record{id: id})
	i := len(t.records) - 1
	t.set(i, idColumn, id)
	if _, named := t.columns[nameColumn]; named {
		t.set(i, nameColumn, name)
	}
	return i
}

// set changes a cell of record i. It adds the column if need be.
func (t *table) set(i int, name, value string) {
	if _, ok := t.columns[name]; !ok && value == "" {
		return
	} else if !ok {
		t.columns[name] = t.header.width()
		t.header.cells = withCell(t.header.cells, t.columns[name], name, 0)
		t.heading = t.line(t.header.cells)
	}
	r := &t.records[i]
	r.row = row{unsaved, withCell(r.cells, t.columns[name], guard(value), len(t.header.cells))}
	r.text = t.line(r.cells)
}

// withCell returns a copy of cells with one of them set, which has this many unless that is 0.
func withCell(cells []string, column int, value string, width int) []string {
	changed := make([]string, lists.Either(width > 0, width, max(len(cells), column+1)))
	copy(changed, cells)
	changed[column] = value
	return changed
}

func (t *table) line(cells []string) string {
	return strings.TrimSuffix(string(join([][]string{cells}, t.delimiter)), "\n") + t.newline()
}

func (t *table) newline() string {
	return lists.Either(strings.Contains(t.heading, "\r\n"), "\r\n", "\n")
}

// written is a number as the spreadsheet that saved the file would read it.
func (t *table) written(n float64) string {
	s := format(n)
	if t.delimiter == ';' {
		s = strings.Replace(s, ".", ",", 1)
	}
	if _, err := t.numbers.read(s); err != nil {
		s += "0" // or it could be thousands
	}
	return s
}

func (t *table) save(dir folder.Dir) error {
	var whole strings.Builder
	whole.Grow(len(t.saved) + 1<<10)
	whole.WriteString(t.above + t.heading)
	for _, r := range t.records {
		if s := whole.String(); s[len(s)-1] != '\n' && s[len(s)-1] != '\r' {
			whole.WriteString(t.newline())
		}
		whole.WriteString(r.text)
	}
	content := text.EncodeLike(whole.String(), t.saved)
	if t.saved != nil && bytes.Equal(content, t.saved) {
		return nil
	}
	if err := dir.Swap(t.name, t.saved, content); err != nil {
		return err
	}
	t.saved = content
	return nil
}

// Current reports whether the adjustments and the comments are still as b has them.
func (b *Book) Current() bool {
	return !slices.ContainsFunc([]*table{b.adjusted, b.commented}, func(t *table) bool {
		now, err := readOptional(b.dir, t.name)
		return err != nil || (now == nil) != (t.saved == nil) || !bytes.Equal(now, t.saved)
	})
}

// Inputs are the files of a folder that a Book is made of.
func Inputs() []string { return []string{adjustmentsName, commentsName, RosterName, WorksheetName} }
