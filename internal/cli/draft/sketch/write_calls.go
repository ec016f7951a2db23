package sketch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// This file writes the generators of functions and classes.

// Calls returns the Records of all that a sketch calls. That of a class has its constructor first.
func (s *Sketch) Calls() []*Node {
	if s.Root.Kind == Record {
		return nil
	}
	return s.Root.Parts[0].Parts
}

// declare names the functions that make objects, which any generator may call.
func (w *writer) declare(sketches []*Sketch) {
	for _, call := range lists.Flat(sketches, (*Sketch).Calls) {
		if call.Call.Role == Constructor {
			w.Names[call] = w.globals.take("new_" + cmp.Or(Snake(call.Call.Class), "object"))
		}
	}
}

func (w *writer) calls() {
	first, methods := w.Calls()[0], w.Calls()[1:]
	if first.Call.Role != Constructor {
		name := w.globals.take(first.wanted() + "_cases")
		w.function(name, "g", func() {
			// A second call shows what the first has left behind.
			w.write(fmt.Sprintf("g.list(1, 2, %s)", w.inner(first, "", func() { w.call(first, "") })), nil)
		})
		w.Rules = append(w.Rules, Rule{name, w.Sketch, first.Call})
		return
	}
	maker := w.Names[first]
	w.function(maker, "g", func() { w.call(first, "") })
	use := w.globals.take("use" + strings.TrimPrefix(maker, "new"))
	w.function(use, "g, tested", func() {
		object := w.locals.take(strings.TrimPrefix(maker, "new_"))
		w.write(fmt.Sprintf("%s = %s(g)", object, maker), nil)
		w.stock(first.Parent)
		tables := map[bool][]string{}
		for _, m := range methods {
			step := w.inner(m, "**options", func() { w.call(m, object) })
			tables[m.Call.Changes] = append(tables[m.Call.Changes], fmt.Sprintf("%q: %s", step, step))
		}
		w.write("changes = {"+strings.Join(tables[true], ", ")+"}", nil)
		w.write("looks = {"+strings.Join(tables[false], ", ")+"}", nil)
		w.write("exercise(g, tested, changes, looks)", nil)
		w.loads["exercise"] = true
	})
	for _, m := range methods {
		name := w.globals.take(w.Names[m] + "_cases")
		w.function(name, "g", func() { w.write(fmt.Sprintf("g.list(1, 2, lambda: %s(g, %q))", use, w.Names[m]), nil) })
		w.Rules = append(w.Rules, Rule{name, w.Sketch, m.Call})
	}
}

// call writes the arguments of a call, and its step.
func (w *writer) call(n *Node, object string) {
	shown := lists.Where(n.Parts, func(p *Node) bool { return p.Shown })
	w.command(n, "return", func() string {
		for _, p := range shown {
			w.write(w.Names[p]+" = "+fmt.Sprintf(p.As, w.Names[p]), nil)
		}
		optional, arguments := lists.Split(w.varying(n), func(p *Node) bool { return p.Optional })
		all := lists.Map(arguments, w.argument)
		if len(optional) > 0 {
			all = append(all, fmt.Sprintf("*[%s][:g.int(0, %d)]",
				strings.Join(lists.Map(optional, w.argument), ", "), len(optional)))
		}
		if n.Call.Options != "" { // which must come before a star
			all = slices.Insert(all, len(arguments), n.Call.Options)
		}
		c, name := n.Call, []string{strconv.Quote(n.Call.Name)}
		switch c.Role {
		case Function:
			return "g.call(" + strings.Join(append(name, all...), ", ") + ")"
		case Static:
			return fmt.Sprintf("%s(%s)", member(fmt.Sprintf("g.static(%q)", c.Class), c.Name), strings.Join(all, ", "))
		case Constructor:
			return "return g.new(" + strings.Join(append(name, all...), ", ") + ")"
		case Method:
			return fmt.Sprintf("%s(%s)", member(object, c.Name), strings.Join(append(all, "**options"), ", "))
		default:
			return fmt.Sprintf("g.get(%s, %q, **options)", object, c.Name)
		}
	})
	for _, p := range shown {
		w.write("g.show("+w.Names[p]+")", nil)
	}
}

// member also reaches a method whose name is a keyword of Starlark.
func member(object, name string) string {
	if keywords, _, _ := strings.Cut(reserved, " g "); slices.Contains(strings.Fields(keywords), name) {
		return fmt.Sprintf("getattr(%s, %q)", object, name)
	}
	return object + "." + name
}

// argument is a value as a function is given it.
func (w *writer) argument(n *Node) string {
	if n.Shown {
		return w.name(n)
	}
	return w.passed(n, w.name(n))
}

func (w *writer) passed(n *Node, value string) string {
	if n.Kind == List {
		if each := w.Names[n.Parts[0]]; w.passed(n.Parts[0], each) != each {
			value = fmt.Sprintf("[%s for %s in %s]", w.passed(n.Parts[0], each), each, value)
		}
		if n.Spare > 0 {
			value += " + [0" + strings.Repeat(", 0", n.Spare-1) + "]"
		}
	}
	if n.As == "" || n.Kind == Record && len(n.Parts) > 1 && n.As == "tuple(%s)" {
		return value
	}
	return fmt.Sprintf(n.As, value)
}
