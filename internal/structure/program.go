package structure

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

type node = syntax.Node

// A program is the student's files, indexed.
type program struct {
	language *source.Language
	files    []*file
	// classes includes nested, local and anonymous ones.
	classes []class
	// modules are the roots of the files, in the languages that have code outside classes.
	modules []class
	others  []string
	// declared has the nodes by the key that they declare.
	declared map[string][]*node
	// called has the names that a library is used by, and used the parts that are no trials. Both are nil
	// if all code counts.
	called map[string]bool
	used   map[*node]bool
	// onlySure keeps helpers from following a name that is ambiguous.
	onlySure bool
}

type file struct {
	syntax.File
	tokens, comments []token
	newlines         []int
}

// A class is also a module, or a function that a rule names.
type class struct {
	*node
	file *file
}

func newProgram(facts *syntax.Program) *program {
	p := &program{language: cmp.Or(facts.Language, source.Java), others: facts.Others, declared: map[string][]*node{}}
	for _, given := range facts.Files {
		f := &file{File: given}
		f.tokens, f.comments = lex(f.Language, f.Text)
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.newlines = append(f.newlines, i)
			}
		}
		p.files = append(p.files, f)
		if !p.language.ByClass {
			p.modules = append(p.modules, class{f.Root, f})
		}
		for n := range f.Root.All() {
			if n.Declares != "" {
				p.declared[n.Declares] = append(p.declared[n.Declares], n)
			}
			if isClass(n) && n.Trait != syntax.Replaced {
				p.classes = append(p.classes, class{n, f})
			} else if n.Kind == syntax.Doc {
				f.comments = slices.Insert(f.comments, firstFrom(f.comments, n.Start),
					token{Kind: source.Quoted, Text: f.Text[n.Start:n.End], Start: n.Start})
			}
		}
	}
	return p
}

// functions returns those of a name. Inner and imported ones count only if there is no other.
func (p *program) functions(name string) (found []class) {
	for _, f := range p.files {
		for n := range f.Root.All() {
			if isFunction(n) && n.Name == name && n.Trait != syntax.Replaced ||
				n.Kind == syntax.Assignment && n.Children[0].Name == name && p.isFunctionValue(n.Children[1]) {
				found = append(found, class{n, f})
			}
		}
		for _, clause := range f.Imports {
			if clause.Node != nil && clause.Node.Name == name && strings.Contains(clause.Name, ".") {
				found = append(found, class{clause.Node, f})
			}
		}
	}
	return lists.Prefer(found, func(c class) bool { return isPart(c.node) })
}

// isFunctionValue reports whether an expression is a lambda, or names a function of the student's or the library's.
func (p *program) isFunctionValue(n *node) bool {
	return n.Kind == syntax.Lambda ||
		isPart(n.Parent) && (len(n.Library) > 0 || slices.ContainsFunc(p.targets(n), isFunction))
}

// find prefers the exact name to one in other capitals, and a top-level class to a nested one.
func (p *program) find(name string) (class, bool) {
	exact := func(c class) bool { return c.Name == name }
	alike := func(c class) bool { return exact(c) || c.is(name) && !slices.Contains(p.others, name) }
	topLevel := func(c class) bool { return c.Parent == c.file.Root }
	if found := lists.Prefer(lists.Where(p.classes, alike), exact, topLevel); len(found) > 0 {
		return found[0], true
	}
	return class{}, false
}

// absent reports whether a class is nowhere, not even in a file that does not count.
func (p *program) absent(name string) bool {
	_, ok := p.find(name)
	return !ok && (p.language.ByClass || len(p.functions(name)) == 0) && !p.unparsed() &&
		!slices.ContainsFunc(p.others, func(other string) bool { return strings.EqualFold(other, name) })
}

// unparsed reports whether a module has syntax errors, which may hide anything.
func (p *program) unparsed() bool {
	return slices.ContainsFunc(p.modules, func(c class) bool { return c.file.Broken })
}

// owns reports whether a qualified name is that of one of the student's classes.
func (p *program) owns(name string) bool {
	return name != "" && slices.ContainsFunc(p.classes, func(c class) bool { return c.Class == name })
}

func (c class) supertypes() []string { return c.file.Supertypes[c.Class] }

// lineage is the class followed by those of the student's that it inherits from.
func (p *program) lineage(c class) []class {
	parents := lists.Where(p.classes, func(other class) bool { return slices.Contains(c.supertypes(), other.Class) })
	return append([]class{c}, parents...)
}

func (f *file) line(offset int) int { return 1 + sort.SearchInts(f.newlines, offset) }

