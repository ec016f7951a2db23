package calls

import (
	"math"
	"math/big"
	"slices"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
)

// roundingSlack is the share by which two right ways to compute a double may differ.
const roundingSlack = 1e-12

func equalityOf(o compare.Options, d *snippet.Dialect) equality {
	anyOrder := o.Mode == compare.AnyOrder
	if anyOrder {
		o.Mode = compare.ByLines
	}
	return equality{
		Options: o, anyOrder: anyOrder, python: d == snippet.Python,
		exactSpaces: d != snippet.Java && (o.Mode == "" || anyOrder), slack: max(roundingSlack, d.Rounding),
	}
}

type equality struct {
	compare.Options
	anyOrder, python bool
	// exactSpaces says that every space of a string counts, as it does for the language's own comparison.
	exactSpaces bool
	slack       float64
}

// equal keeps the order of a row, which is a list directly within another.
func (e equality) equal(want, got snippet.Value, row bool) bool {
	// What the solution has not set may hold anything.
	if isUnset(want) {
		return true
	} else if w, _ := want.(snippet.List); len(w) > 0 && isUnset(w[len(w)-1]) {
		g, _ := got.(snippet.List)
		want, got = w[:len(w)-1], g[:min(len(g), len(w)-1)]
	}
	fits := true
	if e.python {
		want, got, fits = likened(want, got)
	}
	if !fits || kind(want) != kind(got) || isTyped(want) || isTyped(got) {
		return false
	}
	switch w := want.(type) {
	case int64, *big.Int, float64:
		return e.equalNumbers(want, got)
	case string:
		return w == got || (!e.exactSpaces || e.ByValue) && e.Compare(w, got.(string)) == nil
	case snippet.Object:
		return e.equalObjects(w, got.(snippet.Object))
	case snippet.List, snippet.Set, snippet.Map:
		same := func(a, b snippet.Value) bool { return e.equal(a, b, true) }
		if slices.EqualFunc(snippet.Items(want), snippet.Items(got), same) {
			return true
		}
		_, ordered := want.(snippet.List)
		return (!ordered || e.anyOrder && !row) && paired(snippet.Items(want), snippet.Items(got), same)
	}
	return want == got
}

func isUnset(v snippet.Value) bool { _, is := v.(snippet.Unset); return is }

// equalObjects goes by name in Python, where an object may show attributes that no step has asked for.
func (e equality) equalObjects(want, got snippet.Object) bool {
	if !e.python {
		return slices.EqualFunc(want.Values, got.Values, func(a, b snippet.Value) bool { return e.equal(a, b, false) })
	}
	for i, name := range want.Getters {
		at := slices.Index(got.Getters, name)
		if at < 0 && want.Class != got.Class || at >= 0 && !e.equal(want.Values[i], got.Values[at], false) {
			return false
		}
	}
	return true
}

func (e equality) equalNumbers(want, got snippet.Value) bool {
	a, wantWhole := number(want)
	b, gotWhole := number(got)
	switch {
	case wantWhole != nil && gotWhole != nil: // which a float64 would round
		gap, _ := new(big.Int).Sub(wantWhole, gotWhole).Float64()
		return math.Abs(gap) <= e.Tolerance
	case math.IsNaN(a) || math.IsInf(a, 0):
		return snippet.Format(want) == snippet.Format(got)
	case e.Tolerance > 0 && e.Near(a, b):
		return true
	case e.python && wantWhole != nil && math.Abs(a) >= 1/roundingSlack: // which a float would round
		exact, _ := big.NewFloat(b).Int(nil)
		return b == math.Trunc(b) && exact.Cmp(wantWhole) == 0
	}
	return math.Abs(a-b) <= e.slack*max(math.Abs(a), math.Abs(b), 1)
}

// number returns a nil whole for a float64.
func number(v snippet.Value) (x float64, whole *big.Int) {
	switch n := v.(type) {
	case int64:
		return float64(n), big.NewInt(n)
	case *big.Int:
		x, _ = n.Float64()
		return x, n
	}
	return v.(float64), nil
}

// paired looks for a partner for every item. Taking the first that fits is not enough,
// as within a tolerance one item may fit several.
func paired(want, got []snippet.Value, same func(a, b snippet.Value) bool) bool {
	if len(want) != len(got) {
		return false
	}
	partner := slices.Repeat([]int{-1}, len(got))
	tried := make([]bool, len(got))
	var place func(i int) bool
	place = func(i int) bool {
		for j := range got {
			if partner[j] < 0 && same(want[i], got[j]) {
				partner[j] = i
				return true
			}
		}
		for j := range got {
			if partner[j] >= 0 && !tried[j] && same(want[i], got[j]) {
				tried[j] = true
				if place(partner[j]) {
					partner[j] = i
					return true
				}
			}
		}
		return false
	}
	for i := range want {
		clear(tried)
		if !place(i) {
			return false
		}
	}
	return true
}

// kind sorts values by what a script can do with them.
func kind(v snippet.Value) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case bool:
		return "bool"
	case int64, *big.Int:
		return "number"
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return "no number"
		}
		return "number"
	case string:
		return "text"
	case snippet.List, snippet.Set:
		return "list"
	case snippet.Map:
		return "map"
	case snippet.Object:
		return "object"
	case snippet.Typed:
		return kind(v.Value)
	case snippet.More, snippet.Unset:
		return "more"
	}
	return "too large"
}

// alike reports whether got is of the kind of one of the models, and so on for what it holds.
func alike(models []snippet.Value, got ...snippet.Value) bool {
	if len(models) == 0 {
		return !slices.Contains(kinds(got), "null") // nothing else is known about them
	}
	known := kinds(models)
	if slices.ContainsFunc(kinds(got), func(k string) bool { return !slices.Contains(known, k) }) {
		return false
	}
	inner := partsOf(models)
	for place, parts := range partsOf(got) {
		if !alike(inner[place], parts...) {
			return false
		}
	}
	return true
}

func kinds(values []snippet.Value) []string {
	return lists.Add([]string(nil), lists.Map(values, kind)...)
}

// partsOf groups what the values hold by getter, with "" for the items of lists.
func partsOf(values []snippet.Value) map[string][]snippet.Value {
	parts := map[string][]snippet.Value{}
	for _, v := range values {
		o, isObject := v.(snippet.Object)
		for i, item := range snippet.Items(v) {
			place := ""
			if isObject {
				place = o.Getters[i]
			}
			parts[place] = append(parts[place], item)
		}
	}
	return parts
}

func sameLengths(want, got snippet.Value) bool {
	return kind(want) == kind(got) && slices.EqualFunc(snippet.Items(want), snippet.Items(got), sameLengths)
}
