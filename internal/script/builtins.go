package script

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// maxRange keeps list(range(n)), which cannot be interrupted, within memory.
const maxRange = 10_000_000

// maxDigits bounds the work that a student's output can cause.
const maxDigits = 100_000

// A builtin is a Go function that scripts can call.
type builtin = func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error)

// Builtins returns what a script has besides Starlark's own. The names are permanent.
func Builtins(settings map[string]string) starlark.StringDict {
	table := starlark.NewDict(len(settings))
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		_ = table.SetKey(starlark.String(name), starlark.String(settings[name])) // a new dict takes any string
	}
	all := starlark.StringDict{"settings": table, "math": starmath.Module, "re": regexpModule()}
	for name, f := range map[string]builtin{
		"format": format, "number": number, "chars": chars, "sum": sum, "range": boundedRange,
		"wrong": newFinding, "note": newFinding,
	} {
		all[name] = starlark.NewBuiltin(name, f)
	}
	all.Freeze()
	return all
}

func boundedRange(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	r, err := starlark.Call(thread, starlark.Universe["range"], args, named)
	if err == nil && starlark.Len(r) > maxRange {
		return nil, fmt.Errorf("range: over %d numbers; use fewer, or g.int to choose one", maxRange)
	}
	return r, err
}

var verb = regexp.MustCompile(`%[-+ 0#]*\d{0,4}(?:\.\d{1,3})?.?`)

// format is C's printf, which Starlark's % is not.
func format(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var pattern string
	if err := starlark.UnpackPositionalArgs(b.Name(), args[:min(len(args), 1)], named, 1, &pattern); err != nil {
		return nil, err
	}
	rest := args[1:]
	var errs []error
	formatted := verb.ReplaceAllStringFunc(pattern, func(v string) string {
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
	return "", fmt.Errorf("format: %s cannot take a %s; use %%d for an int, %%f for a float, %%s for anything", verb, value.Type())
}

// plain is Starlark's str.
func plain(v starlark.Value) string {
	if s, ok := starlark.AsString(v); ok {
		return s
	}
	return v.String()
}

// number never fails on a student's text, as int and float would.
func number(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var s string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, named, 1, &s); err != nil {
		return nil, err
	}
	s = strings.TrimSpace(s)
	if len(s) > maxDigits {
		return starlark.None, nil
	}
	if whole, ok := new(big.Int).SetString(s, 10); ok {
		return starlark.MakeBigInt(whole), nil
	}
	if real, err := strconv.ParseFloat(s, 64); err == nil && !math.IsNaN(real) && !math.IsInf(real, 0) && !strings.ContainsAny(s, "xX_") {
		return starlark.Float(real), nil
	}
	return starlark.None, nil
}

// chars splits text into characters, where len and indexes count bytes.
func chars(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var s string
	if err := starlark.UnpackPositionalArgs(b.Name(), args, named, 1, &s); err != nil {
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

func sum(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (total starlark.Value, err error) {
	var numbers starlark.Iterable
	if err := starlark.UnpackPositionalArgs(b.Name(), args, named, 1, &numbers); err != nil {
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