// firstFrom returns the index of the first token that starts at offset or later.
func firstFrom(tokens []token, offset int) int {
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset })
}

func (f *file) tokensOf(n *node) []token {
	return f.tokens[firstFrom(f.tokens, n.Start):firstFrom(f.tokens, n.End)]
}

// lineOf returns the line on which a node's name stands.
func (f *file) lineOf(n *node) int {
	if n.Kind == syntax.Member || n.Kind == syntax.Reference {
		return f.line(max(n.End-1, n.Start))
	}
	if isClass(n) || n.Kind == syntax.Function || n.Kind == syntax.Variable {
		for _, t := range withoutAnnotations(f.tokensOf(n)) {
			if t.Text == nameOf(n) {
				return f.line(t.Start)
			}
		}
	}
	return f.line(n.Start)
}

func nameOf(n *node) string {
	if n.Kind == syntax.Function && n.Name == "<init>" {
		return n.Parent.Name
	}
	return n.Name
}

func isClass(n *node) bool { return n.Kind == syntax.Class }

// function is the memberKind of one that is in no class.
const function = "function"

// holder returns the class or the module that a node is a member of, if it is one.
func holder(n *node) *node {
	if n.Parent != nil && n.Parent.Kind == syntax.Block && isDefinition(n) {
		return n.Parent.Parent
	}
	return n.Parent
}

// memberKind is "field", "method", "constructor", "function", or "" for anything else.
func memberKind(n *node) string {
	switch {
	case n.Parent == nil || n.Trait == syntax.Replaced:
		return ""
	case n.Parent.Parent == nil && isFunction(n):
		return function
	case !isClass(holder(n)):
		return ""
	case n.Kind == syntax.Variable && n.Symbol != syntax.Enumerator:
		return "field"
	case n.Kind != syntax.Function:
		return ""
	case n.Trait == syntax.Constructs:
		return "constructor"
	}
	return "method"
}

func (c class) members(kind string) []*node {
	return lists.Where(contents(c.node), func(n *node) bool { return memberKind(n) == kind })
}

// contents are the children of a class, and the definitions in its body if that is a block.
func contents(n *node) []*node {
	return lists.Flat(n.Children, func(child *node) []*node {
		if child.Kind == syntax.Block && isClass(n) {
			return lists.Where(child.Children, isFunction)
		}
		return []*node{child}
	})
}

func has(n *node, modifier string) bool { return slices.Contains(n.Modifiers, modifier) }

func withRole(n *node, role syntax.Role) []*node {
	return lists.Where(n.Children, func(child *node) bool { return child.Role == role })
}

func within(n, outer *node) bool {
	for n != nil && n != outer {
		n = n.Parent
	}
	return n != nil
}

// refers reports whether a node names something that is declared elsewhere.
func refers(n *node) bool {
	return n.Kind == syntax.Name || n.Kind == syntax.Member || n.Kind == syntax.Reference
}

func simple(qualified string) string { return qualified[strings.LastIndexByte(qualified, '.')+1:] }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

var passingSigns = strings.NewReplacer("=", "", ":", "")

// label names a member for the student: "rating", "find(String)".
func label(n *node) string {
	if n.Kind != syntax.Function {
		return n.Name
	}
	return nameOf(n) + "(" + passingSigns.Replace(strings.Join(parameterTypes(n), ", ")) + ")"
}

func parameterTypes(method *node) []string {
	return lists.Map(withRole(method, syntax.Parameter), func(p *node) string { return plainType(p.Type) })
}

// The compiler's trees have neither comments nor tokens, and a starter file need not compile.
type token = source.Token

func lex(l *source.Language, text string) (code, comments []token) {
	return lists.Split(slices.Collect(l.Lex(text)), func(t token) bool { return t.Kind != source.Comment })
}

// closing returns the index after the bracket that closes the one at tokens[i].
func closing(tokens []token, i int) int {
	for depth := 0; i < len(tokens); i++ {
		switch tokens[i].Text {
		case "(", "{", "[":
			depth++
		case ")", "}", "]":
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// withoutAnnotations drops those that a declaration begins with.
func withoutAnnotations(tokens []token) []token {
	for len(tokens) > 2 && tokens[0].Text == "@" && tokens[1].Text != "interface" {
		for tokens = tokens[2:]; len(tokens) > 2 && tokens[0].Text == "."; {
			tokens = tokens[2:]
		}
		if tokens[0].Text == "(" {
			tokens = tokens[closing(tokens, 0):]
		}
	}
	return tokens
}
