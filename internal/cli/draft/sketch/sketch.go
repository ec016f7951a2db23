// Package sketch describes valid inputs, as far as they can be guessed, and writes a generator of them in Starlark.
//
// A sketch is a tree of Nodes. Its shape comes from elsewhere: from the samples of a program (package stdin), or from
// the parameters of functions (package signature). Learn then gives each node its range, and finds the Invariants.
// An input that is read against the tree becomes a tree of Values, so a sample and a generated case can be asked the
// same questions.
package sketch

import (
	"iter"
	"slices"

	"github.com/umpire/umpire/internal/cli/draft/clues"
)

// A Sketch is that of a program's input, of one function, or of one class.
type Sketch struct {
	// Root is a Record for a program. Otherwise it is a List of a Menu of calls.
	Root *Node
	// Read returns nil for an input that does not fit.
	Read       func(input []byte) *Value
	Samples    []*Value
	Invariants []*Invariant
	// Twin, if set, makes each case with the items that this is about in the opposite order.
	Twin *Invariant
	// Unended says that the last line of an input has no newline.
	Unended bool
	// Gap, if set, says why there can be no generator.
	Gap string
}

// A Kind is what a node stands for.
type Kind int

// The kinds. A Token becomes one of the next four once it has been learnt.
const (
	Token  Kind = iota
	Number      // from Lo to Hi
	Word        // of Lo to Hi Letters, or one of the Pool
	Text        // of Lo to Hi words
	Choice      // one of the Pool, and nothing else
	Truth
	Code   // the Starlark in the Pool, for an argument that we do not look into
	Object // the result of the constructor in Refers
	Record // its Parts in turn
	List   // from Lo to Hi of its one Part
	Menu   // one of its Parts, which are Records
)

// A Node is a field of the input, or a group of fields.
type Node struct {
	Kind   Kind
	Name   string
	Parent *Node
	Parts  []*Node
	Lo, Hi float64
	// Why is the evidence for the range, in whole sentences. Known says that it is more than a guess from the samples.
	Why   string
	Known bool
	// whyEnds are the parts of Why that are about Lo and about Hi.
	whyEnds [2]string
	// Type and Prompt are what the solution says of the field.
	Type   clues.Type
	Prompt string

	// A Number has Decimals, and is often one of Near. The day of a Stamp that has three parts ends with its month.
	Decimals int
	Near     []float64
	// Stamp has the parts of a date or a time that the Number belongs to, the largest unit first.
	Stamp []*Node

	// Among is the item of a list that this field is often equal to, and Echoes an earlier word that it is often like.
	Among, Echoes *Node

	Pool    []string
	Letters string
	// Once has the characters that stand in just one of the words of a List.
	Once string
	// Gaps may stand between the words of a Text.
	Gaps []string
	// Cases are the methods of a string that give the ways to write a word.
	// Places, if set, has each letter's own range.
	Cases, Places []string

	// Refers is the count of a List, which has Extra items more than that. It is also the field that a Choice repeats.
	Refers *Node
	Extra  int
	// Stop is the Choice that follows a List and ends it.
	Stop *Node

	Layout
	Passing
	// Call is set on the Record of a call's arguments.
	Call *Call
}

// Layout is how a field stands in a program's input.
type Layout struct {
	// Before is the space or the line end before it, and Between is that between the items of a List.
	Before, Between string
	// Verb is set if a number must be written as by printf.
	Verb string
	// Ends says where a List or a Token ends, unless Refers or Stop do.
	Ends Ending
	// Leaves is how many fields follow a List that Ends with the input.
	Leaves int
}

// An Ending is a place in a program's input.
type Ending int

// The endings. Without one, a Token is one word, and a List has Lo items.
const (
	EndOfLine Ending = iota + 1
	EndOfInput
)

// Passing is how a value is given to a function.
type Passing struct {
	// As wraps the value, which stands for its %s. Keys are those of a Record that is a dict.
	As   string
	Keys []string
	// A Hidden field is no argument. An Optional one may be left out, and a Shown one is compared after the call.
	Hidden, Optional, Shown bool
	// Spare is the room after the items of an array.
	Spare int
}

// AsText passes a Number as a string, and AsDict a List of pairs as a dict.
const AsText, AsDict = "str(%s)", "dict(%s)"

// Nested is the Code of a list that holds numbers and further such lists.
const Nested = "nested(g, 1, 9)"

// A Call says what a Record's parts are the arguments of.
type Call struct {
	Role        Role
	Class, Name string
	// Changes says that a method may change its object. Options are those of its step, in Starlark.
	Changes bool
	Options string
}

// A Role is a way to be called.
type Role int

// The roles.
const (
	Function Role = iota
	Static
	Constructor
	Method
	Attribute
)

// Group makes a node of its parts.
func Group(kind Kind, name string, parts ...*Node) *Node {
	n := &Node{Kind: kind, Name: name}
	n.Adopt(parts...)
	return n
}

// Adopt adds parts.
func (n *Node) Adopt(parts ...*Node) {
	for _, p := range parts {
		p.Parent, n.Parts = n, append(n.Parts, p)
	}
}

// All yields the node and all that is in it, outer before inner.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Parts, func(p *Node) bool { return !p.walk(yield) })
}

// IsField reports whether the node is a single value.
func (n *Node) IsField() bool { return n.Kind < Record }

// IsFlat reports whether the node is a field, or a Record of fields.
func (n *Node) IsFlat() bool {
	return n.IsField() || n.Kind == Record && !slices.ContainsFunc(n.Parts, func(p *Node) bool { return !p.IsField() })
}

// list returns the List that has the node, or its Record, for an item.
func (n *Node) list() *Node {
	if n.Parent != nil && n.Parent.Kind == Record && n.Parent.IsFlat() {
		n = n.Parent
	}
	if n.Parent != nil && n.Parent.Kind == List {
		return n.Parent
	}
	return nil
}

// Counts returns the Lists whose length a node gives.
func (n *Node) Counts() (counted []*Node) {
	if n.Parent != nil {
		for other := range n.Parent.All() {
			if other.Kind == List && other.Refers == n {
				counted = append(counted, other)
			}
		}
	}
	return counted
}

// Ranged returns the nodes whose Lo and Hi are their own to change.
func (s *Sketch) Ranged() (nodes []*Node) {
	for n := range s.Root.All() {
		sized := n.Kind == List && n.Refers == nil && n != s.Root || n.Kind == Text || n.Kind == Word && n.Places == nil
		if n.Kind == Number || sized && s.kept(n, AsLong) == nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// A Value is what an input has for a Node. That of a Menu is the chosen Record's.
type Value struct {
	Node   *Node
	Parent *Value
	Parts  []*Value
	// Text is a field as it was written, and Before as in a Layout.
	Text, Before string
}

// Add appends a part, and returns it.
func (v *Value) Add(part *Value) *Value {
	part.Parent, v.Parts = v, append(v.Parts, part)
	return part
}

// Of returns all that some inputs have for a node.
func Of(n *Node, inputs ...*Value) (all []*Value) {
	for _, v := range inputs {
		if v.Node == n {
			all = append(all, v)
		} else {
			all = append(all, Of(n, v.Parts...)...)
		}
	}
	return all
}

// Near returns the value of a node in the innermost group round v that has one, or nil.
func (v *Value) Near(n *Node) *Value {
	for ; v != nil; v = v.Parent {
		if at := slices.IndexFunc(v.Parts, func(p *Value) bool { return p.Node == n }); at >= 0 {
			return v.Parts[at]
		}
	}
	return nil
}
