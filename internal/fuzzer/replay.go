package fuzzer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
)

// Saved reads the input of one finding, which its description may stand for, or those in a folder. It leaves out
// whatever lies beside them.
func Saved(path string) ([]File, error) {
	if stem, described := strings.CutSuffix(path, ".txt"); described {
		if _, err := os.Stat(stem + ".in"); err == nil {
			path = stem + ".in"
		}
	}
	files, err := ReadInputs(path, false)
	return lists.Prefer(files, func(f File) bool { return filepath.Ext(f.Path) == ".in" }), err
}

// Repeat returns the command in a saved input's description, or "" if it has none.
func (f File) Repeat() string {
	description, _ := disk.ReadAtMost(strings.TrimSuffix(f.Path, ".in")+".txt", mutate.MaxInput)
	_, command, _ := strings.Cut(string(description), "\nRepeat: ")
	return strings.TrimSpace(command)
}

// Is reports whether Save has named a file for a kind of finding.
func (f File) Is(kind conformance.Kind) bool {
	return strings.HasPrefix(filepath.Base(f.Path), Signature{Kind: kind}.word()+"-")
}

// Replay runs a saved input under the full limits, and returns nil if nothing goes wrong. The file's name says
// whether its exit status or its output counts.
func Replay(ctx context.Context, fresh conformance.Subject, t Tracer, ref *Reference, saved File) (*Finding, error) {
	f := &fuzzer{Options: Options{Strict: true}, trial: conformance.Trial{Subject: fresh}}
	c := testCase{origin: example, Input: mutate.Whole(saved.Data), defect: "as its name says"}
	switch {
	case saved.Is(Accepted):
		c.origin = invalid
	case saved.Is(Refused):
		c.origin = valid
	case saved.Is(conformance.WrongOutput) && ref == nil:
		return nil, fmt.Errorf("%s was found by a wrong output; name the assignment that judges it", saved.Path)
	case saved.Is(conformance.WrongOutput):
		f.Reference = ref
	}
	r, err := f.try(ctx, c, 0)
	if r.failure == nil || err != nil {
		return nil, err
	}
	// Only a tracer can tell an exception that nothing caught from one that the program has printed.
	if t != nil && r.signature.Kind == conformance.Crash && r.failure.Outcome.Exit == 1 {
		got, seen, err := t.Trace(ctx, trace.Request{Input: saved.Data, MaxSteps: mostSteps / 8})
		if err != nil || got.Abort == "" && got.Exit == 1 && !seen.Spent && c.origin != valid {
			return nil, err
		}
	}
	g := group{Finding: Finding{Signature: r.signature, Confirmed: true}}
	g.show(r)
	return &g.Finding, nil
}
