package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/calls"
)

// Calls makes a generator of a function that constructs objects and calls their methods.
func (f *Function) Calls() (func(gen.Source) []byte, error) {
	return func(s gen.Source) []byte {
		r := &recorder{}
		g := &source{current: s, more: starlark.StringDict{}}
		for name, method := range map[string]builtin{
			"new": r.construct, "static": r.static, "value": r.value, "show": r.show,
			"get": r.get, "set": r.set, "same": r.same, "instance": r.instance,
		} {
			g.more[name] = starlark.NewBuiltin("g."+name, method)
		}
		must(f.call(g))
		return r.Snippet().Bytes()
	}, f.takes("g")
}

type recorder struct{ calls.Recorder }

// A handle stands for a Java value that exists only when the steps are run.
type handle struct {
	recorder *recorder
	expr     *calls.Expr
	// typeName is the Java type where it is known, and others are further names of a class.
	typeName string
	others   []string
}

func (*handle) String() string        { return "<a Java value, unknown until the calls run>" }
func (*handle) Type() string          { return "handle" }
func (*handle) Freeze()               {}
func (*handle) Truth() starlark.Bool  { return true }
func (*handle) Hash() (uint32, error) { return 0, errors.New("a handle cannot be a key") }
func (*handle) AttrNames() []string   { return nil }

func (h *handle) Attr(name string) (starlark.Value, error) {
	if !calls.IsName(name) {
		return nil, nil
	}
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		exprs, err := arguments(args)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		call := &calls.Expr{Op: calls.Call, Name: name, Args: append([]*calls.Expr{h.expr}, exprs...)}
		return h.recorder.withOptions(b, calls.Step{Expr: call, Or: h.others}, named)
	}), nil
}

func (r *recorder) add(s calls.Step) *handle {
	return &handle{recorder: r, expr: r.Add(s), typeName: s.Type}
}

func (r *recorder) withOptions(b *starlark.Builtin, s calls.Step, named []starlark.Tuple) (starlark.Value, error) {
	var read, formerly javaNames
	err := starlark.UnpackArgs(b.Name(), nil, named, "read?", &read, "ignore?", &s.Ignore, "formerly?", &formerly, "borrowed?", &s.Borrowed)
	if err != nil {
		return nil, fmt.Errorf("%w; the options are read, ignore, formerly and borrowed", err)
	}
	s.Read, s.Formerly = read, formerly
	return r.add(s), nil
}

// javaNames unpacks a name, or a list of them.
type javaNames []string

func (n *javaNames) Unpack(v starlark.Value) error {
	for _, item := range oneOrMany(v) {
		name, _ := starlark.AsString(item)
		if !calls.IsName(name) {
			return fmt.Errorf(`%s is no Java name; write it like "getName"`, item)
		}
		*n = append(*n, name)
	}
	return nil
}

func oneOrMany(v starlark.Value) []starlark.Value {
	if items, ok := listItems(v); ok {
		return items
	}
	return []starlark.Value{v}
}

// A javaType unpacks a type, or a list of names of which any will do.
type javaType struct {
	name   string
	others javaNames
}

func (t *javaType) Unpack(v starlark.Value) error {
	all := oneOrMany(v)
	if len(all) > 0 {
		t.name, _ = starlark.AsString(all[0])
	}
	if !calls.IsType(t.name) {
		return fmt.Errorf(`%s is no Java type; write it like "Team", "int[]" or "List<Double>"`, v)
	}
	return t.others.Unpack(starlark.Tuple(all[1:]))
}

func (r *recorder) construct(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var class javaType
	if err := starlark.UnpackPositionalArgs(b.Name(), args[:min(len(args), 1)], nil, 1, &class); err != nil {
		return nil, err
	}
	var borrowed bool
	if err := starlark.UnpackArgs(b.Name(), nil, named, "borrowed?", &borrowed); err != nil {
		return nil, err
	}
	if strings.HasSuffix(class.name, "]") {
		return nil, fmt.Errorf("g.new: make an array with g.value(%q, items)", class.name)
	}
	exprs, err := arguments(args[1:])
	if err != nil {
		return nil, fmt.Errorf("g.new: %w", err)
	}
	return r.add(calls.Step{Type: class.name, Or: class.others, Borrowed: borrowed, Expr: &calls.Expr{Op: calls.New, Type: class.name, Args: exprs}}), nil
}

