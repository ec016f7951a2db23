package class

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/result"
)

// A Change is a mark that differs from the last one published. From or To is nil for no mark.
type Change struct {
	ID, Name string
	From, To *float64
	// Gone says that the student is no longer in the download.
	Gone bool
}

// A history compares a class with what was last published of it.
type history struct {
	last *result.Published
	next result.Published
	// changes are in the order of the class.
	changes []Change
	// newcomers were not in the class the last time.
	newcomers []result.Student
	// covered warns of each hand-set score that is older than the student's upload.
	covered []string
}

// remember makes sure that there is a record of the old class, if there is one, before it is replaced.
func remember(dir folder.Dir, old *result.Class) error {
	if old == nil {
		return nil
	}
	last, err := lastPublished(dir, old)
	if err != nil {
		return err
	}
	return dir.WritePublished(last)
}

// NoteScore records that a student's hand-set score is for their present upload, which may not be published yet.
func NoteScore(dir folder.Dir, class *result.Class, s result.Standing) error {
	last, err := lastPublished(dir, class)
	if err != nil {
		return err
	}
	if _, known := last.Uploads[s.ID]; !known { // a newcomer's score counts as that anyway
		return nil
	}
	last.Uploads[s.ID] = result.Scored{Upload: s.Upload, Score: s.HandSet, ScoreFor: s.Upload}
	return dir.WritePublished(last)
}

// lastPublished falls back on the class, for a folder that has no record.
func lastPublished(dir folder.Dir, class *result.Class) (*result.Published, error) {
	last, err := dir.Published()
	if !errors.Is(err, fs.ErrNotExist) {
		return last, err
	}
	last = &result.Published{Format: result.Format, Uploads: map[string]result.Scored{}}
	for _, s := range class.Students {
		last.Uploads[s.ID] = result.Scored{Upload: s.Upload}
	}
	if class.Identity == nil { // the first release kept no record
		last.Marks = marks.Written(dir)
	}
	return last, nil
}

func openHistory(dir folder.Dir, class *result.Class) (*history, error) {
	last, err := lastPublished(dir, class)
	if err != nil {
		return nil, err
	}
	next := result.Published{Format: result.Format, Marks: map[string]*float64{}, Uploads: map[string]result.Scored{}}
	maps.Copy(next.Uploads, last.Uploads) // a student who has left the download may come back
	return &history{last: last, next: next}, nil
}

// add reports whether the student has a hand-set score that is older than their upload.
func (h *history) add(s result.Standing) (covered bool) {
	var mark *float64
	if s.Mark.Given {
		mark = new(s.Mark.Points)
	}
	h.next.Marks[s.ID] = mark
	if was := h.last.Marks[s.ID]; len(h.last.Marks) > 0 && !same(was, mark) {
		h.changes = append(h.changes, Change{ID: s.ID, Name: s.Name, From: was, To: mark})
	}

	was, known := h.last.Uploads[s.ID]
	if !known {
		h.newcomers = append(h.newcomers, s.Student)
	}
	is := result.Scored{Upload: s.Upload, Score: s.HandSet}
	switch {
	case s.HandSet == nil:
	case !known:
		is.ScoreFor = s.Upload
	case same(was.Score, s.HandSet):
		is.ScoreFor = was.ScoreFor
	default:
		// A score entered since then is for what the instructor could see.
		is.ScoreFor = was.Upload
	}
	h.next.Uploads[s.ID] = is
	if covered = s.HandSet != nil && is.ScoreFor != s.Upload; covered {
		h.covered = append(h.covered, coveredWarning(s))
	}
	return covered
}

func same(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

func coveredWarning(s result.Standing) string {
	own := "is not judged"
	if s.Result != nil && !s.Result.Incomplete() {
		own = fmt.Sprintf("scores %v", result.Hundredths(s.Result.Score))
	}
	return fmt.Sprintf("%s has a new upload, which %s, but keeps the score of %v set by hand for an earlier one; "+
		"change or clear it in adjustments.csv, and run `umpire report`. "+
		"To keep that score, clear it, run `umpire report`, and enter it again", s.ID, own, *s.HandSet)
}

// finish adds the students who had a mark and are gone.
func (h *history) finish() []Change {
	for _, id := range slices.Sorted(maps.Keys(h.last.Marks)) {
		if _, stays := h.next.Marks[id]; !stays && h.last.Marks[id] != nil {
			h.changes = append(h.changes, Change{ID: id, From: h.last.Marks[id], Gone: true})
		}
	}
	return h.changes
}
