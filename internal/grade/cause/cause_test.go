package cause

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/source"
)

type program func(n int) string

// evidenceOf tries two programs on the numbers from -10 to 29. The proof is the failure nearest to 0.
func evidenceOf(f *form.Form, input, right, wrong program) Evidence {
	e, wants, nearest := Evidence{Form: f}, map[string][]byte{}, 1000
	for n := -10; n < 30; n++ {
		run := cases.Run{Input: []byte(input(n)), Got: conformance.Outcome{Stdout: []byte(wrong(n))}}
		wants[input(n)] = []byte(right(n))
		if d := (compare.Options{}).Compare(right(n), wrong(n)); d != nil {
			run.Failure = &conformance.Failure{Mismatch: conformance.Mismatch{Line: d.Line, Want: d.Want, Got: d.Got}}
			if max(n, -n) <= nearest {
				e.Proof, nearest = run, max(n, -n)
			}
		}
		e.Runs = append(e.Runs, run)
	}
	e.Want = func(input []byte) []byte { return wants[string(input)] }
	e.Solution = []source.File{{Path: "a.c", Data: []byte(`puts("%d is odd\n"); puts("%d is even\n");`)}}
	return e
}

func prints(format string) program {
	return func(n int) string {
		return strings.NewReplacer("None", "None", "N", fmt.Sprint(n), "M", fmt.Sprint(n+1), "P", fmt.Sprint(n+20)).
			Replace(format)
	}
}

func third(format string) program {
	return func(n int) string { return fmt.Sprintf(format, float64(n)/3) }
}

func when(holds func(int) bool, yes, no program) program {
	return func(n int) string { return map[bool]program{true: yes, false: no}[holds(n)](n) }
}

func even(n int) bool { return n%2 == 0 }

func wantCause(t *testing.T, got Cause, want string) {
	t.Helper()
	if !strings.Contains(got.Text, want) || want == "" && got.Text != "" {
		t.Errorf("got %q, want %q", got.Text, want)
	}
}

func TestOutputsGetACauseOnlyOnEvidence(t *testing.T) {
	parity := when(even, prints("N is even\n"), prints("N is odd\n"))
	stairs := func(n int) string { return " *\n***\n" + strings.Repeat("*****\n", n&1) }
	for name, c := range map[string]struct {
		right, wrong program
		want         string
	}{
		"prompt":         {prints("N\n"), prints("Value 1: N\n"), `so does "Value 1:"`},
		"label and unit": {prints("N\n"), prints("Length: N cm\n"), "such as a prompt or a label"},
		"case":           {prints("Sum: N\n"), prints("sum: N\n"), "the output is right except for upper and lower"},
		"spacing":        {prints("P N\n"), prints("P\nN\n"), "spaces or line breaks"},
		"punctuation":    {prints("Sum: N\n"), prints("Sum = N\n"), "its punctuation"},
		"wording":        {prints("Sum: N\n"), prints("Total: N\n"), "worded differently"},
		"more decimals":  {third("%.2f\n"), third("%f\n"), "is the right number, but with too many decimals"},
		"fewer decimals": {third("x %.2f\n"), third("x %.1f\n"), "too few decimals"},
		"comma":          {prints("P.5\n"), prints("P,5\n"), "decimal comma"},
		"padding":        {prints("0P:05\n"), prints("P:5\n"), "zeros that should pad"},
		"off by one":     {prints("N\n"), prints("M\n"), "the output is 1 too large"},
		"order":          {prints("N\nP\n"), prints("P\nN\n"), "right lines in the opposite order"},
		"last item":      {prints("N M P\n"), prints("N M\n"), "lacks its last item"},
		"constant":       {prints("N\n"), prints("7\n"), "printed the same in every case"},
		"second slip":    {prints("Sum: N\nP\n"), prints("sum: N\nM\n"), "first wrong line of output is right except"},
		"null":           {prints("Ann has N\n"), prints("null has N\n"), "has null in it"},
		"address":        {prints("[N, P]\n"), prints("[I@1b6d3586 N\n"), "an object's address"},
		"last line":      {prints("N\nP\nM\n"), prints("N\nP\nP\n"), "right except for its last line"},
		"one kind of line": {prints("In: N\nOut: P\n"),
			when(even, prints("In: N\nOut: 77\n"), prints("In: N\nOut: -77\n")),
			`starts with "Out:"`},
		"negative inputs": {prints("P\n"), when(func(n int) bool { return n < 0 }, prints("?\n"), prints("P\n")),
			"negative"},

		// Each of these looks like a slip in the text, and is a wrong answer.
		"other answer":  {parity, prints("N is odd\n"), ""},
		"both answers":  {prints("N is even\n"), prints("N is odd\nN is even\n"), "one line too many"},
		"lost negation": {prints("N is not prime\n"), prints("N is prime\n"), ""},
		"drawing":       {stairs, func(n int) string { return "**\n**\n" + strings.Repeat("*****\n", n&1) }, ""},
		"one input":     {prints("N\n"), when(func(n int) bool { return n == 7 }, prints("M\n"), prints("N\n")), ""},
		"mixed slips":   {prints("Sum: N\n"), when(even, prints("sum: N\n"), prints("Sum: P\n")), ""},
	} {
		t.Run(name, func(t *testing.T) {
			wantCause(t, Of(evidenceOf(&form.Form{Console: true}, prints("N\n"), c.right, c.wrong)), c.want)
		})
	}
}

