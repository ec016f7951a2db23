package rapidtest_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/internal/test/rapidtest"
)

func TestCheckRepeatsItsCases(t *testing.T) {
	var runs [2][]int
	for i := range runs {
		rapidtest.Check(t, func(t *rapid.T) { runs[i] = append(runs[i], rapid.Int().Draw(t, "n")) })
	}
	if !slices.Equal(runs[0], runs[1]) {
		t.Errorf("two runs drew\n%v\n%v", runs[0], runs[1])
	}
}

func TestFalsifyPassesATrueProperty(t *testing.T) {
	if rapidtest.Falsify(t, func(t *rapid.T) { rapid.Bool().Draw(t, "b") }) {
		t.Error("a property that cannot fail was falsified")
	}
}
