package draft

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/grade/witness"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/text"
)

// A trial is one case of a sketch, and what the solution has made of it.
type trial struct {
	input []byte
	value *sketch.Value
	// rule counts the sketch's generators, and choices are what that one was given.
	rule    int
	choices *choice.Record

	objection witness.Objection
	answer    string
	reached   []int
}

func (t trial) isValid() bool { return t.objection == "" }

// A generator is a rule's, as its script is loaded.
type generator = func(gen.Source) []byte

// generators writes the script as it stands, and loads those of one sketch.
func (d *Draft) generators(s *sketch.Sketch) (all []generator, _ error) {
	written := sketch.Write("", d.sketches, nil)
	files := map[string]string{ScriptName: written.Text, sketch.HelpersName: string(sketch.Helpers)}
	read := func(name string) (string, error) { return files[name], nil }
	loaded, err := script.Load(script.Folder{Read: read, Verbatim: d.Verbatim}, ScriptName)
	for _, r := range written.Rules {
		if err == nil && r.Of == s {
			var g generator
			g, err = d.Route.Generator(loaded.Function(r.Generator))
			all = append(all, g)
		}
	}
	return all, err
}

// drawsPerCase bounds the search for cases of a wanted kind.
const drawsPerCase = 25

// draw returns up to n different cases that are wanted. All are if that is nil.
func (d *Draft) draw(s *sketch.Sketch, n int, wanted func(*sketch.Value) bool) (trials []trial, err error) {
	defer choice.Catch(&err)
	generators, err := d.generators(s)
	tries := lists.Either(wanted == nil, 2, drawsPerCase) * n
	for i := 0; len(generators) > 0 && len(trials) < n && i < tries; i++ {
		t := trial{rule: i % len(generators)}
		t.input, t.choices = choice.Draw(0, "", i, generators[t.rule])
		if slices.ContainsFunc(trials, func(old trial) bool { return string(old.input) == string(t.input) }) {
			continue
		} else if t.value = s.Read(t.input); t.value == nil {
			t.value = &sketch.Value{}
		}
		if wanted == nil || wanted(t.value) {
			trials = append(trials, t)
		}
	}
	return trials, err
}

// again returns what the same choices make of a sketch that has changed.
func (d *Draft) again(s *sketch.Sketch, trials []trial) ([]trial, error) {
	generators, err := d.generators(s)
	trials = slices.Clone(trials)
	for i := 0; i < len(trials) && err == nil; i++ {
		trials[i].input, _, err = choice.TryReplay(trials[i].choices, generators[trials[i].rule])
	}
	return trials, err
}

// examine draws cases, and puts them before the witness.
func (d *Draft) examine(ctx context.Context, s *sketch.Sketch, n int, wanted func(*sketch.Value) bool) ([]trial,
	error) {
	trials, err := d.draw(s, n, wanted)
	if err != nil {
		return nil, err
	}
	return d.run(ctx, trials, true)
}

// run leaves out the cases that come after the budget has run out, or after two that have taken the whole time limit.
func (d *Draft) run(ctx context.Context, trials []trial, closely bool) (done []trial, err error) {
	b, hangs := d.bench, 0
	ask, cost := b.witness.Glance, 1
	if closely {
		ask, cost = b.witness.Examine, 3
	}
	for _, t := range trials {
		_, known := b.reached[string(t.input)]
		if hangs == 2 || b.runs <= 0 && len(done) >= shapeCases {
			break
		} else if t.objection, err = ask(ctx, t.input); err != nil {
			return nil, err
		} else if !known {
			b.runs -= cost
		}
		if t.objection == witness.Hangs {
			hangs, b.runs = hangs+1, b.runs-b.cases
		} else if got, _ := b.plain.Run(ctx, t.input); got.Detail == tooManySteps { // the witness has seen it run
			t.objection = "takes too long"
		} else if t.answer = d.answer(t.input, got.Stdout); t.isValid() && d.overflows(ctx, t.answer) {
			t.objection = "answers with a number that may have overflowed"
		}
		t.reached = b.reached[string(t.input)]
		done = append(done, t)
	}
	return done, nil
}

// answer is an output without the calls that a transcript repeats.
func (d *Draft) answer(input, output []byte) string {
	if d.Route.Dialect == nil {
		return string(output)
	}
	_, results, _ := d.Route.Dialect.Read(input, output) // a transcript that cannot be read is an objection
	return strings.Join(lists.Map(results, func(r snippet.Result) string {
		changed := lists.Map(r.Changes, func(c snippet.Change) snippet.Value { return c.Value })
		if r.Returned && !slices.ContainsFunc(r.Changes, func(c snippet.Change) bool { return c.Output }) {
			changed = nil // they are only the solution's way to the result
		}
		return r.Printed + d.Route.Dialect.Format(append(snippet.List{r.Value}, changed...))
	}), "\n")
}

var longNumber = text.Pattern(`(?:^|[^.\d])(\d{9,20})\b`)

func largest(answer string) (most float64) {
	for _, match := range longNumber().FindAllStringSubmatch(answer, -1) {
		if x, _ := strconv.ParseFloat(match[1], 64); !isPattern(match[1]) {
			most = max(most, x)
		}
	}
	return most
}

// isPattern knows digits that were printed one by one, such as 123454321 or 100101110.
func isPattern(digits string) bool {
	leaps := 0
	for i := range len(digits) - 1 {
		if max(digits[i], digits[i+1])-min(digits[i], digits[i+1]) > 1 {
			leaps++
		}
	}
	return leaps < 3
}

// overflows reports whether an answer has a number near the limit of the solution's type, and far above the samples'.
func (d *Draft) overflows(ctx context.Context, answer string) bool {
	limit := lists.Either[float64](d.clues.Wide, math.MaxInt64/100, math.MaxInt32/20)
	if !d.clues.Wraps || largest(answer) < limit {
		return false
	}
	return !slices.ContainsFunc(d.Samples, func(sample []byte) bool {
		got, _ := d.bench.plain.Run(ctx, sample) // the bench has run it
		return 1000*largest(string(got.Stdout)) >= limit
	})
}
