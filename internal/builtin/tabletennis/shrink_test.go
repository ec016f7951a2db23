package tabletennis_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/gen/rapidgen"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/test/rapidtest"
	"github.com/umpire/umpire/internal/test/testenv"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

// someLine holds for an input with such a line. The rating of an unknown name is 0.
func someLine(holds func(rating int, l ref.Line) bool) func([]byte) bool {
	return func(input []byte) bool {
		t, _ := ref.Parse(bytes.NewReader(input))
		ratings := map[string]int{}
		for _, p := range t.Players {
			ratings[p.Name] = p.Rating
		}
		return slices.ContainsFunc(t.Lines, func(l ref.Line) bool { return holds(ratings[l.Name], l) })
	}
}

func TestShrunkInputsAreAsSmallAsRapids(t *testing.T) {
	const budget = 400 // the engine's
	k, seeds := newKit(t), uint64(3)
	if testenv.Sweep() {
		seeds = 20
	}
	for _, c := range []struct {
		name, generator string
		fails           func([]byte) bool
	}{
		{
			"band edge", "bands",
			someLine(func(rating int, l ref.Line) bool { return slices.Contains(l.Results, rating-13) }),
		},
		{"three matches", "rematches", someLine(func(_ int, l ref.Line) bool { return len(l.Results) > 2 })},
		{
			"a win and a loss", "totals", someLine(func(_ int, l ref.Line) bool {
				return slices.Min(l.Results) < 0 && slices.Max(l.Results) > 0
			}),
		},
		{
			"unknown with results", "names",
			someLine(func(rating int, l ref.Line) bool { return rating == 0 && len(l.Results) > 1 }),
		},
		{
			"like the end marker", "names",
			someLine(func(_ int, l ref.Line) bool { return strings.HasPrefix(l.Name, "FIN") }),
		},
		{"low rating", "range-ends", someLine(func(rating int, _ ref.Line) bool { return rating < 100 })},
		{
			"idle player", "any",
			someLine(func(rating int, l ref.Line) bool { return rating > 0 && len(l.Results) == 0 }),
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			generate := k.Generators[c.generator]
			var theirs []byte
			if !rapidtest.Falsify(t, func(t *rapid.T) {
				theirs = rapidgen.Of(generate).Draw(t, "input")
				if c.fails(theirs) {
					t.Fatal("found")
				}
			}) {
				t.Fatal("rapid does not find the fault")
			}
			largest := 0
			for seed := range seeds {
				input, record := choice.Draw(seed, c.name, 0, generate)
				for index := 1; !c.fails(input); index++ {
					input, record = choice.Draw(seed, c.name, index, generate)
				}
				ours, _ := choice.Shrink(record, generate, budget, c.fails)
				largest = max(largest, len(ours))
				if 4*len(ours) > 5*len(theirs) {
					t.Errorf("seed %d: ours is over a quarter larger:\n%s\nrapid's:\n%s", seed, ours, theirs)
				}
			}
			t.Logf("at most %d bytes; rapid's has %d", largest, len(theirs))
		})
	}
}
