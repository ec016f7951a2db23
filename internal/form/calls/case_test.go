package calls_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang/snippet"
)

func caseOf(options, want, got string) (calls.Case, error) {
	line := func(comment string) []byte { return []byte("A.f(); // " + comment + "\n") }
	return calls.NewCase(snippet.Java, line(options), line(want), line(got))
}

func TestCompare(t *testing.T) {
	anyOrder := compare.Options{Mode: compare.AnyOrder, Tolerance: 1}
	for _, c := range []struct {
		options            compare.Options
		step               string
		want, got, finding string
	}{
		{want: `returns [4, "a"]`, got: `prints "debug", returns [4.0, "a "]`},
		{want: `returns 0.3`, got: `returns 0.30000000000000004`},
		{want: `returns 0`, got: `returns 39`, finding: "A.f() returned 39, want 0"},
		{want: `returns 9007199254740993`, got: `returns 9007199254740992`, finding: "returned"},
		{want: `returns 1.0`, got: `returns Infinity`, finding: "returned Infinity"},
		{want: `returns null`, got: ``, finding: "returned nothing, want null"},
		{want: `returns B{}`, got: `returns C{}`},
		{want: `returns B{}`, got: `returns null`, finding: "want an object of class B"},
		{want: `returns [1, 5]`, got: `returns [5, 1]`, finding: "returned [5, 1]"},
		{want: `returns set[1, 5]`, got: `returns [5, 1]`},
		{want: `returns {1: 2}`, got: `returns {2: 1}`, finding: "returned"},
		{options: anyOrder, want: `returns [2, 0]`, got: `returns [1, 3]`},
		{options: anyOrder, want: `returns [0, 0, 5]`, got: `returns [0, 5, 5]`, finding: "returned"},
		{options: anyOrder, want: `returns [[0, 5]]`, got: `returns [[5, 0]]`, finding: "returned"},
		{step: "any result", want: `returns 1`, got: `returns 2`},
		{step: "any result", want: `returns 1`, got: `throws Error`, finding: "threw Error"},
		{want: ``, got: `prints "debug", returns true`},
		{want: `prints "debug", returns 1`, got: `returns 1`},
		{want: `prints "a\n"`, got: `prints "a \r\n"`},
		{want: `prints "a\n"`, got: ``, finding: `printed nothing, want "a\n"`},
		{want: `throws B extends C, saying "x"`, got: `throws D extends B extends C`},
		{want: `throws B extends C`, got: `throws C, at "A.java:3"`, finding: "threw C at A.java:3, want B"},
		{want: `throws B`, got: `returns 1`, finding: "threw nothing, want B"},
	} {
		m := must(caseOf(c.step, c.want, c.got)).Compare(c.options)
		if (m == nil) != (c.finding == "") || m != nil && !strings.Contains(m.Explanation, c.finding) {
			t.Errorf("%s against %s: got %+v, want %q", c.got, c.want, m, c.finding)
		}
	}
}

func TestScreenStopsOnlyOtherKindsOfValue(t *testing.T) {
	for got, stopped := range map[string]bool{
		`returns []`: false, `returns set[B{x: 2.5}, B{x: 1}]`: false,
		`returns null`: true, `returns [null]`: true, `returns [B{x: "1"}]`: true, `returns [B{x: NaN}]`: true,
		``: true, `throws B`: true, `impossible: "no f"`: true, `stops: "exit"`: true,
	} {
		if m := must(caseOf("", `returns [B{x: 1}]`, got)).Screen(); (m != nil) != stopped {
			t.Errorf("%s: got %+v", got, m)
		}
	}
}

func TestSolutionsFaultIsAnError(t *testing.T) {
	for _, result := range []string{
		`impossible: "no f"`, `stops: "exit"`, `returns too_large`,
		`throws StackOverflowError extends VirtualMachineError`,
	} {
		if _, err := caseOf("", result, result); err == nil || !strings.Contains(err.Error(), "the solution itself") {
			t.Errorf("%s: got %v", result, err)
		}
	}
}

func TestParseErrorsNameTheLine(t *testing.T) {
	for source, want := range map[string]string{
		"\ufeffA.f();\r\nA.f(1 + 2);":         "line 2: expected a comma or ), found +",
		"A.f();\n\nA.f()":                     "line 3: the statement does not end",
		"team.size();":                        "line 1: there is no variable team",
		"int a = 1;\nint a = 2;":              "line 2: there is already a variable a",
		strings.Repeat("(", 100_000) + ";":    "nested more than 100 deep",
		strings.Repeat("A.f();\n", 1_000_000): "over 4 MiB",
	} {
		if _, err := snippet.Java.Parse([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func TestBorrowedStepExcusesOnlyItselfAndWhatFollows(t *testing.T) {
	const input, want = "A.f();\nA.g(); // if it works\nA.h();\n", "A.f(); // returns 1\nA.g();\nA.h(); // returns 3\n"
	for got, line := range map[string]int{
		"A.f(); // returns 1\nA.g(); // impossible: \"no g\"\n":          0,
		"A.f(); // returns 1\nA.g(); // throws B\nA.h(); // returns 4\n": 0,
		"A.f(); // returns 2\nA.g(); // impossible: \"no g\"\n":          1,
		"A.f(); // impossible: \"no f\"\n":                               1,
		"A.f(); // returns 1\nA.g(); // stops: \"exit\"\n":               2,
		"A.f(); // returns 1\nA.g();\nA.h(); // returns 4\n":             3,
	} {
		c := must(calls.NewCase(snippet.Java, []byte(input), []byte(want), []byte(got)))
		if written := string(c.Bytes(c.Snippet)); written != input {
			t.Fatalf("the snippet is written as %q", written)
		}
		c.Cut()
		if m := c.Compare(compare.Options{}); (m == nil) != (line == 0) || m != nil && m.Line != line {
			t.Errorf("%q: got %+v, want a failure on line %d", got, m, line)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
