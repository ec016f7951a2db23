package lang

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
)

// WithFixed returns the request with a tree that lacks the submission's versions of the
// Fixed files, so that the provided ones stand in, and the starter files that would hide the
// student's work. The new tree's Repairs say so.
func (r Request) WithFixed() Request {
	tree := *r.Tree
	tree.Files, tree.Repairs = slices.Clone(tree.Files), slices.Clone(tree.Repairs)
	r.Tree = &tree
	if r.FixesMain() {
		r.dropStubs()
	}
	for _, p := range r.Provided {
		if slices.Contains(r.Fixed, p.Path) {
			giveWay(&tree, p, r.InPlace)
		}
	}
	r.preferChanged()
	return r
}

// FixesMain reports whether the file to start is the assignment's own.
func (r Request) FixesMain() bool { return slices.Contains(r.Fixed, r.Main) }

func giveWay(tree *source.Tree, fixed source.File, inPlace bool) {
	isSource := source.Of(fixed.Path) != nil
	exact := slices.ContainsFunc(tree.Files, func(f source.File) bool { return f.Path == fixed.Path })
	var kept []source.File
	for _, f := range tree.Files {
		elsewhere := sameSource(f.Path, fixed.Path) || strings.HasSuffix(f.Path, "/"+fixed.Path) && !isSource
		switch {
		case f.Path != fixed.Path && (exact || !elsewhere):
			kept = append(kept, f)
			continue
		case sameText(f.Data, fixed.Data):
		case source.IsByClass(f.Path): // its toolchain replaces class by class, and keeps the student's others
			kept = append(kept, f)
		case isSource && soleSource(tree, f): // all of the student's work is in it
			aside := path.Join(path.Dir(f.Path), "own_"+path.Base(f.Path))
			kept = append(kept, source.File{Path: aside, Data: f.Data})
			repair := fmt.Sprintf("Renamed %s to %s, since the assignment has its own %s.", f.Path, aside, fixed.Path)
			tree.Repairs = append(tree.Repairs, repair)
		default:
			tree.Repairs = append(tree.Repairs, fmt.Sprintf("Replaced %s with the assignment's own.", f.Path))
		}
		if (inPlace || !isSource) && f.Path != fixed.Path { // a program or a makefile may look for it where it was
			kept = append(kept, source.File{Path: f.Path, Data: fixed.Data})
		}
	}
	tree.Files = kept
}

// sameSource reports whether two paths name one source file, whatever its folder.
func sameSource(a, b string) bool {
	name := path.Base(a)
	return a == b || name == path.Base(b) && source.Of(name) != nil && name != "__init__.py"
}

func soleSource(tree *source.Tree, f source.File) bool {
	return !slices.ContainsFunc(tree.Files, func(other source.File) bool {
		return other.Path != f.Path && path.Ext(other.Path) == path.Ext(f.Path)
	})
}
