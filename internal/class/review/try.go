package review

import (
	"context"
	"errors"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/class/code"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// patience is for building two programs and running one input.
const patience = 3 * time.Minute

// whyNoTrial is empty if an input can be tried on a student's program.
func whyNoTrial(class *result.Class, s result.Standing) string {
	switch {
	case s.Code == nil || len(s.Code.Files) == 0 || len(class.Check) == 0:
		return "There is no code to run."
	case s.Result != nil && s.Result.Verdict == result.Unbuilt:
		return "The code does not compile, so it cannot be run."
	case !class.HasFolder():
	default:
		if _, err := os.Stat(class.Check[0]); err != nil {
			return "This needs the assignment, which is no longer at " + class.Check[0] +
				". Put it back, or run `umpire grade` again with it where it is now."
		}
	}
	return ""
}

func (s *Server) tryInput(ctx context.Context, id string, form url.Values) ([]byte, error) {
	s.editing.Lock()
	standing, err := s.standing(id)
	var class *result.Class
	if err == nil {
		class = s.book.Class()
	}
	s.editing.Unlock()
	if err != nil {
		return nil, err
	} else if why := whyNoTrial(class, standing); why != "" {
		return nil, errors.New(why)
	}
	trial := &pages.Trial{Rule: form.Get("rule"), Input: unixLines(form.Get("input"))}
	if err := s.run(ctx, class, standing, trial); err != nil {
		trial.Problem = err.Error()
	}
	return s.studentPage(id, false, trial)
}

func (s *Server) run(ctx context.Context, class *result.Class, standing result.Standing, trial *pages.Trial) error {
	s.trying.Lock()
	defer s.trying.Unlock()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	tree, err := code.Tree(standing.Code)
	if err != nil {
		return err
	}
	g, done, err := s.graders(class)
	if err != nil {
		return err
	}
	defer done()
	input := lists.Either(g.Assignment.Verbatim, trial.Input, text.EndLine(trial.Input))
	rules, err := g.Try(ctx, tree, trial.Rule, append([]byte{}, input...))
	if err != nil {
		return err
	}
	for _, verdict := range [][2]string{
		{result.Fail, "On this input it fails "}, {result.Note, "It gets a note from "},
		{result.NotJudged, "It is not judged by "},
	} {
		with := lists.Where(rules, func(r result.Rule) bool { return r.Status == verdict[0] })
		if ids := lists.Map(with, func(r result.Rule) string { return r.ID }); len(ids) > 0 {
			trial.Remarks = append(trial.Remarks,
				strings.TrimSpace(verdict[1]+strings.Join(ids, ", ")+". "+with[0].Problem))
		}
	}
	if len(trial.Remarks) == 0 {
		trial.Remarks = []string{"The program passes on this input."}
	}
	trial.Remarks = slices.Concat(trial.Remarks, g.Warnings())
	if standing.Result != nil && standing.Result.AssignmentHash != g.Assignment.Hash {
		trial.Remarks = append(trial.Remarks, "The assignment has changed since this student was graded.")
	}
	trial.Shown = lists.Prefer(rules,
		func(r result.Rule) bool { return r.Failure != nil },
		func(r result.Rule) bool { return r.Status == result.Fail })[0]
	return nil
}
