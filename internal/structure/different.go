package structure

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
)

// Different demands that each of the rule's classes be an implementation of its own.
type Different struct{}

func (Different) run(p *pass) {
	classes := slices.DeleteFunc(p.chosen(), func(c class) bool { return c.file.Broken })
	for i, c := range classes {
		for j, other := range classes {
			line := c.file.lineOf(c.node)
			switch {
			case c.Name == other.Name || c.Name == "" || other.Name == "":
			case j < i && slices.Equal(shape(c), shape(other)):
				p.report(c.file, line, "%s is the same as %s, apart from names, comments and spacing.",
					c.Name, other.Name)
			case !p.onlyUses(c, other):
			case slices.Contains(c.supertypes(), other.Class):
				p.report(c.file, line, "%s only inherits its work from %s.", c.Name, other.Name)
			default:
				p.report(c.file, line, "%s only calls %s.", c.Name, other.Name)
			}
		}
	}
}

// shape lists a class's nodes, with a number in place of each name that the class declares.
func shape(c class) (nodes []string) {
	inner := map[string]bool{}
	for n := range c.All() {
		if isClass(n) {
			inner[n.Class] = true
		}
		if !c.file.Language.ByClass && n.Declares != "" {
			inner[n.Declares] = true
		}
	}
	numbers := map[string]int{}
	var visit func(*node)
	visit = func(n *node) {
		if n.Kind == syntax.Modifiers || n.Kind == syntax.Doc {
			return
		}
		name, key := n.Name, ""
		switch {
		case name == "" || n.Trait == syntax.Self:
		case !c.file.Language.ByClass:
			keys := append([]string{n.Declares}, n.Refers...)
			if i := slices.IndexFunc(keys, func(k string) bool { return inner[k] }); i >= 0 {
				key = keys[i]
			}
		case inner[n.Owner]:
			key = fmt.Sprint(n.Symbol, " ", name)
		case n.Owner == "" && (n.Kind == syntax.Variable || n.Symbol == syntax.Local):
			key = "local " + name
			if n.Kind == syntax.Variable {
				delete(numbers, key)
			}
		case n.Owner == "" && inner[n.Class]:
			key = n.Class
		}
		if key != "" {
			if numbers[key] == 0 {
				numbers[key] = len(nodes) + 1
			}
			name = fmt.Sprint(numbers[key])
		}
		nodes = append(nodes, n.Word+" "+name+" "+n.Value)
		for _, child := range n.Children {
			visit(child)
		}
		nodes = append(nodes, ")")
	}
	visit(c.node)
	return nodes
}

// plumbing is all that a class needs to pass work on.
var plumbing = []syntax.Kind{
	syntax.Function, syntax.Variable, syntax.Modifiers, syntax.Annotation, syntax.Block, syntax.Assignment,
	syntax.Name, syntax.Member, syntax.Call, syntax.Brackets, syntax.Generic, syntax.Plumbing, syntax.Doc,
}

// onlyUses reports whether c leans on other, and computes nothing itself.
func (p *program) onlyUses(c, other class) bool {
	leans := slices.Contains(c.supertypes(), other.Class)
	inherits, works := leans, false
	for n := range c.All() {
		if !slices.Contains(plumbing, n.Kind) && n.Word != "class" {
			return false
		}
		if refers(n) && (n.Symbol == syntax.Method || n.Symbol == syntax.Constructor) && n.Owner != c.Class {
			if n.Owner != other.Class && n.Owner != c.file.TopClass && !slices.Contains(other.supertypes(), n.Owner) {
				return false
			}
		}
		for _, to := range lists.Where(p.targets(n), isDefinition) {
			if p.language.ByClass { // where owners tell the same
				break
			} else if !within(to, c.node) && !within(to, other.node) && !n.Unsure && n.Role != syntax.Supertype {
				return false
			}
			leans, works = leans || within(to, other.node), works || within(to, other.node) && isFunction(to)
		}
		if len(n.Library) > 0 && n.Name != "super" && n.Role != syntax.Supertype {
			return false
		}
		works = works || refers(n) && n.Symbol == syntax.Method && n.Owner != c.Class
		leans = leans || other.Class != "" && (n.Class == other.Class || n.Owner == other.Class)
	}
	return leans && (works || inherits && len(c.members("method")) == 0)
}
