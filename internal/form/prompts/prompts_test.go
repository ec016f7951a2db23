package prompts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/proc"
)

// marked turns each | into the place where a program asked for a line.
func marked(output string) []byte { return []byte(strings.ReplaceAll(output, "|", proc.Asked)) }

func verdict(t *testing.T, r form.Rule, input, solution, output string) string {
	t.Helper()
	r.Compares, r.Survey = true, func() [][]byte { return [][]byte{[]byte(input)} }
	judge := Free[stdio.Form].Judge(r).Judge(form.Parrot{Stdout: marked(solution)})
	m, err := judge(t.Context(), []byte(input), conformance.Outcome{Stdout: marked(output)})
	switch {
	case err != nil:
		return err.Error()
	case m == nil:
		return "pass"
	case m.Note:
		return "note"
	}
	return strings.TrimSpace(fmt.Sprintf("line %d: want %q, got %q %s", m.Line, m.Want, m.Got, m.Explanation))
}

func TestPromptsAreFreeAndAnswersAreNot(t *testing.T) {
	const input = "x\n5\n7\n"
	solutions := []string{
		"Number: |Invalid\nNumber: |5\nNumber: |12\nDone\n",
		"Adder\nGive a number\n|Invalid\nGive a number\n|5\nGive a number\n|12\nDone\n",
		"1 add\n2 quit\n> |Invalid\n1 add\n2 quit\n> |5\n1 add\n2 quit\n> |12\nDone\n",
		"First:\n|Invalid\nEnter it again\n|5\nAnd the next one?\n|12\nDone\n",
		"|Invalid\n|5\n|12\nDone\n",
	}
	programs := map[string]string{
		"|||Invalid\n5\n12\nDone\n":                                     "pass",
		"Number 1 |Invalid\nNumber 1 |5\nNumber 2 |12\nDone":            "pass",
		"Number 1\n|Invalid\nNumber 1\n|5\nNumber 2\n|12\nDone\n":       "pass",
		"1> |\nInvalid\n\n1> |\r\n5\r\n\n2> |\n12\nDone\n":              "pass",
		"Hi\nA: |Invalid\nOnce more.\nDigits only.\n|5\nB: |12\nDone\n": "pass",
		"A: |A: |Invalid\nB: |5\n12\nDone\n":                            "pass",
		"|Invalid|\n5|\n12\nDone":                                       "pass",
		"A: |Invalid. Again: |5\nB: |12\nDone\n":                        "pass",
		"A: ||Invalid\nA: |5\nB: 12\nDone\n":                            "note",
		"|A: Invalid\n|A: 5\n|B: 12\nDone\n":                            "note",
		"|||A: Invalid\nA: 5\nB? 12\nDone\n":                            "note",

		"A: |Invalid\nA: |6\nB: |12\nDone\n":          `line 4: want "5", got "6"`,
		"A: |Invalid\nA: |15\nB: |12\nDone\n":         `line 4: want "5", got "15"`,
		"A: |Invalid\nA: |-5\nB: |12\nDone\n":         `line 4: want "5", got "-5"`,
		"A: |Invalid\nA: |Sum: 5\nB: |12\nDone\n":     `line 4: want "5", got "Sum: 5"`,
		"A: |Not Invalid\nA: |5\nB: |12\nDone\n":      `line 2: want "Invalid", got "Not Invalid"`,
		"A: |A: |5\nB: |12\nDone\n":                   `line 3: want "Invalid", got "5"`,
		"A: |Invalid\nA: |Number 5: |12\nDone\n":      `line 5: want "5", got "12"`,
		"A: |Invalid\n0\nA: |5\nB: |12\nDone\n":       `line 3: want "", got "0" this answer is one too many`,
		"A: |Invalid\nA: |5\nInvalid\nB: |12\nDone\n": `line 5: want "", got "Invalid" this answer is one too many`,
		"A: |Invalid\nA: |5\nB: |12\nDone\nBye\n":     `line 8: want "", got "Bye" this answer is one too many`,
		"A: |Invalid\nA: |5\nB: |12\n":                `line 0: want "Done", got "" an answer is missing`,
		"A: |A: |B: |":                                `line 0: want "Invalid", got "" the program printed no answer`,
		"|A: Invalid\n|A: 6\n|B: 12\nDone\n":          `line 4: want "5", got "6"`,
	}
	for _, solution := range solutions {
		programs[solution] = "pass"
	}
	for _, solution := range solutions {
		for output, want := range programs {
			if got := verdict(t, form.Rule{}, input, solution, output); got != want {
				t.Errorf("solution %q\nprogram  %q\ngot %s, want %s", solution, output, got, want)
			}
		}
	}
}

func TestTheRuleComparesTheAnswers(t *testing.T) {
	const solution = "A: |1.50 2\nB: |3\n"
	digits := func(_, output []byte) (string, error) {
		return strings.Join(number().FindAllString(string(output), -1), "\n"), nil
	}
	for output, r := range map[string]form.Rule{
		"1st: |1.5 2\n2nd: |3.0\n":                    {Comparison: compare.Options{ByValue: true}},
		"1st: |1.50\n2\n2nd: |3\n":                    {Comparison: compare.Options{Mode: compare.ByTokens}},
		"1st: |It is\n1.50 and 2\n2nd: |and then 3\n": {View: digits},
	} {
		if got := verdict(t, r, "a\nb\n", solution, output); got != "pass" {
			t.Errorf("%q: %s", output, got)
		}
		if got := verdict(t, r, "a\nb\n", solution, strings.Replace(output, "1.5", "1.6", 1)); got == "pass" {
			t.Errorf("%q passes with a wrong number", output)
		}
	}
}

func TestABoardBeforeTheFirstMoveMayBePrintedOrNot(t *testing.T) {
	const solution = "..\n..\nMove: |x.\n..\nMove: |x.\n.o\n"
	for output, passes := range map[string]bool{
		"..\n..\nYours? |x.\n..\nYours? |x.\n.o\n": true,
		"||..\n..\nx.\n..\nx.\n.o\n":               true,
		"..\n..\nYours? |x.\nx.\nYours? |x.\n.o\n": false,
	} {
		if got := verdict(t, form.Rule{}, "1\n4\n", solution, output); (got == "pass") != passes {
			t.Errorf("%q: %s", output, got)
		}
	}
}

func TestASampleMayComeFromATerminalOrAPipe(t *testing.T) {
	for sample, want := range map[string]string{
		"Number: 4\n8\n": "pass", "Number: 8\n": "pass", "8\n": "pass",
		"Number: 4\n9\n": `line 2 of samples/1.out has "9" where the solution prints "8"; mend one of them`,
	} {
		r := form.Rule{Samples: []form.Sample{{Name: "1", Input: []byte("4\n"), Output: []byte(sample)}}}
		if got := verdict(t, r, "4\n", "Number: |8\n", "Which? |8\n"); got != want {
			t.Errorf("%q: got %s, want %s", sample, got, want)
		}
	}
}
