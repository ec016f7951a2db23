package marks

import (
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/text"
)

const (
	worksheetCure = `give the file from "Download grading worksheet" in Moodle`
	// mostInMoodle is the highest maximum grade that a site can allow.
	mostInMoodle = 10_000
)

// A worksheet is Moodle's offline grading worksheet.
type worksheet struct {
	*sheet
	numbers numberReader
	// Columns that it lacks are -1.
	identifier, grade, maximum, feedback int
	// guessed says that the columns were told by their content, not their headings.
	guessed      bool
	decimalComma bool
	// maxima holds the maximum grade of each row, if there is such a column.
	maxima []float64
}

// CheckWorksheet says what is wrong with a Moodle grading worksheet, if anything is.
func CheckWorksheet(name string, content []byte) error {
	_, err := readWorksheet(name, content)
	return err
}

// participant returns the 5501 of "Participant 5501" in any language, or "".
func participant(cell string) string {
	word := strings.TrimRight(cell, "0123456789")
	if strings.ContainsFunc(word, unicode.IsDigit) || !strings.ContainsFunc(word, unicode.IsLetter) {
		return ""
	}
	return cell[len(word):]
}

func findWorksheetHeader(rows []row) int {
	if i := slices.IndexFunc(rows, func(r row) bool { return r.find("identifier") >= 0 && r.width() > 1 }); i >= 0 {
		return i
	}
	for i := 0; i+1 < len(rows); i++ {
		if rows[i].width() > 2 && participant(rows[i].cell(0)) == "" && participant(rows[i+1].cell(0)) != "" {
			return i
		}
	}
	return -1
}

func readWorksheet(path string, content []byte) (*worksheet, error) {
	s, err := readSheet(path, content, findWorksheetHeader)
	if err != nil {
		return nil, err
	}
	if len(s.rows) == 0 {
		return nil, s.errorf(s.header, `found no header with rows such as "Participant 5501" below it; %s`,
			worksheetCure)
	}
	w := &worksheet{sheet: s, numbers: newNumberReader(s.delimiter)}
	if err := w.findColumns(); err != nil {
		return nil, err
	}
	return w, w.readRows()
}

func (w *worksheet) findColumns() error {
	h := w.header
	w.identifier, w.grade, w.maximum = max(h.find("identifier"), 0), h.find("grade"), h.find("maximumgrade")
	w.feedback = h.find("feedbackcomments")
	if w.feedback < 0 {
		// Moodle writes the comments last; the word is much the same in many languages.
		last := key(h.cell(h.width() - 1))
		stems := []string{
			"feedback", "comment", "komment", "coment", "koment", "opmerking", "palaute", "коммент", "отзыв", "コメント",
			"评语", "評語", "反馈", "回饋",
		}
		if slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(last, stem) }) {
			w.feedback = h.width() - 1
		}
	}
	for _, column := range []int{w.identifier, w.grade, w.maximum, w.feedback} {
		if column >= 0 && (row{cells: h.cells[column+1:]}).find(key(h.cell(column))) >= 0 {
			return w.errorf(h, "two columns are headed %q; keep one", h.cell(column))
		}
	}
	if w.maximum < 0 && h.find("scale") >= 0 {
		return w.errorf(h, "the assignment is graded on a scale; set its grade type to Point in Moodle, "+
			"and download the worksheet again")
	}
	if w.grade >= 0 {
		return nil
	}
	// In any language, Moodle writes the grade just before its maximum, which is the same in every row.
	var found []int
	for column := 1; column < h.width(); column++ {
		if h.cell(column-1) != "" && w.holdsMaximum(column) {
			found = append(found, column)
		}
	}
	if len(found) != 1 || h.find("identifier") >= 0 && w.maximum >= 0 {
		return w.errorf(h, "cannot tell which column holds the grade; %s, for an assignment graded in points, "+
			"with the language set to English", worksheetCure)
	}
	w.grade, w.maximum, w.guessed = found[0]-1, found[0], true
	return nil
}

func (w *worksheet) holdsMaximum(column int) bool {
	first := w.rows[0].cell(column)
	return w.numbers.plain.MatchString(first) && !slices.ContainsFunc(w.rows, func(r row) bool {
		grade := r.cell(column - 1)
		return r.cell(column) != first || grade != "" && !w.numbers.plain.MatchString(grade)
	})
}

func (w *worksheet) readRows() error {
	for _, title := range w.titles {
		if title.width() > 2 && participant(title.cell(w.identifier)) != "" {
			return w.errorf(title, "a student's row stands above the header; move line %d to the top", w.header.line)
		}
	}
	lines := map[string]int{}
	for _, r := range w.rows {
		id := participant(r.cell(w.identifier))
		if id == "" {
			return w.errorf(r, `%q is no identifier such as "Participant 5501"; delete the row, or %s`,
				text.Clip(r.cell(w.identifier), 100), worksheetCure)
		}
		if first, twice := lines[id]; twice {
			return w.errorf(r, "participant %s is also on line %d; delete one of the rows", id, first)
		}
		lines[id] = r.line
		if r.width() > w.header.width() {
			return w.errorf(r, "this row has more cells than the header; %s", worksheetCure)
		}
		w.decimalComma = w.decimalComma || strings.Contains(r.cell(w.maximum)+r.cell(w.grade), ",")
		if w.maximum < 0 {
			continue
		}
		cell := r.cell(w.maximum)
		// Moodle may show three decimals, and 100.000 is too much to be thousands.
		if w.numbers.grouped.MatchString(cell) && len(cell) > len("10.000") {
			cell += "0"
		}
		maximum, err := w.numbers.read(cell)
		if err != nil {
			return w.errorf(r, "the maximum grade %q %v", text.Clip(cell, 100), err)
		}
		if maximum <= 0 || maximum > mostInMoodle {
			return w.errorf(r, "the maximum grade %q must be above 0 and at most %d; %s",
				text.Clip(cell, 100), mostInMoodle, worksheetCure)
		}
		w.maxima = append(w.maxima, maximum)
	}
	return nil
}
