package script

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/gen"
)

const maxListLength = 1_000_000

// A source is the g that a generator is given.
type source struct {
	// current changes within g.list, so that an element's choices stay together
	// even if its function uses the outer g.
	current gen.Source
	methods starlark.StringDict
}

// newSource gives g its usual methods, and more.
func newSource(s gen.Source, more map[string]Builtin) *source {
	g := &source{current: s, methods: starlark.StringDict{}}
	for _, methods := range []map[string]Builtin{{"int": g.int, "bool": g.bool, "pick": g.pick, "list": g.list}, more} {
		for name, method := range methods {
			g.methods[name] = method.As("g." + name)
		}
	}
	return g
}

func (*source) String() string        { return "g" }
func (*source) Type() string          { return "g" }
func (*source) Freeze()               {}
func (*source) Truth() starlark.Bool  { return true }
func (*source) Hash() (uint32, error) { return 0, errors.New("g cannot be a key") }

func (g *source) AttrNames() []string { return g.methods.Keys() }

func (g *source) Attr(name string) (starlark.Value, error) {
	if g.methods[name] == nil && (name == "file" || name == "run") {
		return nil, fmt.Errorf("g.%s works only under runs; in the rule, name this function with that key", name)
	}
	return g.methods[name], nil
}

func (g *source) int(c Call) (starlark.Value, error) {
	var lo, hi int
	if err := c.Unpack("lo", &lo, "hi", &hi); err != nil {
		return nil, err
	}
	if lo > hi {
		return nil, fmt.Errorf("g.int(%d, %d): the lower bound comes first", lo, hi)
	}
	return starlark.MakeInt(g.current.Int(lo, hi)), nil
}

func (g *source) bool(c Call) (starlark.Value, error) {
	if err := c.Unpack(); err != nil {
		return nil, err
	}
	return starlark.Bool(gen.Bool(g.current)), nil
}

func (g *source) pick(c Call) (starlark.Value, error) {
	var items starlark.Indexable
	if len(c.Args) == 1 && len(c.Named) == 0 { // Unpack would use reflection, which is slow
		items, _ = c.Args[0].(starlark.Indexable)
	}
	if items == nil {
		if err := c.Unpack("items", &items); err != nil {
			return nil, fmt.Errorf("%w; give one list, like g.pick([1, 2])", err)
		}
	}
	if s, isText := items.(starlark.String); isText {
		items = listOf(strings.Split(string(s), ""))
	}
	if items.Len() == 0 {
		return nil, errors.New("g.pick: there is nothing to pick from")
	}
	return items.Index(g.current.Int(0, items.Len()-1)), nil
}

func (g *source) list(c Call) (starlark.Value, error) {
	var least, most int
	var each starlark.Callable
	err := c.Unpack("min", &least, "max", &most, "each", &each)
	if err != nil {
		return nil, fmt.Errorf("%w; write it like g.list(1, 5, lambda: g.int(0, 9))", err)
	}
	if least < 0 || least > most || most > maxListLength {
		return nil, fmt.Errorf("g.list(%d, %d): the lengths must rise, from 0 to at most %d",
			least, most, maxListLength)
	}
	var given starlark.Tuple
	if f, ok := each.(*starlark.Function); ok && required(f) > 0 {
		given = starlark.Tuple{g}
	}
	outer := g.current
	defer func() { g.current = outer }()
	var elements []starlark.Value
	outer.List(least, most, func(inner gen.Source) {
		if err == nil {
			var element starlark.Value
			g.current = inner
			element, err = starlark.Call(c.thread, each, given, nil)
			elements = append(elements, element)
		}
	})
	if err != nil {
		return nil, err
	}
	return starlark.NewList(elements), nil
}
