package fuzzer

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lists"
)

// Saved leaves out the descriptions, and whatever else lies beside the inputs of findings.
func Saved(files []File) []File {
	return lists.Prefer(files, func(f File) bool { return filepath.Ext(f.Path) == ".in" })
}

// Is reports whether Save has named a file for a kind of finding.
func (f File) Is(kind conformance.Kind) bool {
	return strings.HasPrefix(filepath.Base(f.Path), Signature{Kind: kind}.word()+"-")
}

// Replay runs a saved input under the full limits, and returns nil if nothing goes wrong. The file's name says
// whether its exit status or its output counts.
func Replay(ctx context.Context, fresh conformance.Subject, ref *Reference, saved File) (*Finding, error) {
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
	g := group{Finding: Finding{Signature: r.signature, Confirmed: true}}
	g.show(r)
	return &g.Finding, nil
}
