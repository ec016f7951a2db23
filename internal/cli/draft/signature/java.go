package signature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

func (lib *library) readJava(solution []source.File) {
	for _, f := range read(source.Java, solution) {
		for i := range f.Outside(shape.Span{To: len(f.Tokens)}) {
			if f.Is(i, "class") && !f.Is(i-1, "abstract") {
				body := f.Find(shape.Span{From: i, To: len(f.Tokens)}, "{")
				lib.javaClass(f, f.At(i+1), shape.Span{From: body + 1, To: f.Mate(body)})
			}
		}
	}
	// An object must be known before what it is passed to, and the simplest need no other.
	needs := func(f *callable) int {
		return lists.Either(slices.ContainsFunc(f.parameters, func(p parameter) bool { return p.node == nil }), 1, 0) +
			lists.Either(f.Role == sketch.Constructor, 0, 2)*2
	}
	slices.SortStableFunc(lib.callables, func(a, b *callable) int { return min(needs(a), 2) - min(needs(b), 2) })
}

func (lib *library) javaClass(f *shape.File, class string, body shape.Span) {
	members, constructs := slices.Collect(f.Outside(body)), false
	for _, fn := range f.Functions {
		head := shape.Span{From: fn.From, To: fn.Head.From}
		if !slices.Contains(members, fn.From) {
			continue
		}
		constructs = constructs || fn.Name == class
		if f.Mentions(head, "private protected") || shape.Among(fn.Name, "main hashCode") {
			continue
		}
		m := &callable{Call: sketch.Call{Role: sketch.Method, Class: class, Name: fn.Name}, returns: fn.Returns}
		for _, v := range fn.Variables {
			if fn.Head.Holds(v.At) {
				p := parameter{name: v.Name, node: javaType(v.Type), class: v.Type}
				if v.Type == "Object" {
					p.class = class
				} else if p.node != nil && !shape.Among(v.Type, "int double boolean String") {
					p.node.As = fmt.Sprintf("g.value(%q, %%s)", v.Type)
					p.node.Shown = p.node.Kind == sketch.List && fn.Returns == "void" && f.Mentions(head, "static")
				}
				m.parameters = append(m.parameters, p)
			}
		}
		m.Changes = len(m.parameters) > 0 || fn.Returns == "void" && !f.Mentions(fn.Span, "out") ||
			takesOut().MatchString(fn.Name)
		if fn.Name == class {
			m.Role = sketch.Constructor
		} else if f.Mentions(head, "static") {
			m.Role, m.helps = sketch.Static, isCalled(f, fn.Name, fn.Span)
		}
		lib.callables = append(lib.callables, m)
	}
	if !constructs {
		lib.callables = append(lib.callables,
			&callable{Call: sketch.Call{Role: sketch.Constructor, Class: class, Name: class}})
	}
}

func javaType(written string) *node {
	if item, isArray := strings.CutSuffix(written, "[]"); isArray {
		return container(sketch.List, "", javaType(item))
	}
	switch name, item, _ := strings.Cut(strings.TrimSuffix(written, ">"), "<"); {
	case shape.Among(name, "List ArrayList Collection"):
		return container(sketch.List, "", javaType(item))
	case shape.Among(name, "int long short Integer Long"):
		return number(clues.Whole)
	case shape.Among(name, "double float Double Float"):
		return number(clues.Real)
	case shape.Among(name, "boolean Boolean"):
		return &node{Kind: sketch.Truth}
	case shape.Among(name, "char Character"):
		return character()
	case name == "String":
		return &node{}
	}
	return nil
}
