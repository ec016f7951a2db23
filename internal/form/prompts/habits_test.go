package prompts

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lists"
)

// A recorded solution has an output for each input that it can read. The survey is all of those.
type recorded map[string]string

func (r recorded) Run(_ context.Context, input []byte) (conformance.Outcome, error) {
	if output, ok := r[string(input)]; ok {
		return conformance.Outcome{Stdout: marked(output)}, nil
	}
	return conformance.Outcome{Abort: conformance.Crash}, nil
}

func (r recorded) judging() form.Judging {
	survey := func() [][]byte {
		return lists.Map(slices.Sorted(maps.Keys(r)), func(input string) []byte { return []byte(input) })
	}
	return Free[stdio.Form].Judge(form.Rule{Compares: true, Survey: survey})
}

// want takes programs' outputs for one input, with "pass", "note" or the line that each lacks or should not have.
func (r recorded) want(t *testing.T, input string, programs map[string]string) {
	t.Helper()
	programs[r[input]] = "pass"
	for output, want := range programs {
		m, err := r.judging().Judge(r)(t.Context(), []byte(input), conformance.Outcome{Stdout: marked(output)})
		got := "pass"
		if m != nil && m.Note {
			got = "note"
		} else if m != nil {
			got = fmt.Sprintf("-%s +%s", m.Want, m.Got)
		}
		if got != want || err != nil {
			t.Errorf("solution %q\nprogram  %q\ngot %s (%v), want %s", r[input], output, got, err, want)
		}
	}
}

func TestAMenuIsAPromptThoughANameIsAskedFirst(t *testing.T) {
	for _, menu := range []string{
		"1. Put\n2. Show\n3. Quit\nChoice: ", "== Menu ==\n1. Put\n2. Show\n3. Quit\n",
		"Commands are put, show and quit.\n> ", "put, show, quit\nYour choice:\n",
	} {
		bank := recorded{
			"Ann\n3\n":         "Name: |Hi Ann\nM|Bye\n",
			"Bo\n1\n5\n3\n":    "Name: |Hi Bo\nM|Sum: |Now 5\nM|Bye\n",
			"Bo\n2\n3\n":       "Name: |Hi Bo\nM|Balance 0\nM|Bye\n",
			"Cy\n1\nx\n1\n3\n": "Name: |Hi Cy\nM|Sum: |No number.\nDigits only.\nAgain: |Now 1\nM|Bye\n",
		}
		for input, output := range bank {
			bank[input] = strings.ReplaceAll(output, "M|", menu+"|")
		}
		bank.want(t, "Ann\n3\n", map[string]string{
			"|Hi Ann\n|Bye\n": "pass", "Who? |Hi Ann\nP)ut\nQ)uit\n|Bye\n": "pass", "Who? |? |Bye\n": "-Hi Ann +Bye",
		})
		bank.want(t, "Bo\n1\n5\n3\n", map[string]string{
			"Balance 0\nWho? |Hi Bo\nBalance 0\n? |? |Now 5\nBalance 5\n? |Bye\n": "pass",
			"||||Who? Hi Bo\nPut\nQuit\nWell? Sum? Now 5\nPut\nQuit\nWell? Bye\n": "note",
			"Who? |Hi Bo\n? |? |Now 5\nBalance 5\n? |Bye\n":                       "- +Balance 5",
			"Who? |Hi Bo\n? |? |Now 5\nNone\n? |Bye\n":                            "- +None",
		})
		bank.want(t, "Cy\n1\nx\n1\n3\n", map[string]string{
			"|Hi Cy\n||No number.\nDigits only.\n|Now 1\n|Bye\n": "pass",
			"|Hi Cy\n||No number.\n|Now 1\n|Bye\n":               "-Digits only. +Now 1",
		})
	}
}

func TestAnAnswerThatEveryRunHasIsNoMenu(t *testing.T) {
	weather := recorded{
		"0\nn\n":        "C: |32 F\nIce\nMore? |",
		"5\ny\n-5\nn\n": "C: |41 F\nMore? |C: |23 F\nIce\nMore? |",
	}
	weather.want(t, "0\nn\n", map[string]string{"|32 F\nIce\n|": "pass", "|32 F\n|": "-Ice +"})
}

func TestASubmenuIsAPromptAndAListIsNot(t *testing.T) {
	notes := recorded{
		"q\n":              "> |",
		"opt\nb\nq\n":      "> |Options\na) Colour\nb) Back\n> |> |",
		"egg,tea\nq\n":     "> |1. egg\n2. tea\n> |",
		"jam,egg,tea\nq\n": "> |1. jam\n2. egg\n3. tea\n> |",
	}
	notes.want(t, "opt\nb\nq\n", map[string]string{"|Options\nColour or back? ||": "pass"})
	notes.want(t, "egg,tea\nq\n", map[string]string{"|1. egg\n2. tea\n|": "pass", "|1. egg\n|": "-2. tea +"})
}

func TestPromptsAtWhichAProgramDoesNotWait(t *testing.T) {
	twoPrompts := recorded{"1 2\n": "a: |b: Sum 3\n", "1\n2\n": "a: |b: |Sum 3\n"}
	twoPrompts.want(t, "1 2\n", map[string]string{
		"|Sum 3\n": "pass", "x? |y? Sum 3\n": "pass", "First\n|Second\nSum 3\n": "pass",
		"Enter x |Enter y Sum 3\n": "pass", "x? |y? Sum 4\n": "-Sum 3 +Sum 4",
	})
	onePrompt := recorded{"1 2\n": "Both: |Sum: 3\n"}
	onePrompt.want(t, "1 2\n", map[string]string{"x? |y? Sum: 3\n": "note", "|3\n": "-Sum: 3 +3"})
}

func TestTheInstructorHearsOfDoubtfulLines(t *testing.T) {
	for output, want := range map[string]string{
		"Guess: |Too low, again: |Too high, again: |Yes\n": `"Too low, again:", "Too high, again:" are taken`,
		"Name: |Your age\n|Town: |Hi\n":                    `every program must print "Your age"`,
		"Guess: |Too low\nGuess: |Too high\nGuess: |Yes\n": "",
		"0\n|1\n|3\n|6\n":     "what the solution prints before its first read is not checked",
		"Start\n|1\n|3\n|6\n": "",
	} {
		solution := recorded{"1\n2\n3\n": output}
		doubts, err := solution.judging().Doubts(t.Context(), solution)
		if got := strings.Join(doubts, "\n"); err != nil || !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q (%v), want %q", output, got, err, want)
		}
	}
}
