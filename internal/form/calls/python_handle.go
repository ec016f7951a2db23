package calls

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/script"
)

// A pythonHandle stands for a Python value that exists only when the steps are run.
type pythonHandle struct {
	recorder *pythonRecorder
	// code is "" for the student's own module.
	code string
}

func (*pythonHandle) String() string          { return "<a Python value, unknown until the calls run>" }
func (*pythonHandle) Type() string            { return "handle" }
func (*pythonHandle) Name() string            { return "handle" }
func (*pythonHandle) Freeze()                 {}
func (*pythonHandle) Truth() starlark.Bool    { return true }
func (*pythonHandle) AttrNames() []string     { return nil }
func (h *pythonHandle) Hash() (uint32, error) { return starlark.String(h.code).Hash() }

func (h *pythonHandle) member(name string) string { return strings.TrimPrefix(h.code+"."+name, ".") }

// operators say how a program uses each special method. The object is %[1]s, and the arguments follow.
var operators = map[string]string{
	"add": "%s + %s", "sub": "%s - %s", "mul": "%s * %s", "truediv": "%s / %s", "floordiv": "%s // %s",
	"mod": "%s %% %s", "pow": "%s ** %s", "matmul": "%s @ %s", "and": "%s & %s", "or": "%s | %s", "xor": "%s ^ %s",
	"lshift": "%s << %s", "rshift": "%s >> %s",
	"eq": "%s == %s", "ne": "%s != %s", "lt": "%s < %s", "le": "%s <= %s", "gt": "%s > %s", "ge": "%s >= %s",
	"iadd": "%s += %s", "isub": "%s -= %s", "imul": "%s *= %s",
	"radd": "%[2]s + %[1]s", "rsub": "%[2]s - %[1]s", "rmul": "%[2]s * %[1]s", "contains": "%[2]s in %[1]s",
	"getitem": "%s[%s]", "setitem": "%s[%s] = %s", "delitem": "del %s[%s]",
	"neg": "-%s", "pos": "+%s", "invert": "~%s", "abs": "abs(%s)", "len": "len(%s)", "str": "str(%s)",
	"repr": "repr(%s)", "bool": "bool(%s)", "int": "int(%s)", "float": "float(%s)", "hash": "hash(%s)",
	"iter": "iter(%s)", "next": "next(%s)", "reversed": "reversed(%s)",
}

// Attr writes a special method as its operator, since a class may get that in other ways.
func (h *pythonHandle) Attr(name string) (starlark.Value, error) {
	if isNoPythonName(name) {
		return nil, nil
	}
	return script.Builtin(func(c script.Call) (starlark.Value, error) {
		return h.recorder.invoke(c, "result", nil, func(args []string) string {
			pattern := operators[strings.Trim(name, "_")]
			if !strings.HasPrefix(name, "__") ||
				strings.Count(pattern, "%s")+strings.Count(pattern, "]s") != 1+len(args) {
				return callOf(h.member(name), args)
			}
			operands := []any{h.code}
			for _, arg := range args {
				if strings.HasPrefix(arg, "lambda") && !strings.Contains(pattern, "[%s]") {
					arg = "(" + arg + ")"
				}
				operands = append(operands, arg)
			}
			return fmt.Sprintf(pattern, operands...)
		})
	}).As(name), nil
}

func (h *pythonHandle) CallInternal(
	_ *starlark.Thread, args starlark.Tuple, named []starlark.Tuple,
) (starlark.Value, error) {
	c := script.Call{Name: "a handle", Args: args, Named: named}
	return h.recorder.invoke(c, "result", nil, func(args []string) string { return callOf(h.code, args) })
}

func (h *pythonHandle) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	operands := starlark.Tuple{h, other}
	if side == starlark.Right {
		operands = starlark.Tuple{other, h}
	}
	return h.recorder.invoke(script.Call{Name: op.String(), Args: operands}, "result", nil, func(args []string) string {
		return strings.Join(args, " "+op.String()+" ")
	})
}

func (h *pythonHandle) Unary(op syntax.Token) (starlark.Value, error) {
	return h.recorder.add(pythonStep{Step: snippet.Step{Code: op.String() + h.code}, stem: "result"}), nil
}

// Get makes a step of handle[key].
func (h *pythonHandle) Get(key starlark.Value) (_ starlark.Value, found bool, _ error) {
	item, err := h.recorder.invoke(script.Call{Name: "an index", Args: starlark.Tuple{key}}, "item", nil,
		func(args []string) string { return h.code + "[" + args[0] + "]" })
	return item, true, err
}

// Has refuses, as does CompareSameType: Starlark's own tests cannot give a handle, and would silently make no step.
func (*pythonHandle) Has(starlark.Value) (bool, error) {
	return false, errors.New("a handle's value is unknown here; to make it a step, write box.__contains__(item)")
}

func (*pythonHandle) CompareSameType(op syntax.Token, _ starlark.Value, _ int) (bool, error) {
	return false, fmt.Errorf("a handle's value is unknown here, so %s cannot tell; to make it a step, "+
		"write a.__eq__(b) or a.__lt__(b)", op)
}
