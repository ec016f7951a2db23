// Package ccode is the dialect of calls in C and C++.
//
// A statement means nothing without the prototypes, so the package first reads what source code declares
// (declare.go) into a Library. The solution's library then reads statements (parse.go) and writes them
// (statement.go). It needs no compiler, and takes what it does not understand for a type that is Unknown.
package ccode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Kind sorts types.
type Kind int

// The kinds of type.
const (
	Unknown Kind = iota
	Void
	Bool
	Char
	Integer
	Real
	Enum
	String
	Vector
	Pointer
	Array
	Struct
)

// A Type is one of C or C++.
type Type struct {
	Kind Kind
	// Name is how a declaration has spelt it, unless that was with * or []. Basic is a number's own name.
	Name, Basic string
	Const       bool
	// Of is what a Pointer, an Array or a Vector has. Length is an Array's, or -1 if it is not known.
	Of     *Type
	Length int
	Record *Record
}

// A Record is a struct, a class or an enum.
type Record struct {
	// Name is its simple name, and Spelling how code outside of it names it.
	Name, Spelling string
	// File has its body, and is "" if none has.
	File      string
	Fields    []Field
	Constants []string
	// Derived says that it has members besides those that it declares.
	Derived                    bool
	provided, active, destroys bool
}

// A Field is one of a struct or a class.
type Field struct {
	Name   string
	Type   *Type
	Hidden bool
}

func basic(name string) *Type {
	kind := map[string]Kind{
		"void": Void, "bool": Bool, "char": Char, "float": Real, "double": Real, "long double": Real,
	}[name]
	return &Type{Kind: cmp.Or(kind, Integer), Name: name, Basic: name}
}

// PointerTo returns the type of a pointer.
func PointerTo(t *Type) *Type { return &Type{Kind: Pointer, Of: t} }

// ArrayOf returns the type of an array.
func ArrayOf(t *Type, length int) *Type { return &Type{Kind: Array, Of: t, Length: length} }

// Changeable returns the type without its own const.
func (t *Type) Changeable() *Type {
	c := *t
	if c.Const = false; c.Kind == Array {
		c.Of = c.Of.Changeable()
	}
	return &c
}

// IsNumber is true of characters and truth values too.
func (t *Type) IsNumber() bool { return Bool <= t.Kind && t.Kind <= Real }

// IsText reports whether the type holds a string, or points to one.
func (t *Type) IsText() bool {
	return t.Kind == String || (t.Kind == Pointer || t.Kind == Array) && t.Of.Kind == Char
}

// Bits is the size of a number on a machine of 64 bits.
func (t *Type) Bits() int {
	name := strings.TrimPrefix(strings.TrimPrefix(t.Basic, "un"), "signed ")
	return cmp.Or(bits[name], 64)
}

var bits = map[string]int{"bool": 8, "char": 8, "short": 16, "int": 32, "float": 32, "long double": 128}

func (t *Type) unsigned() bool { return strings.HasPrefix(t.Basic, "unsigned") }

// Items returns the type and the number of what an array has in all its dimensions. Any other type is one item.
func (t *Type) Items() (*Type, int) {
	if t.Kind != Array {
		return t, 1
	}
	item, n := t.Of.Items()
	return item, min(n*t.Length, MaxItems+1)
}

// MaxItems bounds an array.
const MaxItems = 200_000

// Key is equal for types that differ only in const and in their spelling.
func (t *Type) Key() string {
	switch t.Kind {
	case String:
		return "std::string"
	case Vector:
		return "std::vector<" + t.Of.Key() + ">"
	case Pointer:
		return t.Of.Key() + "*"
	case Array:
		return fmt.Sprintf("%s[%d]", t.Of.Key(), t.Length)
	case Struct, Enum:
		return t.Record.Spelling
	default:
		return cmp.Or(t.Basic, t.Name)
	}
}

// Declare writes the declaration of a name, or the type alone for "".
func (t *Type) Declare(name string) string {
	switch {
	case t.Name != "" && t.Const:
		return strings.TrimSpace("const " + t.Name + " " + name)
	case t.Name != "":
		return strings.TrimSpace(t.Name + " " + name)
	case t.Kind == Pointer && t.Of.Kind == Array && t.Of.Name == "":
		return t.Of.Declare("(*" + name + ")")
	case t.Kind == Pointer:
		return t.Of.Declare("*" + name)
	case t.Length < 0:
		return t.Of.Declare(name + "[]")
	}
	return t.Of.Declare(fmt.Sprintf("%s[%d]", name, t.Length))
}

func (t *Type) String() string { return t.Declare("") }

// Any reports whether the type, or one that it holds or points to, passes a test.
func (t *Type) Any(test func(*Type) bool) bool { return t.any(test, map[*Record]bool{}) }

func (t *Type) any(test func(*Type) bool, seen map[*Record]bool) bool {
	if test(t) {
		return true
	} else if t.Kind != Struct || seen[t.Record] {
		return t.Of != nil && t.Of.any(test, seen)
	}
	seen[t.Record] = true
	return slices.ContainsFunc(t.Record.Fields, func(f Field) bool { return f.Type.any(test, seen) })
}

// IsPlain reports whether a value of the type is all data, which can be written down and compared.
func (t *Type) IsPlain() bool {
	return !t.Any(func(part *Type) bool {
		switch part.Kind {
		case Struct:
			r := part.Record
			return len(r.Fields) == 0 || r.active || r.Derived || slices.ContainsFunc(r.Fields, func(f Field) bool {
				return f.Hidden || f.Type.Any(func(inner *Type) bool { return inner.Record == r })
			})
		case Pointer:
			return !part.IsText()
		case Array:
			return part.Length < 0
		default:
			return part.Kind == Unknown || part.Kind == Void
		}
	})
}

// HoldsPointer reports whether a value of the type may lead to memory that nothing frees with it.
func (t *Type) HoldsPointer() bool {
	return t.Any(func(part *Type) bool { return part.Kind == Pointer || part.Kind == Unknown }) &&
		(t.Kind != Struct || !t.Record.destroys)
}

// NeedsCPP reports whether C lacks the type.
func (t *Type) NeedsCPP() bool {
	return t.Any(func(part *Type) bool {
		return part.Kind == String || part.Kind == Vector || part.Kind == Struct && part.Record.active
	})
}

// Supported reports whether a call can take or return the type.
func (t *Type) Supported() bool {
	switch t.Kind {
	case Pointer:
		item, _ := t.Of.Items()
		return item.Kind != Void && (item.Kind != Pointer || item.IsText() || item.Of.Kind == Struct) &&
			item.Supported()
	case Array:
		return t.Length >= 0 && t.Of.Supported()
	}
	return t.Kind == Struct || t.Kind == Void || t.IsPlain()
}

// libraryType returns the number that a standard header names so, or "".
func libraryType(name string) string {
	sizes := strings.NewReplacer("int8_t", "signed char", "int16_t", "short", "int32_t", "int", "int64_t", "long",
		"intptr_t", "long", "intmax_t", "long")
	switch name {
	case "size_t":
		return "unsigned long"
	case "ssize_t", "ptrdiff_t", "time_t":
		return "long"
	case "uint8_t":
		return "unsigned char"
	case "int8_t", "int16_t", "int32_t", "int64_t", "intptr_t", "intmax_t":
		return sizes.Replace(name)
	case "uint16_t", "uint32_t", "uint64_t", "uintptr_t", "uintmax_t":
		return "unsigned " + sizes.Replace(name[1:])
	}
	return ""
}
