package fuzzer

import (
	"math/bits"
	"slices"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/choice/dice"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
)

// What a corpus holds at most, in memory and again on disk.
const (
	maxEntries    = 5000
	maxCorpusSize = 64 << 20
)

// An entry is an input that is varied further.
type entry struct {
	mutate.Input
	record *choice.Record // of a valid input
	// worth is its share of the search, and spent is what its variations have cost so far, in quick runs.
	worth, spent int
	// richness is high for a walker that does many things in few bytes.
	walker   bool
	richness int
}

// weight evens out what is spent on entries of equal worth, so that a new one gets its turn at once.
func (e *entry) weight() int {
	const scale, headStart = 1 << 24, 40
	return 1 + e.worth*scale/(headStart+e.spent)*headStart/(headStart+e.spent/e.worth)
}

// A corpus holds the inputs that did something new in runs that ended in good order.
type corpus struct {
	entries []*entry
	size    int
	// edges are by number, and taken counts those that some run took.
	edges []edge
	taken int
	// totals add up the weights as they were a few picks ago.
	totals []int
	picks  int
	// walkers are inputs that the program accepts. Each gives way to any such variation that is about as rich,
	// and so gathers changes that show nothing until they meet.
	walkers [16]*entry
}

type edge struct {
	// often is the highest level of times that one run took it, and 0 if none did.
	often int
	// shortest is the size of an entry that takes it.
	shortest int
	// accepted says that a run which took it ended with status 0.
	accepted bool
}

func level(times int) int { return lists.Either(times < 4, times, 1+bits.Len(uint(times))) }

func (c *corpus) reached(number int) bool { return number < len(c.edges) && c.edges[number].often > 0 }

// A novelty is what a run did that none had.
type novelty int

const (
	nothingNew novelty = iota
	moreOften          // it took an edge more often
	shorter            // it took an edge with a far shorter input
	newEdge            // or one that only refused inputs had taken
)

// note takes in the edges of a run.
func (c *corpus) note(hits []trace.Hit, size int, accepted bool) (n novelty) {
	const shortEnough, tooLong = 200, 16 << 10
	for _, hit := range hits {
		if hit.Edge >= len(c.edges) {
			c.edges = append(c.edges, make([]edge, 1+hit.Edge-len(c.edges))...)
		}
		e := &c.edges[hit.Edge]
		if e.often == 0 {
			c.taken++
		}
		switch {
		case e.often == 0 || accepted && !e.accepted:
			n, e.shortest, e.accepted = newEdge, size, accepted
		case e.shortest > max(2*size, shortEnough):
			n, e.shortest = max(n, shorter), size
		case level(hit.Times) > e.often && size > tooLong:
			continue
		case level(hit.Times) > e.often:
			n = max(n, moreOften)
		}
		e.often = max(e.often, level(hit.Times))
	}
	return n
}

// add makes room by dropping the entries that are worth the least now.
func (c *corpus) add(r run, n novelty) *entry {
	// What a parser accepts leads further than what it refuses.
	e := &entry{Input: r.Input, worth: []int{1, 1, 2, 4}[n] * lists.Either(r.accepted, 4, 1)}
	if r.origin == valid {
		e.record = r.record
	}
	for len(c.entries) >= maxEntries || c.size+len(e.Data) > maxCorpusSize && len(c.entries) > 0 {
		least := slices.Index(c.entries, lists.Highest(c.entries, func(e *entry) int { return -e.weight() })[0])
		c.size -= len(c.entries[least].Data)
		c.entries = slices.Delete(c.entries, least, least+1)
	}
	c.entries, c.size, c.totals = append(c.entries, e), c.size+len(e.Data), nil
	return e
}

// walk offers a run the place of its parent among the walkers. Now and then one starts anew from another input.
func (c *corpus) walk(r run, index int) {
	const bytesPerEdge, slack, restartOdds = 8, 40, 64
	if !r.accepted || len(r.trace.Hits) == 0 {
		return
	}
	e := &entry{Input: r.Input, worth: 1, richness: bytesPerEdge*len(r.trace.Hits) - len(r.Data), walker: true}
	at := slices.Index(c.walkers[:], r.parent)
	switch free := index / restartOdds % len(c.walkers); {
	case r.parent != nil && at >= 0:
		// It may fall a little below the best of its line, or else it could never grow.
		if e.richness >= r.parent.richness-slack {
			e.richness, c.walkers[at] = max(e.richness, r.parent.richness), e
		}
	case r.parent != nil && r.parent.walker: // which has moved on
	case c.walkers[free] == nil || index%restartOdds == 0 && e.richness > 0:
		c.walkers[free] = e
	}
}

// pick goes by weight. It returns nil if there is no entry.
func (c *corpus) pick(roll dice.Dice) *entry {
	const stale = 32
	if len(c.entries) == 0 {
		return nil
	}
	if walker := c.walkers[roll.Uniform(0, len(c.walkers)-1)]; walker != nil && roll.Uniform(0, 1) == 0 {
		return walker
	}
	if c.picks++; c.totals == nil || c.picks%stale == 0 {
		c.totals = c.totals[:0]
		total := 0
		for _, e := range c.entries {
			total += e.weight()
			c.totals = append(c.totals, total)
		}
	}
	at, _ := slices.BinarySearch(c.totals, roll.Uniform(1, c.totals[len(c.totals)-1]))
	return c.entries[at]
}

// any goes by worth alone, more or less.
func (c *corpus) any(roll dice.Dice) *entry {
	if len(c.entries) == 0 {
		return nil
	}
	a, b := c.entries[roll.Uniform(0, len(c.entries)-1)], c.entries[roll.Uniform(0, len(c.entries)-1)]
	return lists.Either(a.worth >= b.worth, a, b)
}
