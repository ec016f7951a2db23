package stdin

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
)

// drawn returns inputs of the likeliest shape, as its script makes them.
func drawn(t *testing.T, code string, samples []string) (inputs []string) {
	c := clues.Of([]source.File{{Path: "main.py", Data: []byte(code)}})
	shapes := Shapes(lists.Map(samples, func(s string) Sample { return Sample{Input: []byte(s)} }), c)
	if len(shapes) == 0 {
		t.Fatal("there is no shape")
	}
	shapes[0].Learn(c, nil)
	files := map[string]string{"s": sketch.Write("", shapes[:1], nil).Text, sketch.HelpersName: string(sketch.Helpers)}
	t.Log(files["s"])
	loaded, err := script.Load(script.Folder{Read: func(name string) (string, error) { return files[name], nil }}, "s")
	if err != nil {
		t.Fatal(err)
	}
	generate, err := loaded.Function("generated").Generator()
	if err != nil {
		t.Fatal(err)
	}
	for i := range 200 {
		input, _ := choice.Draw(1, "", i, generate)
		inputs = append(inputs, string(input))
	}
	return inputs
}

func TestDraftedInputsHaveTheShapeOfTheSamples(t *testing.T) {
	number := func(word string) int { n, _ := strconv.Atoi(word); return n }
	for name, c := range map[string]struct {
		code, pattern string
		samples       []string
		// holds is given the words of an input.
		holds func([]string) bool
	}{
		"scalars": {"", `[1-9]\d* -?\d+\.\d\n`, []string{"3 -4.5\n", "12 7.0\n"}, nil},
		"rows after a count": {"", `\d\n([A-Z][a-z]* \d+\n)+`, []string{"2\nAnn 5\nBob 31\n", "1\nCarla 8\n"},
			func(w []string) bool { return len(w) == 1+2*number(w[0]) }},
		"matrix": {"", `\d \d\n(\d+( \d+)*\n)+`, []string{"2 3\n7 1 7\n0 4 2\n", "3 1\n5\n9\n6\n"},
			func(w []string) bool { return len(w) == 2+number(w[0])*number(w[1]) }},
		"grid": {"", `\d \d\n([#.]+\n)+`, []string{"2 3\n#..\n.#.\n", "3 4\n....\n##.#\n.#..\n"},
			func(w []string) bool { return len(w) == 2+number(w[0]) && len(w[2]) == number(w[1]) }},
		"sentinel":     {"", `([1-9]\d*\n)+0\n`, []string{"14\n9\n30\n0\n", "7\n0\n"}, nil},
		"blank line":   {"", `([a-z]+\n)+\n`, []string{"tea\nmilk\n\n", "sugar\n\n"}, nil},
		"end of input": {"", `(\d+ \d+\n)+`, []string{"14 20\n90 31\n50 16\n", "71 40\n"}, nil},
		"commas": {`line.split(",")`, `([A-Z][a-z]*( [A-Z][a-z]*)?,\d+\n)+`,
			[]string{"Old Tom,11\nRex,5\n", "Luna,7\n"}, nil},
		"time": {"", `([01]\d|2[0-3]):[0-5]\d\n`, []string{"07:45\n", "13:05\n"}, nil},
		"menu": {"c == 'add'\nc == 'sum'\nc == 'quit'", `((add \d+|sum)\n)+quit\n`,
			[]string{"add 4\nsum\nquit\n", "add 7\nadd 1\nquit\n"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			inputs, pattern := drawn(t, c.code, c.samples), regexp.MustCompile(`\A`+c.pattern+`\z`)
			for _, input := range inputs {
				if !pattern.MatchString(input) || c.holds != nil && !c.holds(strings.Fields(input)) {
					t.Fatalf("%q is not like the samples", input)
				}
			}
			if n := len(lists.Set(inputs)); n < 50 {
				t.Errorf("only %d inputs differ", n)
			}
		})
	}
}
