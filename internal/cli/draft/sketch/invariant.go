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
	Symmetric // the Other, which is a square matrix of it
	Hollow    // its diagonal is 0
	Needs     // a command takes back what an earlier Other has given
)

// IsOfOrder reports whether it is about the order of things, so that a Twin can tell if that matters.
func (i *Invariant) IsOfOrder() bool {
	pair := i.Relation == AtMost || i.Relation == AtLeast
	return i.Relation <= Distinct ||
		pair && i.Other.Kind == Number && i.Other.Parent == i.Of.Parent && len(i.Other.Counts()) == 0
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
	case Symmetric, Hollow:
		return !slices.ContainsFunc(Of(i.Other, input), func(matrix *Value) bool { return !i.mirrors(matrix.Parts) })
	case Needs:
		return !slices.ContainsFunc(Of(i.Of.Parent.Parent, input), func(list *Value) bool { return !i.supplied(list) })
	default:
		return !slices.ContainsFunc(Of(i.Of, input), func(v *Value) bool { return !i.allows(v) })
	}
}

func compareValues(a, b *Value) int {
	if a.Node.Stamp != nil && b.Node.Stamp != nil {
		parts := func(v *Value) []float64 {
			return lists.Map(v.Node.Stamp, func(part *Node) float64 { return v.Near(part).Measure() })
		}
		return slices.Compare(parts(a), parts(b))
	}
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

func (i *Invariant) mirrors(rows []*Value) bool {
	for y, row := range rows {
		if len(row.Parts) != len(rows) || i.Relation == Hollow && row.Parts[y].Text != "0" {
			return false
		}
		for x := 0; x < y && i.Relation == Symmetric; x++ {
			if row.Parts[x].Text != rows[x].Parts[y].Text {
				return false
			}
		}
	}
	return true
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
		return compareValues(v, other) >= 0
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
