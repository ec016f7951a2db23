package grade

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/memo"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// leastSolutionTime keeps a tight limit for students from stopping the solution.
const leastSolutionTime = 10 * time.Second

// A solution is built when it is first needed, and answers each input once in a run.
type solution struct {
	mu       sync.Mutex
	subjects map[string]conformance.Subject

	building sync.Mutex
	program  build.Program
	err      error
}

// Solution returns what gives the expected outputs at an entry.
func (g *Grader) Solution(entry string) conformance.Subject {
	s := &g.solution
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.subjects == nil {
		s.subjects = map[string]conformance.Subject{}
	}
	if s.subjects[entry] == nil {
		s.subjects[entry] = memo.Subject(&solutionEntry{grader: g, name: entry})
	}
	return s.subjects[entry]
}

type solutionEntry struct {
	grader *Grader
	name   string
	// subject is guarded by the solution's building.
	subject conformance.Subject
}

func (e *solutionEntry) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	if reference := e.grader.Assignment.Reference; reference != nil && e.name == "" {
		var out bytes.Buffer
		err := reference(bytes.NewReader(input), &out, 1)
		return conformance.Outcome{Stdout: out.Bytes()}, err
	}
	subject, err := e.open(ctx)
	if ctx.Err() != nil {
		return conformance.Outcome{}, ctx.Err()
	} else if err != nil {
		// Not wrapped: an UnbuiltError would be held against the student.
		return conformance.Outcome{}, fmt.Errorf("cannot build %s: %s", filepath.Join(e.grader.Assignment.Dir, "solution"), err.Error())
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
		if s.program, s.err = g.Tools.Build(ctx, request); s.err != nil {
			s.program = nil
		}
		if ctx.Err() != nil {
			s.err = nil // the next caller tries again
			return nil, ctx.Err()
		}
	}
	if s.err != nil || e.subject != nil {
		return e.subject, s.err
	}
	runner, err := Runner(ctx, s.program, e.name)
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
