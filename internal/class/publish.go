package class

import (
	"reflect"
	"slices"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// A Summary is a published class in brief.
type Summary struct {
	Class *result.Class
	Book  *marks.Book
	Index *pages.Index
	// Verdicts counts the students who have a mark, by verdict.
	Verdicts map[string]int
	Marks    []float64
	Max      float64
	Unmarked []Unmarked
	// MissingShards are those that still owe results.
	MissingShards []int
	Warnings      []string
	// Absent are on the roster and have handed in nothing, Unlisted are not on it, Provisional have a mark
	// that lacks something, Outdated have such a comment, and Covered a score set by hand before their upload.
	// All are ids.
	Absent, Unlisted, Provisional, Outdated, Covered []string
	// Compared says that marks were published before, and Changes are those that differ.
	Compared bool
	Changes  []Change
}

// Unmarked is a student who has no mark, and why.
type Unmarked struct {
	result.Student
	Why string
}

// EveryShard stands for the whole class.
const EveryShard = 0

// Publish makes every page and file of marks from what dir holds, one student at a time. One shard of
// several leaves the changed marks to be told with the whole class's.
func Publish(dir folder.Dir, shard int) (*Summary, error) {
	summary, past, err := (&Press{Dir: dir}).run()
	if err != nil {
		return nil, err
	}
	if shard != EveryShard && summary.Class.Shards > 1 {
		past.next.Marks = past.last.Marks
	} else {
		summary.Compared, summary.Changes = len(past.last.Marks) > 0, past.finish()
	}
	return summary, dir.WritePublished(&past.next)
}

// A Press publishes a folder for a command that does not list the changed marks, and leaves those for one that does.
type Press struct {
	Dir folder.Dir
	// Remembers makes it keep each student in memory, to read and write only what has changed the next time.
	Remembers bool
	pressed   map[string]pressed
}

// pressed is a student as they were last published, and the stamps of the files that it was from and into.
type pressed struct {
	result.Standing
	from, page string
}

// Publish is like the function of that name.
func (p *Press) Publish() (*Summary, error) {
	summary, _, err := p.run()
	return summary, err
}

func (p *Press) run() (*Summary, *history, error) {
	stamp := p.Dir.Stamp(folder.ClassName)
	graded, err := p.Dir.Class()
	if err != nil {
		return nil, nil, err
	}
	book, err := marks.Open(p.Dir, graded)
	if err != nil {
		return nil, nil, err
	}
	past, err := openHistory(p.Dir, graded)
	if err != nil {
		return nil, nil, err
	}
	summary := &Summary{Class: graded, Book: book, Index: pages.NewIndex(graded), Verdicts: map[string]int{}}
	for _, student := range book.Class().Students {
		s, err := p.student(book, student, stamp)
		if err != nil {
			return nil, nil, err
		}
		summary.add(s)
		if past.add(s) {
			summary.Covered = append(summary.Covered, s.ID)
		}
	}
	warnings, err := book.Write()
	if err != nil {
		return nil, nil, err
	}
	if err := book.AddRows(past.newcomers); err != nil { // no mark depends on it
		warnings = append(warnings, "the new students got no rows for adjustments: "+text.Safe(err.Error()))
	}
	summary.Warnings = slices.Concat(summary.doubts(), past.covered, warnings)
	slices.Sort(summary.MissingShards)
	slices.Sort(summary.Marks)
	page, err := summary.Index.Page(summary.Warnings)
	if err != nil {
		return nil, nil, err
	}
	return summary, past, p.Dir.Write("index.html", page)
}

// student adds one to the book, and writes their page.
func (p *Press) student(book *marks.Book, student result.Student, classStamp string) (_ result.Standing, err error) {
	id := student.ID
	last, from := p.pressed[id], classStamp+p.Dir.Stamp(folder.ResultName(id), folder.CodeName(id))
	s := last.Standing
	if last.from != from || !reflect.DeepEqual(s.Student, student) {
		last.page = ""
		if s, err = p.Dir.Standing(book.Class(), student); err != nil {
			return s, err
		}
	}
	book.Add(&s)
	if last.page != p.Dir.Stamp(folder.PageName(id)) || !reflect.DeepEqual(s.Mark, last.Mark) {
		page, err := pages.Feedback(book.Class(), s)
		if err != nil {
			return s, err
		} else if err := p.Dir.Write(folder.PageName(id), page); err != nil {
			return s, err
		}
	}
	if p.Remembers {
		if p.pressed == nil {
			p.pressed = map[string]pressed{}
		}
		p.pressed[id] = pressed{s, from, p.Dir.Stamp(folder.PageName(id))}
	}
	return s, nil
}

func (sum *Summary) add(s result.Standing) {
	sum.Index.Add(s)
	if s.Unlisted {
		sum.Unlisted = append(sum.Unlisted, s.ID)
	}
	if s.Mark.Given && len(s.Mark.Pending) > 0 {
		sum.Provisional = append(sum.Provisional, s.ID)
	}
	if s.Mark.HasOutdated() {
		sum.Outdated = append(sum.Outdated, s.ID)
	}
	if s.Absent {
		sum.Absent = append(sum.Absent, s.ID)
		return
	}
	verdict := result.NotJudged
	if s.Result != nil {
		verdict = s.Result.Verdict
	} else if sum.Class.Shards > 1 && !slices.Contains(sum.MissingShards, s.Shard) {
		sum.MissingShards = append(sum.MissingShards, s.Shard)
	}
	if !s.Mark.Given {
		sum.Unmarked = append(sum.Unmarked, Unmarked{s.Student, s.Mark.WhyNot})
		return
	}
	sum.Verdicts[verdict]++
	sum.Marks, sum.Max = append(sum.Marks, s.Mark.Points), s.Mark.Max
}

// doubts tell of marks that are more likely the assignment's doing than the students'.
func (sum *Summary) doubts() []string {
	switch {
	case len(sum.Marks) > 0 && sum.Max == 0:
		return []string{
			"No rule has points, so every mark is 0 of 0. Give the rules points before you import the marks.",
		}
	case len(sum.Marks) > 1 && slices.Max(sum.Marks) == 0:
		return []string{"Every mark is 0. Before you import the marks, read a feedback page to see that the " +
			"assignment is not to blame, for example for a file that the students' programs need and do not get."}
	}
	return nil
}
