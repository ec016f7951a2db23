package sketch

import (
	"cmp"
	"math"
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// An Invariant is something that holds in every sample, by the handout's promise or by chance.
type Invariant struct {
	Relation  Relation
	Of, Other *Node
	// Kept says that the generator obeys it. Apparent says that a person would notice it, and so is asked. One that
	// is neither waits for the solution to object to the inputs that break it.
	Kept, Apparent bool
	// Why is the evidence for keeping or lifting it, if there is more than the samples.
	Why string
}

// A Relation is what holds of one node, or between it and the Other.
type Relation int

// The relations.
const (
	Rising   Relation = iota // in each Other, which is a List
	Falling                  // the same
	Distinct                 // the same
	AtMost
	Below
	AtLeast
	Above
	Later  // its Stamp is not before the Other's
	AsLong // it has the Other's measure for its own
	Member // among the Others of a List
	Even
	Odd
	Nonzero
	Needs // a command takes back what an earlier Other has given
)

// IsOfOrder reports whether it is about the order of things, so that a Twin can tell if that matters.
func (i *Invariant) IsOfOrder() bool {
	return i.Relation <= Distinct || (i.Relation == AtMost || i.Relation == AtLeast) && i.Other.Kind == Number &&
		len(i.Other.Counts()) == 0
}

// IsSure reports whether the samples have so many of a field that an order in all of them is hardly chance.
func (s *Sketch) IsSure(n *Node) bool { return len(Of(n, s.Samples...)) > 4 }

// IsOfEnds reports whether it is between two numbers that are named like the ends of a range.
func (i *Invariant) IsOfEnds() bool {
	return i.Other.means("lo low lower min minimum start begin from first left l previous old n")
}

// Holds reports whether an input obeys the invariant.
func (i *Invariant) Holds(input *Value) bool {
	switch i.Relation {
	case Rising, Falling, Distinct:
		return !slices.ContainsFunc(Of(i.Other, input), func(list *Value) bool { return !i.ordered(Of(i.Of, list)) })
	case Needs:
		return !slices.ContainsFunc(Of(i.Of.Parent.Parent, input), func(list *Value) bool { return !i.supplied(list) })
	default:
		return !slices.ContainsFunc(Of(i.Of, input), func(v *Value) bool { return !i.allows(v) })
	}
}

func compareValues(a, b *Value) int {
	if a.Node.Kind == Number && b.Node.Kind == Number {
		return cmp.Compare(a.Measure(), b.Measure())
	}
	return cmp.Compare(a.Text, b.Text)
}

func (i *Invariant) ordered(items []*Value) bool {
	switch i.Relation {
	case Falling:
		slices.Reverse(items)
	case Distinct:
		slices.SortFunc(items, compareValues)
		return len(items) == len(slices.CompactFunc(items, func(a, b *Value) bool { return compareValues(a, b) == 0 }))
	default:
	}
	return slices.IsSortedFunc(items, compareValues)
}

func (i *Invariant) allows(v *Value) bool {
	x, other := v.Measure(), v.Near(i.Other)
	if i.Relation == Member {
		other = v.Near(i.Other.list())
	}
	if i.Other != nil && other == nil {
		return true
	}
	switch i.Relation {
	case AtMost:
		return x <= other.Measure()
	case Below:
		return x < other.Measure()
	case AtLeast:
		return x >= other.Measure()
	case Above:
		return x > other.Measure()
	case AsLong:
		return x == other.Measure()
	case Later:
		parts := func(n *Node) []float64 {
			return lists.Map(n.Stamp, func(part *Node) float64 { return v.Near(part).Measure() })
		}
		return slices.Compare(parts(i.Of), parts(i.Other)) >= 0
	case Member:
		return slices.ContainsFunc(Of(i.Other, other), func(item *Value) bool { return compareValues(item, v) == 0 })
	case Nonzero:
		return x != 0
	default:
		return (math.Mod(x, 2) == 0) == (i.Relation == Even)
	}
}

// key is the first field of a command that can vary, or nil.
func (n *Node) key() *Node {
	return append(lists.Where(n.Parts, func(p *Node) bool {
		return p.Kind == Number || p.Kind == Word || p.Kind == Text
	}), nil)[0]
}

// keyed reports whether the command that Needs another names what it takes.
func (i *Invariant) keyed() bool { return i.Of.key() != nil && i.Of.key().Kind == i.Other.key().Kind }

func (i *Invariant) supplied(commands *Value) bool {
	stock := map[string]int{}
	for _, c := range commands.Parts {
		var key string
		if i.keyed() && len(Of(c.Node.key(), c)) > 0 {
			key = Of(c.Node.key(), c)[0].Text
		}
		switch c.Node {
		case i.Other:
			stock[key]++
		case i.Of:
			if stock[key]--; stock[key] < 0 {
				return false
			}
		}
	}
	return true
}

// kept returns the first invariant of some relations that the generator obeys for a node, or nil.
func (s *Sketch) kept(n *Node, relations ...Relation) *Invariant {
	return append(s.allKept(n, relations...), nil)[0]
}

func (s *Sketch) allKept(n *Node, relations ...Relation) []*Invariant {
	return lists.Where(s.Invariants, func(i *Invariant) bool {
		return i.Kept && i.Of == n && slices.Contains(relations, i.Relation)
	})
}

// note adds an invariant if the samples obey it, and reports whether they do.
func (l learner) note(r Relation, of, other *Node, apparent bool) bool {
	i := &Invariant{Relation: r, Of: of, Other: other}
	if slices.ContainsFunc(l.Samples, func(v *Value) bool { return !i.Holds(v) }) {
		return false
	}
	i.Apparent = apparent && len(Of(of, l.Samples...)) > 0
	i.Kept, l.Invariants = i.Apparent, append(l.Invariants, i)
	return true
}

func (l learner) invariants() {
	for n := range l.Root.All() {
		switch {
		case n == l.Root || n.Hidden:
		case n.Kind == Number && len(n.Counts()) == 0:
			l.ofItem(n)
			l.ofNumber(n)
		case n.Kind == Word || n.Kind == Text:
			l.ofItem(n)
			l.ofLength(n)
		case n.Kind == List && n.Refers == nil:
			l.ofLength(n)
		case n.Kind == Menu && n.Parent.Kind == List:
			l.ofCommands(n.Parts)
		}
	}
}

// sought are the names of what is looked for in a list.
const sought = "key target wanted x item value val needle limit threshold"

// ofLookup finds the items of a list that a field outside it seems to name, as a key or a query does.
func (l learner) ofLookup(n *Node) {
	for inner := n; inner.Parent != nil && n.Stamp == nil && !l.isWidth(n); inner = inner.Parent {
		for at, list := range inner.Parent.Parts {
			usable := list.Kind == List && list.Parts[0].IsFlat() && list.Parts[0].Keys == nil &&
				(at < slices.Index(inner.Parent.Parts, inner) ||
					inner == n && (l.ofCalls || n.means(sought)) &&
						(list.Stop == nil || list.Stop.Refers != n))
			for item := range list.All() {
				if !usable || (item.Kind == Number) != (n.Kind == Number) ||
					item.Kind != n.Kind && item.Kind != Word && item.Kind != Text {
					continue
				}
				named := Invariant{Relation: Member, Of: n, Other: item}
				hits := lists.Where(Of(n, l.Samples...), named.allows)
				if n.Among == nil && item.Decimals <= n.Decimals && (len(hits) > 0 || n.means(sought)) {
					if n.Among = item; n.means(sought) && n.Kind == Number && !n.Known {
						n.Lo, n.Hi = min(n.Lo, item.Lo), max(n.Hi, item.Hi)
					}
					l.note(Member, n, item, len(hits) > 1 && !l.Defaults && (n.means(sought) || n.Kind != Number))
				}
			}
		}
	}
}

func (l learner) ofItem(n *Node) {
	list := n.list()
	if l.ofLookup(n); list == nil || n.Stamp != nil || n.Hi == n.Lo && n.Kind == Number {
		return
	}
	pairs := lists.Sum(Of(list, l.Samples...), func(v *Value) int { return max(len(v.Parts)-1, 0) })
	varies := len(lists.Set(l.texts(n))) > 1
	if !slices.ContainsFunc(l.Invariants, func(i *Invariant) bool { return i.Other == list && i.Relation <= Falling }) {
		// Names in a sample are in order far more often than handouts promise that.
		apparent := varies && pairs >= lists.Either(n.Kind == Number && n.Parent == list, 3, 6) ||
			varies && pairs >= 4 && n.Kind == Number
		_ = l.note(Rising, n, list, apparent) || l.note(Falling, n, list, apparent)
	}
	if list.Parent.Kind == List && list.Refers != nil { // the rows of a matrix
		list = list.Parent
	}
	if n.Kind == Number && (n.Hi-n.Lo >= 4 || n.Decimals > 0) || n.Kind != Number && n.Hi > 1 && len(n.Letters) > 5 {
		l.note(Distinct, n, list, pairs >= 2)
	}
}

// sizes returns the counts, and the lists and words without one, that a node can be held against.
func (l learner) sizes(n *Node) (sizes []*Node) {
	for inner := n; inner.Parent != nil; inner = inner.Parent {
		for at, other := range inner.Parent.Parts {
			earlier := at < slices.Index(inner.Parent.Parts, inner)
			free := other.Kind == List && other.Refers == nil && !other.Parts[0].IsMenu() ||
				other.Kind == Word && other.Hi > 1
			if inner.Parent.Kind == Record && other != inner && (len(other.Counts()) > 0 || l.isWidth(other) ||
				free && (earlier || n.Kind == Number && inner == n)) {
				sizes = append(sizes, other)
			}
		}
	}
	return sizes
}

// IsMenu reports whether a node is a choice of commands.
func (n *Node) IsMenu() bool { return n.Kind == Menu }

// isWidth reports whether a number is the length of some words in every sample, as that of a grid's rows is.
func (l learner) isWidth(n *Node) bool {
	if n.Kind != Number || len(Of(n, l.Samples...)) == 0 {
		return false
	}
	for word := range n.Parent.All() {
		i := Invariant{Relation: AsLong, Of: word, Other: n}
		if word.Kind == Word && word.Hi > 1 && len(Of(word, l.Samples...)) > 1 &&
			len(lists.Without(l.Samples, i.Holds)) == 0 {
			return true
		}
	}
	return false
}

func (l learner) ofNumber(n *Node) {
	whole := n.Decimals == 0
	if l.isWidth(n) {
		n.Lo, n.Hi, n.Near = 1, max(slices.Max(l.measures(n)), 8), nil
		return
	}
	for _, size := range l.sizes(n) {
		apparent := n.means("k i j index idx pos position") || !n.means(sought) && len(Of(n, l.Samples...)) > 1
		if _, goesRound := l.Moduli[n.Name]; goesRound {
			apparent = false
		}
		if whole && !n.Known && !slices.ContainsFunc(l.measures(n), math.Signbit) && l.note(AtMost, n, size, apparent) {
			l.note(Below, n, size, apparent && slices.Contains(l.measures(n), 0))
		}
	}
	if at := slices.Index(n.Parent.Parts, n); n.Parent.Kind == Record {
		l.ofNeighbours(n, lists.Where(n.Parent.Parts[:at], func(p *Node) bool {
			return p.Kind == Number && len(p.Counts()) == 0 && !l.isWidth(p)
		}))
	}
	if seen := lists.Set(l.measures(n)); whole && len(seen) > 0 && !n.Known {
		alone := !l.ofCalls && len(lists.Where(slices.Collect(l.Root.All()), func(n *Node) bool {
			return n.Kind == Number
		})) == 1 && n.list() == nil
		apparent := l.AssumesParity && len(seen) > 1 && alone || len(seen) > 7 && len(Of(n, l.Samples...)) > 7
		_ = l.note(Even, n, nil, apparent) || l.note(Odd, n, nil, apparent)
	}
	l.note(Nonzero, n, nil, false)
}

// ofNeighbours holds a number against those before it in its record.
func (l learner) ofNeighbours(n *Node, earlier []*Node) {
	for i, other := range slices.Backward(earlier) {
		if n.Stamp != nil || other.Stamp != nil {
			if len(n.Stamp) == len(other.Stamp) && n.Stamp[0] == n && other.Stamp[0] == other &&
				n.IsDate() == other.IsDate() {
				l.note(Later, n, other, true)
				return
			}
			continue
		}
		// Of many numbers of one sort, some two are in order by chance.
		apparent := i == len(earlier)-1 && len(l.peers(n)) < 3 && l.comparable(n, other) && !n.Known && !other.Known &&
			!slices.Equal(l.measures(n), l.measures(other))
		l.note(AtLeast, n, other, apparent)
		l.note(AtMost, n, other, apparent)
		if n.Decimals == 0 && other.Decimals == 0 {
			l.note(Above, n, other, apparent && l.IsSure(n))
		}
	}
}

func (l learner) ofLength(n *Node) {
	for _, other := range n.Parent.Parts[:slices.Index(n.Parent.Parts, n)] {
		// Names have nothing to do with each other.
		if n.Kind == Word && (other.Kind == Word || other.Kind == Text) && other.Hi > 1 && other.Letters == n.Letters &&
			n.Places == nil && !slices.Equal(n.Cases, []string{"capitalize"}) && n.Hi > 1 &&
			slices.Equal(n.Cases, other.Cases) {
			n.Echoes = other
		}
	}
	for _, size := range l.sizes(n) {
		grid := n.Kind == Word && size.Kind == Number && n.Hi > 1 && (n.list() != nil || !l.measuresAList(size))
		pair := size.Kind == n.Kind && size.Among == nil && n.As != AsDict
		if l.kept(n, AsLong) == nil && (pair || grid) && n.Places == nil {
			l.note(AsLong, n, size, true)
		}
	}
	if row := append(n.Parts, n)[0]; n.Kind == List && row.Kind == List && row.Refers != nil && row.Refers.Hidden {
		l.note(AsLong, n, row.Refers, true)
	}
}

// measuresAList reports whether a number is known to give the length of each word in a list.
func (l learner) measuresAList(n *Node) bool {
	return slices.ContainsFunc(l.Invariants, func(i *Invariant) bool {
		return i.Relation == AsLong && i.Other == n && i.Of.list() != nil
	})
}

func (l learner) ofCommands(commands []*Node) {
	for _, taker := range commands {
		for _, giver := range commands {
			if giver != taker && giver.key() != nil &&
				(giver.Call == nil || giver.Call.Role == Method && taker.Call.Role == Method) {
				l.note(Needs, taker, giver, false)
			}
		}
	}
}
