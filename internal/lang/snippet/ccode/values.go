package ccode

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Fit returns a value as a type holds it. A struct is an Object with all its fields in order, an array is a
// List or a string that may be shorter than it, and an enum is the simple name of its constant.
func Fit(v snippet.Value, t *Type) (snippet.Value, error) {
	s, isText := v.(string)
	items, isList := v.(snippet.List)
	switch {
	case t.IsNumber():
		if fitted := fitNumber(v, t); fitted != nil {
			return fitted, nil
		}
	case t.Kind == Enum && isText && t.Record.Constant(s) >= 0, t.Kind == Pointer && v == nil:
		return v, nil
	case t.IsText() && isText && !strings.Contains(s, "\x00") && (t.Kind != Array || t.Length < 0 || len(s) < t.Length):
		return s, nil
	case t.Kind == Array && isText && t.Of.Kind == Integer && t.Of.Bits() == 8:
		return Fit(snippet.List(lists.Map([]byte(s+"\x00"), func(b byte) snippet.Value { return int64(b) })), t)
	case isList && (t.Kind == Vector || t.Kind == Array && (t.Length < 0 || len(items) <= t.Length)):
		return fitEach(items, func(int) *Type { return t.Of })
	case t.Kind == Struct && t.IsPlain():
		return fitStruct(v, t)
	}
	return nil, fmt.Errorf("%s is no %s", text.Clip(snippet.Format(v), 60), t)
}

func fitEach(items snippet.List, typeOf func(int) *Type) (_ snippet.List, err error) {
	fitted := make(snippet.List, len(items))
	for i, item := range items {
		if fitted[i], err = Fit(item, typeOf(i)); err != nil {
			return nil, err
		}
	}
	return fitted, nil
}

func fitNumber(v snippet.Value, t *Type) snippet.Value {
	switch n := v.(type) {
	case bool:
		if t.Kind == Bool {
			return n
		}
		return fitNumber(map[bool]int64{true: 1}[n], t)
	case string:
		if len(n) == 1 && t.Kind == Char {
			return n
		} else if len(n) == 1 && t.Kind == Integer {
			return int64(n[0])
		}
	case float64:
		if t.Kind == Real {
			return n
		}
	case *big.Int:
		if n.IsUint64() && t.unsigned() && t.Bits() == 64 {
			return n
		}
	case int64:
		switch bits := t.Bits(); {
		case t.Kind == Real:
			return float64(n)
		case t.Kind == Bool && n>>1 == 0:
			return n == 1
		case t.Kind == Char && n>>7 == 0:
			return string(rune(n))
		case t.Kind != Integer:
		case t.unsigned() && n >= 0 && n>>bits == 0, !t.unsigned() && n>>(bits-1) == n>>63:
			return n
		}
	}
	return nil
}

func fitStruct(v snippet.Value, t *Type) (snippet.Value, error) {
	fields := t.Record.Fields
	names := lists.Map(fields, func(f Field) string { return f.Name })
	items, _ := v.(snippet.List)
	if o, ok := v.(snippet.Object); ok && slices.Equal(lists.Set(o.Getters), lists.Set(names)) {
		items = lists.Map(names, func(name string) snippet.Value { return o.Values[slices.Index(o.Getters, name)] })
	}
	if len(items) != len(fields) {
		return nil, fmt.Errorf("%s is no %s, which has the fields %s", text.Clip(snippet.Format(v), 60), t.Changeable(),
			strings.Join(names, ", "))
	}
	values, err := fitEach(items, func(i int) *Type { return fields[i].Type })
	return snippet.Object{Class: t.Record.Name, Getters: names, Values: values}, err
}

// Constant returns the place of an enum's constant, or -1.
func (r *Record) Constant(name string) int {
	return slices.IndexFunc(r.Constants, func(c string) bool { return Simple(c) == name })
}

