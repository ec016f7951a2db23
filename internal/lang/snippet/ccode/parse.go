package ccode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// floatRounding is the share by which two right ways to compute a float may differ.
const floatRounding = 1e-5

// Dialect is that of the calls of the library's functions.
func (lib *Library) Dialect() *snippet.Dialect {
	d := lib.dialect(func(*Statement) {})
	isFloat := func(t *Type) bool { return t.Any(func(part *Type) bool { return part.Basic == "float" }) }
	if slices.ContainsFunc(lists.Flat(lib.Functions, (*Function).Types), isFloat) {
		d.Rounding = floatRounding
	}
	return d
}

// Parse reads an input as its Dialect does, and also returns a statement for each step.
func (lib *Library) Parse(input []byte) (steps snippet.Snippet, statements []*Statement, err error) {
	steps, err = lib.dialect(func(s *Statement) { statements = append(statements, s) }).Parse(input)
	return steps, statements, err
}

func (lib *Library) dialect(found func(*Statement)) *snippet.Dialect {
	return snippet.Java.For(lib.Language, "exit(%d)", func(all []snippet.Statement) (snippet.Snippet, error) {
		steps, variables := make(snippet.Snippet, len(all)), map[string]*Variable{}
		for i, written := range all {
			p := parser{&reader{cursor: cursor{tokens: written.Tokens}, Library: lib}, variables}
			s := p.statement()
			if len(p.tokens) > 0 {
				p.expected("nothing more")
			}
			if p.err != nil {
				return nil, fmt.Errorf("line %d: %w", written.Line, p.err)
			}
			steps[i] = lib.Step(s)
			found(s)
		}
		return steps, nil
	})
}

// A parser reads one statement.
type parser struct {
	*reader
	variables map[string]*Variable
}

func (p parser) statement() *Statement {
	switch {
	case p.take("printf", "("):
		p.next()
		p.need(",")
		return p.displayed()
	case p.take("for", "(", "auto"):
		p.next()
		p.need(":")
		return p.displayed()
	case p.take("std", ":", ":", "cout", "<", "<"), p.take("cout", "<", "<"), p.take("(", "void", ")"):
		p.take("(", "int", ")")
		return p.displayed()
	case p.peek(0) == "free" && p.variables[p.peek(2)] == nil && p.take("free", "("):
		s := p.call()
		if p.need(")"); p.err == nil && (s.Function.Result.Kind != Pointer || s.Function.Role == Getter) {
			p.failf("only a pointer that a call returns can be freed")
		}
		s.Freed = true
		return s
	}
	ahead := *p.reader
	if t, ok := ahead.knownType(); ok && p.variables[p.peek(0)] == nil {
		*p.reader = ahead
		return p.declaration(t)
	}
	return p.call()
}

var methodCall = text.Pattern(`^\w+(\.|->)\w+\(`)

// displayed reads what a statement prints, and passes over how.
func (p parser) displayed() *Statement {
	rest := p.tokens
	defer func() { p.tokens = nil }()
	v := p.variables[p.peek(0)]
	if v == nil {
		s := p.call()
		s.Printed = true
		return s
	}
	if s := p.call(); p.err == nil && s.Function.Role != Setter && !slices.Contains(p.tokens, v.Name) {
		s.Printed = true
		return s
	} else if p.err != nil && methodCall().MatchString(strings.Join(rest, "")) {
		return s
	}
	p.err = nil
	return &Statement{Shown: v}
}

func (p parser) declaration(base *Type) *Statement {
	if name := p.peek(0); base.Kind == Struct && source.IsName(name) {
		constructors := p.Find(Constructor, base.Record, base.Record.Name)
		takesNothing := slices.ContainsFunc(constructors, func(f *Function) bool { return len(f.Params) == 0 })
		if p.peek(1) == "(" || len(p.tokens) == 1 && takesNothing {
			p.next()
			s := p.resolve(Constructor, base.Record, base.Record.Name, nil)
			return p.declare(s, &Variable{Name: name, Type: base})
		}
	}
	s := &Statement{}
	for more := true; more; more = p.take(",") {
		d := p.declarator(base)
		v := &Variable{Name: d.name, Type: d.typ, secondary: s.Declares != nil}
		if d.isFunction || d.reference || v.secondary && (!v.Type.IsNumber() || !s.Declares[0].Type.IsNumber()) {
			p.failf("declare one plain variable in each statement")
		}
		if p.take("=") {
			if call := p.initial(v); call.Function != nil && !v.secondary {
				return p.declare(call, v)
			} else if call.Function != nil {
				p.failf("give each call a statement of its own")
			}
		}
		p.declare(s, v)
	}
	return s
}

func (p parser) initial(v *Variable) *Statement {
	ahead := *p.reader
	if path, _ := ahead.qualifiedName(); path != nil && (ahead.peek(0) == "(" || p.variables[path[0]] != nil) {
		s := p.call()
		if p.err == nil && s.Function.Result.Key() != v.Type.Key() {
			p.failf("%s is no %s; declare it as %s", p.Library.call(s), v.Type, s.Function.Result)
		}
		return s
	}
	value, err := Fit(p.value(), v.Type)
	if err != nil {
		p.failf("%w", err)
	}
	v.Type, v.Value, v.Set = Sized(v.Type, value), value, true
	return &Statement{}
}

