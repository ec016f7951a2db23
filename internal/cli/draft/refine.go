package draft

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// refine brings a sketch into line with what the solution does, or gives it a Gap.
func (d *Draft) refine(ctx context.Context, s *sketch.Sketch) error {
	d.bench.runs = max(d.bench.runs, 15*d.bench.cases)
	if err := d.narrow(ctx, s); err != nil || s.Gap != "" {
		return err
	}
	before := sketch.Write("", d.sketches, nil).Text
	// Invariants go before ranges, or the line for a stay past midnight would be put down to a minute above 59.
	w := &widening{Draft: d, sketch: s}
	for _, step := range []func(context.Context) error{w.dropTrivial, w.survey, w.addWords, w.lift, w.addRanges} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if sketch.Write("", d.sketches, nil).Text == before {
		return nil
	}
	d.bench.runs = max(d.bench.runs, 4*d.bench.cases)
	return d.narrow(ctx, s)
}

const mostRounds = 8

// narrow takes out the kinds of case that the solution objects to. A few that have nothing in common may stay,
// since the rule's witness passes over them.
func (d *Draft) narrow(ctx context.Context, s *sketch.Sketch) error {
	for round := 1; ; round++ {
		trials, err := d.examine(ctx, s, d.bench.cases, nil)
		if err != nil {
			return err
		}
		valid, invalid := lists.Split(trials, trial.isValid)
		if d.valid[s] = valid; len(invalid) == 0 {
			return nil
		}
		if best := bestCut(cuts(s, valid, invalid), valid, invalid); best != nil && round < mostRounds {
			best.make(commonest(lists.Where(invalid, best.removes)))
			continue
		}
		if len(invalid) > 2*len(valid) {
			worst := commonest(invalid)
			s.Gap = fmt.Sprintf("the solution %s on most of the inputs that umpire has tried, such as %s",
				worst.objection, grade.Quote(worst.input))
		}
		return nil
	}
}

// commonest returns the shortest case among those with the commonest objection.
func commonest(invalid []trial) trial {
	return slices.MinFunc(lists.Highest(invalid, func(t trial) int {
		return len(lists.Where(invalid, func(other trial) bool { return other.objection == t.objection }))
	}), func(a, b trial) int { return len(a.input) - len(b.input) })
}

// A cut is one way to make a sketch stricter, which the samples allow.
type cut struct {
	removes func(trial) bool
	// make is given a case that it is made for.
	make func(trial)
}

// bestCut returns the one that best tells the invalid cases from the valid ones, or nil if none does that well.
func bestCut(all []cut, valid, invalid []trial) (best *cut) {
	var most float64
	for i, c := range all {
		hits, losses := float64(len(lists.Where(invalid, c.removes))), float64(len(lists.Where(valid, c.removes)))
		found := hits / float64(len(invalid))
		sure := losses == 0 || hits > 1 && hits >= losses || hits > 3 && found > 0.9 && 3*hits >= losses
		if gain := found - losses/float64(max(len(valid), 1)); sure && gain > most+0.01 {
			best, most = &all[i], gain
		}
	}
	return best
}

func cuts(s *sketch.Sketch, valid, invalid []trial) (all []cut) {
	for _, i := range lists.Without(s.Invariants, func(i *sketch.Invariant) bool { return i.Kept }) {
		all = append(all, cut{
			func(t trial) bool { return !i.Holds(t.value) },
			func(t trial) {
				i.Kept, i.Apparent, i.Why = true, false, fmt.Sprint("otherwise the solution ", t.objection)
			},
		})
	}
	for n := range s.Root.All() {
		for _, word := range lists.Where(n.Pool, func(string) bool { return n.Kind == sketch.Choice }) {
			has := func(inputs ...*sketch.Value) bool {
				return slices.ContainsFunc(sketch.Of(n, inputs...), func(v *sketch.Value) bool {
					return v.Text == word
				})
			}
			if !has(s.Samples...) && len(n.Pool) > 1 {
				all = append(all, cut{
					func(t trial) bool { return has(t.value) },
					func(trial) { n.Pool = lists.Without(n.Pool, func(other string) bool { return other == word }) },
				})
			}
		}
	}
	var ends []cut
	for _, n := range s.Ranged() {
		ends = append(ends, slices.Concat(endCuts(s, n, -1, valid, invalid), endCuts(s, n, 1, valid, invalid))...)
	}
	// Of two that do equally well, the end of a range is the plainer.
	return append(ends, all...)
}

