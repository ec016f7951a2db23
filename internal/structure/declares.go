package structure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

// Declares demands declarations. What they leave unsaid is free.
type Declares []Declaration

func (ds Declares) run(p *pass) {
	for _, name := range p.rule.named() {
		if p.absent(name) && !ds.hasFunction(name) {
			p.breaches = append(p.breaches, breach{message: fmt.Sprintf("The class %s is missing.", name)})
		}
	}
	for _, d := range ds {
		classes := lists.Where(p.chosen(), func(c class) bool { return isClass(c.node) })
		if d.kind == function {
			classes = p.home(d)
		} else if d.Class() != "" {
			classes = nil
			if c, ok := p.find(d.Class()); ok {
				classes = []class{c}
			}
		}
		for _, c := range classes {
			switch {
			case d.kind == "package":
				checkPackage(p, c.file, d)
			case d.isClass() || d.kind == "inherits":
				checkHeader(p, c, d)
			default:
				checkMember(p, c, d)
			}
		}
	}
}

func (ds Declares) hasFunction(name string) bool {
	return slices.ContainsFunc(ds, func(d Declaration) bool { return d.kind == function && d.name == name })
}

// home returns the module that has a function or should have it, unless a file that does not count has it.
func (p *pass) home(d Declaration) []class {
	has := func(c class) bool { return slices.ContainsFunc(c.members(function), d.namedAs) }
	found := lists.Prefer(p.modules, has, func(c class) bool { return boundOtherwise(c, d) },
		func(c class) bool { return p.pair(c, function)[d.key()] != nil })
	if len(found) == 0 || !has(found[0]) && (p.unparsed() || slices.Contains(p.others, d.name)) {
		return nil
	}
	return found[:1]
}

// title names a class, or the file of a module.
func (c class) title() string { return cmp.Or(c.Name, c.file.Path) }

// mentioned returns all the classes and functions that a rule shows to be demanded.
func (r Rule) mentioned() []string {
	ds, _ := r.Check.(Declares)
	recursive, _ := r.Check.(Recursive)
	delegates, _ := r.Check.(Delegates)
	unchanged, _ := r.Check.(Unchanged)
	return slices.Concat(r.Classes, recursive, unchanged.Members, slices.Collect(maps.Keys(delegates)),
		lists.Map(ds, func(d Declaration) string { return d.name }))
}

// named returns the classes that a rule mentions.
func (r Rule) named() []string {
	names := slices.Clone(r.Classes)
	ds, _ := r.Check.(Declares)
	for _, d := range ds {
		if d.Class() != "" {
			names = append(names, d.Class())
		}
	}
	return names
}

func checkPackage(p *pass, f *file, d Declaration) {
	if got := f.Package.Name; got == "" {
		p.report(f, 1, "The file should begin with `package %s;`.", d.name)
	} else if got != d.name {
		p.report(f, f.Package.Line, "The package should be %s, not %s.", d.name, got)
	}
}

func checkHeader(p *pass, c class, d Declaration) {
	wrong := missingModifiers(d, c.node)
	if d.isClass() && c.Name != d.name {
		wrong = append(wrong, "is spelled differently")
	}
	if d.isClass() && c.Word != d.kind && (d.kind != "class" || c.Word != "record") {
		wrong = append(wrong, "is no "+d.kind)
	}
	// What a class with errors inherits may be unknown to the compiler.
	unsure := c.file.Broken && len(withRole(c.node, syntax.Supertype)) > 0 || slices.Contains(c.supertypes(), "?")
	for _, want := range d.supertypes {
		if !unsure && !slices.ContainsFunc(c.supertypes(), func(got string) bool { return simple(got) == want }) {
			wrong = append(wrong, "does not inherit from "+want)
		}
	}
	if len(wrong) > 0 {
		p.report(c.file, c.file.lineOf(c.node), "%s %s; declare it with `%s`.", c.Name, strings.Join(wrong, " and "),
			d.text)
	}
}

func checkMember(p *pass, c class, d Declaration) {
	n := p.pair(c, d.kind)[d.key()]
	switch {
	case n != nil && d.namedAs(n):
		if wrong := differences(d, n); len(wrong) > 0 && (d.identifies(n) || !p.implied(c, d)) {
			p.report(c.file, c.file.lineOf(n), "%s %s; declare it as `%s`.", label(n), strings.Join(wrong, " and "),
				d.text)
		}
	case p.implied(c, d):
	case n != nil && likeness(d, n) >= likeEnough:
		p.report(c.file, c.file.lineOf(n), "%s lacks `%s`. If %s is meant to be it, rename it.",
			c.title(), d.text, label(n))
	default:
		p.report(c.file, c.file.lineOf(c.node), "%s lacks `%s`.", c.title(), d.text)
	}
}

