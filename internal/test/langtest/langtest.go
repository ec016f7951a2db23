// Package langtest checks toolchains against small submissions.
package langtest

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// Level returns the best sandbox here, or skips the test.
func Level(t testing.TB) sandbox.Level {
	t.Helper()
	testenv.Slow(t)
	level, err := sandbox.Best()
	if err != nil {
		testenv.Missing(t, "a sandbox: "+err.Error())
	}
	return level
}

// Open closes the language when the test ends, and skips the test if its tools are missing.
func Open(t testing.TB, l lang.Toolchain) lang.Toolchain {
	t.Helper()
	t.Cleanup(func() { _ = l.Close() })
	if _, err := l.Find(t.Context()); err != nil {
		testenv.Missing(t, err.Error())
	}
	return l
}

// Request makes a request of a txtar archive. Files under provided/ come from the assignment.
func Request(archive string) lang.Request {
	r := lang.Request{Tree: &source.Tree{}}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		if name, provided := strings.CutPrefix(f.Name, "provided/"); provided {
			r.Provided = append(r.Provided, source.File{Path: name, Data: f.Data})
		} else {
			r.Tree.Files = append(r.Tree.Files, source.File{Path: f.Name, Data: f.Data})
		}
	}
	return r
}

// Runner builds a program that lasts until the test ends.
func Runner(t testing.TB, l Builder, r lang.Request) lang.Runners {
	t.Helper()
	return RunnerOf(t, l, r, lang.Entry{})
}

// RunnerOf is Runner for any entry of the program.
func RunnerOf(t testing.TB, l Builder, r lang.Request, e lang.Entry) lang.Runners {
	t.Helper()
	program, err := l.Build(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return entry(t, program, e)
}

func entry(t testing.TB, program lang.Program, e lang.Entry) lang.Runners {
	t.Helper()
	t.Cleanup(func() {
		if err := program.Close(); err != nil {
			t.Error(err)
		}
	})
	runner, err := program.Open(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	return runner
}

// A Case is a submission that answers 21 with 42, unless it is not to be built.
type Case struct {
	Name, Files string
	// Main, if set, is the provided file that is fixed and started.
	Main string
	// Repair is part of the repairs, Unbuilt of the compiler's words, and Error of any other error.
	Repair, Unbuilt, Error string
}

// A Builder is a toolchain, or a set of them.
type Builder interface {
	Build(context.Context, lang.Request) (lang.Program, error)
}

// Check builds each case, and runs it twice in each way.
func Check(t *testing.T, l Builder, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			r := Request(c.Files)
			r.Main, r.Fixed = c.Main, strings.Fields(c.Main)
			r = r.WithFixed()
			program, err := l.Build(t.Context(), r)
			if want := c.Unbuilt + c.Error; want != "" {
				if err == nil {
					_ = program.Close()
				}
				if err == nil || (lang.Unbuilt(err) != nil) != (c.Unbuilt != "") ||
					!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "umpire-built") {
					t.Fatalf("got %T %v, want %q", err, err, want)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			runner := entry(t, program, lang.Entry{})
			repairs := strings.Join(append(r.Tree.Repairs, program.Info().Repairs...), "\n")
			if !strings.Contains(repairs, c.Repair) || c.Repair == "" && repairs != "" {
				t.Errorf("got repairs %q, want %q", repairs, c.Repair)
			}
			for _, subject := range []lang.Runners{runner, runner, {Fresh: runner.Fresh}, {Fresh: runner.Fresh}} {
				got, err := subject.Quickest().Run(t.Context(), []byte("21\n"))
				if err != nil || string(got.Stdout) != "42\n" || got.Abort != "" {
					t.Fatalf("got %q, %s %s, %v; want 42\n%s", got.Stdout, got.Abort, got.Detail, err, got.Stderr)
				}
			}
		})
	}
}

// Outside returns a file that is no part of any submission.
func Outside(t *testing.T, name, content string) string {
	dir := t.TempDir()
	if err := build.Install(dir, source.File{Path: name, Data: []byte(content)}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}
