package grade

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/grade/witness"
)

// leastSolutionTime keeps a tight limit for students from stopping the solution.
const leastSolutionTime = 10 * time.Second

// A solution is built when it is first needed, and answers each input once in a run.
type solution struct {
	mu        sync.Mutex
	subjects  map[form.Route]conformance.Subject
	witnesses map[form.Route]*witness.Witness
	// varied is the second build that a witness needs.
	program, varied *ownProgram
}

func (g *Grader) solutionProgram(vary int) *ownProgram {
	request := g.OwnRequest(g.Assignment.Solution)
	request.Vary = vary
	request.Limits.Time = max(request.Limits.Time, leastSolutionTime)
	return &ownProgram{tools: g.Tools, place: filepath.Join(g.Assignment.Dir, "solution"), request: request}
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
		answers := s.program.at(route.Entry())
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
