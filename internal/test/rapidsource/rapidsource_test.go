package rapidsource_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/test/rapidsource"
)

func TestAnswersCoverTheirBoundsAndNoMore(t *testing.T) {
	var numbers, lengths []int
	rapidsource.Check(t, func(t *rapid.T) {
		s := rapidsource.New(t)
		for range 10 { // under -short, rapid runs too few cases for one draw each
			numbers = append(numbers, s.Int(-2, 1))
			length := 0
			s.List(1, 3, func(gen.Source) { length++ })
			lengths = append(lengths, length)
		}
	})
	slices.Sort(numbers)
	if got := slices.Compact(numbers); !slices.Equal(got, []int{-2, -1, 0, 1}) {
		t.Errorf("Int(-2, 1) gave %v", got)
	}
	slices.Sort(lengths)
	if got := slices.Compact(lengths); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("List(1, 3) gave the lengths %v", got)
	}
}

func TestCheckRepeatsItsCases(t *testing.T) {
	var runs [2][]int
	for i := range runs {
		rapidsource.Check(t, func(t *rapid.T) {
			runs[i] = append(runs[i], rapidsource.New(t).Int(0, 1000))
		})
	}
	if !slices.Equal(runs[0], runs[1]) {
		t.Errorf("two runs drew\n%v\n%v", runs[0], runs[1])
	}
}

func TestShrinkingDropsElementsAndMovesTowardLo(t *testing.T) {
	var numbers []int
	failed := rapidsource.Falsify(t, func(t *rapid.T) {
		numbers = nil
		rapidsource.New(t).List(0, 20, func(s gen.Source) { numbers = append(numbers, s.Int(-50, 50)) })
		if slices.ContainsFunc(numbers, func(n int) bool { return n >= -20 }) {
			t.Fatal("too high")
		}
	})
	if !failed || !slices.Equal(numbers, []int{-20}) {
		t.Errorf("failed = %v on %v, want a failure on [-20]", failed, numbers)
	}
}

func TestFalsifyPassesATrueProperty(t *testing.T) {
	if rapidsource.Falsify(t, func(t *rapid.T) { rapidsource.New(t).Int(0, 1) }) {
		t.Error("a property that cannot fail was falsified")
	}
}
