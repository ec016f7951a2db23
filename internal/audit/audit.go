// Package audit proves that an assignment's checks pass its solution and catch mistakes.
package audit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/audit/mutant"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source/probe"
)

// Options say what to run.
type Options struct {
	Cases, Jobs int
	Seed        uint64
	NoMutants   bool
	// Progress, if set, is told of each of the Steps as it ends, from several goroutines.
	Progress func(steps int)
}

// A Part is the outcome of one part of the audit.
type Part struct {
	Name string
	// Summary says what was tried, or why nothing was.
	Summary string
	Skipped bool
	// Problems fail the audit, and Remarks do not. Either may have several lines.
	Problems, Remarks []string
}

func (p *Part) problemf(format string, args ...any) {
	p.Problems = append(p.Problems, fmt.Sprintf(format, args...))
}

// skipped is what a part returns to say why it tried nothing.
type skipped string

func (why skipped) Error() string { return string(why) }

// A Report is the outcome of an audit.
type Report struct {
	Assignment string
	Parts      []Part
}

// Problems counts what fails the audit.
func (r *Report) Problems() int {
	return lists.Sum(r.Parts, func(p Part) int { return len(p.Problems) })
}

type auditor struct {
	Options
	*assignment.Assignment
	grader      *grade.Grader
	checks      []grade.RuleCheck
	equivalents []assignment.Equivalent
	wrong       []assignment.Patch
	// program is the solution, built as a submission is. It is nil if there is none that builds.
	program lang.Program
	// unsound says why a failure of a fault or a mutant would prove nothing.
	unsound string
	// unreached is the solution's code that no case runs.
	unreached []probe.Stretch
	// mutantTime is the time limit for one case of a mutant.
	mutantTime time.Duration
}

// Steps is the amount of work that Run reports to Progress.
func Steps(a *assignment.Assignment, o Options) int {
	wrong, _ := a.WrongPrograms() // Run tells of an error
	steps := 1 + len(a.Faults) + len(wrong)
	if a.Solution != nil && !o.NoMutants {
		steps += len(mutant.All(a.Solution, a.Provided))
	}
	return steps
}

// Run audits the grader's assignment, which should be loaded with ProvidedAsStarter.
// An error means that it could not be told.
func Run(ctx context.Context, g *grade.Grader, o Options) (*Report, error) {
	if o.Progress == nil {
		o.Progress = func(int) {}
	}
	a := &auditor{Options: o, Assignment: g.Assignment, grader: g}
	a.checks = g.Checks(a.gradeOptions())
	var err error
	if a.equivalents, err = a.Equivalents(); err != nil {
		return nil, err
	}
	if a.wrong, err = a.WrongPrograms(); err != nil {
		return nil, err
	}
	defer a.closeSolution()
	report := &Report{Assignment: a.Name}
	for _, step := range []struct {
		name string
		run  func(context.Context, *Part) error
		// applies is false for what few assignments have, which then gets no line.
		applies bool
	}{
		{"validators", a.validators, len(a.Validators) > 0},
		{"generators", a.generators, true}, {"solution", a.solution, true}, {"samples", a.samples, true},
		{"idlers", a.idlers, true}, {"faults", a.faults, true}, {"wrong", a.wrongPrograms, len(a.wrong) > 0},
		{"lines", a.lines, true}, {"mutants", a.mutants, true},
	} {
		if !step.applies {
			continue
		}
		part := Part{Name: step.name}
		err := step.run(ctx, &part)
		switch why, skip := errors.AsType[skipped](err); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case skip:
			part.Skipped, part.Summary = true, string(why)
		case err != nil:
			return nil, err
		}
		report.Parts = append(report.Parts, part)
	}
	return report, nil
}

func (a *auditor) gradeOptions() grade.Options {
	return grade.Options{Cases: a.Cases, Seed: a.Seed, Jobs: a.Jobs, Apart: true, Undiagnosed: true}
}

func (a *auditor) closeSolution() {
	if a.program != nil {
		_ = a.program.Close() // the verdict does not depend on it
		a.program = nil
	}
}

// checksOf returns the checks of the rules that are wanted.
func (a *auditor) checksOf(wanted func(assignment.Rule) bool) []grade.RuleCheck {
	return lists.Where(a.checks, func(c grade.RuleCheck) bool { return wanted(c.Rule) })
}

// each does a step for every item, several at once, and returns the answers in order.
func each[T, R any](ctx context.Context, a *auditor, items []T, do func(context.Context, T) (R, error)) ([]R, error) {
	answers := make([]R, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(a.Jobs, 1))
	for i, item := range items {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			defer a.Progress(1)
			answers[i], err = do(ctx, item)
			return err
		})
	}
	return answers, group.Wait()
}
