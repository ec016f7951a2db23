// Package signature makes a sketch of each function and class of a solution, from the types of the parameters and
// from the calls in the samples.
//
// A file for each language lists what can be called (python.go, java.go, c.go). The rest is the same for all.
package signature

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

type node = sketch.Node

// A callable is a function, a constructor or a method.
type callable struct {
	sketch.Call
	parameters []parameter
	// returns is the type of its result, where that is stated. Helps says that another function calls it.
	returns string
	helps   bool
	// record has a node for each parameter, or is nil with the reason in gap.
	record *node
	gap    string
}

type parameter struct {
	name string
	// node is nil if the type is not stated, or is one that we cannot make values of.
	node *node
	// class is that of an object, and optional says that there is a default.
	class    string
	optional bool
	// counts is the place of the array that it gives the length of, from 1.
	counts int
}

// A use is a call in a case.
type use struct {
	name string
	// arguments are by position, and named by keyword. Each is a snippet.Value, or an expression.
	arguments []any
	named     map[string]any
}

// An expression is an argument whose value is not known.
type expression struct{ code, class string }

// A library is what one solution offers.
type library struct {
	language  *source.Language
	callables []*callable
	// uses reads a case. With a transcript, it follows the changes to variables.
	uses func(input, transcript []byte) []use
}

// A Gap is a function for which there is no generator.
type Gap struct{ Name, Why string }

// Sketches returns one for each class, and then one for each function. The samples have transcripts for outputs.
func Sketches(
	solution []source.File, d *snippet.Dialect, samples []form.Sample,
) (sketches []*sketch.Sketch, gaps []Gap) {
	lib := libraryOf(solution, d)
	var sampled []use
	for _, s := range samples {
		sampled = append(sampled, lib.uses(s.Input, s.Output)...)
	}
	lib.choose(sampled)
	for _, f := range lib.callables {
		lib.model(f, sampled)
	}
	for _, group := range lib.groups() {
		for _, f := range lists.Where(group, func(f *callable) bool { return f.record == nil }) {
			gaps = append(gaps, Gap{f.Name, f.gap})
		}
		if made := lists.Where(group, func(f *callable) bool { return f.record != nil }); group[0].record != nil {
			sketches = append(sketches, lib.sketch(made, samples))
		}
	}
	for _, s := range sketches {
		s.Learn(clues.Of(lib.only(s, solution)), func(n *node) []*sketch.Value { return kin(n, sketches) })
	}
	return sketches, gaps
}

// only returns the solution without the functions that have nothing to do with a sketch.
func (lib *library) only(s *sketch.Sketch, solution []source.File) []source.File {
	name := s.Calls()[0].Name
	return lists.Map(read(lib.language, solution), func(f *shape.File) source.File {
		code := []byte(f.Text)
		own := lists.Where(f.Functions, func(fn *shape.Function) bool { return fn.Name == name })
		for _, fn := range f.Functions {
			isUsed := func(user *shape.Function) bool { return f.Mentions(user.Span, fn.Name) }
			isOther := func(c *callable) bool { return c.Name == fn.Name && c.Role < sketch.Constructor }
			if slices.ContainsFunc(lib.callables, isOther) && !slices.ContainsFunc(own, isUsed) {
				copy(code[f.Start(fn.Span):f.End(fn.Span)], bytes.Repeat([]byte(" "), len(code)))
			}
		}
		return source.File{Path: f.Path, Data: code}
	})
}

// Offers returns the names of all that a solution lets a case call.
func Offers(solution []source.File, d *snippet.Dialect) []string {
	return lists.Map(libraryOf(solution, d).callables, func(f *callable) string { return f.Name })
}

func libraryOf(solution []source.File, d *snippet.Dialect) *library {
	lib := &library{language: d.Language,
		uses: func(input, transcript []byte) []use { return usesIn(d, input, transcript) }}
	switch d.Language {
	case source.Python:
		lib.readPython(solution)
	case source.Java:
		lib.readJava(solution)
	default:
		lib.readC(solution)
	}
	return lib
}

