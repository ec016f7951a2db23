package grade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/lang"
)

// leastSolutionTime keeps a tight limit for students from stopping the solution.
const leastSolutionTime = 10 * time.Second

// A solution is built when it is first needed, and answers each input once in a run.
type solution struct {
	mu       sync.Mutex
	subjects map[form.Route]conformance.Subject

	building sync.Mutex
	program  lang.Program
	err      error
}

// Solution returns what gives the expected outputs for a route.
func (g *Grader) Solution(route form.Route) conformance.Subject {
	s, route := &g.solution, route.Cases()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.subjects == nil {
		s.subjects = map[form.Route]conformance.Subject{}
	}
	if s.subjects[route] == nil {
		var answers conformance.Subject = &solutionEntry{grader: g, entry: route.Entry()}
		if g.Assignment.HasReference(route) {
			answers = referenceOf(g.Assignment)
		}
		s.subjects[route] = memo.Subject(answers)
	}
	return s.subjects[route]
}

// A reference is a program in Go. An input that it refuses cannot be judged.
type reference struct{ conformance.Subject }

func referenceOf(a *assignment.Assignment) reference {
	return reference{conformance.Func(func(in io.Reader, out io.Writer) error { return a.Reference(in, out, 1) })}
}

func (r reference) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := r.Subject.Run(ctx, input)
	if got.Exit != 0 {
		err = errors.New(string(got.Stderr))
	}
	return got, err
}

type solutionEntry struct {
	grader *Grader
	entry  lang.Entry
	// subject is guarded by the solution's building.
	subject conformance.Subject
}

func (e *solutionEntry) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	subject, err := e.open(ctx)
	if ctx.Err() != nil {
		return conformance.Outcome{}, ctx.Err()
	} else if err != nil {
		// Not wrapped: an UnbuiltError would be held against the student.
		return conformance.Outcome{}, fmt.Errorf("cannot build %s: %s",
			filepath.Join(e.grader.Assignment.Dir, "solution"), err.Error())
	}
	return subject.Run(ctx, input)
}

func (e *solutionEntry) open(ctx context.Context) (conformance.Subject, error) {
	g, s := e.grader, &e.grader.solution
	s.building.Lock()
	defer s.building.Unlock()
	if g.Assignment.Solution == nil {
		return nil, errors.New("the folder is missing or empty")
	}
	if s.program == nil && s.err == nil {
		request := g.Request(g.Assignment.Solution, false)
		request.Limits.Time = max(request.Limits.Time, leastSolutionTime)
		s.program, s.err = g.Tools.Build(ctx, request)
		if ctx.Err() != nil {
			s.err = nil // the next caller tries again
			return nil, ctx.Err()
		}
	}
	if s.err != nil || e.subject != nil {
		return e.subject, s.err
	}
	runner, err := s.program.Open(ctx, e.entry)
	if err == nil {
		e.subject = runner.Confirming()
	}
	return e.subject, err
}

func (s *solution) close() error {
	if s.program == nil {
		return nil
	}
	return s.program.Close()
}
