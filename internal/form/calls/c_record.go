package calls

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
)

func (c cCalls) generator(f *script.Function) (func(gen.Source) []byte, error) {
	dialect := c.Dialect()
	return f.Recording(func() (map[string]script.Builtin, func() []byte) {
		r := &cRecorder{Library: c.Library}
		methods := map[string]script.Builtin{
			"call": r.call, "new": r.construct, "static": r.static, "value": r.value, "show": r.show,
			"get": r.get, "set": r.set,
		}
		return methods, func() []byte { return dialect.Bytes(r.snippet()) }
	})
}

// A cRecorder writes down calls in C or C++.
type cRecorder struct {
	*ccode.Library
	steps []cStep
}

type cStep struct {
	*ccode.Statement
	options snippet.Step
}

// A cHandle stands for a variable, or else for a class. It has neither after a call that returns nothing.
type cHandle struct {
	handle
	from     *cRecorder
	variable *ccode.Variable
	class    *ccode.Record
}

func (*cHandle) String() string { return "<a value, unknown until the calls run>" }

func (h *cHandle) Attr(name string) (starlark.Value, error) {
	if !source.IsName(name) {
		return nil, nil
	}
	return script.Builtin(func(c script.Call) (starlark.Value, error) {
		if h.class != nil {
			return h.from.record(c, ccode.Static, h.class, name, c.Args)
		}
		return h.member(c, ccode.Method, name, c.Args...)
	}).As(name), nil
}

func (h *cHandle) member(c script.Call, role ccode.Role, name string, args ...starlark.Value) (starlark.Value, error) {
	if h.variable != nil {
		t := h.variable.Type
		if t.Kind == ccode.Pointer {
			t = t.Of
		}
		if t.Kind == ccode.Struct {
			return h.from.record(c, role, t.Record, name, append([]starlark.Value{h}, args...))
		}
	}
	return nil, fmt.Errorf("%s: only an object of a struct or a class has members; see g.show", c.Name)
}