func (f *callable) fits(u use) bool {
	given := len(u.arguments) + len(u.named)
	required := len(lists.Without(f.parameters, func(p parameter) bool { return p.optional }))
	return u.name == f.Name && required <= given && given <= len(f.parameters)
}

// choose leaves out what seems to be the solution's own affair: a helper that no sample calls, and all overloads
// of a name but one.
func (lib *library) choose(sampled []use) {
	isSampled := func(f *callable) bool { return slices.ContainsFunc(sampled, f.fits) }
	all := lists.Without(lib.callables, func(f *callable) bool { return f.helps && len(sampled) > 0 && !isSampled(f) })
	lib.callables = lists.Where(all, func(f *callable) bool {
		overloads := lists.Where(all, func(other *callable) bool {
			return other.Name == f.Name && other.Class == f.Class
		})
		return f == lists.Highest(lists.Prefer(overloads, isSampled), func(f *callable) int {
			return len(f.parameters)
		})[0]
	})
}

// groups returns each constructor with its methods, and each function by itself.
func (lib *library) groups() (classes [][]*callable) {
	var functions [][]*callable
	for _, f := range lib.callables {
		methods := lists.Where(lib.callables, func(m *callable) bool {
			return m.Class == f.Class && m.Role >= sketch.Method
		})
		if f.Role == sketch.Constructor && (len(methods) > 0 || lib.isPassed(f.Class)) {
			classes = append(classes, append([]*callable{f}, methods...))
		} else if f.Role < sketch.Constructor {
			functions = append(functions, []*callable{f})
		}
	}
	return append(classes, functions...)
}

func (lib *library) isPassed(class string) bool {
	return slices.ContainsFunc(lib.callables, func(f *callable) bool {
		return f.record != nil && slices.ContainsFunc(slices.Collect(f.record.All()), func(n *node) bool {
			return n.Kind == sketch.Object && n.Refers.Call.Class == class
		})
	})
}

// model gives a callable its record. The constructors that its parameters need have come before it.
func (lib *library) model(f *callable, sampled []use) {
	record := &node{Kind: sketch.Record, Name: f.Name, Call: &f.Call}
	own := lists.Where(sampled, f.fits)
	for i, p := range f.parameters {
		seen := f.given(i, own)
		if p.optional && len(seen) == 0 && (len(own) > 0 || p.node == nil) {
			f.parameters = f.parameters[:i]
			break
		}
		n := lib.node(p, append(seen, lib.namesakes(p, sampled)...)[:max(len(seen), len(lib.namesakes(p, sampled)))])
		if n == nil {
			f.gap = fmt.Sprintf("neither a type that umpire knows nor a sample says what %s is", text.Clip(p.name, 40))
			return
		}
		n.Name, n.Optional = p.name, p.optional && len(seen) < max(len(own), 1)
		record.Adopt(n)
	}
	for i, p := range f.parameters {
		if p.counts > 0 {
			f.count(record.Parts[p.counts-1], record.Parts[i], own)
		}
		f.widen(record, record.Parts[i], f.given(i, own))
	}
	f.record = record
	if looks := lib.looks(f.returns); len(looks) > 0 && f.Role != sketch.Attribute {
		f.Options = fmt.Sprintf("read = %s", looks)
	}
}

// looks returns the methods by which an object of a class is compared, as a list in Starlark.
func (lib *library) looks(class string) string {
	var names string
	for _, m := range lib.callables {
		if m.Class == class && m.Role >= sketch.Method && !m.Changes && len(m.parameters) == 0 {
			names += fmt.Sprintf(", %q", m.Name)
		}
	}
	if names == "" {
		return ""
	}
	return "[" + names[2:] + "]"
}

// given returns what some uses pass for a parameter.
func (f *callable) given(i int, uses []use) (values []any) {
	for _, u := range uses {
		if v, isNamed := u.named[f.parameters[i].name]; isNamed {
			values = append(values, v)
		} else if i < len(u.arguments) {
			values = append(values, u.arguments[i])
		}
	}
	return values
}

