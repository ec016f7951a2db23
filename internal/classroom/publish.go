package classroom

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/internal/marks"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/store"
)

// A Summary is a published class in brief.
type Summary struct {
	Class *result.Class
	// Verdicts counts the students who have a mark, by verdict.
	Verdicts map[string]int
	Marks    []float64
	Max      float64
	Unmarked []Unmarked
	// MissingShards are those that still owe results.
	MissingShards []int
	Mistakes      []pages.Mistake
	Warnings      []string
}

// Unmarked is a student who has no mark, and why.
type Unmarked struct {
	result.Student
	Why string
}

// Publish makes every page and file of marks from what dir holds, one student at a time.
func Publish(dir store.Dir) (*Summary, error) {
	class, err := dir.Class()
	if err != nil {
		return nil, err
	}
	book, err := marks.Open(dir, class)
	if err != nil {
		return nil, err
	}
	index, summary := pages.NewIndex(class), &Summary{Class: class, Verdicts: map[string]int{}}
	for _, student := range class.Students {
		s := result.Standing{Student: student}
		if s.Result, err = dir.Result(class, student); errors.Is(err, store.ErrNewer) {
			return nil, err
		} else if err != nil {
			s.Missing = err.Error()
		}
		book.Add(&s)
		index.Add(s)
		summary.add(s)
		page, err := pages.Feedback(class, s)
		if err != nil {
			return nil, err
		}
		if err := dir.Write("feedback/"+s.ID+".html", page); err != nil {
			return nil, err
		}
	}
	if summary.Warnings, err = book.Write(); err != nil {
		return nil, err
	}
	slices.Sort(summary.MissingShards)
	slices.Sort(summary.Marks)
	summary.Mistakes = index.Mistakes()
	page, err := index.Page(summary.Warnings)
	if err != nil {
		return nil, err
	}
	return summary, dir.Write("index.html", page)
}

func (sum *Summary) add(s result.Standing) {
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
