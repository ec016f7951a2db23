package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

// Declares demands declarations. What they leave unsaid is free.
type Declares []Declaration

func (ds Declares) run(p *pass) {
	for _, name := range p.rule.named() {
		if p.absent(name) {
			p.breaches = append(p.breaches, breach{message: fmt.Sprintf("The class %s is missing.", name)})
		}
	}
	for _, d := range ds {
		classes := p.chosen()
		if d.Class() != "" {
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
	unsure := c.file.Broken && len(withRole(c.node, syntax.Supertype)) > 0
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
			c.Name, d.text, label(n))
	default:
		p.report(c.file, c.file.lineOf(c.node), "%s lacks `%s`.", c.Name, d.text)
	}
}

// implied reports whether a class has, or may have, a member without declaring it.
func (p *pass) implied(c class, d Declaration) bool {
	if d.kind == "constructor" {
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
			return d.namedAs(n) && !has(n, "private") && len(differences(d, n)) == 0
		}) {
			return true
		}
	}
	// Nothing is known of the members of a superclass that is not the student's.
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
	return slices.EqualFunc(d.parameters, parameterTypes(n), sameType)
}

// identifies reports whether n is the very member, whatever its type and modifiers.
func (d Declaration) identifies(n *node) bool { return d.namedAs(n) && d.sameParameters(n) }

func missingModifiers(d Declaration, n *node) (wrong []string) {
	for _, m := range d.modifiers {
		if !has(n, m) {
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
			if d.kind != kind || !strings.EqualFold(d.Class(), c.Name) && (d.Class() != "" || !applies) {
				continue
			}
			implied := p.implied(c, d)
			for _, n := range c.members(kind) {
				if !implied || d.identifies(n) {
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