// record adds a call, after the variables that its arguments need.
func (r *cRecorder) record(
	c script.Call, role ccode.Role, owner *ccode.Record, name string, args []starlark.Value,
) (starlark.Value, error) {
	options, err := cOptions(c)
	if err != nil {
		return nil, err
	}
	given, err := cArguments(args)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, err := r.Choose(role, owner, name, given, func(f *ccode.Function) ([]ccode.Argument, error) {
		return arrange(f, given)
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	f := s.Function
	if t := f.Result; t.Kind == ccode.Pointer && t.Of.IsNumber() && !t.IsText() && f.Allocates() &&
		ccode.Counter(f) < 0 && options.Length == "" && !options.Ignore {
		return nil, fmt.Errorf("%s: %s returns an array; say how long that is, like length = 3", c.Name, name)
	}
	for i, a := range s.Arguments {
		if a.Variable != nil && (i >= len(given) || given[i].Variable == nil) {
			r.declare(a.Variable, snippet.Step{})
		} else if a.Variable != nil && a.Variable.Name == "" {
			a.Variable.Name = f.Params[i].Name
		}
	}
	result := &cHandle{from: r}
	if f.Result.Kind != ccode.Void {
		result.variable = &ccode.Variable{Name: stemOf(f.Result, "result"), Type: f.Result}
		s.Declares = []*ccode.Variable{result.variable}
	}
	r.steps = append(r.steps, cStep{s, options})
	return result, nil
}

func cOptions(c script.Call) (s snippet.Step, err error) {
	var read, formerly javaNames
	var length starlark.Value
	err = c.Part(nil, c.Named).Unpack("read?", &read, "ignore?", &s.Ignore, "formerly?", &formerly,
		"borrowed?", &s.Borrowed, "length?", &length)
	if err != nil {
		return s, fmt.Errorf("%w; the options are read, ignore, formerly, borrowed and length", err)
	}
	if s.Read, s.Formerly = read, formerly; length == nil {
		return s, nil
	}
	s.Length = strings.Trim(length.String(), `"`)
	if n, err := strconv.Atoi(s.Length); s.Length != "result" && (err != nil || n < 0 || n > ccode.MaxItems) {
		return s, fmt.Errorf(`%s: length must be a number of items, or "result"`, c.Name)
	}
	return s, nil
}

func (r *cRecorder) declare(v *ccode.Variable, options snippet.Step) *cHandle {
	r.steps = append(r.steps, cStep{&ccode.Statement{Declares: []*ccode.Variable{v}}, options})
	return &cHandle{from: r, variable: v}
}

// named splits a call into the name that comes first and the other arguments.
func named(c script.Call) (name string, rest []starlark.Value, err error) {
	if err := c.Part(c.Args[:min(len(c.Args), 1)], nil).Positional(&name); err != nil {
		return "", nil, err
	}
	return name, c.Args[1:], nil
}

func (r *cRecorder) call(c script.Call) (starlark.Value, error) {
	name, args, err := named(c)
	if err != nil {
		return nil, err
	}
	return r.record(c, ccode.Free, nil, ccode.Simple(name), args)
}

// class reads the name of a struct or a class, and returns the other arguments.
func (r *cRecorder) class(c script.Call) (*ccode.Type, []starlark.Value, error) {
	name, args, err := named(c)
	if err != nil {
		return nil, nil, err
	}
	t, ok := r.ParseType(name)
	if !ok || t.Kind != ccode.Struct {
		return nil, nil, fmt.Errorf("%s: the solution has no struct or class %s that calls support", c.Name, name)
	}
	return t, args, nil
}

func (r *cRecorder) construct(c script.Call) (starlark.Value, error) {
	t, args, err := r.class(c)
	if err != nil {
		return nil, err
	}
	constructs := slices.ContainsFunc(r.Find(ccode.Constructor, t.Record, t.Record.Name), func(f *ccode.Function) bool {
		return !f.Copies() || len(args) == 1 && args[0].Type() == "handle"
	})
	if constructs {
		return r.record(c, ccode.Constructor, t.Record, t.Record.Name, args)
	}
	options, err := cOptions(c)
	if err != nil {
		return nil, err
	} else if len(args) > 0 {
		return r.variable(c, t, starlark.Tuple(args))
	}
	options.Ignore = true // what it holds is for the student's functions to say
	return r.declare(&ccode.Variable{Name: stemOf(t, ""), Type: t}, options), nil
}

func (r *cRecorder) static(c script.Call) (starlark.Value, error) {
	t, _, err := r.class(c)
	if err != nil {
		return nil, err
	}
	return &cHandle{from: r, class: t.Record}, nil
}

func (r *cRecorder) value(c script.Call) (starlark.Value, error) {
	var name string
	var v starlark.Value
	if err := c.Positional(&name, &v); err != nil {
		return nil, err
	}
	t, ok := r.ParseType(name)
	if !ok {
		return nil, fmt.Errorf(`g.value: %q is no type that calls support; write it like "int[]" or "char[20]"`, name)
	}
	return r.variable(c, t, v)
}

func (r *cRecorder) variable(c script.Call, t *ccode.Type, v starlark.Value) (starlark.Value, error) {
	value, err := cValue(v, 0)
	made := &ccode.Variable{Type: t}
	if err == nil && (value != nil || t.Kind == ccode.Pointer) {
		made, err = variableOf("", t, value)
	} else if err == nil && !t.Supported() {
		err = errors.New(`an array without a value needs a length, like "int[5]"`)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	return r.declare(made, snippet.Step{}), nil
}

func (r *cRecorder) show(c script.Call) (starlark.Value, error) {
	var h *cHandle
	if err := c.Part(c.Args, nil).Positional(&h); err != nil {
		return nil, err
	} else if h.variable == nil {
		return nil, errors.New("g.show: give what g.new, g.value or a call returned")
	}
	options, err := cOptions(c)
	r.steps = append(r.steps, cStep{&ccode.Statement{Shown: h.variable}, options})
	return h, err
}

func (r *cRecorder) get(c script.Call) (starlark.Value, error) {
	var h *cHandle
	var name string
	if err := c.Part(c.Args, nil).Positional(&h, &name); err != nil {
		return nil, err
	}
	return h.member(c, ccode.Getter, name)
}

func (r *cRecorder) set(c script.Call) (starlark.Value, error) {
	var h *cHandle
	var name string
	var v starlark.Value
	if err := c.Positional(&h, &name, &v); err != nil {
		return nil, err
	}
	_, err := h.member(c, ccode.Setter, name, v)
	return starlark.None, err
}
