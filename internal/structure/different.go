package structure

import (
	"fmt"
	"slices"
	"strings"
)

// Different demands that each of the rule's classes be an implementation of its own.
type Different struct{}

func (Different) run(p *pass) {
	classes := slices.DeleteFunc(p.chosen(), func(c class) bool { return c.file.Broken })
	for i, c := range classes {
		for j, other := range classes {
			line := c.file.lineOf(c.node)
			switch {
			case c.node == other.node:
			case j < i && slices.Equal(shape(c), shape(other)):
				p.report(c.file, line, "%s is the same as %s, apart from names, comments and spacing.", c.Name, other.Name)
			case !onlyUses(c, other):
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
	}
	numbers := map[string]int{}
	var visit func(*node)
	visit = func(n *node) {
		if n.Kind == "MODIFIERS" {
			return
		}
		name, key := n.Name, ""
		switch {
		case name == "" || name == "this" || name == "super":
		case inner[n.Owner]:
			key = n.Symbol + " " + name
		case n.Owner == "" && (n.Kind == "VARIABLE" || strings.HasSuffix(n.Symbol, "VARIABLE") || strings.HasSuffix(n.Symbol, "PARAMETER")):
			if key = "local " + name; n.Kind == "VARIABLE" {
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
		nodes = append(nodes, n.Kind+" "+name+" "+n.Value)
		for _, child := range n.Children {
			visit(child)
		}
		nodes = append(nodes, ")")
	}
	visit(c.node)
	return nodes
}

// plumbing is all that a class needs to pass work on.
var plumbing = strings.Fields(`CLASS METHOD VARIABLE MODIFIERS ANNOTATION BLOCK RETURN EXPRESSION_STATEMENT EMPTY_STATEMENT ASSIGNMENT
	IDENTIFIER MEMBER_SELECT METHOD_INVOCATION NEW_CLASS PARENTHESIZED TYPE_CAST PRIMITIVE_TYPE ARRAY_TYPE PARAMETERIZED_TYPE`)

// onlyUses reports whether c leans on other, and computes nothing itself.
func onlyUses(c, other class) bool {
	leans := slices.Contains(c.supertypes(), other.Class)
	inherits, works := leans, false
	for n := range c.All() {
		if !slices.Contains(plumbing, n.Kind) {
			return false
		}
		if refers(n) && (n.Symbol == "METHOD" || n.Symbol == "CONSTRUCTOR") && n.Owner != c.Class {
			if n.Owner != other.Class && n.Owner != "java.lang.Object" && !slices.Contains(other.supertypes(), n.Owner) {
				return false
			}
		}
		works = works || refers(n) && n.Symbol == "METHOD" && n.Owner != c.Class
		leans = leans || n.Class == other.Class || n.Owner == other.Class
	}
	return leans && (works || inherits && len(c.members("method")) == 0)
}
