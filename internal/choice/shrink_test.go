package choice_test

import (
	"math"
	"slices"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
)

// budget is what the engine allows one shrink.
const budget = 400

func firstFailure(t *testing.T, seed uint64, generate func(gen.Source) []byte, fails func(
	[]byte,
) bool) ([]byte, *choice.Record) {
	t.Helper()
	for index := range 10_000 {
		if input, record := choice.Draw(seed, "", index, generate); fails(input) {
			return input, record
		}
	}
	t.Fatalf("seed %d: no input fails", seed)
	return nil, nil
}

func some(holds func(int) bool) func([]byte) bool {
	return func(input []byte) bool { return slices.ContainsFunc(parse(input), holds) }
}

func atLeast(bound int) func([]byte) bool { return some(func(n int) bool { return n >= bound }) }

func TestShrinkReachesTheMinimum(t *testing.T) {
	for _, tt := range []struct {
		name     string
		generate func(gen.Source) []byte
		fails    func([]byte) bool
		want     string
	}{
		{"everything fails", rows, func([]byte) bool { return true }, ""},
		{"a list keeps its minimum", numbers(2, 50, 7, 99), atLeast(0), "7\n7\n"},
		{"threshold", numbers(0, 300, 0, 1e6), atLeast(777), "777\n"},
		{"negative threshold", numbers(0, 9, -1000, 1000), atLeast(-313), "-313\n"},
		{"the widest range", numbers(1, 1, math.MinInt, math.MaxInt), atLeast(5), "5\n"},
		{"one exact value", numbers(0, 300, 0, 1000), some(func(n int) bool { return n == 613 }), "613\n"},
		{"length", numbers(0, 300, 0, 1000), func(in []byte) bool { return len(parse(in)) >= 3 }, "0\n0\n0\n"},
		{"unsorted", numbers(0, 40, 0, 1000), func(in []byte) bool { return !slices.IsSorted(parse(in)) }, "1\n0\n"},
		{"nested, with a dependent bound", rows, atLeast(100), "100 \n"},
		{"a large value twice", numbers(0, 100, 0, 1000), func(in []byte) bool {
			large := slices.DeleteFunc(parse(in), func(n int) bool { return n < 40 })
			slices.Sort(large)
			return len(slices.Compact(large)) < len(large)
		}, "40\n40\n"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			for seed := range uint64(10) {
				_, record := firstFailure(t, seed, tt.generate, tt.fails)
				if got, runs := choice.Shrink(record, tt.generate, budget, tt.fails); string(got) != tt.want {
					t.Errorf("seed %d: got %q after %d runs, want %q", seed, got, runs, tt.want)
				}
			}
		})
	}
}

func TestShrinkCountsRunsAndNeverAsksTwice(t *testing.T) {
	fails := func(input []byte) bool { return len(parse(input)) >= 9 && atLeast(300)(input) }
	for _, limit := range []int{0, 1, 7, math.MaxInt} {
		last, record := firstFailure(t, 1, rows, fails)
		asked := map[string]bool{string(last): true}
		got, runs := choice.Shrink(record, rows, limit, func(input []byte) bool {
			if asked[string(input)] {
				t.Errorf("asked again about %q", input)
			}
			asked[string(input)] = true
			if fails(input) {
				last = input
			}
			return fails(input)
		})
		if runs != len(asked)-1 || runs > limit || runs < min(limit, 7) {
			t.Errorf("limit %d: asked %d times and reported %d", limit, len(asked)-1, runs)
		}
		if string(got) != string(last) {
			t.Errorf("limit %d: returned %q, but the last failure was %q", limit, got, last)
		}
	}
}

func TestShrinkLeavesTheRecordAlone(t *testing.T) {
	want, record := firstFailure(t, 1, rows, atLeast(100))
	choice.Shrink(record, rows, budget, atLeast(100))
	if got, _ := choice.Replay(record, rows); string(got) != string(want) {
		t.Errorf("the record stood for %q and now stands for %q", want, got)
	}
}
