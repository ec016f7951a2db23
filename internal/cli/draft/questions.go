package draft

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// A Question is about what only the handout can settle: the ranges of a generator, or one of its invariants.
type Question struct {
	// Subject is the function or the class, if any.
	Subject string
	// Shortest and Largest are set for ranges. Otherwise Breaking is an input of which the Claim is false.
	Shortest, Largest, Breaking []byte
	Claim                       string

	draft     *Draft
	of        *sketch.Sketch
	invariant *sketch.Invariant
}

// Questions returns them all, with those of one generator together.
func (d *Draft) Questions(ctx context.Context) (all []*Question, err error) {
	defer choice.Catch(&err)
	for _, s := range d.sketches {
		q := Question{draft: d, of: s}
		if calls := s.Calls(); calls != nil {
			q.Subject = calls[0].Name
		}
		if ranges := q; len(s.Free()) > 0 && len(d.valid[s]) > 0 {
			ranges.Shortest, ranges.Largest = d.extreme(ctx, s, extremist{}),
				d.extreme(ctx, s, extremist{true, s.Calls() != nil})
			all = append(all, &ranges)
		}
		for _, i := range lists.Where(s.Invariants, func(i *sketch.Invariant) bool { return i.Apparent }) {
			own := q
			own.invariant, own.Claim = i, sketch.Write("", d.sketches, nil).Claim(i)
			if own.Breaking, err = d.breaking(ctx, s, i); err != nil {
				return nil, err
			} else if own.Breaking != nil {
				all = append(all, &own)
			}
		}
	}
	return all, ctx.Err()
}

// An extremist makes the lowest choice every time, or the highest. With once, the outermost list stays short.
type extremist struct{ high, once bool }

func (e extremist) Int(lo, hi int) int { return lists.Either(e.high, hi, lo) }

func (e extremist) List(least, most int, each func(gen.Source)) {
	for range (extremist{high: e.high && !e.once}).Int(least, most) {
		each(extremist{high: e.high})
	}
}

// extreme returns the case that such choices make, unless the solution objects to that.
func (d *Draft) extreme(ctx context.Context, s *sketch.Sketch, e extremist) []byte {
	generators, _ := d.generators(s) // they have been drawn from
	made := lists.Map(generators, func(g generator) trial { return trial{input: g(e)} })
	made, _ = d.run(ctx, made, true) // the known cases will do
	made = slices.Concat(lists.Where(made, trial.isValid), d.valid[s])
	// The lowest choices may pick a long command, and the highest a short one.
	return lists.Highest(made, func(t trial) int {
		return lists.Either(e.high, lists.Either(t.choices == nil, 3, 2), -1) * len(t.input)
	})[0].input
}

// breaking returns a small input that breaks an invariant and that the solution takes, or nil.
func (d *Draft) breaking(ctx context.Context, s *sketch.Sketch, i *sketch.Invariant) ([]byte, error) {
	defer func(kept bool) { i.Kept = kept }(i.Kept)
	i.Kept = false
	breaks := func(v *sketch.Value) bool { return v != nil && !i.Holds(v) }
	trials, err := d.examine(ctx, s, 4, breaks)
	if trials = lists.Where(trials, trial.isValid); err != nil || len(trials) == 0 {
		return nil, err
	}
	generators, err := d.generators(s)
	if err != nil {
		return nil, err
	}
	const mostTries, mostRuns = 300, 15
	runs := 0
	input, _ := choice.Shrink(trials[0].choices, generators[trials[0].rule], mostTries, func(input []byte) bool {
		if !breaks(s.Read(input)) || runs == mostRuns {
			return false
		}
		runs++
		tried, _ := d.run(ctx, []trial{{input: input}}, true) // without a verdict it is no example
		return len(tried) > 0 && tried[0].isValid()
	})
	return input, nil
}

// Allowed reports whether the draft makes inputs like the Breaking one.
func (q *Question) Allowed() bool { return !q.invariant.Kept }

// Allow records the instructor's word on the Breaking input.
func (q *Question) Allow(allowed bool) {
	q.invariant.Kept = !allowed
	q.invariant.Why = lists.Either(allowed, "but the handout allows other inputs", "as the handout promises")
}

// A Range is that of a field, or of the length of a list or a text.
type Range struct {
	Name   string
	Lo, Hi float64
	// Set refuses what the field cannot have, or what leaves out a sample.
	Set func(lo, hi float64) error
}

// Ranges are those that a question is about.
func (q *Question) Ranges() []Range {
	script := sketch.Write("", q.draft.sketches, nil)
	return lists.Map(q.of.Free(), func(n *sketch.Node) Range {
		name := map[sketch.Kind]string{
			sketch.Number: "%s", sketch.List: "the items in %s", sketch.Word: "the letters in %s",
			sketch.Text: "the words in %s",
		}[n.Kind]
		for outer := n; outer.Parent != nil; outer = outer.Parent {
			if outer.Parent.Kind == sketch.Menu && len(outer.Parent.Parts) > 1 {
				name += " of " + script.Names[outer]
			}
		}
		return Range{fmt.Sprintf(name, script.Names[n]), n.Lo, n.Hi, func(lo, hi float64) error {
			if err := q.of.Admits(n, lo, hi); err != nil {
				return err
			}
			n.Resize(lo, hi, q.draft.clues)
			n.Known, n.Why = true, "The handout gives the range."
			return nil
		}}
	})
}

// Recheck tries the generators on the solution once more, after answers have changed them. It returns a warning
// for each that now makes cases which the solution objects to.
func (d *Draft) Recheck(ctx context.Context) (warnings []string, _ error) {
	for _, s := range d.sketches {
		d.bench.runs = 3 * d.bench.cases
		trials, err := d.examine(ctx, s, d.bench.cases, nil)
		if err != nil {
			return nil, err
		}
		if invalid := lists.Without(trials, trial.isValid); 5*len(invalid) > len(trials) {
			worst := commonest(invalid)
			warnings = append(warnings, fmt.Sprintf("the solution %s on inputs such as %q; "+
				"if the handout allows those, mend the solution",
				worst.objection, strings.TrimSpace(string(worst.input))))
		}
	}
	return warnings, nil
}

// subjects are the nodes and the invariant whose lines a question is about.
func (q *Question) subjects() []any {
	if q.invariant != nil {
		return []any{q.invariant}
	}
	return lists.Map(q.of.Free(), func(n *sketch.Node) any { return n })
}

// Edit returns the difference that the other answer to a question on an invariant makes to the code. Each line
// starts with - or +, or with a space if it only shows where they go.
func (q *Question) Edit() []string {
	code := func() (script string) {
		for _, line := range text.Lines(sketch.Write("", q.draft.sketches, nil).Text) {
			if line, _, _ = strings.Cut(" "+line, "  # "); strings.TrimSpace(line) != "" {
				script += strings.TrimRight(line, " ") + "\n"
			}
		}
		return script
	}
	before := code()
	q.invariant.Kept = !q.invariant.Kept
	after := code()
	q.invariant.Kept = !q.invariant.Kept
	diff, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), 1) // the edits are of that very text
	_, hunks, _ := strings.Cut(diff, "@@\n")
	return lists.Map(text.Lines(hunks), func(line string) string {
		return lists.Either(strings.HasPrefix(line, "@@"), "  …", line)
	})
}
