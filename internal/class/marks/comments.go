package marks

import (
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const (
	pointsColumn = "points"
	ruleColumn   = "rule"
	fileColumn   = "file"
	lineColumn   = "line"
	codeColumn   = "code"

	// maxCode is how much of a line is kept to know it by.
	maxCode  = 200
	mostLine = 10_000_000
)

func commentColumns() []string {
	return []string{idColumn, nameColumn, pointsColumn, commentColumn, ruleColumn, fileColumn, lineColumn, codeColumn}
}

func (b *Book) readComments() error {
	t, err := readTable(b.dir, commentsName, commentColumns(), [][]string{commentColumns()}, b.class)
	if err != nil {
		return err
	}
	b.commented, b.comments = t, map[string][]result.Comment{}
	for _, r := range t.records {
		c, err := t.comment(r.row, b.class)
		if err != nil {
			return err
		} else if c.Text != "" || c.Points != 0 {
			b.comments[r.id] = append(b.comments[r.id], c)
		}
	}
	return nil
}

func (t *table) comment(from row, class *result.Class) (c result.Comment, err error) {
	if err := t.checkShape(from); err != nil {
		return c, err
	}
	cell := func(name string) string { return unguard(t.get(from, name)) }
	number := func(name string, least, most float64) float64 {
		return *cmp.Or(t.number(from, name, least, most, &err), new(0.0))
	}
	line := number(lineColumn, 1, mostLine)
	c = result.Comment{
		Text: cell(commentColumn), Points: number(pointsColumn, -maxMark(class), maxMark(class)),
		Rule: cell(ruleColumn), File: cell(fileColumn), Line: int(line), Source: cell(codeColumn),
	}
	if err == nil && (line != math.Floor(line) || line > 0 && c.File == "") {
		err = t.errorf(from, "a line is a whole number, and needs its file; mend those cells, or empty them")
	}
	c.Key = text.Digest(c.Text, c.Points, c.File, c.Line)
	return c, err
}

// placed returns a student's comments as they stand to the present work. One whose line has only moved goes along.
func placed(comments []result.Comment, s *result.Standing) []result.Comment {
	return lists.Map(comments, func(c result.Comment) result.Comment {
		c.Outdated = c.Rule != "" && s.Result != nil && !s.Result.Incomplete() && !Breaks(s.Result, c.Rule)
		if c.Line == 0 || s.Code == nil {
			return c
		}
		c.File = pathIn(s.Code, c.File)
		lines, want := s.Code.Lines(c.File), asKept(c.Source)
		if c.Line <= len(lines) && (c.Source == "" || asKept(keptOf(lines[c.Line-1])) == want) {
			return c
		}
		same := func(line string) bool { return c.Source != "" && asKept(keptOf(line)) == want }
		if len(lists.Where(lines, same)) == 1 {
			c.Line = slices.IndexFunc(lines, same) + 1
		} else {
			c.Outdated = true
		}
		return c
	})
}

// pathIn finds a file by what a spreadsheet gives back of its name. A new upload may have it in another folder or
// under another name, such as main-2.py, which Canvas gives it.
func pathIn(code *result.Code, cell string) string {
	kind := func(name string) string { return path.Ext(asKept(name)) }
	fits := lists.Where(code.Files, func(f result.CodeFile) bool { return kind(f.Path) == kind(cell) })
	stem := func(name string) string {
		return strings.TrimRight(strings.TrimSuffix(path.Base(asKept(name)), kind(name)), "-_()0123456789")
	}
	fits = lists.Prefer(fits,
		func(f result.CodeFile) bool { return f.Path == cell },
		func(f result.CodeFile) bool { return asKept(f.Path) == asKept(cell) },
		func(f result.CodeFile) bool { return path.Base(f.Path) == path.Base(cell) },
		func(f result.CodeFile) bool { return stem(f.Path) == stem(cell) },
		func(f result.CodeFile) bool { return !f.Starter },
	)
	if len(fits) == 1 {
		return fits[0].Path
	}
	return cell
}

// keptOf is the cell for a line. A blank one is spelt out, as an empty cell stands for any line.
func keptOf(line string) string { return cmp.Or(trim(text.Clip(line, maxCode)), "(blank line)") }

// asKept reduces code to what survives the way through a cell.
func asKept(code string) string { return strings.Join(strings.Fields(unguard(guard(code))), "") }

// Breaks reports whether a result has something to tell under a Comment's rule.
func Breaks(r *result.Result, id string) bool {
	return id == result.UnbuiltRule && r.Verdict == result.Unbuilt ||
		slices.ContainsFunc(r.Deductions, func(d result.Deduction) bool { return d.Rule == id }) ||
		slices.ContainsFunc(r.Rules, func(rule result.Rule) bool { return rule.ID == id && rule.Status == result.Fail })
}

// A Remark is a comment for one student, as it was typed.
type Remark struct {
	Student result.Student
	// Was is the Key of the comment that it replaces, if any.
	Was          string
	Text, Points string
	Rule, File   string
	// Line is 0 for none, and Source is what stands on it.
	Line   int
	Source string
}

// ErrGone says that a comment is no longer as the instructor last saw it.
var ErrGone = errors.New("this comment has been changed or deleted in another tab or in " + commentsName)

// Comment saves all of the remarks or none. One without words or points only deletes what it replaces.
func (b *Book) Comment(remarks ...Remark) error {
	if err := b.commented.emptied(); err != nil {
		return err
	}
	t, rows := b.commented.draft(), map[string][]int{}
	for _, r := range remarks {
		rows[r.Student.ID] = nil
	}
	for i, r := range t.records {
		if mine, wanted := rows[r.id]; wanted {
			rows[r.id] = append(mine, i)
		}
	}
	changed := map[string][]result.Comment{}
	for _, r := range remarks {
		var err error
		if changed[r.Student.ID], err = t.remark(r, rows[r.Student.ID], b.class); err != nil {
			return err
		}
	}
	t.records = slices.DeleteFunc(t.records, func(r record) bool { return r.text == "" })
	if err := t.save(b.dir); err != nil {
		return err
	}
	b.commented, b.reusable = t, nil
	for id, comments := range changed {
		b.comments[id] = comments
	}
	return nil
}

// remark edits the records of one student, and returns their comments. A record to delete is left without text.
func (t *table) remark(r Remark, mine []int, class *result.Class) (comments []result.Comment, err error) {
	at := slices.IndexFunc(mine, func(i int) bool {
		c, _ := t.comment(t.records[i].row, class) // it has been read before
		return c.Key == r.Was
	})
	if at < 0 && r.Was != "" {
		return nil, ErrGone
	} else if at < 0 {
		at, mine = len(mine), append(mine, t.add(r.Student.ID, r.Student.Name))
	}
	cells := []string{t.typed(pointsColumn, r.Points), t.typed(commentColumn, r.Text), r.Rule, r.File, "", ""}
	if r.Line > 0 {
		cells[4], cells[5] = strconv.Itoa(r.Line), keptOf(r.Source)
	}
	for i, column := range commentColumns()[2:] {
		t.set(mine[at], column, cells[i])
	}
	for _, i := range mine {
		c, err := t.comment(t.records[i].row, class)
		// A form that is sent twice must not take its points twice.
		twice := slices.ContainsFunc(comments, func(old result.Comment) bool { return old == c })
		switch empty := c.Text == "" && c.Points == 0; {
		case err != nil:
			return nil, err
		case i == mine[at] && (empty || twice):
			t.records[i].text = ""
		case !empty:
			comments = append(comments, c)
		}
	}
	return comments, nil
}

// Comments returns a student's, as they were written.
func (b *Book) Comments(id string) []result.Comment { return b.comments[id] }

// Reusable returns the words and points of the comments to offer again: the most used first, and then the latest.
func (b *Book) Reusable() []result.Comment {
	if b.reusable == nil {
		b.reusable = b.commented.mostUsed()
	}
	return b.reusable
}

func (t *table) mostUsed() []result.Comment {
	const most = 100
	type cells struct{ words, points string }
	var order []cells
	uses := map[cells]int{}
	for _, r := range slices.Backward(t.records) {
		c := cells{t.get(r.row, commentColumn), t.get(r.row, pointsColumn)}
		if uses[c]++; uses[c] == 1 && c.words != "" {
			order = append(order, c)
		}
	}
	slices.SortStableFunc(order, func(a, b cells) int { return uses[b] - uses[a] })
	return lists.Map(order[:min(len(order), most)], func(c cells) result.Comment {
		points, _ := t.numbers.read(c.points) // an empty cell is 0
		return result.Comment{Text: unguard(c.words), Points: points}
	})
}