// endCuts returns the ways to move the upper end of a range, or with the side -1 the lower end.
func endCuts(s *sketch.Sketch, n *sketch.Node, side float64, valid, invalid []trial) (all []cut) {
	farthest := func(inputs ...*sketch.Value) float64 {
		reaches := lists.Map(sketch.Of(n, inputs...), func(v *sketch.Value) float64 { return side * v.Measure() })
		return slices.Max(append(reaches, math.Inf(-1)))
	}
	of := func(t trial) float64 { return farthest(t.value) }
	end, other, unit := &n.Hi, n.Lo, math.Pow(10, -float64(n.Decimals))
	if side < 0 {
		end, other = &n.Lo, n.Hi
	}
	allowed := append(lists.Map(valid, of), farthest(s.Samples...), side*other)
	for _, bad := range lists.Set(lists.Map(invalid, of)) {
		if bad <= farthest(s.Samples...) || bad <= side*other {
			continue
		}
		// Small values are all tried, while large ones are far apart.
		limit := slices.Max(lists.Where(allowed, func(x float64) bool { return x < bad }))
		if side < 0 && bad >= -10 && bad <= 0 {
			limit = math.Round((bad-unit)/unit) / math.Round(1/unit)
		}
		all = append(all, cut{
			func(t trial) bool { return of(t) > limit },
			func(t trial) {
				*end, n.Near = side*limit+0, lists.Where(n.Near, func(x float64) bool { return side*x <= limit })
				n.Explain(side, fmt.Sprintf("At %s the solution %s.", sketch.Figure(side*bad), t.objection))
			},
		})
	}
	return all
}

var (
	nothing = text.Pattern(`(?m)^\[(None|null|''|"")\]$`)
	zero    = text.Pattern(`(?:^|[^\w.])-?0(?:\.0+)?(?:$|[^\w.]|\.\D)|(?:^|[^\w)])-\d`)
)

// dropTrivial leaves out lists that are too short for the task. An empty one then gets no value at all. If two marks
// are to be thrown away, lists of one and of two all get an answer of 0 or below, which few longer ones do. One item
// alone may well have the answer 0.
func (w *widening) dropTrivial(ctx context.Context) error {
	for _, n := range w.sketch.Ranged() {
		seen := lists.Map(sketch.Of(n, w.sketch.Samples...), (*sketch.Value).Measure)
		for _, longest := range []float64{0, 2} {
			if n.Kind != sketch.List && len(n.Counts()) == 0 || len(seen) == 0 || n.Lo > longest ||
				slices.Min(seen) <= longest {
				continue
			}
			hi := n.Hi
			n.Hi = longest
			trials, err := w.examine(ctx, w.sketch, tries, nil)
			if n.Hi = hi; err != nil {
				return err
			}
			isTrivial := func(t trial) bool { return lists.Either(longest == 0, nothing, zero)().MatchString(t.answer) }
			usual := lists.Where(w.valid[w.sketch], reaching(n, slices.Min(seen)))
			if len(lists.Without(trials, isTrivial)) == 0 && 4*len(lists.Where(usual, isTrivial)) < len(usual) {
				n.Lo = longest + 1
				n.Explain(-1, fmt.Sprintf("Below %s there is nothing to work out.", sketch.Figure(n.Lo)))
			}
		}
	}
	return nil
}

// reaching tells the cases in which a node always has at least some measure.
func reaching(n *sketch.Node, least float64) func(trial) bool {
	isShort := has(n, func(v *sketch.Value) bool { return v.Measure() < least })
	return func(t trial) bool { return !isShort(t.value) }
}