// implied reports whether a class has, or may have, a member without declaring it.
func (p *pass) implied(c class, d Declaration) bool {
	if d.python && slices.ContainsFunc(p.lineage(c), func(k class) bool { return boundOtherwise(k, d) }) {
		return true
	} else if d.python && slices.ContainsFunc(c.members(d.kind), d.namedAs) {
		return false // it hides whatever is inherited
	} else if d.python && d.kind == "constructor" && len(d.parameters) == 0 && len(p.lineage(c)) == 1 {
		return true
	}
	if d.IsConstructor() {
		var components []string
		for _, n := range c.members("field") {
			if c.Word == "record" && !has(n, "static") {
				components = append(components, plainType(n.Type))
			}
		}
		return (c.Word == "record" || len(c.members(d.kind)) == 0 && !slices.Contains(d.modifiers, "private")) &&
			slices.EqualFunc(d.parameters, components, sameType)
	}
	if c.Word == "record" && len(d.parameters) == 0 && slices.ContainsFunc(c.members("field"), d.namedAs) {
		return true
	}
	if slices.Contains(d.modifiers, "private") {
		return false
	}
	for _, parent := range p.lineage(c)[1:] {
		if slices.ContainsFunc(parent.members(d.kind), func(n *node) bool {
			return d.namedAs(n) && (d.python || !has(n, "private")) && len(differences(d, n)) == 0
		}) {
			return true
		}
	}
	// Nothing is known of the members of a superclass that is not the student's.
	if d.python {
		return slices.ContainsFunc(c.supertypes(), func(name string) bool {
			return !p.owns(name) && name != c.file.TopClass && name != "abc.ABC"
		})
	}
	for _, k := range p.lineage(c) {
		for _, n := range withRole(k.node, syntax.Supertype) {
			for n.Kind == syntax.Generic {
				n = n.Children[0]
			}
			if n.Symbol != syntax.Interface && n.Class != k.file.TopClass && !p.owns(n.Class) {
				return true
			}
		}
	}
	return false
}

func (d Declaration) key() string { return d.name + "(" + strings.Join(d.parameters, ",") + ")" }

func (d Declaration) namedAs(n *node) bool { return d.kind == "constructor" || d.name == n.Name }

func (d Declaration) sameParameters(n *node) bool {
	if d.python {
		return accepts(d.parameters, parameterTypes(n))
	}
	return slices.EqualFunc(d.parameters, parameterTypes(n), sameType)
}

// identifies reports whether n is the very member, whatever its type and modifiers.
func (d Declaration) identifies(n *node) bool { return d.namedAs(n) && d.sameParameters(n) }

func missingModifiers(d Declaration, n *node) (wrong []string) {
	for _, m := range d.modifiers {
		if !has(n, m) && d.python && m != "async" {
			wrong = append(wrong, "lacks @"+m)
		} else if !has(n, m) {
			wrong = append(wrong, "is not "+m)
		}
	}
	return wrong
}

func differences(d Declaration, n *node) []string {
	wrong := missingModifiers(d, n)
	if got := plainType(n.Type); d.kind == "field" && !sameType(d.typ, got) {
		wrong = append(wrong, "has the type "+got)
	} else if d.kind == "method" && !sameType(d.typ, got) {
		wrong = append(wrong, "returns "+got)
	}
	if !d.sameParameters(n) {
		wrong = append(wrong, "has other parameters")
	}
	return wrong
}

// likeEnough is the likeness of a member that differs in name alone, or has a similar one.
const likeEnough = 7

func likeness(d Declaration, n *node) (score int) {
	if d.namedAs(n) {
		score += 32
	} else if strings.EqualFold(d.name, n.Name) || text.Nearest(n.Name, []string{d.name}) != "" {
		score += 8
	}
	if d.sameParameters(n) {
		score += 4
	}
	if sameType(d.typ, plainType(n.Type)) {
		score += 2
	}
	if len(missingModifiers(d, n)) == 0 {
		score++
	}
	return score
}

// pair gives each member that any rule demands of a class, by its key, the member that is
// most like it. So one that was renamed or changed is not also counted as extra.
func (p *pass) pair(c class, kind string) map[string]*node {
	type candidate struct {
		d     Declaration
		n     *node
		score int
	}
	var candidates []candidate
	for _, r := range p.set.Rules {
		ds, _ := r.Check.(Declares)
		applies := slices.ContainsFunc(r.Classes, func(name string) bool { return strings.EqualFold(name, c.Name) })
		for _, d := range ds {
			if d.kind != kind || kind != function &&
				!strings.EqualFold(d.Class(), c.Name) && (d.Class() != "" || !applies) {
				continue
			}
			implied := p.implied(c, d)
			for _, n := range c.members(kind) {
				// A function that has a job of its own is not meant to be another.
				spoken := d.python && !d.namedAs(n) && (p.set.demanded()[n.Name] || n.Name == "main" || isImplicit(n))
				if !spoken && (!implied || d.identifies(n)) {
					candidates = append(candidates, candidate{d, n, likeness(d, n)})
				}
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.score - a.score })
	pairs, taken := map[string]*node{}, map[*node]bool{}
	for _, k := range candidates {
		if pairs[k.d.key()] == nil && !taken[k.n] {
			pairs[k.d.key()], taken[k.n] = k.n, true
		}
	}
	return pairs
}
