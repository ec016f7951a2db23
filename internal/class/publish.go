package class

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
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
	Opinion       pages.Opinion
	Warnings      []string
	// Compared says that marks were published before, and Changes are those that differ.
	Compared bool
	Changes  []Change
	// ToConfirm are the ids of the students who have large deductions.
	ToConfirm []string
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
	class, err := dir.Class()
	if err != nil {
		return nil, err
	}
	book, err := marks.Open(dir, class)
	if err != nil {
		return nil, err
	}
	past, err := openHistory(dir, class)
	if err != nil {
		return nil, err
	}
	index, summary := pages.NewIndex(class), &Summary{Class: class, Verdicts: map[string]int{}}
	for _, student := range class.Students {
		s := result.Standing{Student: student}
		s.Result, err = dir.Result(class, student)
		if errors.Is(err, folder.ErrNewer) {
			return nil, err
		} else if err != nil {
			s.Missing = err.Error()
		}
		book.Add(&s)
		index.Add(s)
		summary.add(s)
		past.add(s)
		page, err := pages.Feedback(class, s)
		if err != nil {
			return nil, err
		}
		if err := dir.Write("feedback/"+s.ID+".html", page); err != nil {
			return nil, err
		}
	}
	warnings, err := book.Write()
	if err != nil {
		return nil, err
	}
	summary.Warnings = slices.Concat(summary.doubts(), past.covered, warnings)
	slices.Sort(summary.MissingShards)
	slices.Sort(summary.Marks)
	summary.Mistakes, summary.ToConfirm, summary.Opinion = index.Mistakes(), index.ToConfirm(), index.Opinion()
	page, err := index.Page(summary.Warnings)
	if err != nil {
		return nil, err
	}
	if err := dir.Write("index.html", page); err != nil {
		return nil, err
	}
	if shard != EveryShard && class.Shards > 1 {
		past.next.Marks = past.last.Marks
	} else {
		summary.Compared, summary.Changes = len(past.last.Marks) > 0, past.finish()
	}
	return summary, dir.WritePublished(&past.next)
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

// doubts tell of marks that are more likely the assignment's doing than the students'.
func (sum *Summary) doubts() []string {
	switch {
	case len(sum.Marks) > 0 && sum.Max == 0:
		return []string{
			"No rule has points, so every mark is 0 of 0. Give the rules points before you import the marks.",
		}
	case len(sum.Marks) > 1 && slices.Max(sum.Marks) == 0:
		return []string{"Every mark is 0. Before you import the marks, read a feedback page to see that the " +
			"assignment is not to blame, for example for a file that is missing from provided/."}
	}
	return nil
}
