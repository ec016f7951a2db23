package script

import (
	"strings"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/text"
)

// Generator makes a generator of a function that returns an input. Having no other way,
// the generator panics with the script's error, which the engine reports as ours.
func (f *Function) Generator() (func(gen.Source) []byte, error) {
	return func(s gen.Source) []byte { return f.input(must(f.call(newSource(s, nil)))) }, f.takes("g")
}

// Recording is Generator for a function that returns nothing, and makes its case by calling further
// methods of g. For each case, begin gives those methods, and what writes the case down afterwards.
func (f *Function) Recording(begin func() (map[string]Builtin, func() []byte)) (func(gen.Source) []byte, error) {
	return func(s gen.Source) []byte {
		methods, written := begin()
		must(f.call(newSource(s, methods)))
		return written()
	}, f.takes("g")
}

// Invalid is Generator for a function that returns an input and the name of its defect.
func (f *Function) Invalid() (func(gen.Source) ([]byte, string), error) {
	return func(s gen.Source) ([]byte, string) {
		pair, ok := must(f.call(newSource(s, nil))).(starlark.Tuple)
		if !ok || len(pair) != 2 {
			panic(f.Errorf(`must return an input and its defect, like: return "-1", "negative count"`))
		}
		return f.input(pair[0]), plain(pair[1])
	}, f.takes("g")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *Function) input(v starlark.Value) []byte { return must(f.Bytes(v)) }

// Bytes turns a text, a list of lines or bytes into what a program is given. The result is never nil.
func (f *Function) Bytes(v starlark.Value) ([]byte, error) {
	if raw, isBytes := v.(starlark.Bytes); isBytes {
		return []byte(raw), nil
	} else if _, isList := v.(starlark.Iterable); f.verbatim && !isList && v != starlark.None {
		return []byte(plain(v)), nil
	}
	lines, err := f.lines(v)
	return []byte(lines), err
}

// lines turns what a function returned into lines of text: a list has a line for each
// item, and a list within it has its items on one line.
func (f *Function) lines(v starlark.Value) (string, error) {
	if v == starlark.None {
		return "", f.Errorf("returned None; return a text, or a list of lines")
	}
	if affordable(textSize(v, 0)) != nil {
		return "", f.Errorf("returned over 1 GiB of text; return less")
	}
	items, isList := v.(starlark.Iterable)
	if !isList {
		return text.EndLine(plain(v)), nil
	}
	var b strings.Builder
	for item := range starlark.Elements(items) {
		fields, isList := item.(starlark.Iterable)
		if !isList {
			fields = starlark.Tuple{item}
		}
		gap := ""
		for field := range starlark.Elements(fields) {
			b.WriteString(gap + plain(field))
			gap = " "
		}
		b.WriteByte('\n')
	}
	return b.String(), nil
}