func TestCallsGetACauseOnlyOnEvidence(t *testing.T) {
	isEmpty := func(n int) bool { return n%8 == 0 }
	input := when(isEmpty, prints("f([], N)"), prints("f([P, 2], N)"))
	gives := func(result string) program {
		return func(n int) string { return input(n) + "  # " + prints(result)(n) + "\n" }
	}
	for name, c := range map[string]struct {
		right, wrong program
		want         string
	}{
		"printing":     {gives("returns N"), gives(`prints 'N\n', returns None`), "f prints its answer instead"},
		"other print":  {gives("returns N"), gives(`prints 'hello', returns None`), "f returned None from every call"},
		"some None":    {gives("returns N"), when(even, gives("returns None"), gives("returns N")), "that was None"},
		"stub":         {gives("returns [N]"), gives("returns []"), "returned an empty list from every call"},
		"type":         {gives("returns [N, P]"), gives("returns (N, P)"), "of another type"},
		"repeats":      {gives("returns [N, P]"), gives("returns [N, P, P, N]"), "repeats items"},
		"argument":     {gives("returns N"), gives("returns N, leaves argument 1 as [1]"), "changes an argument"},
		"no exception": {gives("raises ValueError"), gives("returns N"), "f raised no exception"},
		"empty": {gives("returns N"), when(isEmpty, gives("returns 'x'"), gives("returns N")),
			"give it an empty list"},
		"lenient": {when(even, gives("raises ValueError"), gives("returns N")),
			when(func(n int) bool { return n%4 == 0 }, gives("raises ValueError"), gives("returns N")),
			"should refuse"},
		"falls through": {gives("returns N"),
			when(func(n int) bool { return n%3 == 1 }, gives("returns 9"), gives("returns N")),
			"it returned 9"},
		"no pattern": {gives("returns N"), when(even, gives("returns P"), gives("returns -99")), ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := &form.Form{Dialect: snippet.Python}
			wantCause(t, Of(evidenceOf(f, func(n int) string { return input(n) + "\n" }, c.right, c.wrong)), c.want)
		})
	}
}

func TestTrapsNeedTheirEvidence(t *testing.T) {
	own := []source.File{{Path: "a.c", Data: []byte("void itoa(int n) {}\n")}}
	for words, want := range map[string]string{
		"a.c:1:10: fatal error: Windows.h: No such file or directory": "Leave out Windows.h",
		"a.c:(.text+0x2b): undefined reference to `strrev'":           "In place of strrev",
		"a.cpp:3:5: error: ‘getch’ was not declared in this scope":    "In place of getch",
		"a.c:(.text+0x2b): undefined reference to `itoa'":             "",
		"a.c:3:5: error: expected ‘;’\n 3 | getch()":                  "",
	} {
		wantCause(t, Cause{Text: OfUnbuilt(words, own, false)}, want)
	}
	for code, want := range map[string]string{
		"import javax.swing.JFrame;":                             "uses Swing",
		"import javax.swing.Timer; import javafx.stage.Stage;":   "",
		"// not javax.swing\nimport java.util.List; class A { }": "",
	} {
		wantCause(t, Cause{Text: OfWindows([]source.File{{Path: "A.java", Data: []byte(code)}})}, want)
	}
}
