package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/syntax"
)

// AllowedImports lists the classes, and the packages as "java.io.*", that may be imported.
type AllowedImports []string

func (allowed AllowedImports) run(p *pass) {
	permits := func(name string) bool {
		return slices.ContainsFunc(allowed, func(a string) bool {
			return strings.HasPrefix(name+".", strings.TrimSuffix(a, ".*")+".")
		})
	}
	for _, f := range p.chosenFiles() {
		for _, clause := range f.Imports {
			if permits(clause.Name) || p.importsOwn(clause.Name) {
				continue
			}
			// A wildcard is another way to import what is allowed, if it brings in nothing else.
			from, wild := strings.CutSuffix(clause.Name, "*")
			if wild && slices.ContainsFunc(allowed, func(a string) bool { return a == from+simple(a) }) {
				smuggled := func(n *node) bool {
					return n.Kind == syntax.Name && n.Class == from+n.Name && !permits(n.Class)
				}
				if from == f.Prelude || !slices.ContainsFunc(slices.Collect(f.Root.All()), smuggled) {
					continue
				}
			}
			p.report(f, clause.Line, "The import of %s is not allowed.", clause.Name)
		}
	}
}

func (p *program) importsOwn(name string) bool {
	return slices.ContainsFunc(p.files, func(f *file) bool {
		return f.Package.Name != "" && strings.HasPrefix(name, f.Package.Name+".")
	})
}

// Forbid lists types with their subtypes, members such as "java.lang.System.out", and
// packages as "java.io.*". The package of a type may be left out.
type Forbid struct{ Names, Except []string }

func (b Forbid) run(p *pass) {
	type place struct {
		file *file
		line int
	}
	reported := map[place]bool{}
	for _, c := range p.scopes() {
		// Of the names on a line the first is told: System.out, rather than println.
		for _, n := range slices.SortedStableFunc(c.All(), func(a, b *node) int { return a.End - b.End }) {
			if what := b.use(p, c.file, n); what != "" {
				if at := (place{c.file, c.file.lineOf(n)}); !reported[at] {
					reported[at] = true
					p.report(c.file, at.line, "%s uses %s, which is not allowed.", c.Name, what)
				}
			}
		}
	}
	for _, f := range p.chosenFiles() {
		for _, clause := range f.Imports {
			name := simple(clause.Name)
			if b.forbids(p, f, clause.Name, "") && len(f.Root.Children) > 0 && name != "*" && !f.Root.Mentions(name) {
				message := fmt.Sprintf("The import of %s is unused, so it costs nothing; remove it.", clause.Name)
				p.breaches = append(p.breaches, breach{f.Path, clause.Line, message, true})
			}
		}
	}
}

// use returns the forbidden thing that a node names, if any.
func (b Forbid) use(p *pass, f *file, n *node) string {
	switch {
	case !refers(n) || n.Trait == syntax.Self:
	case n.Owner != "":
		// A member may be inherited, so what it is called on says more than its owner.
		owner := n.Owner
		if len(n.Children) > 0 && n.Children[0].Class != "" &&
			slices.Contains(f.Supertypes[n.Children[0].Class], owner) {
			owner = n.Children[0].Class
		}
		if n.Trait == syntax.Constructs && b.forbids(p, f, owner, "") {
			return owner
		} else if b.forbids(p, f, owner, n.Name) {
			return owner + "." + n.Name
		}
	case n.Symbol == syntax.Type || n.Symbol == syntax.Interface:
		// The class before a dot is judged together with its member, which may be excepted.
		qualifies := n.Parent.Owner != "" && refers(n.Parent)
		if !qualifies && b.forbids(p, f, n.Class, "") {
			return n.Class
		}
	}
	return ""
}

func (b Forbid) forbids(p *pass, f *file, typ, member string) bool {
	covers := func(pattern string) bool {
		// Subtypes do not count here, or java.io.* would cover String by way of Serializable.
		if from, wild := strings.CutSuffix(pattern, "*"); wild {
			return strings.HasPrefix(typ, from)
		}
		return slices.ContainsFunc(append([]string{typ}, f.Supertypes[typ]...), func(t string) bool {
			// A class of the student's own may share a simple name with a forbidden one.
			return (t == pattern || strings.HasSuffix(t, "."+pattern)) && !p.owns(t) ||
				member != "" && strings.HasSuffix("."+t+"."+member, "."+pattern) && strings.Contains(pattern, ".")
		})
	}
	return slices.ContainsFunc(b.Names, covers) && !slices.ContainsFunc(b.Except, covers)
}

// Delegates maps a method's name to that of the method which it should call rather than print.
type Delegates map[string]string

func (d Delegates) run(p *pass) {
	for _, c := range p.chosen() {
		for _, m := range c.members("method") {
			callee, ok := d[m.Name]
			if !ok || c.file.Broken {
				continue
			}
			calls := func(n *node) bool { return n.Symbol == syntax.Method && n.Name == callee }
			prints := func(n *node) bool { return n.Trait == syntax.Prints }
			if used := p.reach(m); slices.ContainsFunc(used, prints) && !slices.ContainsFunc(used, calls) {
				p.report(c.file, c.file.lineOf(m), "%s prints for itself; it should call %s.", label(m), callee)
			}
		}
	}
}

// reach returns the names used by a method, and by the student's methods that it may call.
func (p *program) reach(method *node) (used []*node) {
	methods, followed := []*node{method}, map[string]bool{}
	for i := 0; i < len(methods); i++ {
		for n := range methods[i].All() {
			if !refers(n) {
				continue
			}
			used = append(used, n)
			if key := n.Owner + "." + n.Name; n.Symbol == syntax.Method && !followed[key] {
				followed[key] = true
				for _, c := range p.classes {
					if c.Class == n.Owner || slices.Contains(c.supertypes(), n.Owner) {
						methods = append(methods,
							slices.DeleteFunc(c.members("method"), func(m *node) bool { return m.Name != n.Name })...)
					}
				}
			}
		}
	}
	return used
}
