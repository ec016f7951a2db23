package signature

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

func (lib *library) readPython(solution []source.File) {
	var functions []*callable
	for _, f := range read(source.Python, solution) {
		for _, s := range f.Functions[0].Body {
			switch name := f.At(s.From + 1); {
			case strings.HasPrefix(name, "_") || name == "main" || strings.HasPrefix(name, "test"):
			case s.Word == "class" && !f.Mentions(s.Head, "Exception Enum ValueError ABC"):
				lib.pythonClass(f, s, name)
			case s.Word == "def" && !f.Mentions(s.Span, "input"):
				function := pythonFunction(f, s, "")
				function.helps, functions = isCalled(f, name, s.Span), append(functions, function)
			}
		}
	}
	lib.callables = append(lib.callables, functions...)
}

// read returns the files of a language that have functions.
func read(l *source.Language, files []source.File) []*shape.File {
	own := lists.Where(files, func(f source.File) bool { return l.IsCode(f.Path) })
	all := lists.Map(own, func(f source.File) *shape.File { return shape.Read(l, f) })
	return lists.Where(all, func(f *shape.File) bool { return len(f.Functions) > 0 })
}

// isCalled reports whether another function than main calls the one that is defined in a span.
func isCalled(f *shape.File, name string, own shape.Span) bool {
	return slices.ContainsFunc(f.Functions, func(fn *shape.Function) bool {
		return fn.Name != "" && fn.Name != "main" && !own.Holds(fn.From) && f.Mentions(fn.Span, name)
	})
}

// specialMethods are those that a handout asks for, and that take nothing or one plain argument.
const specialMethods = "__str__ __len__ __eq__ __lt__ __contains__ __getitem__ __add__ __sub__ __mul__"

func (lib *library) pythonClass(f *shape.File, class *shape.Statement, name string) {
	constructor := &callable{Call: sketch.Call{Role: sketch.Constructor, Class: name, Name: name}}
	lib.callables = append(lib.callables, constructor)
	for _, s := range class.Body {
		if s.Word == "" && f.Is(s.From+1, ":") && isDecorated(f, class, "dataclass") {
			constructor.parameters = append(constructor.parameters, pythonParameter(f, s.Head, name))
		} else if s.Word != "def" {
			continue
		}
		switch m := pythonFunction(f, s, name); {
		case s.Word != "def":
		case m.Name == "__repr__" && !slices.ContainsFunc(class.Body, func(s *shape.Statement) bool {
			return f.Is(s.From+1, "__str__")
		}):
			m.Name, lib.callables = "__str__", append(lib.callables, m)
		case m.Name == "__init__":
			constructor.parameters = m.parameters
		case strings.HasPrefix(m.Name, "_") && !shape.Among(m.Name, specialMethods) || isDecorated(f, s, "setter"):
		default:
			lib.callables = append(lib.callables, m)
		}
	}
}

func isDecorated(f *shape.File, s *shape.Statement, words string) bool {
	before := s.Neighbour(-1)
	return before != nil && f.Is(before.From, "@") && f.Mentions(before.Span, words)
}

// takesOut matches the names of methods that return something and also change their object.
var takesOut = text.Pattern(`(?i)^(pop|poll|next|remove|take|dequeue|draw|deal|` +
	`undo|redo|serve|extract|step|tick|incr|decr)`)

func pythonFunction(f *shape.File, def *shape.Statement, class string) *callable {
	function := &callable{Call: sketch.Call{Class: class, Name: f.At(def.From + 1)}}
	if def.Word != "def" {
		return function
	}
	for _, p := range f.Split(def.Head, ",") {
		if f.IsName(p.From) && p.From < p.To {
			function.parameters = append(function.parameters, pythonParameter(f, p, class))
		} else if !f.Is(p.From, "/") {
			break
		}
	}
	if f.Is(def.Head.To+1, "->") {
		function.returns = strings.Trim(f.At(def.Head.To+2), `"'`)
	} else if class != "" && f.Mentions(def.Span, class) {
		function.returns = class
	}
	switch {
	case class == "":
		return function
	case isDecorated(f, def, "staticmethod classmethod"):
		function.Role = sketch.Static
	case isDecorated(f, def, "property"):
		function.Role = sketch.Attribute
	default:
		function.Role = sketch.Method
	}
	if !isDecorated(f, def, "staticmethod") {
		function.parameters = function.parameters[min(len(function.parameters), 1):]
	}
	returns := slices.ContainsFunc(slices.Collect(def.All()), func(s *shape.Statement) bool {
		return f.Is(s.From, "return") && s.To > s.From+1
	})
	function.Changes = len(function.parameters) > 0 || !returns && !f.Mentions(def.Span, "print") ||
		takesOut().MatchString(function.Name)
	return function
}

func pythonParameter(f *shape.File, s shape.Span, class string) parameter {
	equals := f.Find(s, "=")
	p := parameter{name: f.At(s.From), optional: equals < s.To}
	if f.Is(s.From+1, ":") {
		written := shape.Span{From: s.From + 2, To: equals}
		p.node, p.class = pythonType(f, written), strings.Trim(f.Code(written), `"'`)
	} else if value, plain := snippet.PythonLiteral(f.Code(shape.Span{From: equals + 1, To: s.To})); plain &&
		value != nil {
		if n := infer([]any{value}); n.IsField() && n.Kind != sketch.Code {
			p.node = n
		}
	}
	if p.name == "other" && p.node == nil {
		p.class = class
	}
	return p
}

// pythonType returns nil for an annotation that does not say enough. Of a union it takes the first.
func pythonType(f *shape.File, s shape.Span) *node {
	for s.To = f.Find(s, "|"); f.Is(s.From+1, "."); {
		s.From += 2
	}
	var parts []shape.Span
	if f.Is(s.From+1, "[") {
		parts = f.Split(shape.Span{From: s.From + 2, To: f.Mate(s.From + 1)}, ",")
	}
	inner := lists.Map(parts, func(part shape.Span) *node { return pythonType(f, part) })
	switch name := strings.ToLower(f.At(s.From)); {
	case name == "int":
		return number(clues.Whole)
	case name == "float":
		return number(clues.Real)
	case name == "str":
		return &node{}
	case name == "bool":
		return &node{Kind: sketch.Truth}
	case len(inner) == 0:
	case shape.Among(name, "optional union"):
		return inner[0]
	case shape.Among(name, "list sequence iterable collection"):
		return container(sketch.List, "", inner[0])
	case name == "set":
		return container(sketch.List, asSet, inner[0])
	case name == "tuple" && f.Is(parts[len(parts)-1].From, ". ..."):
		return container(sketch.List, asTuple, inner[0])
	case name == "tuple":
		return container(sketch.Record, asTuple, inner...)
	case shape.Among(name, "dict mapping") && len(inner) == 2:
		return container(sketch.List, asDict, container(sketch.Record, asTuple, inner...))
	}
	return nil
}
