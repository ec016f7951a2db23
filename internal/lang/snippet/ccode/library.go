package ccode

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Library is what some source code declares.
type Library struct {
	Language *source.Language
	// Functions has one for each number of arguments that a function can be called with.
	Functions []*Function
	Records   []*Record

	// tags and typedefs are by simple name.
	tags     map[string]*Record
	typedefs map[string]*Type
	// constants and macros have the tokens that a name stands for.
	constants, macros map[string][]string
}

// A Role is a way to be called.
type Role int

// The roles. A Getter and a Setter stand for a field.
const (
	Free Role = iota
	Static
	Constructor
	Method
	Getter
	Setter
)

// A Function is anything that a step can call.
type Function struct {
	Role Role
	// Name is the simple one, and Scope the namespaces, each followed by ::.
	Name, Scope string
	Owner       *Record
	Result      *Type
	// Params start with a pointer to the object if the function HasReceiver.
	Params []Param
	// File has the definition, and is "" if none has.
	File string
	// Prototype is as it was written. Vague says that it tells nothing of the parameters.
	Prototype string
	Vague     bool
	// body has a space on each side of every token.
	body string
	// all are the parameters with those that this call leaves to their defaults.
	all     []Param
	answers sync.Map
}

// A Param is a parameter. One that was written as an array is a pointer.
type Param struct {
	Name      string
	Type      *Type
	Reference bool
	// Brackets says that it was written as an array, and Length of how many items, or else -1.
	Brackets bool
	Length   int
	optional bool
}

// HasReceiver reports whether the function is called on an object.
func (f *Function) HasReceiver() bool { return f.Role >= Method }

// FreeFunction is the standard library's free, which a step may call too.
var FreeFunction = &Function{
	Name: "free", Result: basic("void"), Params: []Param{{Name: "block", Type: PointerTo(basic("void"))}},
	Prototype: "void free(void *block)", body: " free ( block ) ",
}

func newLibrary(l *source.Language) *Library {
	return &Library{
		Language: l, tags: map[string]*Record{}, typedefs: map[string]*Type{},
		constants: map[string][]string{}, macros: map[string][]string{},
	}
}

// Declared reads one file, as it is or as the preprocessor has left it. It passes over the system's headers.
func Declared(l *source.Language, f source.File) *Library {
	lib := newLibrary(l)
	lib.read(f)
	return lib
}

// Solution reads all that an assignment's own code declares.
func Solution(l *source.Language, solution, provided []source.File) *Library {
	lib := newLibrary(l)
	headers, code := lists.Split(lists.Where(slices.Concat(provided, solution), func(f source.File) bool {
		return source.CPP.Takes(source.Of(f.Path))
	}), func(f source.File) bool { return source.IsHeader(f.Path) })
	for _, f := range headers { // so that their order does not matter
		lib.read(f)
	}
	lib.Functions = nil
	for _, f := range append(headers, code...) {
		lib.read(f)
	}
	for _, r := range lib.Records {
		r.provided = slices.Contains(source.Paths(provided), r.File)
		lib.addImplicit(r)
	}
	lib.Functions = lists.Without(lib.Functions, func(f *Function) bool { return f.Name == "main" })
	return lib
}

// addImplicit adds what a struct or a class can do without declaring it.
func (lib *Library) addImplicit(r *Record) {
	self := &Type{Kind: Struct, Name: r.Spelling, Record: r}
	for _, field := range lists.Without(r.Fields, func(f Field) bool { return f.Hidden }) {
		receiver, prototype := Param{Type: PointerTo(self)}, field.Type.Declare(field.Name)
		lib.Functions = append(lib.Functions,
			&Function{
				Role: Getter, Name: field.Name, Owner: r, Result: field.Type.Changeable(), Prototype: prototype,
				Params: []Param{receiver},
			},
			&Function{
				Role: Setter, Name: field.Name, Owner: r, Result: basic("void"), Prototype: prototype,
				Params: []Param{receiver, {Name: field.Name, Type: field.Type}},
			})
	}
	if lib.Language != source.CPP || r.File == "" || r.Constants != nil {
		return
	}
	own := lib.Find(Constructor, r, r.Name)
	constructor := func(written string, params ...Param) {
		lib.Functions = append(lib.Functions, &Function{
			Role: Constructor, Name: r.Name, Owner: r, Result: self, Params: params,
			Prototype: r.Name + "(" + written + ")",
		})
	}
	if len(own) == 0 && r.active {
		constructor("")
	}
	if !slices.ContainsFunc(own, (*Function).Copies) {
		original := *self
		original.Const = true
		constructor("const "+r.Name+" &", Param{Type: &original, Reference: true})
	}
}

