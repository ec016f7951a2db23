package calls

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/internal/lang/snippet"
)

// maxArgumentDepth also stops a list that holds itself.
const maxArgumentDepth = 20

func listItems(v starlark.Value) ([]starlark.Value, bool) {
	list, ok := v.(starlark.Iterable)
	if _, isDict := v.(*starlark.Dict); !ok || isDict {
		return nil, false
	}
	return slices.Collect(starlark.Elements(list)), true
}

func arguments(args starlark.Tuple) ([]*snippet.Expr, error) { return expressions(args, "", 0) }

func expressions(values []starlark.Value, typeName string, depth int) (exprs []*snippet.Expr, err error) {
	exprs = make([]*snippet.Expr, len(values))
	for i, v := range values {
		if exprs[i], err = expression(v, typeName, depth); err != nil {
			return nil, err
		}
	}
	return exprs, nil
}

// expression writes a value as Java of a type, or of its natural type for "".
func expression(v starlark.Value, typeName string, depth int) (*snippet.Expr, error) {
	if h, ok := v.(*handle); ok {
		if h.expr.Op == snippet.Class {
			return nil, errors.New("a class is no value; make an object with g.new")
		}
		return h.expr, nil
	}
	items, isList := listItems(v)
	if !isList {
		return literal(v, typeName)
	} else if depth >= maxArgumentDepth {
		return nil, fmt.Errorf("lists are nested more than %d deep; flatten them", maxArgumentDepth)
	}
	if item, isArray := strings.CutSuffix(typeName, "[]"); isArray {
		args, err := expressions(items, item, depth+1)
		return &snippet.Expr{Op: snippet.Array, Type: typeName, Args: args}, err
	}
	container, item, _ := strings.Cut(strings.TrimSuffix(typeName, ">"), "<")
	if !slices.Contains([]string{"", "Object", "Iterable", "Collection", "List", "ArrayList"}, container) {
		return nil, fmt.Errorf("a list is no %s; use an array or a List, or pass the list to g.new", typeName)
	}
	if item == "" && slices.ContainsFunc(items, func(v starlark.Value) bool { return v.Type() == "float" }) {
		item = someDoubles
	}
	args, err := expressions(items, item, depth+1)
	return &snippet.Expr{Op: snippet.ArrayList, Args: args}, err
}

// someDoubles is the type of the items of a list with a float in it, where the ints follow suit.
const someDoubles = "double or other"

func unboxed(typeName string) string {
	switch typeName {
	case "Integer":
		return "int"
	case "Character":
		return "char"
	case "Boolean", "Byte", "Short", "Long", "Float", "Double":
		return strings.ToLower(typeName)
	}
	return typeName
}

func literal(v starlark.Value, typeName string) (*snippet.Expr, error) {
	value, err := scalar(v)
	if err != nil {
		return nil, err
	}
	e := snippet.LiteralOf(value)
	whole, isWhole := value.(int64)
	s, _ := value.(string)
	switch t := unboxed(typeName); {
	case isWhole && (t == "double" || t == someDoubles):
		return snippet.LiteralOf(float64(whole)), nil
	case isWhole && t == "long", snippet.IsChar(s) && t == "char":
		e.Type = t
	case (isWhole || e.Type == "double") && slices.Contains([]string{"byte", "short", "float"}, t):
		return &snippet.Expr{Op: snippet.Cast, Type: t, Args: []*snippet.Expr{e}}, nil
	case e.Type != t && (value != nil || t == typeName && t != "String") &&
		slices.Contains([]string{"int", "long", "double", "char", "boolean", "String"}, t):
		return nil, fmt.Errorf("%s is no %s; change the value or the type", v, typeName)
	}
	return e, nil
}

func scalar(v starlark.Value) (snippet.Value, error) {
	switch v := v.(type) {
	case starlark.NoneType:
		return nil, nil
	case starlark.Bool:
		return bool(v), nil
	case starlark.Float:
		return float64(v), nil
	case starlark.String:
		if !utf8.ValidString(string(v)) {
			return nil, fmt.Errorf("%s holds part of a character; index chars(text), not the text", v)
		}
		return string(v), nil
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return n, nil
		}
		return nil, fmt.Errorf("%s is too large for a long; use a smaller number", v)
	}
	return nil, fmt.Errorf("a %s cannot be passed to Java; give a number, a text, a bool, None, a list or a handle",
		v.Type())
}
