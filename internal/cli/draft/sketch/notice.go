package sketch

import (
	"math"
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// This file finds the invariants of the samples.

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
					inner == n && (l.ofCalls || n.Kind == Number && n.means("key target wanted x")) &&
						(list.Stop == nil || list.Stop.Refers != n))
			for item := range list.All() {
				if !usable || (item.Kind == Number) != (n.Kind == Number) ||
					item.Kind != n.Kind && item.Kind != Word && item.Kind != Text {
					continue
				}
				named := Invariant{Relation: Member, Of: n, Other: item}
				hits := lists.Where(Of(n, l.Samples...), named.allows)
				if n.Among == nil && item.Decimals <= n.Decimals &&
					(len(hits) > 0 || n.Kind == Number && n.means(sought)) {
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
	if list != nil && n.Stamp != nil && n.Stamp[0] == n && !l.ofCalls && l.IsSure(n) {
		l.note(Rising, n, list, true)
	}
	if l.ofLookup(n); list == nil || n.Stamp != nil || n.Hi == n.Lo && n.Kind == Number {
		return
	}
	pairs := lists.Sum(Of(list, l.Samples...), func(v *Value) int { return max(len(v.Parts)-1, 0) })
	varies := len(lists.Set(l.texts(n))) > 1
	if !slices.ContainsFunc(l.Invariants, func(i *Invariant) bool {
		return i.Other == list && i.Relation <= Falling && i.Of.Stamp == nil
	}) {
		// Names in a sample are in order far more often than handouts promise that.
		apparent := varies && pairs >= lists.Either(n.Kind == Number && n.Parent == list, 3, 6) ||
			varies && n.Kind == Number && (pairs >= 4 || slices.ContainsFunc(l.Invariants, func(i *Invariant) bool {
				return i.Other == list && i.Kept && i.Of.Stamp != nil // as a reading beside its date does
			}))
		_ = l.note(Rising, n, list, apparent) || l.note(Falling, n, list, apparent)
	}
	if list.Parent.Kind == List && list.Refers != nil { // the rows of a matrix
		if list = list.Parent; n.Kind == Number && n.Parent == list.Parts[0] && l.IsSure(n) {
			l.note(Symmetric, n, list, true)
			zeros := len(lists.Where(l.texts(n), func(s string) bool { return s == "0" }))
			if l.note(Hollow, n, list, true) && n.Lo == 0 && zeros == len(Of(n.Parent, l.Samples...)) {
				n.Lo = 1
			}
		}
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
		apparent := n.means("k i j index idx pos position") ||
			!n.means(sought) && size.Kind != Word && len(Of(n, l.Samples...)) > 1
		// A query is an index into the data, and not into the queries.
		own := n.list() != nil && n.list().Refers == size && l.kept(n, AtMost) != nil
		if _, goesRound := l.Moduli[n.Name]; goesRound || own {
			apparent = false
		}
		if whole && !n.Known && !slices.ContainsFunc(l.measures(n), math.Signbit) && l.note(AtMost, n, size, apparent) {
			l.note(Below, n, size, apparent && slices.Contains(l.measures(n), 0))
		}
	}
	l.ofLimit(n)
	if at := slices.Index(n.Parent.Parts, n); n.Parent.Kind == Record {
		l.ofNeighbours(n, lists.Where(n.Parent.Parts[:at], func(p *Node) bool {
			return p.Kind == Number && len(p.Counts()) == 0 && !l.isWidth(p)
		}))
	}
	if seen := lists.Set(l.measures(n)); whole && len(seen) > 0 && !n.Known {
		alone := !l.ofCalls && len(lists.Where(slices.Collect(l.Root.All()), func(n *Node) bool {
			return n.Kind == Number
		})) == 1 && n.list() == nil
		apparent := l.AssumesParity && len(seen) > 1 && alone
		_ = l.note(Even, n, nil, apparent) || l.note(Odd, n, nil, apparent)
	}
	l.note(Nonzero, n, nil, false)
}

// ofLimit holds the items of a list against the numbers before it, of which one may be a length or a capacity.
func (l learner) ofLimit(n *Node) {
	list := n.list()
	if list == nil || list.Parent.Kind != Record || !l.IsSure(n) || n.Known || slices.Min(l.measures(n)) < 0 {
		return
	}
	for _, limit := range list.Parent.Parts[:slices.Index(list.Parent.Parts, list)] {
		if limit.Kind == Number && len(limit.Counts()) == 0 && limit.Stamp == nil && limit.Among == nil &&
			n.Decimals >= limit.Decimals && slices.Max(l.measures(limit)) <= 4*slices.Max(l.measures(n)) &&
			l.note(AtMost, n, limit, true) && n.Decimals == 0 {
			l.note(Below, n, limit, l.kept(n, Rising) != nil)
		}
	}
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
		between := n.Parent.Parts[slices.Index(n.Parent.Parts, other)+1 : slices.Index(n.Parent.Parts, n)]
		beside := i == len(earlier)-1 && !slices.ContainsFunc(between, func(p *Node) bool { return p.Kind != Choice })
		apparent := beside && len(l.peers(n)) < 3 && l.comparable(n, other) && !n.Known && !other.Known &&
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
			if l.note(AsLong, n, size, true) && l.Zips { // which is evidence without any sample
				last := l.Invariants[len(l.Invariants)-1]
				last.Kept, last.Why = true, lists.Either(last.Apparent, "", "the solution takes them in pairs")
			}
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