// Copies reports whether the function is a copy constructor.
func (f *Function) Copies() bool {
	return f.Role == Constructor && len(f.Params) == 1 && f.Params[0].Type.Record == f.Owner
}

// Find returns the overloads of a name.
func (lib *Library) Find(role Role, owner *Record, name string) []*Function {
	found := lists.Where(lib.Functions, func(f *Function) bool {
		return f.Role == role && f.Owner == owner && f.Name == name
	})
	if found == nil && role == Free && name == FreeFunction.Name {
		return []*Function{FreeFunction}
	}
	return found
}

// Callable is Find with an error for the instructor if there is nothing that a step can call.
func (lib *Library) Callable(role Role, owner *Record, name string) ([]*Function, error) {
	found := lib.Find(role, owner, name)
	if len(found) == 0 {
		alike := lists.Where(lib.Functions, func(f *Function) bool { return f.Role == role && f.Owner == owner })
		names := lists.Set(lists.Map(alike, func(f *Function) string { return f.Name }))
		lacks := "the solution has no function"
		if lib.macros[name] != nil || owner != nil && owner.Derived {
			return nil, fmt.Errorf("%s cannot be called, since calls do not support macros or inherited methods; %s",
				name, otherWays)
		}
		if owner != nil {
			lacks = fmt.Sprintf("the solution's %s has no public %s", owner.Name, role)
		}
		return nil, fmt.Errorf("%s %s; %s", lacks, name, text.Suggest(name, names, "add it, or mend the call"))
	}
	if usable := lists.Where(found, func(f *Function) bool { return f.unsupported() == nil }); len(usable) > 0 {
		return usable, nil
	}
	return nil, fmt.Errorf("%s cannot be called, since calls do not support its type %s; %s",
		found[0].Prototype, found[0].unsupported(), otherWays)
}

const otherWays = "call a function in provided/ that uses it, or judge a whole program"

func (r Role) String() string {
	return []string{"function", "static method", "constructor", "method", "field", "field"}[r]
}

// NeedsCPP reports whether C has no way to write the function.
func (f *Function) NeedsCPP() bool {
	return f.Role != Free && f.Role < Getter || slices.ContainsFunc(f.Types(), (*Type).NeedsCPP) ||
		slices.ContainsFunc(f.Params, func(p Param) bool { return p.Reference && !p.Type.Const })
}

// Types are those of the result and the parameters.
func (f *Function) Types() []*Type {
	return append([]*Type{f.Result}, lists.Map(f.Params, func(p Param) *Type { return p.Type })...)
}

func (f *Function) unsupported() *Type {
	for _, t := range f.Types() {
		if !t.Supported() && f != FreeFunction || f.Role == Setter && t.Kind == Array {
			return t
		}
	}
	return nil
}

// Named returns the functions that can be called with these words alone.
func (lib *Library) Named(words map[string]bool) []*Function {
	return lists.Where(append(slices.Clip(lib.Functions), FreeFunction), func(f *Function) bool {
		named := words[f.Name] || f.Role == Constructor &&
			slices.ContainsFunc(lib.namesOf(f.Owner), func(name string) bool { return words[name] })
		return named && f.unsupported() == nil
	})
}

func (lib *Library) namesOf(r *Record) (names []string) {
	for name, t := range lib.typedefs {
		if t.Record == r {
			names = append(names, name)
		}
	}
	return names
}

// Has reports whether a function or a type has a name.
func (lib *Library) Has(name string) bool {
	return lib.typedefs[name] != nil || lib.tags[name] != nil || len(lib.Find(Free, nil, name)) > 0
}

// Record returns the struct or the class of a name in any case of letters, or nil.
func (lib *Library) Record(name string) *Record {
	names := func(r *Record) []string { return append(lib.namesOf(r), r.Name) }
	found := lists.Where(lib.Records, func(r *Record) bool {
		return slices.ContainsFunc(names(r), func(own string) bool { return strings.EqualFold(own, name) })
	})
	found = lists.Prefer(found, func(r *Record) bool { return slices.Contains(names(r), name) })
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

// IsPublic reports whether the fields behind a pointer that a function returns are part of the assignment. They
// may be the solution's own way to store things if the pointer is one that the called functions take.
func (lib *Library) IsPublic(r *Record, words map[string]bool) bool {
	takes := func(f *Function) bool {
		return f.Role == Free && words[f.Name] && slices.ContainsFunc(f.Params, func(p Param) bool {
			return p.Type.Kind == Pointer && p.Type.Of.Record == r
		})
	}
	return r.provided || !slices.ContainsFunc(lib.Functions, takes) ||
		!slices.ContainsFunc(r.Fields, func(f Field) bool { return !words[f.Name] })
}