func (p parser) declare(s *Statement, v *Variable) *Statement {
	if _, n := v.Type.Items(); n > MaxItems {
		p.failf("an array may have %d items", MaxItems)
	} else if !v.Type.Supported() || v.Type.Kind == Void {
		p.failf("calls do not support a variable of the type %s", v.Type)
	} else if p.variables[v.Name] != nil || !source.IsName(v.Name) {
		p.failf("a variable needs a name of its own")
	}
	p.variables[v.Name], s.Declares = v, append(s.Declares, v)
	return s
}

func (p parser) call() *Statement {
	if v := p.variables[p.peek(0)]; v != nil {
		p.next()
		object := v.Type
		if object.Kind == Pointer {
			object = object.Of
		}
		if !p.take(".") && !p.take("-", ">") || object.Kind != Struct {
			p.failf("write only declarations and calls, with no operators or loops")
			return &Statement{}
		}
		name, role := p.next(), Getter
		if p.peek(0) == "(" {
			role = Method
		} else if p.peek(0) == "=" {
			role = Setter
		}
		return p.resolve(role, object.Record, name, []Argument{{Variable: v}})
	}
	path, _ := p.qualifiedName()
	if path == nil || p.peek(0) != "(" {
		p.failf("write only declarations of the solution's types and calls, with no operators or loops")
		return &Statement{}
	}
	last := len(path) - 1
	if owner := p.tags[path[last]]; owner != nil && p.Language == source.CPP {
		return p.resolve(Constructor, owner, owner.Name, nil)
	} else if owner := p.tags[path[max(last-1, 0)]]; owner != nil && last > 0 {
		return p.resolve(Static, owner, path[last], nil)
	}
	return p.resolve(Free, nil, path[last], nil)
}

// resolve reads the arguments, and chooses among the overloads.
func (p parser) resolve(role Role, owner *Record, name string, given []Argument) *Statement {
	if role == Setter && p.take("=") {
		given = append(given, p.argument())
	} else if role != Getter && p.take("(") {
		for p.err == nil && !p.take(")") {
			if given = append(given, p.argument()); p.peek(0) != ")" {
				p.need(",")
			}
		}
	}
	s, err := p.Choose(role, owner, name, given, func(f *Function) (arguments []Argument, err error) {
		if len(given) != len(f.Params) {
			return nil, ErrCount
		}
		arguments = slices.Clone(given)
		for i := 0; i < len(given) && err == nil; i++ {
			arguments[i], err = given[i].For(f.Params[i])
		}
		return arguments, err
	})
	if err != nil {
		p.failf("%w", err)
		return &Statement{}
	}
	return s
}

func (p parser) argument() Argument {
	if p.variables[p.peek(1)] != nil && !p.take("&") {
		p.take("*")
	}
	if v := p.variables[p.peek(0)]; v != nil {
		p.next()
		return Argument{Variable: v}
	}
	return Argument{Value: p.value()}
}

// For returns the argument as a parameter takes it.
func (a Argument) For(p Param) (_ Argument, err error) {
	if a.Variable == nil {
		a.Value, err = Fit(a.Value, p.Type)
	} else if Pass(a.Variable.Type, p) == Unfit {
		err = fmt.Errorf("a variable of the type %s is no %s", a.Variable.Type, p.Type)
	}
	return a, err
}

// ErrCount says that a call has too many arguments, or too few.
var ErrCount = errors.New("the number of arguments is wrong")

// Choose returns the call of the overload that suits the given arguments best. Try arranges them for one.
func (lib *Library) Choose(
	role Role, owner *Record, name string, given []Argument, try func(*Function) ([]Argument, error),
) (*Statement, error) {
	overloads, err := lib.Callable(role, owner, name)
	var calls []*Statement
	for _, f := range overloads {
		if arguments, why := try(f); why == nil {
			calls = append(calls, &Statement{Function: f, Arguments: arguments})
		} else if err == nil || errors.Is(err, ErrCount) {
			err = fmt.Errorf("%w; the prototype is %s", why, text.Clip(f.Prototype, snippet.Briefly))
		}
	}
	if len(calls) == 0 {
		return nil, err
	}
	return lists.Highest(calls, func(s *Statement) (score int) {
		for i, a := range s.Arguments {
			if p := s.Function.Params[i]; a.Variable != nil && Pass(a.Variable.Type, p) == Converted ||
				i >= len(given) {
				score--
			} else if a.Variable == nil && !isNatural(given[i].Value, p.Type) {
				score--
			}
		}
		return score
	})[0], nil
}

// isNatural reports whether a compiler would give a literal that type.
func isNatural(v snippet.Value, t *Type) bool {
	natural := strings.NewReplacer("int64", "int", "float64", "double").Replace(fmt.Sprintf("%T", v))
	return !t.IsNumber() || t.Basic == natural
}
