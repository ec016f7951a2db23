package explain

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source/shape"
)

// This file tells which failures are alike: those of two programs on one rule, or of one program on two rules.

func hash(parts ...string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// digest is "" where none of the Sample fails, since all programs look alike there.
func (r *Rule) digest() string {
	if !slices.ContainsFunc(r.runs, cases.Run.Failed) {
		return ""
	} else if r.cause.Alike {
		return hash(r.ID, r.cause.Kind())
	}
	seen := []string{r.ID}
	for _, run := range r.runs {
		var view string
		if run.Failed() && run.Got.Abort == "" {
			var err error
			if view, err = r.View(run.Input, run.Got.Stdout); err != nil {
				return ""
			}
		}
		seen = append(seen, fmt.Sprint(run.Failed(), run.Got.Abort), view, r.howEnded(run).gist())
	}
	return hash(seen...)
}

// failsAlways reports whether the survey has found nothing that works.
func (r *Rule) failsAlways() bool {
	return len(r.runs) > 0 && len(lists.Without(r.runs, cases.Run.Failed)) == 0
}

// groupOf looks at the other rules too if there are few ways to fail this one, as many mistakes then look alike.
func (s *Submission) groupOf(r *Rule) string {
	const fewWays = 3
	if r.behaviour == "" || !r.failsAlways() || r.cause.Alike || r.cause.Related {
		return r.behaviour
	} else if len(lists.Set(lists.Map(r.runs, func(run cases.Run) string { return run.Failure.Got }))) > fewWays {
		return r.behaviour
	}
	return hash(append(lists.Map(s.Rules, func(other *Rule) string { return other.behaviour }), r.ID)...)
}

// sameMistake reports whether one finding does for both rules.
func (s *Submission) sameMistake(a, b *Rule) bool {
	switch {
	case a.stop.line > 0 && a.stop.line == b.stop.line && a.stop.file == b.stop.file && a.stop.gist() == b.stop.gist():
		return !a.RunsTests() && !b.RunsTests() // whose other failing tests must be shown
	case a.mendedBy != "" || b.mendedBy != "":
		return a.mendedBy == b.mendedBy
	case a.Told.Diagnosis != "" && a.Told.Diagnosis == b.Told.Diagnosis:
		return b.cause.Text == "" || a.cause.Kind() == b.cause.Kind()
	case a.cause.Text == "" || a.cause.Kind() != b.cause.Kind():
		return false
	case a.cause.Function != "" && s.workshop(a) != nil:
		// Several classes may have a method of that name.
		files := s.filesOf(s.workshop(a))
		inA, inB := a.reach(files), b.reach(files)
		return !slices.ContainsFunc(files, func(f *shape.File) bool { return inA(f, nil) != inB(f, nil) })
	}
	return a.cause.Whole && b.cause.Whole ||
		a.cause.Constant && bytes.Equal(a.Proof.Outcome.Stdout, b.Proof.Outcome.Stdout)
}
