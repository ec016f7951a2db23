package stdin

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
)

// A shape's price is the length of its description, and more for each way in which the samples fit it badly.
const (
	fieldPrice = 2
	// oddity is for what people write now and then, and misfit for what they hardly ever do.
	oddity, misfit = 3, 8
)

// A pricing is that of one piece.
type pricing struct {
	*search
	values  []*sketch.Value
	origins map[*sketch.Value]token
}

func priced(price float64, applies bool) float64 { return lists.Either[float64](applies, price, 0) }

// of prices a node, which may be the item of a list.
func (p pricing) of(n, list *node) float64 {
	seen := sketch.Of(n, p.values...)
	switch {
	case n.Kind == sketch.Menu:
		used := lists.Where(n.Parts, func(command *node) bool { return len(sketch.Of(command, p.values...)) > 0 })
		numbered := len(lists.Set(lists.Map(used, func(command *node) int { return len(command.Parts) }))) == 1 &&
			sketch.IsNumeral(n.Parts[0].Name)
		return 1 + priced(misfit, numbered) + priced(oddity, list == nil) +
			lists.Sum(used, func(command *node) float64 { return p.command(command) })
	case len(seen) == 0:
		return misfit
	case n.Kind == sketch.Record:
		return lists.Sum(n.Parts, func(part *node) float64 { return p.of(part, nil) }) + p.lineUp(seen, list)
	case n.Kind == sketch.List:
		return p.list(n, seen) + p.of(n.Parts[0], n) + p.lineUp(seen, list)
	case n.Kind == sketch.Choice:
		return 0
	}
	return p.field(n, seen, list)
}

// command leaves out the price of each field, as a menu has many and they are evidently there.
func (p pricing) command(n *node) float64 {
	return lists.Sum(n.Parts[1:], func(part *node) float64 { return p.of(part, nil) - 0.8*fieldPrice })
}

func (p pricing) list(n *node, seen []*sketch.Value) float64 {
	lengths := lists.Set(lists.Map(seen, func(v *sketch.Value) int { return len(v.Parts) }))
	later := lists.Flat(seen, func(v *sketch.Value) []*sketch.Value { return v.Parts[min(len(v.Parts), 1):] })
	apart := len(lists.Where(later, func(item *sketch.Value) bool { return strings.Count(item.Before, "\n") > 1 }))
	price := priced(oddity, lengths[len(lengths)-1] < 2) + priced(oddity, lengths[0] == 0) +
		priced(misfit, 0 < apart && apart < len(later))
	switch {
	case n.Leaves > 0:
		return 2*oddity + priced(misfit, len(lengths) == 1)
	case n.Refers != nil:
		return price + 0.5 + priced(lists.Either(p.samples[0][0].Name == "", oddity, 0.9*fieldPrice), n.Extra != 0)
	case n.Stop != nil:
		return price + 1.5 + priced(oddity, n.Stop.Refers != nil || len(n.Stop.Pool) > 1)
	case n.Ends == 0:
		return price + 4.5
	}
	// As many lines of text in each sample are chance, if the solution reads on after them.
	even := len(lengths) == 1 && len(seen) > 1 && (!p.readsOn || n.Ends != sketch.EndOfInput || n.Parts[0].Ends == 0)
	return price + 2.5 + priced(0.2, n.Ends == sketch.EndOfInput) + priced(oddity+1.5, even)
}

// lineUp prices the items of a list that neither have a line each nor are all on one.
func (p pricing) lineUp(items []*sketch.Value, list *node) float64 {
	starts := lists.Map(items, func(v *sketch.Value) bool { return strings.Contains(v.Before, "\n") })
	if list == nil || !slices.Contains(starts, false) {
		return 0
	} else if !list.Parts[0].IsField() {
		return oddity
	}
	later := lists.Where(items, func(v *sketch.Value) bool { return v.Parent.Parts[0] != v })
	own := lists.Where(later, func(v *sketch.Value) bool { return strings.Contains(v.Before, "\n") })
	// A sample may be written either way, but then mostly all of it.
	mixed := slices.ContainsFunc(own, func(v *sketch.Value) bool {
		return slices.ContainsFunc(v.Parent.Parts[1:], func(other *sketch.Value) bool {
			return !slices.Contains(own, other)
		})
	})
	return priced(1, len(own) > 0) + priced(misfit, mixed)
}

func (p pricing) field(n *node, seen []*sketch.Value, list *node) float64 {
	tokens := lists.Map(seen, func(v *sketch.Value) token { return p.origins[v] })
	numbers := len(lists.Where(tokens, func(t token) bool { return sketch.IsNumeral(t.text) }))
	starting := len(lists.Where(tokens, token.startsLine))
	labels := lists.Without(lists.Set(lists.Map(tokens, token.label)), func(s string) bool { return s == "" })
	price := fieldPrice + priced(misfit, 0 < numbers && numbers < len(seen)) + oddity*float64(max(len(labels)-1, 0)) +
		priced(oddity, list == nil && 0 < starting && starting < len(seen)) + p.lineUp(seen, list)
	glued := len(lists.Where(tokens, func(t token) bool { return t.before == "" && len(t.text) == 1 }))
	if n.Ends != sketch.EndOfLine {
		// Words side by side are a text, unless they are counted or the solution has a name for each.
		spoken := numbers == 0 && starting < len(seen) && list != nil && list.Refers == nil
		return price + priced(oddity, spoken) - priced(fieldPrice-0.1, glued == len(seen) && numbers == 0)
	}
	words := lists.Flat(seen, func(v *sketch.Value) []string { return strings.Fields(v.Text) })
	numeric := len(lists.Where(words, sketch.IsNumeral))
	commands := len(lists.Where(tokens, func(t token) bool { return p.clues.Names(t.text) }))
	return price + 1 + priced(misfit, len(words) == len(seen) || starting < len(seen) && list != nil) +
		priced(misfit, 4*numeric > len(words)) + priced(3*misfit, numeric == len(words)) +
		priced(misfit, 3*commands > 2*len(seen)) + priced(misfit, p.spansTargets(seen))
}

// spansTargets reports whether a text runs over signs or delimiters, or over what the solution reads apart.
func (p pricing) spansTargets(seen []*sketch.Value) bool {
	return slices.ContainsFunc(seen, func(v *sketch.Value) bool {
		first := p.origins[v]
		return slices.ContainsFunc(p.samples, func(tokens []token) bool {
			at := slices.Index(tokens, first)
			return at >= 0 && !tokens[at+1].startsLine() &&
				(tokens[at+1].before != " " || tokens[at+1].Name != first.Name)
		})
	})
}