// Simple returns a name without its scopes.
func Simple(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// Sized returns an array's type with the lengths that it leaves to its value.
func Sized(t *Type, v snippet.Value) *Type {
	if t.Kind != Array {
		return t
	}
	items, _ := v.(snippet.List)
	sized := ArrayOf(Sized(t.Of, nil), t.Length)
	for _, item := range items {
		if of := Sized(t.Of, item); of.Kind == Array && of.Length > sized.Of.Length {
			sized.Of = of
		}
	}
	if s, isText := v.(string); t.Length < 0 && isText {
		sized.Length = len(s) + 1
	} else if t.Length < 0 {
		sized.Length = len(items)
	}
	return sized
}

// initializer writes a value that fits a type.
func (lib *Library) initializer(v snippet.Value, t *Type) string {
	switch v := v.(type) {
	case nil:
		if lib.Language == source.CPP {
			return "nullptr"
		}
		return "NULL"
	case string:
		switch t.Kind {
		case Enum:
			return t.Record.Constants[t.Record.Constant(v)]
		case Char:
			return quote(v, '\'')
		}
		return quote(v, '"')
	case *big.Int:
		return v.String() + "u"
	case float64:
		return strings.NewReplacer("NaN", "NAN", "Infinity", "INFINITY").Replace(snippet.Format(v))
	case snippet.List:
		return "{" + strings.Join(lists.Map(v, func(item snippet.Value) string {
			return lib.initializer(item, t.Of)
		}), ", ") + "}"
	case snippet.Object:
		parts := make([]string, len(v.Values))
		for i, f := range t.Record.Fields {
			if parts[i] = lib.initializer(v.Values[i], f.Type); lib.Language == source.C {
				parts[i] = "." + f.Name + " = " + parts[i]
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(v)
}

const escaped, escapeLetters = "\n\r\t\\\a\b\f\v", `nrt\abfv`

func quote(s string, mark byte) string {
	b := []byte{mark}
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		switch i := strings.IndexRune(escaped, r); {
		case i >= 0:
			b = append(b, '\\', escapeLetters[i])
		case r == rune(mark) || r == '?' && b[len(b)-1] == '?': // two would start a trigraph
			b = append(b, '\\', s[at])
		case unicode.IsPrint(r) && r != utf8.RuneError:
			b = utf8.AppendRune(b, r)
		case s == "\x00":
			b = append(b, `\0`...)
		default:
			b, size = fmt.Appendf(b, `\%03o`, s[at]), 1
		}
		at += size
	}
	return string(append(b, mark))
}

var escape = text.Pattern(`(?s)\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|.)`)

func unquote(s string) string {
	return escape().ReplaceAllStringFunc(s, func(e string) string {
		if i := strings.Index(escapeLetters, e[1:]); i >= 0 {
			return escaped[i : i+1]
		} else if n, err := strconv.ParseUint("0"+e[1:], 0, 8); err == nil {
			return string([]byte{byte(n)})
		}
		return e[1:]
	})
}

// value reads a literal or an initialiser, whatever its type.
func (r *reader) value() snippet.Value {
	defer r.nest()()
	sign := ""
	if r.take("-") {
		sign = "-"
	}
	small, notSmall := strconv.ParseInt(sign+r.peek(0), 0, 64)
	switch t := r.peek(0); {
	case notSmall == nil: // by far the commonest
		r.next()
		return small
	case t == "(" && r.peek(1) != "": // a cast
		r.group()
		return r.value()
	case r.take("{"):
		return r.braces()
	case r.take("NULL"), r.take("nullptr"):
		return nil
	case r.take("true"), r.take("false"):
		return t == "true"
	case r.take("NAN"):
		return math.NaN()
	case r.take("INFINITY"):
		return math.Inf(1 - 2*len(sign))
	case len(t) >= 2 && (t[0] == '"' || t[0] == '\'') && t[len(t)-1] == t[0]:
		r.next()
		return unquote(t[1 : len(t)-1])
	case source.IsName(t):
		return r.namedValue()
	}
	if n, ok := new(big.Int).SetString(sign+strings.TrimRight(r.peek(0), "uUlL"), 0); ok {
		if r.next(); n.IsInt64() {
			return n.Int64()
		}
		return n
	}
	x, err := strconv.ParseFloat(sign+strings.TrimRight(r.peek(0), "fFlL"), 64)
	if err != nil {
		r.expected("a value")
	}
	r.next()
	return x
}

// namedValue reads an enum's constant, or a type with an initialiser.
func (r *reader) namedValue() snippet.Value {
	path, _ := r.qualifiedName()
	name := path[len(path)-1]
	if r.take("{") {
		return r.braces()
	} else if !slices.ContainsFunc(r.Records, func(e *Record) bool { return e.Constant(name) >= 0 }) {
		r.failf("there is no variable %s", name)
	}
	return name
}

func (r *reader) braces() snippet.Value {
	o := snippet.Object{Values: []snippet.Value{}}
	for r.err == nil && !r.take("}") {
		if r.take(".") {
			o.Getters = append(o.Getters, r.next())
			r.need("=")
		}
		if o.Values = append(o.Values, r.value()); r.peek(0) != "}" {
			r.need(",")
		}
	}
	if len(o.Getters) > 0 && len(o.Getters) == len(o.Values) {
		return o
	} else if len(o.Getters) > 0 {
		r.failf("name all the fields, or none")
	}
	return snippet.List(o.Values)
}
