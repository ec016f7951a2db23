package snippet

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/source"
)

// The types of Python that a Typed gives a meaning to. Any other holds a text that says what the value is.
const (
	// Tuple and NDArray hold a List.
	Tuple, NDArray = "tuple", "array"
	// Iterator holds a List of what it yields, which ends in More if that is not all.
	Iterator = "iter"
	// Bytes holds a string with a character for each byte.
	Bytes = "bytes"
)

// More stands for the items of an iterator that were not asked for.
type More struct{}

// longestDecimal is the size in bits above which Python refuses to read a number in decimal.
const longestDecimal = 14_000

func formatPython(v Value) string {
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		return map[bool]string{true: "True", false: "False"}[v]
	case *big.Int:
		if v.BitLen() > longestDecimal {
			return fmt.Sprintf("%#x", v)
		}
	case float64:
		return formatFloat(v)
	case string:
		return quotePython(v, unicode.MaxRune)
	case List:
		return "[" + joined(v, formatPython) + "]"
	case Set:
		if len(v) == 0 {
			return "set()"
		}
		return "{" + joined(v, formatPython) + "}"
	case Map:
		return formatMap(v, formatPython)
	case Object:
		return formatObject(v, formatPython)
	case Typed:
		return formatTyped(v)
	case More:
		return "..."
	}
	return Format(v)
}

func formatTyped(v Typed) string {
	items, _ := v.Value.(List)
	switch s, isText := v.Value.(string); {
	case v.Type == Bytes && isText:
		return "b" + quotePython(s, unicode.MaxASCII)
	case v.Type == Tuple && len(items) == 1:
		return "(" + formatPython(items[0]) + ",)"
	case v.Type == Tuple && items != nil:
		return "(" + joined(items, formatPython) + ")"
	}
	return v.Type + "(" + formatPython(v.Value) + ")"
}

func formatFloat(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return "float('" + strings.ToLower(strings.TrimPrefix(fmt.Sprint(x), "+")) + "')"
	case size >= 1e16 || size < 1e-4 && size > 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

const pythonEscaped, pythonLetters = "\n\r\t\\'\"\a\b\f\v", `nrt\'"abfv`

// quotePython writes a string as repr does, with an escape for each character above most.
func quotePython(s string, most rune) string {
	mark := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		mark = '"'
	}
	b := []byte{byte(mark)}
	for _, r := range s {
		switch i := strings.IndexRune(pythonEscaped, r); {
		case i >= 0 && i < 4 || r == mark:
			b = append(b, '\\', pythonLetters[i])
		case unicode.IsPrint(r) && r <= most:
			b = utf8.AppendRune(b, r)
		case r <= 0xff:
			b = fmt.Appendf(b, `\x%02x`, r)
		case r <= 0xffff:
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = fmt.Appendf(b, `\U%08x`, r)
		}
	}
	return string(append(b, byte(mark)))
}

func unquotePython(token string) (string, bool) {
	if len(token) < 2 || token[0] != token[len(token)-1] || len(token) > 2 && token[1] == token[0] {
		return "", false
	}
	var b []byte
	for s := token[1 : len(token)-1]; ; {
		plain, rest, found := strings.Cut(s, `\`)
		if b = append(b, plain...); !found || rest == "" {
			return string(b), !found
		}
		if i := strings.IndexByte(pythonLetters, rest[0]); i >= 0 {
			b, s = append(b, pythonEscaped[i]), rest[1:]
			continue
		}
		end := 1 + map[byte]int{'x': 2, 'u': 4, 'U': 8}[rest[0]]
		code, err := strconv.ParseInt(rest[1:min(end, len(rest))], 16, 32)
		if err != nil || end > len(rest) {
			return "", false
		}
		b, s = utf8.AppendRune(b, rune(code)), rest[end:]
	}
}

func (p *parser) pythonValue() Value {
	defer p.nest()()
	switch t := p.peek(); {
	case p.take("["):
		return List(sequence(p, "]", p.pythonValue))
	case p.take("("):
		before := p.tokens
		items := sequence(p, ")", p.pythonValue)
		if len(items) == 1 && p.err == nil && before[len(before)-len(p.tokens)-2] != "," {
			return items[0]
		}
		return Typed{Tuple, List(items)}
	case p.take("{"):
		return p.setOrMap()
	case p.take("set", "(", ")"):
		return Set{}
	case p.take("None"):
		return nil
	case p.take("True"), p.take("False"):
		return t == "True"
	case p.take("..."):
		return More{}
	case p.take("too_large"):
		return TooLarge{}
	case source.IsName(t) && p.take(t, "{"):
		return p.object(t, p.pythonValue)
	case source.IsName(t) && p.take(t, "("):
		defer p.need(")")
		inner := p.pythonValue()
		if x, err := strconv.ParseFloat(fmt.Sprint(inner), 64); t == "float" && err == nil {
			return x
		}
		return Typed{t, inner}
	}
	return p.pythonScalar()
}

func (p *parser) setOrMap() Value {
	pairs := 0
	items := sequence(p, "}", func() Value {
		key := p.pythonValue()
		if !p.take(":") {
			return key
		}
		pairs++
		return List{key, p.pythonValue()}
	})
	if pairs == len(items) {
		return Map(items)
	} else if pairs > 0 {
		p.expected("a key for each value")
	}
	return Set(items)
}

func (p *parser) pythonScalar() Value {
	sign := ""
	if p.take("-") {
		sign = "-"
	}
	t := p.peek()
	if quoted := strings.TrimPrefix(t, "b"); strings.IndexAny(quoted, `'"`) == 0 && sign == "" {
		if s, ok := unquotePython(quoted); ok && p.take(t) {
			if quoted != t {
				return Typed{Bytes, s}
			}
			return s
		}
	} else if t != "" && !source.IsName(t) {
		if n, err := strconv.ParseInt(sign+t, 0, 64); err == nil && p.take(t) {
			return n
		} else if n, ok := new(big.Int).SetString(sign+t, 0); ok && p.take(t) {
			return n
		} else if x, err := strconv.ParseFloat(sign+t, 64); err == nil && p.take(t) {
			return x
		}
	}
	p.expected("a value")
	return nil
}
