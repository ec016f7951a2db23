package script

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/umpire/umpire/internal/text"
)

// maxRange keeps list(range(n)), which cannot be interrupted, within memory.
const maxRange = 10_000_000

// maxDigits bounds the work that a student's output can cause.
const maxDigits = 100_000

// A Builtin is a Go function that scripts can call.
type Builtin func(Call) (starlark.Value, error)

// As gives the function the name by which messages call it.
func (f Builtin) As(name string) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(
		thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple,
	) (starlark.Value, error) {
		return f(Call{name, args, named, thread})
	})
}

// A Call is what a Builtin was called with.
type Call struct {
	Name   string
	Args   starlark.Tuple
	Named  []starlark.Tuple
	thread *starlark.Thread
}

// Unpack takes the arguments into pairs of a name and a place, as starlark.UnpackArgs does.
func (c Call) Unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.Name, c.Args, c.Named, pairs...)
}

// Positional demands one argument without a name for each of the places, and no other.
func (c Call) Positional(into ...any) error {
	return starlark.UnpackPositionalArgs(c.Name, c.Args, c.Named, len(into), into...)
}

// Part returns the call with other arguments.
func (c Call) Part(args starlark.Tuple, named []starlark.Tuple) Call {
	c.Args, c.Named = args, named
	return c
}

// Builtins returns what a script has besides Starlark's own. The names are permanent.
func Builtins(settings map[string]string) starlark.StringDict {
	table := starlark.NewDict(len(settings))
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		_ = table.SetKey(starlark.String(name), starlark.String(settings[name])) // a new dict takes any string
	}
	all := starlark.StringDict{"settings": table, "math": starmath.Module, "re": regexpModule()}
	for name, f := range map[string]Builtin{
		"format": format, "number": number, "chars": chars, "sum": sum, "range": boundedRange,
		"wrong": newFinding, "note": newFinding,
	} {
		all[name] = f.As(name)
	}
	all.Freeze()
	return all
}

func boundedRange(c Call) (starlark.Value, error) {
	r, err := starlark.Call(c.thread, starlark.Universe["range"], c.Args, c.Named)
	if err == nil && starlark.Len(r) > maxRange {
		return nil, fmt.Errorf("range: over %d numbers; use fewer, or g.int to choose one", maxRange)
	}
	return r, err
}

var verb = text.Pattern(`%[-+ 0#]*\d{0,4}(?:\.\d{1,3})?.?`)

// format is C's printf, which Starlark's % is not.
func format(c Call) (starlark.Value, error) {
	var pattern string
	if err := c.Part(c.Args[:min(len(c.Args), 1)], c.Named).Positional(&pattern); err != nil {
		return nil, err
	}
	rest := c.Args[1:]
	var errs []error
	formatted := verb().ReplaceAllStringFunc(pattern, func(v string) string {
		if v == "%%" {
			return "%"
		} else if len(rest) == 0 {
			errs = append(errs, fmt.Errorf("format: no value for %s", v))
			return v
		}
		s, err := formatOne(v, rest[0])
		rest, errs = rest[1:], append(errs, err)
		return s
	})
	if len(rest) > 0 {
		errs = append(errs, errors.New("format: more values than % signs"))
	}
	return starlark.String(formatted), errors.Join(errs...)
}

func formatOne(verb string, value starlark.Value) (string, error) {
	whole, isWhole := value.(starlark.Int)
	real, isNumber := starlark.AsFloat(value)
	switch letter := verb[len(verb)-1:]; {
	case letter == "s":
		return fmt.Sprintf(verb, plain(value)), nil
	case isWhole && strings.Contains("dxXob", letter):
		return fmt.Sprintf(verb, whole.BigInt()), nil
	case isNumber && strings.Contains("feEgG", letter):
		return fmt.Sprintf(verb, real), nil
	}
	return "", fmt.Errorf("format: %s cannot take a %s; use %%d for an int, %%f for a float, %%s for anything",
		verb, value.Type())
}

// plain is Starlark's str.
func plain(v starlark.Value) string {
	if s, ok := starlark.AsString(v); ok {
		return s
	}
	return v.String()
}

// number never fails on a student's text, as int and float would.
func number(c Call) (starlark.Value, error) {
	var s string
	if err := c.Positional(&s); err != nil {
		return nil, err
	}
	s = strings.TrimSpace(s)
	if len(s) > maxDigits {
		return starlark.None, nil
	}
	if whole, ok := new(big.Int).SetString(s, 10); ok {
		return starlark.MakeBigInt(whole), nil
	}
	if real, err := strconv.ParseFloat(s, 64); err == nil && !math.IsNaN(real) && !math.IsInf(real, 0) &&
		!strings.ContainsAny(s, "xX_") {
		return starlark.Float(real), nil
	}
	return starlark.None, nil
}

// chars splits text into characters, where len and indexes count bytes.
func chars(c Call) (starlark.Value, error) {
	var s string
	if err := c.Positional(&s); err != nil {
		return nil, err
	}
	return listOf(strings.Split(s, "")), nil
}

func listOf(texts []string) *starlark.List {
	values := make([]starlark.Value, len(texts))
	for i, s := range texts {
		values[i] = starlark.String(s)
	}
	return starlark.NewList(values)
}

func sum(c Call) (total starlark.Value, err error) {
	var numbers starlark.Iterable
	if err := c.Positional(&numbers); err != nil {
		return nil, err
	}
	total = starlark.MakeInt(0)
	for n := range starlark.Elements(numbers) {
		if total, err = starlark.Binary(syntax.PLUS, total, n); err != nil {
			return nil, err
		}
	}
	return total, nil
}
