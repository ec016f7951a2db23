package choice_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
)

// numbers generates one number a line.
func numbers(least, most, lo, hi int) func(gen.Source) []byte {
	return func(s gen.Source) (out []byte) {
		s.List(least, most, func(s gen.Source) { out = fmt.Appendln(out, s.Int(lo, hi)) })
		return out
	}
}

// rows generates lines of numbers, each bounded by a choice made before it.
func rows(s gen.Source) (out []byte) {
	top := s.Int(0, 1000)
	s.List(0, 8, func(s gen.Source) {
		s.List(0, 8, func(s gen.Source) { out = fmt.Append(out, s.Int(0, top), " ") })
		out = append(out, '\n')
	})
	return out
}

func parse(input []byte) (values []int) {
	for field := range strings.FieldsSeq(string(input)) {
		n, err := strconv.Atoi(field)
		if err != nil {
			panic(err)
		}
		values = append(values, n)
	}
	return values
}

func TestSeedRuleAndIndexDecideTheCase(t *testing.T) {
	draw := func(seed uint64, rule string, index int) string {
		input, _ := choice.Draw(seed, rule, index, numbers(9, 9, 0, 1e6))
		return string(input)
	}
	first := draw(1, "a", 11)
	for _, other := range []string{draw(2, "a", 11), draw(1, "b", 11), draw(1, "a", 12), draw(1, "a1", 1)} {
		if other == first {
			t.Errorf("two different cases are both %q", first)
		}
	}
	if again := draw(1, "a", 11); again != first {
		t.Errorf("the same case is %q and then %q", first, again)
	}
}

func TestDrawReachesBothBoundsAndStaysWithin(t *testing.T) {
	for _, bounds := range [][2]int{{5, 5}, {0, 1}, {-7, 7}, {1, 1e6}, {0, math.MaxInt}, {math.MinInt, math.MaxInt}} {
		lo, hi := bounds[0], bounds[1]
		input, _ := choice.Draw(1, "", 0, numbers(1000, 1000, lo, hi))
		least, most := math.MaxInt, math.MinInt
		for _, n := range parse(input) {
			least, most = min(least, n), max(most, n)
		}
		if least != lo || most != hi {
			t.Errorf("Int(%d, %d) gave %d to %d", lo, hi, least, most)
		}
	}
}

func TestCrossedBoundsAreNamed(t *testing.T) {
	for call, generate := range map[string]func(gen.Source) []byte{
		"List(3, 2)": numbers(3, 2, 0, 0),
		"Int(9, 8)":  numbers(1, 1, 9, 8),
	} {
		t.Run(call, func(t *testing.T) {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, call) {
					t.Errorf("panic: %s", message)
				}
			}()
			choice.Draw(1, "", 0, generate)
		})
	}
}

func TestReplayRepeatsTheInput(t *testing.T) {
	for index := range 100 {
		want, record := choice.Draw(1, "", index, rows)
		for range 2 {
			var got []byte
			got, record = choice.Replay(record, rows)
			if string(got) != string(want) {
				t.Fatalf("drew %q, replayed %q", want, got)
			}
		}
	}
}

func TestReplayFitsChoicesToNewBounds(t *testing.T) {
	_, record := choice.Draw(1, "", 0, numbers(2, 2, 50, 50))
	for want, generate := range map[string]func(gen.Source) []byte{
		"9\n9\n":      numbers(0, 5, 0, 9),
		"60\n":        numbers(0, 1, 60, 90),
		"50\n50\n3\n": numbers(3, 5, 3, 90),
	} {
		if got, _ := choice.Replay(record, generate); string(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
