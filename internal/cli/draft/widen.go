package draft

import (
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/cli/draft/stdin"
	"github.com/umpire/umpire/internal/lists"
)

// A widening lets in what the samples lack, but the solution was evidently written for: it has lines that no
// other input reaches.
type widening struct {
	*Draft
	sketch  *sketch.Sketch
	reached map[int]bool
}

// tries is how many cases test one change.
const tries = 12

func (w *widening) note(trials []trial) {
	for _, stretch := range lists.Flat(trials, func(t trial) []int { return t.reached }) {
		w.reached[stretch] = true
	}
}

func (w *widening) isNew(t trial) bool {
	return slices.ContainsFunc(t.reached, func(stretch int) bool { return !w.reached[stretch] })
}

// hasUnreached passes over the functions that no case enters, which belong to other sketches.
func (w *widening) hasUnreached() bool {
	for n, s := range w.bench.stretches {
		if !w.reached[n] && w.reached[s.Within] {
			return w.bench.runs > 0
		}
	}
	return false
}

// survey finds what the sketch reaches as it is, so that a rare line is not put down to a change.
func (w *widening) survey(ctx context.Context) error {
	w.reached = map[int]bool{}
	w.note(w.valid[w.sketch])
	if w.Route.Dialect == nil {
		w.note(lists.Map(w.Samples, func(input []byte) trial { return trial{reached: w.bench.reached[string(input)]} }))
	}
	if !w.hasUnreached() {
		return nil
	}
	trials, err := w.draw(w.sketch, 3*w.bench.cases, nil)
	if err == nil {
		trials, err = w.run(ctx, trials, false)
	}
	w.note(trials)
	return err
}

// opens makes a change, and keeps it if the cases that need it reach new lines and are mostly valid.
func (w *widening) opens(ctx context.Context, change, undo func(), needs func(*sketch.Value) bool) (bool, error) {
	if !w.hasUnreached() {
		return false, nil
	}
	change()
	trials, err := w.draw(w.sketch, tries, needs)
	if undo(); err == nil {
		trials, err = w.run(ctx, trials, false)
	}
	novel := lists.Where(lists.Where(trials, trial.isValid), w.isNew)
	if err != nil || len(novel) == 0 {
		return false, err
	}
	// The same choices must not get there without the change.
	unchanged, err := w.again(w.sketch, novel)
	if err == nil {
		unchanged, err = w.run(ctx, unchanged, false)
	}
	if w.note(unchanged); err == nil {
		novel, err = w.run(ctx, lists.Where(novel, w.isNew), true)
	}
	valid := lists.Where(novel, trial.isValid)
	if err != nil || 2*len(valid) <= len(novel) {
		return false, err
	}
	change()
	w.note(valid)
	return true, nil
}

func has(n *sketch.Node, test func(*sketch.Value) bool) func(*sketch.Value) bool {
	return func(input *sketch.Value) bool { return slices.ContainsFunc(sketch.Of(n, input), test) }
}

// mostWords bounds the solution's words that are tried in one place.
const mostWords = 20

// addWords tries the solution's words as commands, and where the samples have some of them.
func (w *widening) addWords(ctx context.Context) error {
	for _, n := range slices.Collect(w.sketch.Root.All()) {
		var words []string
		var try func(word string) (undo func(), _ error)
		switch {
		case n.Kind == sketch.Menu && w.Route.Dialect == nil:
			words, try = stdin.Unused(n, w.clues),
				func(word string) (func(), error) { return w.addCommand(ctx, n, word) }
		case n.Kind == sketch.Choice && n.IsOpen():
			words = lists.Where(w.clues.AllWords(), func(word string) bool {
				return !slices.Contains(n.Pool, word) && n.Resembles(word)
			})
			try = func(word string) (func(), error) { return w.addChoice(ctx, n, word) }
		}
		if len(words) == 0 {
			continue
		}
		// What any unknown word reaches is a guard, and no reason to take one for known.
		undo, err := try(lists.Either(sketch.IsNumeral(words[0]), "97", "zq"[:min(len(words[0]), 2)]))
		for undo(); err == nil && len(words) > 0 && len(n.Parts)+len(n.Pool) < mostWords; words = words[1:] {
			_, err = try(words[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *widening) addChoice(ctx context.Context, n *sketch.Node, word string) (undo func(), _ error) {
	pool, why := slices.Clip(n.Pool), n.Why
	undo = func() { n.Pool, n.Why = pool, why }
	_, err := w.opens(ctx, func() { n.Pool, n.Why = append(pool, word), "The samples or the solution have these." },
		undo,
		has(n, func(v *sketch.Value) bool { return v.Text == word }))
	return undo, err
}

func (w *widening) addCommand(ctx context.Context, menu *sketch.Node, word string) (undo func(), _ error) {
	known := slices.Clip(menu.Parts)
	undo = func() { menu.Parts = known }
	for _, way := range stdin.Commands(menu, word) {
		opened, err := w.opens(ctx, func() { menu.Adopt(way) }, undo, has(way, func(*sketch.Value) bool {
			return true
		}))
		if opened || err != nil {
			return undo, err
		}
	}
	return undo, nil
}

// addRanges tries 0, negative numbers, and the round numbers beyond the solution's constants.
func (w *widening) addRanges(ctx context.Context) error {
	for _, n := range w.sketch.Ranged() {
		lows, highs := []float64{0}, []float64{2 * n.Hi}
		if n.Kind == sketch.Number && len(n.Counts()) == 0 {
			lows, highs = []float64{1, 0, -min(n.Hi, 20)},
				[]float64{sketch.RoundUp(2 * n.Hi), sketch.RoundUp(10 * n.Hi)}
			for _, x := range slices.Concat(w.clues.Numbers, w.clues.Divisors) {
				if x >= n.Hi && x < 1000*n.Hi {
					highs = append(highs, sketch.RoundUp(x+1))
				} else if x < 0 {
					lows = append(lows, -sketch.RoundUp(1-x))
				}
			}
			lows, highs = lists.Set(lows), lists.Set(highs)
			slices.Reverse(lows)
		} else if n.Known {
			continue
		} else if n.Kind != sketch.List && n.Kind != sketch.Number && w.Route.Dialect == nil {
			lows = nil
		}
		for _, end := range slices.Concat(lows[:min(len(lows), 4)], highs[:min(len(highs), 4)]) {
			if err := w.addRange(ctx, n, end); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *widening) addRange(ctx context.Context, n *sketch.Node, end float64) error {
	lo, hi := n.Lo, n.Hi
	if lo <= end && end <= hi {
		return nil
	}
	opened, err := w.opens(ctx, func() { n.Resize(min(lo, end), max(hi, end), w.clues) },
		func() { n.Resize(lo, hi, w.clues) },
		has(n, func(v *sketch.Value) bool { return v.Measure() < lo || v.Measure() > hi }))
	if side, where := 1.0, "above "+sketch.Figure(hi); opened {
		if end < lo {
			side, where = -1, "below "+sketch.Figure(lo)
		}
		n.Explain(side, fmt.Sprintf("The solution has lines for what is %s.", where))
	}
	return err
}
