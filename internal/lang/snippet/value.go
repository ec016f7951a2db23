package snippet

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/umpire/umpire/internal/source"
)

// A Value is nil, a bool, an int64, a float64, a string, a List, a Set, a Map, an Object, a Typed or
// TooLarge, or a *big.Int for a whole number that no int64 holds.
type Value = any

// A List is a list or an array.
type List []Value

// A Set has no order.
type Set []Value

// A Map has no order. Each item is a List of a key and its value.
type Map []Value

// An Object is known by the getters that its step asks for, which may be none.
type Object struct {
	Class   string
	Getters []string
	Values  []Value
}

// A Typed is a value whose type counts too, such as a tuple.
type Typed struct {
	Type  string
	Value Value
}

// TooLarge stands for a value that is too large or too deep to describe, or holds itself.
type TooLarge struct{}

// Unset stands for memory that a function in C has not set. At the end of a list it stands for all the rest.
type Unset struct{}

// Items returns what any container holds, or nil for another value. A Map's items are pairs.
func Items(v Value) []Value {
	switch v := v.(type) {
	case List:
		return v
	case Set:
		return v
	case Map:
		return v
	case Object:
		return v.Values
	case Typed:
		return Items(v.Value)
	}
	return nil
}

// Format writes a value as a transcript in Java does.
func Format(v Value) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case float64:
		return formatDouble(v)
	case string:
		return quote(v, '"')
	case List:
		return "[" + joined(v, Format) + "]"
	case Set:
		return "set[" + joined(v, Format) + "]"
	case Map:
		return formatMap(v, Format)
	case Object:
		return formatObject(v, Format)
	case TooLarge:
		return "too_large"
	case Unset:
		return "unset"
	case int64:
		return strconv.FormatInt(v, 10)
	}
	return fmt.Sprint(v)
}

func formatMap(m Map, format func(Value) string) string {
	return "{" + joined(m, func(pair Value) string {
		return format(pair.(List)[0]) + ": " + format(pair.(List)[1])
	}) + "}"
}

func formatObject(o Object, format func(Value) string) string {
	parts := make([]string, len(o.Getters))
	for i, getter := range o.Getters {
		parts[i] = getter + ": " + format(o.Values[i])
	}
	return o.Class + "{" + strings.Join(parts, ", ") + "}"
}

func formatDouble(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "NaN"
	case math.IsInf(x, 0):
		return strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+") + "inity"
	case size >= 1e15 || size < 1e-6 && size > 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

const escaped, escapeLetters = "\n\r\t\b\f\\", `nrtbf\`

// quote writes a Java literal in which every character can be seen.
func quote(s string, mark rune) string {
	var b strings.Builder
	b.WriteRune(mark)
	for _, r := range s {
		switch i := strings.IndexRune(escaped, r); {
		case i >= 0:
			b.WriteString(`\` + escapeLetters[i:i+1])
		case r == mark:
			b.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	b.WriteRune(mark)
	return b.String()
}

// unquote reads what is between the quotes of a Java literal.
func unquote(s string) (string, bool) {
	if !strings.Contains(s, `\`) {
		return s, true
	}
	var units []uint16
	for {
		plain, rest, found := strings.Cut(s, `\`)
		units = append(units, utf16.Encode([]rune(plain))...)
		if !found || rest == "" {
			return string(utf16.Decode(units)), !found
		}
		if i := strings.IndexByte(escapeLetters+`"'s0`, rest[0]); i >= 0 {
			units, s = append(units, uint16((escaped + "\"' \x00")[i])), rest[1:]
			continue
		}
		if rest[0] != 'u' || len(rest) < 5 {
			return "", false
		}
		unit, err := strconv.ParseUint(rest[1:5], 16, 16)
		if err != nil {
			return "", false
		}
		units, s = append(units, uint16(unit)), rest[5:]
	}
}

// hugeNumber takes a number that a literal would round, or could not hold at all.
func (p *parser) hugeNumber() Value {
	tokens := p.tokens[:min(len(p.tokens), 1)]
	if p.peek() == "-" {
		tokens = p.tokens[:min(len(p.tokens), 2)]
	}
	number := strings.Join(tokens, "")
	if digits := strings.TrimPrefix(number, "-"); digits == "" || digits[0] < '.' || digits[0] > '9' {
		return nil // an error of strconv copies the text
	}
	if _, err := strconv.ParseInt(number, 10, 64); errors.Is(err, strconv.ErrRange) {
		if n, whole := new(big.Int).SetString(number, 10); whole && p.take(tokens...) {
			return n
		}
	}
	if x, err := strconv.ParseFloat(number, 64); errors.Is(err, strconv.ErrRange) && p.take(tokens...) {
		return x
	}
	return nil
}

func (p *parser) value() Value {
	defer p.nest()()
	switch t := p.peek(); {
	case p.take("["):
		return List(sequence(p, "]", p.value))
	case p.take("set", "["):
		return Set(sequence(p, "]", p.value))
	case p.take("{"):
		return Map(sequence(p, "}", func() Value {
			key := p.value()
			p.need(":")
			return List{key, p.value()}
		}))
	case source.IsName(t) && p.take(t, "{"):
		return p.object(t, p.value)
	case p.take("too_large"):
		return TooLarge{}
	case p.take("unset"):
		return Unset{}
	case p.take("NaN"):
		return math.NaN()
	case p.take("Infinity"):
		return math.Inf(1)
	case p.take("-", "Infinity"):
		return math.Inf(-1)
	}
	if n := p.hugeNumber(); n != nil {
		return n
	}
	return p.literal().Value
}

func (p *parser) object(class string, value func() Value) Object {
	o := Object{Class: class}
	o.Values = sequence(p, "}", func() Value {
		o.Getters = append(o.Getters, p.name())
		p.need(":")
		return value()
	})
	return o
}
