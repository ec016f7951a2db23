package structure

import (
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
)

// NoExtra forbids what no Declares rule demands.
type NoExtra struct {
	// Kinds are among ExtraKinds.
	Kinds []string
	// Except may be there, and need not.
	Except []Declaration
}

const (
	nonConstantFields = "non-constant fields"
	publicMethods     = "public methods"
	nonPrivateMethods = "non-private methods"
)

// ExtraKinds returns what NoExtra can forbid.
func ExtraKinds() []string {
	return []string{
		"fields", nonConstantFields, "methods", publicMethods, nonPrivateMethods, "constructors", "classes",
		"functions",
	}
}

func (e NoExtra) run(p *pass) {
	for _, kind := range e.Kinds {
		if kind == "classes" {
			e.classes(p)
			continue
		}
		for _, c := range p.chosen() {
			// An extra class is one breach, however much it holds.
			if len(p.rule.Classes) > 0 || c.Parent == nil || slices.ContainsFunc(e.known(p), c.is) {
				e.members(p, c, kind)
			}
		}
	}
}

func (c class) is(name string) bool { return strings.EqualFold(c.Name, name) }

func (e NoExtra) members(p *pass, c class, kinds string) {
	noun := strings.TrimSuffix(kinds, "s")
	kind := noun[strings.LastIndexByte(noun, ' ')+1:]
	declared := slices.Collect(maps.Values(p.pair(c, kind)))
	publicApart := slices.ContainsFunc(p.set.Rules, func(r Rule) bool {
		other, _ := r.Check.(NoExtra)
		return slices.Contains(other.Kinds, publicMethods) && (!r.Note || p.rule.Note) &&
			(len(r.Classes) == 0 || slices.ContainsFunc(r.Classes, c.is))
	})
	for _, n := range c.members(kind) {
		excepts := func(d Declaration) bool { return d.kind == kind && d.name == nameOf(n) && d.identifies(n) }
		switch {
		case slices.Contains(declared, n) || p.needsNoDeclaration(c, n):
		case slices.ContainsFunc(e.Except, excepts):
		case kinds == nonConstantFields && has(n, "static") && has(n, "final"):
		case kind != noun && isImplicit(n) && !p.language.ByClass: // __str__ cannot be made private
		case kinds == publicMethods && !has(n, "public"):
		case kinds == nonPrivateMethods && (has(n, "private") || has(n, "public") && publicApart):
		case kinds == publicMethods || kinds == nonPrivateMethods:
			p.report(c.file, c.file.lineOf(n), "%s has an extra %s, %s; make it private.", c.title(), noun, label(n))
		default:
			p.report(c.file, c.file.lineOf(n), "%s has an extra %s, %s.", c.title(), kind, label(n))
		}
	}
}

// needsNoDeclaration reports whether a member in Python is a trial, what the assignment calls, or
// a part of a property that stands for a declared field.
func (p *pass) needsNoDeclaration(c class, n *node) bool {
	declared := func(name string) bool { return slices.Contains(lists.Flat(p.set.Rules, Rule.mentioned), name) }
	property := func(m *node) bool {
		return has(m, "property") && m.Name == strings.TrimLeft(n.Name, "_") && declared(m.Name)
	}
	return !p.language.ByClass && (p.isTrial(n) || slices.ContainsFunc(c.members("method"), property) ||
		isFunction(n) && p.set.Library && p.set.Called[n.Name])
}

func (NoExtra) known(p *pass) []string {
	known := slices.Concat(p.set.Known, lists.Flat(p.set.Rules, Rule.named))
	for _, c := range p.classes {
		if !p.language.ByClass && p.set.Library && p.set.Called[c.Name] {
			known = append(known, c.Name)
		}
	}
	return known
}

func (e NoExtra) classes(p *pass) {
	known := e.known(p)
	// Each class that is demanded and missing may be there under another name.
	renamed := lists.Where(lists.Set(known), p.absent)
	excused, files := len(renamed), p.chosenFiles()
	for _, c := range p.classes {
		switch {
		case !slices.Contains(files, c.file) || slices.ContainsFunc(known, c.is) || p.isTrial(c.node):
		case slices.ContainsFunc(e.Except, func(d Declaration) bool { return d.isClass() && c.is(d.name) }):
		case c.Name == "" && c.Parent.Parent.Symbol == syntax.Enumerator:
		case c.Name == "":
			p.report(c.file, c.file.line(c.Parent.Start), "An anonymous class is an extra class.")
		case excused > 0 && c.Parent == c.file.Root:
			excused--
		default:
			p.report(c.file, c.file.lineOf(c.node), "%s is an extra class.", c.Name)
		}
	}
}
