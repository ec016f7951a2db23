package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/toolchain/java/javac"
)

// Facts are what the compiler saw of the student's own files that are in use.
type Facts struct {
	Files []SourceFacts
	// Others are the simple names of the classes in the remaining files: those that the
	// assignment supplied, and those that were left out.
	Others []string
}

// SourceFacts describe one file.
type SourceFacts struct {
	// Text is the file as compiled, with every line at its original number.
	Path, Text string
	// Package and Imports are as the student wrote them, before any repair.
	Package Clause
	Imports []Clause
	// Broken files do not compile. If one does not even parse, its Tree is empty.
	Broken bool
	javac.Tree
}

// A Clause is a package or import declaration.
type Clause struct {
	Name string
	Line int
}

// A study is a unit's encoded tree, from the best compilation that it took part in.
type study struct {
	text     string
	tree     []byte
	compiled bool
}

func (u *unit) keepTree(text string, tree []byte, compiled bool) {
	if compiled || !u.study.compiled && (len(tree) > 0 || len(u.study.tree) == 0) {
		u.study = study{text, tree, compiled}
	}
}

// keepFacts notes the units that count: those in use, and the roots that failed.
func (b *builder) keepFacts(p *Program, used, roots []*unit) {
	for _, u := range slices.Concat(b.own, b.standIns()) {
		counts := isSubmitted(u) && (slices.Contains(used, u) || slices.Contains(roots, u))
		if counts {
			p.studied = append(p.studied, u)
		}
		if !counts || len(u.Problems) > 0 {
			for _, t := range u.Types {
				p.unstudied = append(p.unstudied, simpleName(t))
			}
		}
	}
	slices.SortFunc(p.studied, func(a, b *unit) int { return strings.Compare(a.path, b.path) })
}

// Facts needs a build whose request had Java.Facts set.
func (p *Program) Facts() (Facts, error) {
	facts := Facts{Others: slices.Clone(p.unstudied)}
	for _, u := range p.studied {
		clause := func(c javac.Clause) Clause {
			return Clause{c.Name, u.lineAt(c.Start)}
		}
		f := SourceFacts{Path: u.path, Text: u.text, Package: clause(u.Package), Broken: !u.study.compiled}
		for _, c := range u.Imports {
			f.Imports = append(f.Imports, clause(c))
		}
		f.Root = &javac.Node{}
		if len(u.Problems) == 0 {
			var err error
			if f.Tree, err = javac.ReadTree(u.study.tree, u.study.text); err != nil {
				return Facts{}, fmt.Errorf("%s: %w", u.path, err)
			}
			f.Text = u.study.text
		}
		facts.Files = append(facts.Files, f)
	}
	return facts, nil
}
