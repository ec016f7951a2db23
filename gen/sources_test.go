package gen_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/rapidgen"
	"github.com/umpire/umpire/internal/test/rapidtest"
)

func ExampleFromBytes() {
	fmt.Printf("%s", order(gen.FromBytes([]byte{1, 11, 1, 1, 1, 2, 2})))
	// Output:
	// 12 pear wrapped
	// 3 plum
}

func TestEverySourceCoversItsBoundsAndNoMore(t *testing.T) {
	for name, drive := range map[string]func(generate func(gen.Source) bool){
		"Seeded": func(generate func(gen.Source) bool) { generate(gen.Seeded(1)) },
		"FromBytes": func(generate func(gen.Source) bool) {
			for b := range 256 {
				generate(gen.FromBytes([]byte{byte(b), byte(b), byte(b / 8)}))
			}
		},
		"rapid": func(generate func(gen.Source) bool) {
			rapidtest.Check(t, func(t *rapid.T) { rapidgen.Of(generate).Draw(t, "answers") })
		},
	} {
		numbers, lengths := map[int]bool{}, map[int]bool{}
		drive(func(s gen.Source) bool {
			for range 50 {
				numbers[s.Int(-2, 0)] = true
				length := 0
				s.List(1, 3, func(gen.Source) { length++ })
				lengths[length] = true
			}
			return true
		})
		if got := fmt.Sprint(numbers, lengths); got != "map[-2:true -1:true 0:true] map[1:true 2:true 3:true]" {
			t.Errorf("%s answered Int(-2, 0) and List(1, 3) with %s", name, got)
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	first := order(gen.Seeded(1))
	if !slices.Equal(first, order(gen.Seeded(1))) || slices.Equal(first, order(gen.Seeded(2))) {
		t.Errorf("seed 1 gave %q, and either not again or seed 2 too", first)
	}
}

func TestBytesReachTheEndsOfTheWidestRangeAndThenRunOut(t *testing.T) {
	s := gen.FromBytes(slices.Repeat([]byte{0xff}, 8))
	if first, second := s.Int(math.MinInt, math.MaxInt), s.Int(5, 9); first != math.MaxInt || second != 5 {
		t.Errorf("got %d and %d", first, second)
	}
}

func TestRapidDropsElementsAndMovesTowardLo(t *testing.T) {
	lists := rapidgen.Of(func(s gen.Source) (numbers []int) {
		s.List(0, 20, func(s gen.Source) { numbers = append(numbers, s.Int(-50, 50)) })
		return numbers
	})
	var numbers []int
	failed := rapidtest.Falsify(t, func(t *rapid.T) {
		if numbers = lists.Draw(t, "list"); slices.ContainsFunc(numbers, func(n int) bool { return n >= -20 }) {
			t.Fatal("too high")
		}
	})
	if !failed || !slices.Equal(numbers, []int{-20}) {
		t.Errorf("failed = %v on %v, want a failure on [-20]", failed, numbers)
	}
}