func (r *recorder) static(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var class javaType
	err := starlark.UnpackPositionalArgs(b.Name(), args, named, 1, &class)
	return &handle{recorder: r, expr: &calls.Expr{Op: calls.Class, Type: class.name}, others: class.others}, err
}

func (r *recorder) value(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var t javaType
	var v starlark.Value
	if err := starlark.UnpackPositionalArgs(b.Name(), args, named, 2, &t, &v); err != nil {
		return nil, err
	}
	e, err := expression(v, t.name, 0)
	switch {
	case err != nil:
		return nil, fmt.Errorf("g.value: %w", err)
	case e.Op == calls.ArrayList || e.Op == calls.Array:
		return r.add(calls.Step{Type: t.name, Expr: e}), nil
	case e.Type != t.name:
		e = &calls.Expr{Op: calls.Cast, Type: t.name, Args: []*calls.Expr{e}}
	}
	return &handle{recorder: r, expr: e, typeName: t.name}, nil
}

// An object unpacks a handle that is not a class.
type object struct{ *handle }

func (o *object) Unpack(v starlark.Value) error {
	if o.handle, _ = v.(*handle); o.handle == nil || o.expr.Op == calls.Class {
		return errors.New("give what g.new, g.value or a call returned")
	}
	return nil
}

func (r *recorder) show(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var o object
	if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 1, &o); err != nil {
		return nil, err
	}
	s := calls.Step{Expr: o.expr}
	if strings.HasSuffix(o.typeName, "[][]") {
		s.Formatter = "deepToString"
	} else if strings.HasSuffix(o.typeName, "[]") {
		s.Formatter = "toString"
	}
	_, err := r.withOptions(b, s, named)
	return o.handle, err
}

func (r *recorder) get(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	s, err := fieldStep(b, args)
	if err != nil {
		return nil, err
	}
	return r.withOptions(b, s, named)
}

func (r *recorder) set(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if len(args) != 3 || len(named) > 0 {
		return nil, errors.New(`g.set: write it like g.set(player, "score", 3)`)
	}
	s, err := fieldStep(b, args[:2])
	if err != nil {
		return nil, err
	}
	value, err := expression(args[2], "", 0)
	if err != nil {
		return nil, fmt.Errorf("g.set: %w", err)
	}
	s.Expr.Op, s.Expr.Args = calls.Assign, append(s.Expr.Args, value)
	r.Add(s)
	return starlark.None, nil
}

func fieldStep(b *starlark.Builtin, args starlark.Tuple) (calls.Step, error) {
	var h *handle
	var name string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, nil, 2, &h, &name); err != nil {
		return calls.Step{}, err
	}
	if !calls.IsName(name) {
		return calls.Step{}, fmt.Errorf("%s: %q is no Java name; give the name of one field", b.Name(), name)
	}
	return calls.Step{Or: h.others, Expr: &calls.Expr{Op: calls.Field, Name: name, Args: []*calls.Expr{h.expr}}}, nil
}

func (r *recorder) same(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var x, y object
	if err := starlark.UnpackPositionalArgs(b.Name(), args, named, 2, &x, &y); err != nil {
		return nil, err
	}
	left := x.expr
	if x.typeName != "" && y.typeName != "" && x.typeName != y.typeName {
		left = asObject(left)
	}
	return r.add(calls.Step{Expr: &calls.Expr{Op: calls.Same, Args: []*calls.Expr{left, y.expr}}}), nil
}

func (r *recorder) instance(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var o object
	var class javaType
	if err := starlark.UnpackPositionalArgs(b.Name(), args, named, 2, &o, &class); err != nil {
		return nil, err
	}
	return r.add(calls.Step{Or: class.others, Expr: &calls.Expr{Op: calls.InstanceOf, Type: class.name, Args: []*calls.Expr{asObject(o.expr)}}}), nil
}

// asObject lets a test compile where the compiler could tell that it is false.
func asObject(e *calls.Expr) *calls.Expr {
	return &calls.Expr{Op: calls.Cast, Type: "Object", Args: []*calls.Expr{e}}
}
