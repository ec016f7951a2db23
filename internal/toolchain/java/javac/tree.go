package javac

import (
	"encoding/binary"
	"errors"
	"iter"
	"unicode/utf16"
)

// A Node is a part of a syntax tree, with what the compiler knows of it. In a file
// with errors, Class, Symbol and Owner may be missing.
type Node struct {
	// Kind is a constant of com.sun.source.tree.Tree.Kind, such as "METHOD_INVOCATION".
	Kind string
	// Role is what the node is to its parent, where the kind does not tell: a variable's
	// "value", a method's "parameter", a new array's "size" or a class's "supertype".
	Role string
	// Span is that of the parent if the compiler supplied the node, as the type of a var.
	Span
	// Name is what the node declares or refers to; "<init>" for a constructor.
	Name string
	// Type is a variable's type or a method's result, as written.
	Type string
	// Class is the qualified name of the node's class, or of its elements' if it is an array.
	Class string
	// Symbol is a constant of javax.lang.model.element.ElementKind, such as "FIELD".
	Symbol string
	// Owner is the qualified name of the class that has the field or method.
	Owner string
	// Value is that of a literal or a constant.
	Value string
	// Modifiers include the implicit ones.
	Modifiers []string

	Parent   *Node
	Children []*Node
}

// All yields the node and everything in it, in the order of the text.
func (n *Node) All() iter.Seq[*Node] { return func(yield func(*Node) bool) { n.walk(yield) } }

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// A Tree is the classes of one source file.
type Tree struct {
	// Root has the top-level classes as its children.
	Root *Node
	// Supertypes has all those of each Class and Owner, indirect ones too.
	Supertypes map[string][]string
}

// ReadTree decodes one of a Compilation's Trees, given the text that was compiled.
func ReadTree(encoded []byte, text string) (Tree, error) {
	r := &treeReader{rest: encoded, offsets: make([]int, 0, len(text)+1)}
	for i, c := range text {
		for range utf16.RuneLen(c) {
			r.offsets = append(r.offsets, i)
		}
	}
	r.offsets = append(r.offsets, len(text))
	t := Tree{Root: &Node{Kind: "COMPILATION_UNIT", Span: Span{0, len(text)}}, Supertypes: map[string][]string{}}
	r.children(t.Root)
	for n := r.number(); n > 0 && !r.broken; n-- {
		name := r.word()
		t.Supertypes[name] = r.wordList()
	}
	if r.broken {
		return Tree{}, errors.New("the compiler gave no syntax tree")
	}
	return t, nil
}

// A treeReader reads what server/Facts.java writes. Once broken it yields zero values.
type treeReader struct {
	rest  []byte
	words []string
	// offsets turns Java's positions into bytes.
	offsets []int
	broken  bool
}

func (r *treeReader) number() int {
	n, size := binary.Uvarint(r.rest)
	if r.broken = r.broken || size <= 0 || n > 1<<31-1; r.broken {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n) - 1
}

func (r *treeReader) word() string {
	i := r.number()
	if i == len(r.words) {
		if size := r.number(); size >= 0 && size <= len(r.rest) {
			r.words, r.rest = append(r.words, string(r.rest[:size])), r.rest[size:]
		}
	}
	if r.broken = r.broken || i < 0 || i >= len(r.words); r.broken {
		return ""
	}
	return r.words[i]
}

func (r *treeReader) wordList() []string {
	var words []string
	for n := r.number(); n > 0 && !r.broken; n-- {
		words = append(words, r.word())
	}
	return words
}

func (r *treeReader) children(parent *Node) {
	for kind := r.word(); kind != ""; kind = r.word() {
		n := &Node{Kind: kind, Role: r.word(), Span: parent.Span, Parent: parent}
		if start, end := r.number(), r.number(); 0 <= start && start <= end && end < len(r.offsets) {
			n.Span = Span{r.offsets[start], r.offsets[end]}
		}
		n.Name, n.Type, n.Class, n.Symbol, n.Owner, n.Value = r.word(), r.word(), r.word(), r.word(), r.word(), r.word()
		n.Modifiers = r.wordList()
		r.children(n)
		parent.Children = append(parent.Children, n)
	}
}