// namesakes returns what the samples pass for a parameter of this name, in any function.
func (lib *library) namesakes(p parameter, sampled []use) []any {
	return lists.Flat(lib.callables, func(f *callable) []any {
		if at := slices.IndexFunc(f.parameters, func(other parameter) bool { return other.name == p.name }); at >= 0 {
			return f.given(at, lists.Where(sampled, f.fits))
		}
		return nil
	})
}

func (lib *library) node(p parameter, seen []any) *node {
	if p.class == "" && len(seen) > 0 {
		first, _ := seen[0].(expression)
		p.class = first.class
	}
	if n := lib.object(p.class); n != nil {
		return n
	} else if p.node != nil {
		return p.node
	}
	if len(seen) == 0 && lib.language == source.Python && shape.Among(p.name, "n k i index count times") {
		return number(clues.Whole)
	}
	return infer(seen)
}

// object returns nil unless the class has a constructor that has been modelled.
func (lib *library) object(class string) *node {
	for _, f := range lib.callables {
		if f.Role == sketch.Constructor && f.Class == class && f.record != nil {
			return &node{Kind: sketch.Object, Refers: f.record}
		}
	}
	return nil
}

// count ties an array to the parameter that gives its length, and keeps the room that the samples leave in it.
func (f *callable) count(array, count *node, own []use) {
	array.Refers = count
	at := func(n *node) int { return slices.Index(n.Parent.Parts, n) }
	for _, u := range own {
		items, _ := u.arguments[at(array)].(snippet.List)
		if n, ok := u.arguments[at(count)].(int64); ok && array.Spare > 0 {
			array.Spare = min(array.Spare, len(items)-int(n))
		}
	}
	if len(own) == 0 {
		array.Spare = 0
	}
}

// widen gives the rows of a matrix a common length, unless the samples have rows of different lengths.
func (f *callable) widen(record, n *node, seen []any) {
	if n.Kind != sketch.List || n.Parts[0].Kind != sketch.List || n.Parts[0].Refers != nil || n.Parts[0].Known {
		return
	}
	ragged := slices.ContainsFunc(seen, func(v any) bool {
		return len(lists.Set(lists.Map(snippet.Items(v), func(row any) int { return len(snippet.Items(row)) }))) > 1
	})
	if !ragged {
		n.Parts[0].Refers = &node{Kind: sketch.Number, Name: "columns", Passing: sketch.Passing{Hidden: true}}
		record.Adopt(n.Parts[0].Refers)
	}
}

func (lib *library) sketch(group []*callable, samples []form.Sample) *sketch.Sketch {
	menu := sketch.Group(sketch.Menu, "", lists.Map(group, func(f *callable) *node { return f.record })...)
	s := &sketch.Sketch{Root: sketch.Group(sketch.List, "", menu)}
	read := func(input, transcript []byte) *sketch.Value {
		top := &sketch.Value{Node: s.Root}
		for _, u := range lib.uses(input, transcript) {
			if at := slices.IndexFunc(group, func(f *callable) bool { return f.fits(u) }); at >= 0 {
				group[at].read(u, top)
			}
		}
		return top
	}
	s.Read = func(input []byte) *sketch.Value { return read(input, nil) }
	s.Samples = lists.Map(samples, func(sample form.Sample) *sketch.Value { return read(sample.Input, sample.Output) })
	return s
}

// kin returns the values of the fields in other functions that have a field's names and kind.
func kin(n *node, sketches []*sketch.Sketch) (values []*sketch.Value) {
	path := func(n *node) (names []string) {
		for ; n.Call == nil && n.Parent != nil; n = n.Parent {
			names = append(names, fmt.Sprint(n.Name, slices.Index(n.Parent.Parts, n)*lists.Either(n.Name == "", 1, 0)))
		}
		return names
	}
	for _, s := range sketches {
		for other := range s.Root.All() {
			textual := func(n *node) bool { return n.IsField() && (n.Kind != sketch.Number || n.As == sketch.AsText) }
			if other != n && (other.Kind == n.Kind || textual(n) && textual(other)) &&
				slices.Equal(path(other), path(n)) {
				values = append(values, sketch.Of(other, s.Samples...)...)
			}
		}
	}
	return values
}
