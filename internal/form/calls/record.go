package calls

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
)

// generator makes a generator of a function that constructs objects and calls their methods.
func generator(f *script.Function) (func(gen.Source) []byte, error) {
	return f.Recording(func() (map[string]script.Builtin, func() []byte) {
		r := &recorder{}
		methods := map[string]script.Builtin{
			"new": r.construct, "static": r.static, "value": r.value, "show": r.show,
			"get": r.get, "set": r.set, "same": r.same, "instance": r.instance,
		}
		return methods, func() []byte { return snippet.Java.Bytes(r.Snippet()) }
	})
}

type recorder struct{ snippet.Recorder }

// A handle stands for a Java value that exists only when the steps are run.
type handle struct {
	recorder *recorder
	expr     *snippet.Expr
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
	if !source.IsName(name) {
		return nil, nil
	}
	return script.Builtin(func(c script.Call) (starlark.Value, error) {
		exprs, err := arguments(c.Args)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		call := &snippet.Expr{Op: snippet.Call, Name: name, Args: append([]*snippet.Expr{h.expr}, exprs...)}
		return h.recorder.withOptions(c, snippet.Step{Expr: call, Or: h.others})
	}).As(name), nil
}

func (r *recorder) add(s snippet.Step) *handle {
	return &handle{recorder: r, expr: r.Add(s), typeName: s.Type}
}

func (r *recorder) withOptions(c script.Call, s snippet.Step) (starlark.Value, error) {
	var read, formerly javaNames
	err := c.Part(nil, c.Named).Unpack("read?", &read, "ignore?", &s.Ignore, "formerly?", &formerly, "borrowed?",
		&s.Borrowed)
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
		if !source.IsName(name) {
			return fmt.Errorf(`%s is no name; write it like "getName"`, item)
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
	if !snippet.IsType(t.name) {
		return fmt.Errorf(`%s is no Java type; write it like "Team", "int[]" or "List<Double>"`, v)
	}
	return t.others.Unpack(starlark.Tuple(all[1:]))
}

func (r *recorder) construct(c script.Call) (starlark.Value, error) {
	var class javaType
	if err := c.Part(c.Args[:min(len(c.Args), 1)], nil).Positional(&class); err != nil {
		return nil, err
	}
	var borrowed bool
	if err := c.Part(nil, c.Named).Unpack("borrowed?", &borrowed); err != nil {
		return nil, err
	}
	if strings.HasSuffix(class.name, "]") {
		return nil, fmt.Errorf("g.new: make an array with g.value(%q, items)", class.name)
	}
	exprs, err := arguments(c.Args[1:])
	if err != nil {
		return nil, fmt.Errorf("g.new: %w", err)
	}
	return r.add(snippet.Step{
		Type:     class.name,
		Or:       class.others,
		Borrowed: borrowed,
		Expr:     &snippet.Expr{Op: snippet.New, Type: class.name, Args: exprs},
	}), nil
}

func (r *recorder) static(c script.Call) (starlark.Value, error) {
	var class javaType
	err := c.Positional(&class)
	return &handle{recorder: r, expr: &snippet.Expr{Op: snippet.Class, Type: class.name}, others: class.others}, err
}

func (r *recorder) value(c script.Call) (starlark.Value, error) {
	var t javaType
	var v starlark.Value
	if err := c.Positional(&t, &v); err != nil {
		return nil, err
	}
	e, err := expression(v, t.name, 0)
	switch {
	case err != nil:
		return nil, fmt.Errorf("g.value: %w", err)
	case e.Op == snippet.ArrayList || e.Op == snippet.Array:
		return r.add(snippet.Step{Type: t.name, Expr: e}), nil
	case e.Type != t.name:
		e = &snippet.Expr{Op: snippet.Cast, Type: t.name, Args: []*snippet.Expr{e}}
	}
	return &handle{recorder: r, expr: e, typeName: t.name}, nil
}

// An object unpacks a handle that is not a class.
type object struct{ *handle }

func (o *object) Unpack(v starlark.Value) error {
	o.handle, _ = v.(*handle)
	if o.handle == nil || o.expr.Op == snippet.Class {
		return errors.New("give what g.new, g.value or a call returned")
	}
	return nil
}

func (r *recorder) show(c script.Call) (starlark.Value, error) {
	var o object
	if err := c.Part(c.Args, nil).Positional(&o); err != nil {
		return nil, err
	}
	s := snippet.Step{Expr: o.expr}
	if strings.HasSuffix(o.typeName, "[][]") {
		s.Formatter = "deepToString"
	} else if strings.HasSuffix(o.typeName, "[]") {
		s.Formatter = "toString"
	}
	_, err := r.withOptions(c, s)
	return o.handle, err
}

func (r *recorder) get(c script.Call) (starlark.Value, error) {
	s, err := fieldStep(c)
	if err != nil {
		return nil, err
	}
	return r.withOptions(c, s)
}

func (r *recorder) set(c script.Call) (starlark.Value, error) {
	if len(c.Args) != 3 || len(c.Named) > 0 {
		return nil, errors.New(`g.set: write it like g.set(player, "score", 3)`)
	}
	s, err := fieldStep(c.Part(c.Args[:2], nil))
	if err != nil {
		return nil, err
	}
	value, err := expression(c.Args[2], "", 0)
	if err != nil {
		return nil, fmt.Errorf("g.set: %w", err)
	}
	s.Expr.Op, s.Expr.Args = snippet.Assign, append(s.Expr.Args, value)
	r.Add(s)
	return starlark.None, nil
}

func fieldStep(c script.Call) (snippet.Step, error) {
	var h *handle
	var name string
	if err := starlark.UnpackPositionalArgs(c.Name, c.Args, nil, 2, &h, &name); err != nil {
		return snippet.Step{}, err
	}
	if !source.IsName(name) {
		return snippet.Step{}, fmt.Errorf("%s: %q is no Java name; give the name of one field", c.Name, name)
	}
	return snippet.Step{
		Or:   h.others,
		Expr: &snippet.Expr{Op: snippet.Field, Name: name, Args: []*snippet.Expr{h.expr}},
	}, nil
}

func (r *recorder) same(c script.Call) (starlark.Value, error) {
	var x, y object
	if err := c.Positional(&x, &y); err != nil {
		return nil, err
	}
	left := x.expr
	if x.typeName != "" && y.typeName != "" && x.typeName != y.typeName {
		left = asObject(left)
	}
	return r.add(snippet.Step{Expr: &snippet.Expr{Op: snippet.Same, Args: []*snippet.Expr{left, y.expr}}}), nil
}

func (r *recorder) instance(c script.Call) (starlark.Value, error) {
	var o object
	var class javaType
	if err := c.Positional(&o, &class); err != nil {
		return nil, err
	}
	return r.add(snippet.Step{
		Or:   class.others,
		Expr: &snippet.Expr{Op: snippet.InstanceOf, Type: class.name, Args: []*snippet.Expr{asObject(o.expr)}},
	}), nil
}

// asObject lets a test compile where the compiler could tell that it is false.
func asObject(e *snippet.Expr) *snippet.Expr {
	return &snippet.Expr{Op: snippet.Cast, Type: "Object", Args: []*snippet.Expr{e}}
}
