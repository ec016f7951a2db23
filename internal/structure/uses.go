package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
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
			if permits(clause.Name) || p.importsOwn(clause.Name) || p.importedForTrials(clause) {
				continue
			}
			// A wildcard is another way to import what is allowed, if it brings in nothing else.
			from, wild := strings.CutSuffix(clause.Name, "*")
			if clause.Node != nil && !wild { // so is the import of a module
				from, wild = from+".", true
			}
			if wild && slices.ContainsFunc(allowed, func(a string) bool { return a == from+simple(a) }) {
				smuggled := func(n *node) bool {
					return n.Kind == syntax.Name && n.Class == from+n.Name && !permits(n.Class) ||
						isUnder(n, from) && !permits(n.Library[0]) && !p.isTrial(n)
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
// packages as "java.io.*". The package of a type may be left out. In other languages than Java it lists
// modules, functions and methods.
type Forbid struct{ Names, Except []string }

func (b Forbid) run(p *pass) {
	type line struct {
		file   *file
		number int
	}
	reported, scopes, code := map[line]bool{}, p.scopes(), p.code(true)
	// Of the names on a line the first is told: System.out, rather than println.
	slices.SortStableFunc(code, func(a, b place) int { return a.End - b.End })
	for _, n := range code {
		what, sure := b.use(p, n.file, n.node), true
		if len(n.Library) > 0 {
			what, sure = b.libraryUse(n)
		}
		if what == "" {
			continue
		}
		who := subject(n.node)
		for _, c := range scopes {
			if p.language.ByClass && within(n.node, c.node) {
				who = c.Name
			}
		}
		if at := (line{n.file, n.file.lineOf(n.node)}); !sure {
			p.breaches = append(p.breaches, breach{n.file.Path, at.number, "This may be a use of " + what +
				", which is not allowed. It costs nothing, since the type of the object is not known.", true})
		} else if !reported[at] {
			reported[at] = true
			p.report(n.file, at.number, "%s uses %s, which is not allowed.", who, what)
		}
	}
	for _, f := range p.chosenFiles() {
		for _, clause := range f.Imports {
			if p.standsIn(clause) && b.bans(place{clause.Node, f}, clause.Name) {
				p.report(f, clause.Line, "This line uses %s, which is not allowed.", clause.Name)
			} else if b.importsInVain(p, f, clause) {
				message := fmt.Sprintf("The import of %s is unused, so it costs nothing; remove it.", clause.Name)
				p.breaches = append(p.breaches, breach{f.Path, clause.Line, message, true})
			}
		}
	}
}

func (b Forbid) importsInVain(p *pass, f *file, clause syntax.Clause) bool {
	if clause.Node != nil {
		return b.bans(place{clause.Node, f}, clause.Name) && clause.Node.Declares != "" && len(p.usesOf(clause)) == 0
	}
	name := simple(clause.Name)
	return b.forbids(p, f, clause.Name, "") && len(f.Root.Children) > 0 && name != "*" && !f.Root.Mentions(name)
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
		functions := slices.Concat(c.members("method"), c.members(function))
		if isFunction(c.node) {
			functions = []*node{c.node}
		}
		for _, m := range functions {
			callee, ok := d[m.Name]
			if !ok || c.file.Broken {
				continue
			}
			calls := func(n *node) bool {
				return n.Name == callee && (n.Symbol == syntax.Method || !p.language.ByClass)
			}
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
			if !p.language.ByClass {
				methods = lists.Add(methods, lists.Where(p.targets(n), isFunction)...)
			} else if key := n.Owner + "." + n.Name; n.Symbol == syntax.Method && !followed[key] {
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
