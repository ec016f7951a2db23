package ccode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

func isOneOf(word, words string) bool { return word != "" && strings.Contains(words, " "+word+" ") }

const (
	recordWords = " struct class union enum "
	numberWords = " void bool _Bool char short int long float double signed unsigned "
	otherWords  = " const constexpr volatile static inline __inline __inline__ extern virtual explicit friend " +
		"typedef register restrict __restrict __restrict__ mutable typename _Noreturn __extension__ " +
		"thread_local _Thread_local "
)

func (r *reader) attributes() {
	for r.take("__attribute__") || r.take("alignas") || r.peek(0) == "[" && r.peek(1) == "[" {
		r.group()
	}
}

// specifiers reads the type that a declaration starts with, and the words that are no part of that.
func (r *reader) specifiers() (t *Type, words []string) {
	defer r.nest()()
	var number []string
	for done := false; !done; {
		r.attributes()
		switch word := r.peek(0); {
		case isOneOf(word, otherWords):
			words = append(words, r.next())
		case isOneOf(word, numberWords):
			number = append(number, r.next())
		case isOneOf(word, recordWords):
			t = r.record(r.next())
		case t == nil && number == nil && (source.IsName(word) || word == ":") && word != "operator":
			t = r.namedType()
			done = t == nil
		default:
			done = true
		}
	}
	if t == nil {
		t = numberType(number)
	}
	qualified := *t
	qualified.Const = t.Const || slices.Contains(words, "const") || slices.Contains(words, "constexpr")
	return &qualified, words
}

func numberType(words []string) *Type {
	has := func(word string) bool { return slices.Contains(words, word) }
	name := strings.Join(lists.Where(words, func(w string) bool { return !isOneOf(w, " int signed unsigned ") }), " ")
	name = cmp.Or(strings.Replace(name, "_Bool", "bool", 1), "int")
	if has("unsigned") {
		name = "unsigned " + name
	} else if has("signed") && name == "char" {
		name = "signed char"
	}
	return basic(name)
}

// qualifiedName reads a name with its scopes, and returns the arguments of the last template among them.
func (r *reader) qualifiedName() (path, arguments []string) {
	for r.take(":", ":"); source.IsName(r.peek(0)) || r.peek(0) == "~"; {
		name := r.next()
		switch name {
		case "~":
			name += r.next()
		case "operator":
			r.take("(", ")")
			r.until("(", ";")
		}
		if path = append(path, name); r.peek(0) == "<" {
			arguments = r.group()
		}
		if r.peek(2) == "*" || !r.take(":", ":") {
			break
		}
	}
	return path, arguments
}

// namedType returns nil, and consumes nothing, if the name is that of a function without a type.
func (r *reader) namedType() *Type {
	before := r.tokens
	path, arguments := r.qualifiedName()
	if len(path) == 1 && isOneOf(path[0], " decltype typeof __typeof__ ") {
		r.group()
	} else if len(path) == 0 || r.peek(0) == "(" && r.peek(1) != "*" && r.peek(1) != "&" {
		r.tokens = before
		return nil
	}
	name, standard := path[len(path)-1], len(path) == 1 || path[0] == "std"
	switch record := r.tags[name]; {
	case r.typedefs[name] != nil && arguments == nil:
		return r.typedefs[name]
	case record != nil && arguments == nil && record.Constants != nil:
		return &Type{Kind: Enum, Name: record.Spelling, Record: record}
	case record != nil && arguments == nil:
		return &Type{Kind: Struct, Name: record.Spelling, Record: record}
	case standard && libraryType(name) != "":
		return &Type{Kind: Integer, Name: name, Basic: libraryType(name)}
	case standard && name == "string" && r.Language == source.CPP:
		return &Type{Kind: String, Name: "std::string"}
	case standard && name == "vector" && arguments != nil:
		item := r.part(arguments).param().Type
		return &Type{Kind: Vector, Name: "std::vector<" + item.String() + ">", Of: item}
	}
	return &Type{Name: spell(r.since(before))}
}

// A declarator is the part of a declaration that is about one name.
type declarator struct {
	name string
	// path has the scopes that the name was written with.
	path []string
	// typ is a function's result.
	typ                          *Type
	reference, isFunction, vague bool
	params                       []Param
}

func (r *reader) declarator(t *Type) (d declarator) {
	defer r.nest()()
	for stars := 0; ; r.attributes() {
		if r.take("*") {
			if t = PointerTo(t); stars > 3 {
				t = &Type{Name: "pointer"}
			}
			stars++
		} else if r.take("&") {
			d.reference = true
		} else if isOneOf(r.peek(0), otherWords) {
			r.next()
		} else {
			break
		}
	}
	var inner []string
	if r.peek(0) == "(" && (r.peek(1) == "*" || r.peek(1) == "&") {
		inner = r.group()
	} else if path, _ := r.qualifiedName(); len(path) > 0 {
		d.name, d.path = path[len(path)-1], path[:len(path)-1]
	}
	if r.peek(0) == "(" && inner == nil {
		d.isFunction = true
		d.params, d.vague = r.part(r.group()).params()
	} else if r.peek(0) == "(" {
		t = &Type{Name: t.String() + " (*)(" + spell(r.group()) + ")"}
		d.name, inner = r.part(inner).declarator(t).name, nil
	}
	if d.typ = r.dimensions(t); inner != nil {
		return r.part(inner).declarator(d.typ)
	}
	return d
}

func (r *reader) dimensions(t *Type) *Type {
	defer r.nest()()
	if r.peek(0) != "[" {
		return t
	}
	length := r.length(lists.Without(r.group(), func(t string) bool { return isOneOf(t, otherWords) }), 0)
	return ArrayOf(r.dimensions(t), length)
}

// params are vague if they are only names, as in the oldest C.
func (r *reader) params() (params []Param, vague bool) {
	if len(r.tokens) == 1 && r.take("void") {
		return nil, false
	}
	vague = r.Language == source.C && len(r.tokens) > 0
	for len(r.tokens) > 0 {
		p := Param{Type: &Type{Name: "..."}, optional: true}
		if !r.take(".", ".", ".") {
			p = r.param()
			p.optional = r.take("=")
		}
		r.until(",")
		r.take(",")
		params, vague = append(params, p), vague && p.Name == "" && p.Type.Kind == Unknown
	}
	return params, vague
}

func (r *reader) param() Param {
	base, _ := r.specifiers()
	d := r.declarator(base)
	p := Param{Name: d.name, Type: d.typ, Reference: d.reference, Length: -1}
	if d.isFunction {
		p.Type = &Type{Name: "function"}
	} else if d.typ.Kind == Array {
		p.Type, p.Brackets, p.Length, p.Reference = PointerTo(d.typ.Of), true, d.typ.Length, false
	}
	return p
}

// ParseType reads a type as a script names it.
func (lib *Library) ParseType(written string) (*Type, bool) {
	r := &reader{cursor: cursor{tokens: lex(written)}, Library: lib}
	base, ok := r.knownType()
	if !ok {
		return nil, false
	}
	d := r.declarator(base)
	item, _ := d.typ.Items()
	return d.typ, len(r.tokens) == 0 && d.name == "" && !d.isFunction && item.Kind != Void && item.Supported()
}

// knownType is specifiers for a library that is in use, which must not change.
func (r *reader) knownType() (*Type, bool) {
	r.tokens = lists.Without(r.tokens, func(t string) bool { return isOneOf(t, recordWords) })
	before := len(r.tokens)
	t, _ := r.specifiers()
	return t, len(r.tokens) < before && t.Kind != Unknown
}
