package calls

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/text"
)

// This file has what Python's types mean for a comparison.

// likened returns two values in a shape in which they can be compared, where their types allow that.
func likened(want, got snippet.Value) (_, _ snippet.Value, ok bool) {
	w, _ := want.(snippet.Typed)
	g, _ := got.(snippet.Typed)
	isList := func(v snippet.Value) bool { _, is := v.(snippet.List); return is }
	yields, _ := w.Value.(snippet.List)
	switch {
	case w.Type == snippet.Iterator && len(yields) == 1 && kind(yields[0]) == "more": // later steps ask for its items
		return nil, nil, kind(got) == "list"
	case w.Type == snippet.Iterator && (isList(got) || isList(g.Value)): // any sequence yields its items
		all, n := snippet.List(snippet.Items(got)), len(yields)-1
		if n > 0 && kind(yields[n]) == "more" && len(all) > n {
			all = append(all[:n:n], snippet.More{})
		}
		return yields, all, true
	case w.Type == snippet.NDArray && isList(got), g.Type == snippet.NDArray && isList(want):
		return bare(want), bare(got), true
	case isExact(want) && (isExact(got) || kind(got) == "number"):
		return exactly(want), exactly(got), true
	case isExact(got) && kind(want) == "number":
		x, _ := exactly(got).(string)
		r, _ := new(big.Rat).SetString(x)
		if r == nil {
			return want, got, false
		} else if r.IsInt() {
			return want, r.Num(), true
		}
		near, _ := r.Float64()
		return want, near, true
	case w.Type != g.Type:
		return want, got, false
	case w.Type != "":
		return w.Value, g.Value, true
	}
	_, wantSet := want.(snippet.Set)
	_, gotSet := got.(snippet.Set)
	return want, got, wantSet == gotSet
}

func bare(v snippet.Value) snippet.Value {
	if typed, ok := v.(snippet.Typed); ok {
		return typed.Value
	}
	return v
}

func isTyped(v snippet.Value) bool { _, is := v.(snippet.Typed); return is }

func isExact(v snippet.Value) bool {
	typed, _ := v.(snippet.Typed)
	return typed.Type == "Fraction" || typed.Type == "Decimal"
}

// exactly writes a number in one way, whatever its type.
func exactly(v snippet.Value) snippet.Value {
	written := fmt.Sprint(bare(v))
	// A longer exponent would take long to spell out.
	if _, exponent, _ := strings.Cut(strings.ToLower(written), "e"); len(exponent) <= len("+9999") {
		if r, ok := new(big.Rat).SetString(written); ok {
			return r.RatString()
		}
	}
	return written
}

// typeName is Python's, with its article.
func typeName(v snippet.Value) string {
	var name string
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		name = "bool"
	case int64, *big.Int:
		name = "int"
	case float64:
		name = "float"
	case string:
		name = "str"
	case snippet.List:
		name = "list"
	case snippet.Set:
		name = "set"
	case snippet.Map:
		name = "dict"
	case snippet.Typed:
		name = strings.NewReplacer(snippet.Iterator, "iterator", snippet.Bytes, "bytes object").Replace(v.Type)
	}
	if strings.IndexAny(name, "aeioAEIO") == 0 {
		return "an " + name
	}
	return "a " + name
}

// isOpaque reports whether the words for a value say all that there is to say of its type.
func isOpaque(v snippet.Value) bool { return kind(v) == "object" || isTooLarge(v) || kind(v) == "more" }

// otherTypes says where two unequal values first differ, if that is in their types.
func otherTypes(want, got snippet.Value, words string) string {
	e := equalityOf(compare.Options{}, snippet.Python)
	w, g, fits := likened(want, got)
	_, wantsWhole := w.(*big.Int)
	_, isFloat := g.(float64)
	switch {
	case want == nil || got == nil || isOpaque(w) || isOpaque(g):
		return ""
	case !fits || kind(w) != kind(g) && typeName(want) != typeName(got) || wantsWhole && isFloat:
		return fmt.Sprintf(words, typeName(got), typeName(want))
	}
	if len(snippet.Items(w)) == len(snippet.Items(g)) {
		for i, item := range snippet.Items(w) {
			if !e.equal(item, snippet.Items(g)[i], true) {
				return otherTypes(item, snippet.Items(g)[i], "; it holds %s in place of %s")
			}
		}
	}
	return ""
}

// farDifference says where two lists first differ, for those that are too long to be shown whole.
func (c Case) farDifference(want, got snippet.Value) string {
	w, g := snippet.Items(want), snippet.Items(got)
	if _, ordered := bare(want).(snippet.List); !ordered || kind(got) != "list" {
		return ""
	}
	for i := range min(len(w), len(g)) {
		if kind(w[i]) != "more" && kind(g[i]) != "more" && !c.equal(compare.Options{}, w[i], g[i]) {
			return fmt.Sprintf("; at index %d it has %s, not %s", i, clip(c.shown(g[i])), clip(c.shown(w[i])))
		}
	}
	if len(g) > len(w) {
		return fmt.Sprintf("; it should end after %s", text.Count(len(w), "item"))
	} else if len(g) < len(w) && (len(g) == 0 || kind(g[len(g)-1]) != "more") {
		return fmt.Sprintf("; it ends after %s", text.Count(len(g), "item"))
	}
	return ""
}

func (c Case) equal(o compare.Options, want, got snippet.Value) bool {
	return equalityOf(o, c.Dialect).equal(want, got, false)
}
