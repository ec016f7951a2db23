// Package syntax holds facts about source code in terms that belong to no language.
//
// A toolchain that can parse fills them in for lang.Program's Syntax, and package structure
// checks an assignment's rules against them. A toolchain must provide each file's Text and a
// tree whose nodes have their Kind, Word, Span and Name. Everything else may be left empty where
// the compiler does not know it: a check that lacks a fact reports nothing.
package syntax

import (
	"iter"

	"github.com/umpire/umpire/internal/source"
)

// A Program is the student's own files that are in use.
type Program struct {
	Language *source.Language
	Files    []File
	// Others are the simple names of the classes and top-level functions in the remaining files:
	// those that the assignment supplied, and those that were left out.
	Others []string
}

// A File is one source file.
type File struct {
	Language *source.Language
	// Text is the file as it was compiled, with every line at its original number.
	Path, Text string
	// Package and Imports are as the student wrote them, before any repair.
	Package Clause
	Imports []Clause
	// Broken says that the file does not compile. If it does not even parse, Root has no children.
	Broken bool
	// Root has the top-level declarations as its children.
	Root *Node
	// Supertypes has all those of each Class and Owner in the tree, indirect ones too.
	Supertypes map[string][]string
	// TopClass is the class that all others inherit from, and Prelude starts the qualified
	// names that need no import.
	TopClass, Prelude string
}

// A Clause is a package or import declaration. The Name of a wildcard ends in ".*".
type Clause struct {
	Name string
	Line int
	// Node is set where an import is a part of the tree.
	Node *Node
}

// A Span is a range of bytes in a file's text.
type Span struct{ Start, End int }

// A Node is a part of a syntax tree, with what the compiler knows of it.
type Node struct {
	Kind Kind
	// Word is the language's own word for the node, in lower case. It tells apart the nodes of one
	// Kind: a Class is a "class", an "interface", an "enum" or a "record".
	Word string
	Role Role
	// Span is that of the parent if the compiler supplied the node.
	Span
	// Name is what the node declares or refers to, and Symbol what sort of thing that is.
	Name   string
	Symbol Symbol
	// Type is a variable's type or a function's result, as written. For a parameter in Python it is
	// how that is passed: "a", "a=" with a default, "*a", "**a", or ":a" by keyword only.
	Type string
	// Class is the qualified name of the node's class, or of its elements' if it is an array.
	// Owner is that of the class that has the field or the method.
	Class, Owner string
	// Value is that of a literal or a constant.
	Value string
	// Modifiers include the implicit ones.
	Modifiers []string
	Trait     Trait
	Construct Construct

	// Declares is a key, unique in the program, for what the node declares or gives a value to. Refers has
	// the keys of all that a name may stand for, and Unsure says that it may be something else as well.
	Declares string
	Refers   []string
	Unsure   bool
	// Library has the qualified names of all that a name may stand for outside the program, where Class and
	// Owner cannot tell. Symbol is then Method if it is taken from an object, whose type is "?" if unknown.
	Library []string

	Parent   *Node
	Children []*Node
}

// A Kind is what a node is.
type Kind int

// The kinds. Where the order of the children matters, it is given.
const (
	Other      Kind = iota // a statement or an expression that decides or computes something
	Class                  // a declaration of any sort of type
	Function               // a declaration of a function, a method or a constructor
	Variable               // a declaration of a field, a parameter or a local
	Modifiers              // what stands before a declaration
	Annotation             // also a decorator
	Block
	Lambda
	Assignment // the target, and the value
	Update     // the target, as in += and ++
	Name
	Member    // the receiver, as in a.b
	Reference // the receiver of a method that is named and not called
	Call      // what is called, and the arguments
	NewArray
	Number // a literal
	Null
	Negation
	Sum // or a difference
	Product
	Brackets
	Generic  // the type, and its arguments
	Plumbing // what only passes a value on or names a type: a return, a cast, a new object
	Doc      // a string that serves as a comment
)

// A Construct is a piece of syntax that a rule can forbid, by this name.
type Construct string

// The constructs.
const (
	For           Construct = "for"
	While         Construct = "while" // also with do
	Comprehension Construct = "comprehension"
	If            Construct = "if"
	Conditional   Construct = "conditional" // an if within an expression
	Switch        Construct = "switch"
	Try           Construct = "try"
	Break         Construct = "break"
	Continue      Construct = "continue"
	Goto          Construct = "goto"
	Closure       Construct = "lambda"
	Global        Construct = "global"
	Slice         Construct = "slice"
)

// A Role is what a node is to its parent, where its kind does not tell.
type Role string

// The roles.
const (
	Value     Role = "value"     // of a variable
	Parameter Role = "parameter" // of a function
	Size      Role = "size"      // of a new array
	Supertype Role = "supertype" // of a class
)

// A Symbol is the sort of thing that a name stands for.
type Symbol int

// The symbols.
const (
	Unknown Symbol = iota
	Type
	Interface
	Field
	Enumerator
	Method
	Constructor
	Local // also a parameter
)

// A Trait is something that only knowledge of the language and its library can tell of a node.
type Trait int

// The traits.
const (
	Self         Trait = iota + 1 // a name for the object itself
	Constructs                    // a constructor, or a reference to one
	Overrides                     // a method that is marked as replacing an inherited one
	Bound                         // a variable that may get values that no Value or Assignment shows
	Prints                        // a name that leads to standard output
	ReadsInteger                  // a name of a function that takes a whole number from a text
	Checks                        // an assertion
	Fills                         // a name of a variable whose value gets something put into it
	Started                       // code that runs only if its file is started as a program
	Replaced                      // a definition whose name a later one takes
)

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

// Mentions reports whether the node, or anything in it, has a name.
func (n *Node) Mentions(name string) bool {
	return !n.walk(func(part *Node) bool { return part.Name != name })
}
