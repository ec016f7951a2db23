package ccode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A Statement declares variables, calls a function, or shows a variable.
type Statement struct {
	// Declares has the variable for the result if there is a Function.
	Declares  []*Variable
	Function  *Function
	Arguments []Argument
	Shown     *Variable
	// Printed and Freed say what is done with a result that has no variable.
	Printed, Freed bool
}

// A Variable is one that a statement declares.
type Variable struct {
	Name string
	Type *Type
	// Value is what it starts as, if it is Set.
	Value snippet.Value
	Set   bool
	// secondary says that another comes before it in its statement.
	secondary bool
}

// An Argument is a variable, or else a value that fits its parameter.
type Argument struct {
	Variable *Variable
	Value    snippet.Value
}

// A Passing is a way in which a variable reaches a parameter.
type Passing int

// The ways.
const (
	Unfit Passing = iota
	// Itself is by value or by reference, or as an array. ByAddress is with &.
	Itself
	ByAddress
	// Pointing is for a pointer that is passed on, and Followed for one that is passed with *.
	Pointing
	Followed
	// Converted is for a number of another type.
	Converted
)

// Pass says how a variable of a type is given to a parameter.
func Pass(t *Type, p Param) Passing {
	same := func(a, b *Type) bool { return a.Key() == b.Key() }
	switch to := p.Type; {
	case to.Kind == Pointer && t.Kind == Pointer && (same(t, to) || to.Of.Kind == Void) && !p.Reference:
		return Pointing
	case to.Kind == Pointer && t.Kind == Array && !p.Reference && same(t.Of, to.Of.withLengths(t.Of)):
		return Itself
	case to.Kind == Pointer && same(t, to.Of):
		return ByAddress
	case same(t, to):
		return Itself
	case t.Kind == Pointer && same(t.Of, to) && !t.IsText():
		return Followed
	case t.IsNumber() && to.IsNumber() && (!p.Reference || to.Const):
		return Converted
	}
	return Unfit
}

// withLengths returns a type in which the arrays of unknown length have those of a model.
func (t *Type) withLengths(model *Type) *Type {
	if t.Kind != Array || model.Kind != Array {
		return t
	} else if t.Length >= 0 {
		return ArrayOf(t.Of.withLengths(model.Of), t.Length)
	}
	return ArrayOf(t.Of.withLengths(model.Of), model.Length)
}

// Code writes the statement.
func (lib *Library) Code(s *Statement) string {
	switch f := s.Function; {
	case s.Shown != nil:
		return lib.display(s.Shown.Name, s.Shown.Type)
	case f == nil:
		return lib.declare(s.Declares)
	case f.Role == Constructor && s.Declares != nil && len(s.Arguments) == 0:
		return f.Result.Declare(s.Declares[0].Name) + ";"
	case f.Role == Constructor && s.Declares != nil:
		return f.Result.Declare(s.Declares[0].Name) + "(" + strings.Join(lib.arguments(s), ", ") + ");"
	case s.Declares != nil:
		return s.Declares[0].Type.Declare(s.Declares[0].Name) + " = " + lib.call(s) + ";"
	case s.Freed:
		return "free(" + lib.call(s) + ");"
	case (s.Printed || f.Role == Getter) && lib.Printable(f.Result):
		return lib.display(lib.call(s), f.Result)
	}
	return lib.call(s) + ";"
}

func (lib *Library) declare(variables []*Variable) string {
	return strings.Join(lists.Map(variables, func(v *Variable) string {
		t, code := v.Type, v.Name
		if v.Set && t.Kind == Array && Sized(ArrayOf(t.Of, -1), v.Value).Length == t.Length {
			t = ArrayOf(t.Of, -1)
		}
		if v == variables[0] {
			code = t.Declare(code)
		}
		if v.Set {
			code += " = " + lib.initializer(v.Value, t)
		}
		return code
	}), ", ") + ";"
}

// arguments writes those between the brackets.
func (lib *Library) arguments(s *Statement) (written []string) {
	f := s.Function
	for i := len(f.Params) - f.arity(); i < len(f.Params); i++ {
		a, t := s.Arguments[i], f.Params[i].Type.Changeable()
		switch {
		case a.Variable != nil:
			sign := map[Passing]string{ByAddress: "&", Followed: "*"}[Pass(a.Variable.Type, f.Params[i])]
			written = append(written, sign+a.Variable.Name)
		case t.Kind == Struct && lib.Language == source.C:
			written = append(written, "("+t.String()+")"+lib.initializer(a.Value, t))
		case t.Kind == Struct:
			written = append(written, t.String()+lib.initializer(a.Value, t))
		default:
			written = append(written, lib.initializer(a.Value, t))
		}
	}
	return written
}

func (lib *Library) callee(s *Statement) string {
	switch f := s.Function; {
	case f.Role == Free:
		return f.Scope + f.Name
	case f.Role == Constructor:
		return f.Owner.Spelling
	case f.Role == Static:
		return f.Owner.Spelling + "::" + f.Name
	case s.Arguments[0].Variable.Type.Kind == Pointer:
		return s.Arguments[0].Variable.Name + "->" + f.Name
	default:
		return s.Arguments[0].Variable.Name + "." + f.Name
	}
}

