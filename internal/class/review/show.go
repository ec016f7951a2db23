package review

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// refresh reads the folder again if another program has changed it. The caller holds s.editing.
func (s *Server) refresh() error {
	stamp := s.dir.Stamp(folder.ClassName, marks.RosterName)
	if s.book != nil && stamp == s.stamp && s.book.Current() {
		return nil
	}
	graded, err := s.dir.Class()
	if err != nil {
		return err
	}
	book, err := marks.Open(s.dir, graded)
	if err != nil {
		return err
	}
	s.book, s.stamp, s.places = book, stamp, map[string]int{}
	for i, student := range book.Class().Students {
		s.places[student.ID] = i
	}
	s.noticeLosses()
	return nil
}

// An entry is a student's cell of the adjustments, or the key of one of their comments.
type entry struct{ id, column, key string }

// noticeLosses tells of our own edits that are gone, as when a spreadsheet saves what it had read before them.
func (s *Server) noticeLosses() {
	var lost []string
	for e, value := range s.saved {
		isIt := func(c result.Comment) bool { return c.Key == e.key }
		switch now := s.book.Entered(e.id)[e.column]; {
		case e.key != "" && !slices.ContainsFunc(s.book.Comments(e.id), isIt):
			lost = append(lost, fmt.Sprintf("%s no longer has the comment: %s", e.id, value))
		case e.key == "" && now != value:
			lost = append(lost, fmt.Sprintf(`%s: %s is now "%s", and was "%s"`, e.id, e.column, now, value))
		default:
			continue
		}
		delete(s.saved, e)
	}
	s.notices = append(s.notices, lists.Set(lost)...)
}

func (s *Server) served() pages.Served {
	return pages.Served{Notices: slices.Clone(s.notices), Reusable: s.book.Reusable()}
}

func (s *Server) classPage() ([]byte, error) {
	s.editing.Lock()
	err := s.refresh()
	var served pages.Served
	if err == nil {
		served = s.served()
	}
	s.editing.Unlock()
	if err != nil {
		return nil, err
	}
	return s.publish(&served)
}

// standing reads one student, at a cost that does not depend on the class. The caller holds s.editing.
func (s *Server) standing(id string) (result.Standing, error) {
	if err := s.refresh(); err != nil {
		return result.Standing{}, err
	}
	i, known := s.places[id]
	if !known {
		return result.Standing{}, errNoPage
	}
	standing, err := s.dir.Standing(s.book.Class(), s.book.Class().Students[i])
	s.book.Mark(&standing)
	return standing, err
}

// work changes when a regrade changes what a page says of a student's work.
func work(s result.Standing) string {
	if s.Result == nil {
		return text.Digest(s.Upload)
	}
	return text.Digest(s.Upload, s.Result.Verdict, s.Result.Score, s.Result.MaxScore)
}

func (s *Server) studentPage(id string, asStudent bool, trial *pages.Trial) ([]byte, error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	standing, err := s.standing(id)
	if err != nil {
		return nil, err
	}
	class := s.book.Class()
	if asStudent {
		return pages.Feedback(class, standing)
	}
	students, i, groups := class.Students, s.places[id], s.groups.Load()
	d := pages.Desk{
		Served: s.served(), Number: i + 1, Students: len(students), Entered: s.book.Entered(id), Work: work(standing),
		Copy: groups.copies[id], NoTrial: whyNoTrial(class, standing), Trial: trial,
		Covered: standing.HandSet != nil && groups.covered[id] == s.book.Entered(id)[marks.ScoreColumn],
		Groups:  lists.Where(groups.all, func(g *pages.Group) bool { return !g.Ungrouped && g.RuleOf[id] != "" }),
	}
	if i > 0 {
		d.Previous = students[i-1].ID
	}
	if i+1 < len(students) {
		d.Next = students[i+1].ID
	}
	for step := len(students); step > 0; step-- {
		if other := &students[(i+step)%len(students)]; !other.Absent && !s.book.Reviewed(*other) {
			d.NextToReview, d.ToReview = other.ID, d.ToReview+1
		}
	}
	return pages.Review(class, standing, d)
}
