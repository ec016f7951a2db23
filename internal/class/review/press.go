package review

import (
	"context"
	"time"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/report/pages"
)

// The gradebooks and the class page cost time by the student, so no edit waits for them.
const (
	// lookEvery is how soon they follow a spreadsheet or a regrade.
	lookEvery = time.Second
	// restFactor keeps their making to a fifth of the time, in a large class.
	restFactor = 4
)

// A grouping is what a student's page needs to know of the whole class.
type grouping struct {
	all    []*pages.Group
	copies map[string]bool
	// covered has each score that was entered before its student's upload.
	covered map[string]string
}

// inputs changes whenever something that the pages are made of does.
func (s *Server) inputs() string {
	return s.dir.Stamp(append(marks.Inputs(), folder.ClassName, "results", "sources", "published.json")...)
}

// publish brings the folder's pages and gradebooks up to date. With served, it also returns the class page.
func (s *Server) publish(served *pages.Served) ([]byte, error) {
	s.pressing.Lock()
	defer s.pressing.Unlock()
	s.pressed = s.inputs()
	summary, err := s.press.Publish()
	if err != nil {
		return nil, err
	}
	s.groups.Store(groupingOf(summary))
	if served == nil {
		return nil, nil
	}
	return summary.Index.Review(summary.Warnings, served)
}

func groupingOf(summary *class.Summary) *grouping {
	g := &grouping{all: summary.Index.Mistakes(), copies: map[string]bool{}, covered: map[string]string{}}
	for _, id := range summary.Covered {
		g.covered[id] = summary.Book.Entered(id)[marks.ScoreColumn]
	}
	for _, set := range summary.Index.Copies() {
		for _, who := range set {
			g.copies[who.ID] = true
		}
	}
	return g
}

// follow publishes after each change, until ctx ends.
func (s *Server) follow(ctx context.Context) {
	var told string
	for rest := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		edited := false
		select {
		case <-ctx.Done():
			return
		case <-s.due:
			edited = true
		case <-time.After(lookEvery):
		}
		s.pressing.Lock()
		changed := s.pressed != s.inputs()
		s.pressing.Unlock()
		// What could not be written is tried again: a spreadsheet may have had the file open.
		if rest = 0; !edited && !changed && told == "" {
			continue
		}
		start, why := time.Now(), ""
		if _, err := s.publish(nil); err != nil {
			if why = err.Error(); why != told {
				s.complain(err)
			}
		}
		told, rest = why, restFactor*time.Since(start)
	}
}

func (s *Server) publishSoon() {
	select {
	case s.due <- struct{}{}:
	default:
	}
}
