package sketch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/lists"
)

// Resize gives a node another range.
func (n *Node) Resize(lo, hi float64, c *clues.Clues) {
	n.Lo, n.Hi = lo, hi
	n.Aim(c)
}

// Explain gives the evidence for the upper end of a range, or with the side -1 for the lower, in place of any before.
func (n *Node) Explain(side float64, why string) {
	own := &n.whyEnds[int(side+1)/2]
	n.Why, *own = strings.Replace(n.Why, *own, "", 1)+" "+why, why
}

// IsOpen reports whether a Choice could have further words, as it neither ends a list nor names a command.
func (n *Node) IsOpen() bool {
	return n.Refers == nil && (n.Parent.Parent == nil || n.Parent.Parent.Kind != Menu || n != n.Parent.Parts[0] ||
		n.Parent.Call != nil) &&
		!slices.ContainsFunc(n.Parent.Parts, func(other *Node) bool { return other.Stop == n })
}

// AsSampled keeps all numbers to what the samples have, and lists nearly so, until restore is called.
func (s *Sketch) AsSampled() (restore func()) {
	nodes := s.Ranged()
	saved := lists.Map(nodes, func(n *Node) Node { return *n })
	for _, n := range nodes {
		seen := lists.Map(Of(n, s.Samples...), (*Value).Measure)
		if len(seen) > 0 && n.Lo < n.Hi {
			n.Lo, n.Hi = slices.Min(seen), slices.Max(seen)
			if n.Kind == List || len(n.Counts()) > 0 || n.Lo == n.Hi && n.Kind == Number {
				n.Hi++
			}
		}
	}
	return func() {
		for i, n := range nodes {
			*n = saved[i]
		}
	}
}

// Free returns the Ranged nodes that do not take their upper end from another.
func (s *Sketch) Free() []*Node {
	return lists.Without(s.Ranged(), func(n *Node) bool {
		i := s.kept(n, AtMost, Below)
		return i != nil && !i.IsOfOrder()
	})
}

// Admits says why a node cannot have a range.
func (s *Sketch) Admits(n *Node, lo, hi float64) error {
	const longest, farthest = 10_000, 1e15
	isLength := n.Kind != Number || len(n.Counts()) > 0
	switch {
	case !(lo <= hi):
		return errors.New("give the smallest value first")
	case isLength && (lo < 0 || hi > longest):
		return fmt.Errorf("give lengths from 0 to %d", longest)
	case max(-lo, hi) > farthest:
		return errors.New("give numbers of at most 15 digits")
	case n.Decimals == 0 && (lo != math.Trunc(lo) || hi != math.Trunc(hi)):
		return errors.New("give whole numbers")
	}
	for _, v := range Of(n, s.Samples...) {
		if v.Measure() < lo || v.Measure() > hi {
			return fmt.Errorf("give a range that holds %s, which a sample has", Figure(v.Measure()))
		}
	}
	return nil
}
