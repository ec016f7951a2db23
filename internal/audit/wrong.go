package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
)

func (a *auditor) wrongPrograms(ctx context.Context, p *Part) error {
	if a.unsound != "" {
		return skipped(a.unsound)
	}
	problems, err := each(ctx, a, a.wrong, a.tryWrong)
	p.Problems = slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
	p.Summary = fmt.Sprintf("%d of %d caught", len(a.wrong)-len(p.Problems), len(a.wrong))
	return err
}

// tryWrong judges a wrong program as a student's, and returns "" once a rule fails it.
func (a *auditor) tryWrong(ctx context.Context, w assignment.Patch) (string, error) {
	program, err := a.build(ctx, w.Tree, a.Limits.Time)
	if e := lang.Unbuilt(err); e != nil {
		return fmt.Sprintf("%s does not build, so it proves nothing; mend or remove it:\n%s", w.Place, e.Words), nil
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", w.Place, err)
	}
	defer func() { _ = program.Close() }()
	problem := w.Place + ": no rule catches this wrong program; add a sample or a generator that it fails"
	o := a.gradeOptions()
	for _, c := range a.checksOf(func(r assignment.Rule) bool { return !r.Note }) {
		o.Jobs, o.Rules = 1, []string{c.Rule.ID}
		r, err := a.grader.Built(ctx, w.Place, program, o)
		if err != nil || r.Rules[0].Status == result.Fail {
			return "", err
		} else if judged := r.Rules[0]; judged.Problem != "" {
			problem = fmt.Sprintf("%s: rule %s cannot judge it:\n%s", w.Place, judged.ID, judged.Problem)
		}
	}
	return problem, nil
}
