package script

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// One step cannot be interrupted, and a few kinds of step can multiply the size of their
// operands. Those are weighed before they are taken.

var errTooLarge = errors.New("this would take over 1 GiB of memory; make the value smaller")

const (
	// itemSize is about what one item of a list takes.
	itemSize = 32
	// weigher is the name of weigh, which no script can spell.
	weigher = "(weigh)"
)

func affordable(bytes float64) error {
	if bytes > maxHeapGrowth {
		return errTooLarge
	}
	return nil
}

// weighSteps passes an operand of each such step through weigh.
func weighSteps(file *syntax.File) {
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.BinaryExpr:
			if n.Op == syntax.STAR || n.Op == syntax.PERCENT {
				n.X = callOf(weigher, n.X, n.OpPos)
			}
		case *syntax.AssignStmt:
			if n.Op == syntax.STAR_EQ {
				n.RHS = callOf(weigher, n.RHS, n.OpPos)
			}
		case *syntax.DotExpr:
			if slices.Contains(growingMethods, n.Name.Name) {
				n.X = callOf(weigher, n.X, n.Dot)
			}
		}
		return true
	})
}

func callOf(name string, arg syntax.Expr, at syntax.Position) syntax.Expr {
	fn := &syntax.Ident{NamePos: at, Name: name}
	return &syntax.CallExpr{Fn: fn, Lparen: at, Args: []syntax.Expr{arg}, Rparen: at}
}

func weigh(c Call) (starlark.Value, error) {
	return weighed{c.Args[0]}, nil
}

// A weighed value lives only until the step that it was made for.
type weighed struct{ starlark.Value }

func (w weighed) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	x, y := w.Value, other
	if side == starlark.Right {
		x, y = y, x
	}
	size := max(repeatedSize(x, y), repeatedSize(y, x))
	if _, isText := x.(starlark.String); op == syntax.PERCENT && isText {
		size = textSize(y, 0)
	}
	if err := affordable(size); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

func repeatedSize(sequence, count starlark.Value) float64 {
	times, _ := starlark.AsFloat(count)
	switch sequence.(type) {
	case starlark.String, starlark.Bytes:
		return times * float64(starlark.Len(sequence))
	case *starlark.List, starlark.Tuple:
		return times * float64(starlark.Len(sequence)) * itemSize / 2 // the items are shared
	}
	return 0
}

var growingMethods = []string{
	"replace", "join", "format", "split", "rsplit", "splitlines", "elems", "elem_ords", "codepoints", "codepoint_ords",
}

func (w weighed) AttrNames() []string { return nil }

func (w weighed) Attr(name string) (starlark.Value, error) {
	owner, hasAttributes := w.Value.(starlark.HasAttrs)
	if !hasAttributes {
		return nil, nil
	}
	method, err := owner.Attr(name)
	text, isText := w.Value.(starlark.String)
	if !isText || err != nil {
		return method, err
	}
	size := func(args starlark.Tuple) float64 { return methodSize(string(text), name, args) }
	return weighedCall(name, method, size), nil
}

func methodSize(s, method string, args starlark.Tuple) float64 {
	texts := [2]string{}
	for i := range min(len(args), len(texts)) {
		texts[i], _ = starlark.AsString(args[i])
	}
	switch method {
	case "replace":
		return float64(strings.Count(s, texts[0])) * float64(len(texts[1]))
	case "join":
		if len(args) == 0 {
			return 0
		}
		return float64(len(s))*float64(starlark.Len(args[0])) + textSize(args[0], 0)
	case "format":
		return float64(strings.Count(s, "{")) * textSize(args, 0) / float64(max(len(args), 1))
	case "split", "rsplit", "splitlines":
		if texts[0] == "" {
			return float64(strings.Count(s, " ")+strings.Count(s, "\n")) * itemSize
		}
		return float64(strings.Count(s, texts[0])) * itemSize
	}
	return float64(len(s)) * itemSize
}

// weighedCall is a function that refuses the arguments for which its result would be too large.
func weighedCall(name string, f starlark.Value, size func(starlark.Tuple) float64) *starlark.Builtin {
	return Builtin(func(c Call) (starlark.Value, error) {
		if err := affordable(size(c.Args)); err != nil {
			return nil, err
		}
		return f.(*starlark.Builtin).CallInternal(c.thread, c.Args, c.Named)
	}).As(name)
}

// withWeighing returns the built-ins of a script whose steps are weighed.
func withWeighing(builtins starlark.StringDict) starlark.StringDict {
	all := starlark.StringDict{weigher: Builtin(weigh).As(weigher)}
	for _, from := range []starlark.StringDict{starlark.Universe, builtins} {
		for name, value := range from {
			switch name {
			case "str", "repr", "print", "fail", "format", "wrong", "note":
				value = weighedCall(name, value, func(args starlark.Tuple) float64 { return textSize(args, 0) })
			case "chars":
				size := func(args starlark.Tuple) float64 { return textSize(args, 0) * itemSize }
				value = weighedCall(name, value, size)
			}
			all[name] = value
		}
	}
	return all
}

// textSize is about how long a value is when written out. A list may hold one long text many times.
func textSize(v starlark.Value, depth int) float64 {
	const deepest, shortest = 20, 8 // the depth also ends a list that holds itself
	size := float64(shortest)
	switch v := v.(type) {
	case starlark.String, starlark.Bytes:
		return float64(starlark.Len(v)) + 1
	case starlark.IterableMapping:
		for _, item := range v.Items() {
			if depth < deepest && size <= maxHeapGrowth {
				size += textSize(item, depth+1)
			}
		}
	case starlark.Sequence:
		for item := range starlark.Elements(v) {
			if depth == deepest || size > maxHeapGrowth {
				break
			}
			size += textSize(item, depth+1)
		}
	}
	return size
}
