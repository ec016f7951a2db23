package marks

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/text"
)

const (
	maxFileSize = 32 << 20
	maxRows     = 100_000
	maxColumns  = 16_384 // as many as a spreadsheet has
	// headerWithin is how many rows are searched for the header.
	headerWithin = 50
)

// A sheet is a CSV file as a spreadsheet saved it, without its empty rows.
type sheet struct {
	path      string
	delimiter rune
	// encoded is true of anything but plain UTF-8.
	encoded bool
	// titles are the rows above the header.
	titles []row
	header row
	rows   []row
}

type row struct {
	line  int
	cells []string
}

// cell returns the trimmed cell, or "" for a column that the row lacks, such as -1.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return trim(r.cells[column])
}

// width counts the cells up to the last that holds something.
func (r row) width() int {
	n := len(r.cells)
	for n > 0 && r.cell(n-1) == "" {
		n--
	}
	return n
}

// find returns the first column that is headed by one of keys, or -1.
func (r row) find(keys ...string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return slices.Contains(keys, key(cell)) })
}

func trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// key reduces a heading or a name to its letters and digits, in lower case.
func key(s string) string { return strings.Join(words(s), "") }

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(s)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
}

// unsaved is the line of a row that is being entered, and is not in the file yet.
const unsaved = -1

func (s *sheet) errorf(r row, format string, args ...any) error {
	if r.line == unsaved {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s:%d: %s", s.path, max(r.line, 1), text.Safe(fmt.Sprintf(format, args...)))
}

// readFile stops a byte past the limit, which readSheet then refuses.
func readFile(path string) ([]byte, error) { return disk.ReadAtMost(path, maxFileSize+1) }

// readSheet splits content by the delimiter that gives the widest header. findHeader returns
// the header's index among the first rows, or -1; if there is none, all rows are titles.
func readSheet(path string, content []byte, findHeader func([]row) int) (*sheet, error) {
	s := &sheet{path: path, delimiter: ','}
	if len(content) > maxFileSize {
		return nil, fmt.Errorf("%s is over the limit of %d MiB; check that it is the right file", path, maxFileSize>>20)
	}
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) || bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")) {
		return nil, fmt.Errorf("%s is a workbook or an archive; save the sheet as CSV", path)
	}
	decoded, encoding := text.Decode(content)
	decoded = text.NormalizeNewlines(strings.TrimRight(decoded, "\x1a\x00"))
	s.encoded = encoding != ""
	number := 0
	for line := range strings.Lines(decoded) {
		number++
		if len(line) > maxColumns && max(strings.Count(line, ","), strings.Count(line, ";"), strings.Count(line, "\t"),
			strings.Count(line, "|")) >= maxColumns {
			return nil, s.errorf(row{line: number}, "this line is over the limit of %s; "+
				"check that it is the right file", text.Count(maxColumns, "column"))
		}
	}
	// A line such as "sep=;" needs no care: it is a title, and the header shows the delimiter.
	header, widest := -1, 0
	for _, delimiter := range ",;\t|" {
		rows := split(decoded, delimiter, headerWithin)
		if i := findHeader(rows); i >= 0 && rows[i].width() > widest {
			s.delimiter, header, widest = delimiter, i, rows[i].width()
		}
	}
	rows := split(decoded, s.delimiter, maxRows+1)
	if header < 0 {
		s.titles = rows
		return s, nil
	}
	if len(rows) > maxRows {
		return nil, s.errorf(rows[maxRows], "over the limit of %s; check that it is the right file",
			text.Count(maxRows, "row"))
	}
	s.titles, s.header, s.rows = rows[:header], rows[header], rows[header+1:]
	return s, s.checkQuotes(decoded)
}

func newReader(content string, delimiter rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	return r
}

func split(content string, delimiter rune, limit int) (rows []row) {
	r := newReader(content, delimiter)
	r.LazyQuotes = true
	for len(rows) < limit {
		cells, err := r.Read()
		if err != nil {
			break // with lazy quotes and any number of fields, only the end is an error
		}
		line, _ := r.FieldPos(0)
		if next := (row{line, cells}); next.width() > 0 {
			rows = append(rows, next)
		}
	}
	return rows
}

// checkQuotes refuses a quote that is left open, which would swallow the rows after it.
func (s *sheet) checkQuotes(content string) error {
	r := newReader(content, s.delimiter)
	r.ReuseRecord = true
	for {
		_, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) &&
			bad.StartLine >= s.header.line {
			return s.openQuote(row{line: bad.StartLine})
		} else if ok {
			// The strict reader gives up on a row at a quote inside a cell, so that row must be one line.
			i, found := slices.BinarySearchFunc(s.rows, bad.StartLine, func(r row, line int) int {
				return r.line - line
			})
			if found && strings.Contains(strings.Join(s.rows[i].cells, ""), "\n") {
				return s.openQuote(s.rows[i])
			}
		}
	}
}

func (s *sheet) openQuote(r row) error {
	return s.errorf(r, `a cell starts with " and does not end with one; `+
		`close the quote, and write "" for a quote inside it`)
}
