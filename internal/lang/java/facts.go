package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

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
func (b *builder) keepFacts(p *program, used, roots []*unit) {
	for _, u := range slices.Concat(b.own, b.standIns()) {
		counts := isSubmitted(u) && (slices.Contains(used, u) || slices.Contains(roots, u))
		if counts {
			p.studied = append(p.studied, u)
		}
		if !counts || len(u.Problems) > 0 {
			p.unstudied = append(p.unstudied, lists.Map(u.Types, simpleName)...)
		}
	}
	slices.SortFunc(p.studied, func(a, b *unit) int { return strings.Compare(a.path, b.path) })
}

// Syntax needs a build whose request had Needs.Syntax set.
func (p *program) Syntax() (*syntax.Program, error) {
	facts := &syntax.Program{Language: source.Java, Others: p.unstudied}
	for _, u := range p.studied {
		f := syntax.File{Text: u.text, Root: &syntax.Node{}}
		if len(u.Problems) == 0 {
			var err error
			if f, err = javac.ReadTree(u.study.tree, u.study.text); err != nil {
				return nil, fmt.Errorf("%s: %w", u.path, err)
			}
		}
		clause := func(c javac.Clause) syntax.Clause { return syntax.Clause{Name: c.Name, Line: u.lineAt(c.Start)} }
		f.Language, f.Path, f.Broken = source.Java, u.path, !u.study.compiled
		f.Package, f.Imports = clause(u.Package), lists.Map(u.Imports, clause)
		facts.Files = append(facts.Files, f)
	}
	addOverriders(facts.Files)
	return facts, nil
}

// addOverriders lets the name of a method stand for those in subclasses too, which a call may end in.
func addOverriders(files []syntax.File) {
	overriders := map[string][]string{}
	for _, f := range files {
		for n := range f.Root.All() {
			if n.Kind == syntax.Function && n.Symbol == syntax.Method && !slices.Contains(n.Modifiers, "static") {
				for _, supertype := range f.Supertypes[n.Owner] {
					overriders[supertype+"."+n.Name] = append(overriders[supertype+"."+n.Name], n.Declares)
				}
			}
		}
	}
	for _, f := range files {
		for n := range f.Root.All() {
			more := overriders[n.Owner+"."+n.Name]
			if len(n.Refers) > 0 && len(more) > 0 && (len(n.Children) == 0 || n.Children[0].Name != "super") {
				n.Refers, n.Unsure = append(n.Refers, more...), true
			}
		}
	}
}
