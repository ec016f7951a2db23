package acceptance

import (
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// A grader judges many table tennis submissions in this process, with one compiler.
type grader struct {
	*grade.Grader
	stop func()
}

func newGrader(t testing.TB) grader {
	t.Helper()
	needSandbox(t)
	level, _ := sandbox.Best()
	a, err := builtin.Open("table-tennis", assignment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := grade.New(a, all.New(all.Options{Level: level}))
	stop := sync.OnceFunc(func() {
		if err := errors.Join(g.Close(), g.Tools.Close()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return grader{g, stop}
}

// grade judges the submission in dir, and demands the verdict that it deserves.
func (h handIn) grade(t testing.TB, g grader, dir string, cases int) *result.Result {
	t.Helper()
	tree, err := source.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	_, isTest := t.(*testing.T) // a benchmark pays for the hints, as a user does
	o := grade.Options{Cases: cases, Seed: 1, Jobs: runtime.NumCPU(), Undiagnosed: isTest}
	r, err := g.Submission(t.Context(), h.name, tree, o)
	if err != nil {
		t.Fatal(err)
	}
	want := result.Pass
	if h.fault != "" {
		want = result.Fail
	}
	if r.Verdict != want {
		t.Fatalf("%s: verdict %s, want %s: %s %+v", h.name, r.Verdict, want, r.Problem, r.Rules)
	}
	return r
}