func (lib *Library) call(s *Statement) string {
	arguments := strings.Join(lib.arguments(s), ", ")
	switch s.Function.Role {
	case Getter:
		return lib.callee(s)
	case Setter:
		return lib.callee(s) + " = " + arguments
	default:
		return lib.callee(s) + "(" + arguments + ")"
	}
}

// Printable reports whether a statement can print a value of the type while naming it only once.
func (lib *Library) Printable(t *Type) bool {
	if t.Kind == Vector {
		return lib.Printable(t.Of)
	}
	return t.IsNumber() || t.IsText() || t.Kind == Enum
}

// mostDisplayed bounds the parts of a value that a statement prints.
const mostDisplayed = 12

// A leaf is a part of a value that can be printed as it is.
type leaf struct {
	code string
	*Type
}

func leaves(code string, t *Type) (found []leaf) {
	switch {
	case t.IsNumber() || t.IsText() || t.Kind == Enum:
		return []leaf{{code, t}}
	case t.Kind == Array:
		for i := 0; i < t.Length && i < mostDisplayed && len(found) < mostDisplayed; i++ {
			found = append(found, leaves(fmt.Sprintf("%s[%d]", code, i), t.Of)...)
		}
	case t.Kind == Struct && t.IsPlain():
		found = lists.Flat(t.Record.Fields, func(f Field) []leaf { return leaves(code+"."+f.Name, f.Type) })
	case t.Kind == Pointer && t.Of.Kind == Struct && t.Of.IsPlain():
		found = lists.Flat(t.Of.Record.Fields, func(f Field) []leaf { return leaves(code+"->"+f.Name, f.Type) })
	}
	return found
}

// display writes a statement that prints as much of a value as it can.
func (lib *Library) display(code string, t *Type) string {
	if t.Kind == Vector && (lib.Printable(t) || leaves("", t.Of) != nil) {
		item := "item"
		if t.Of.Kind == Vector {
			item = "row" + strings.Repeat("s", strings.Count(t.Of.Of.Key(), "<"))
		}
		return "for (auto " + item + " : " + code + ") " + lib.display(item, t.Of)
	}
	parts := leaves(code, t)
	if parts == nil || len(parts) == 1 && (t.Kind == Struct || t.Kind == Pointer && !t.IsText()) { // as a Getter would
		return "(void) " + code + ";"
	} else if lib.Language == source.CPP {
		return "std::cout << " + strings.Join(lists.Map(parts, func(l leaf) string {
			if l.Kind == Enum || l.Kind == Integer && l.Bits() == 8 {
				return "(int) " + l.code
			}
			return l.code
		}), " << ' ' << ") + ` << '\n';`
	}
	return fmt.Sprintf(`printf("%s\n", %s);`, strings.Join(lists.Map(parts, leaf.format), " "),
		strings.Join(lists.Map(parts, func(l leaf) string { return l.code }), ", "))
}

func (l leaf) format() string {
	size := strings.Repeat("l", strings.Count(l.Basic, "long"))
	switch {
	case l.IsText():
		return `'%s'`
	case l.Kind == Char:
		return `'%c'`
	case l.Kind == Real:
		return "%.12" + strings.ToUpper(size) + "g"
	case l.Name == "size_t":
		return "%zu"
	case l.unsigned():
		return "%" + size + "u"
	}
	return "%" + size + "d"
}

// Uses reports whether the statement needs a variable.
func (s *Statement) Uses(v *Variable) bool {
	return s.Shown == v || slices.ContainsFunc(s.Arguments, func(a Argument) bool { return a.Variable == v })
}

// Step is the statement as the rest of umpire knows it.
func (lib *Library) Step(s *Statement) snippet.Step {
	step := snippet.Step{Code: lib.Code(s)}
	if s.Declares != nil {
		step.Variable, step.Brief = s.Declares[0].Name, s.Declares[0].Name
	}
	switch f := s.Function; {
	case s.Shown != nil:
		step.Expr, step.Brief = Argument{Variable: s.Shown}.expr(), s.Shown.Name
	case f == nil:
		step.Expr = snippet.LiteralOf(s.Declares[0].Value)
	default:
		step.Brief = lib.call(s)
		step.Expr = &snippet.Expr{
			Op: snippet.Call, Name: f.Name, Args: lists.Map(s.Arguments, Argument.expr), Code: step.Brief,
		}
		switch f.Role {
		case Constructor:
			step.Expr.Op, step.Expr.Type = snippet.New, f.Name
		case Getter:
			step.Expr.Op = snippet.Field
		case Setter:
			step.Expr.Op = snippet.Assign
		case Free, Static:
			step.Expr.Args = slices.Insert(step.Expr.Args, 0, &snippet.Expr{Op: snippet.Class})
		default:
		}
		step.Callee = lib.callee(s)
		step.Arguments = lists.Map(lib.arguments(s), func(a string) string { return strings.TrimPrefix(a, "&") })
	}
	return step
}

func (a Argument) expr() *snippet.Expr {
	if v := a.Variable; v != nil && !v.secondary {
		return &snippet.Expr{Op: snippet.Variable, Name: v.Name}
	}
	return snippet.LiteralOf(a.Value)
}
