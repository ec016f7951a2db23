package fuzzer

import (
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
)

// paths tell apart the crashes whose reports name no line, as a bare signal's does. Each path is the edges of one
// crash that no run has taken and outlived. A Signature has its number, from 1.
type paths [][]int

func placeless(s Signature) bool {
	return s.Kind == conformance.Crash && s.Place == "" && !exhaustion().MatchString(s.What)
}

// of returns the first path that a crash shares an edge with, or else 0 and the edges that would make a new one.
func (p paths) of(hits []trace.Hit, reached func(edge int) bool) (number int, fatal []int) {
	for _, hit := range hits {
		if !reached(hit.Edge) {
			fatal = append(fatal, hit.Edge)
		}
	}
	for i, edges := range p {
		if slices.ContainsFunc(edges, func(edge int) bool { return slices.Contains(fatal, edge) }) {
			return i + 1, nil
		}
	}
	return 0, fatal
}

// merge gives up the paths whose edges have all turned out to be harmless.
func (p paths) merge(groups []*group, reached func(edge int) bool) (merged []*group) {
	for _, g := range groups {
		if g.path > 0 && len(lists.Without(p[g.path-1], reached)) == 0 {
			g.path = 0
		}
		if at := slices.IndexFunc(merged, func(h *group) bool { return h.Signature == g.Signature }); at >= 0 {
			merged[at].Count, merged[at].OnValid = merged[at].Count+g.Count, merged[at].OnValid+g.OnValid
		} else {
			merged = append(merged, g)
		}
	}
	return merged
}
