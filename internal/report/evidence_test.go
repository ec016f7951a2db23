package report

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
)

const secretEdit = "Replace 0 with 1729."

// explained has each part of an explanation, and the failures of calls.
func explained() *result.Result {
	places := []result.Place{
		{File: "m.c", Line: 4, Evidence: result.Warning, Source: "int n;", Message: "n may never be set."},
		{File: "m.c", Line: 9, Evidence: result.Stopped, Source: "sum /= n;", Message: "The program stopped here."},
		{File: "m.c", Line: 7, Evidence: result.Repair, Source: "if (n < 0)", Message: "One small edit here mends it.",
			Edit: secretEdit},
	}
	crash := result.Failure{
		Kind: "crash", Input: "0\n", About: "The harness reads this.", Line: 1, Want: "Mean: 0", Places: places,
		Explanation: "the program crashed (signal SIGFPE); the program printed nothing",
		Cause: `The program crashed before its output was written out. It had printed "Mean:  ", which was ` +
			"still in the buffer.",
	}
	again := crash
	again.Input, again.SameAs, again.Diagnosis = "0 0\n", "mean", "An empty list has the mean 0."
	call := func(want, got, why string) result.Failure {
		return result.Failure{
			Kind: "wrong-output", Input: "a = [2]\nf(a)\n", Output: "a = [2]  # is [2]\nf(a)  # returns 15\n",
			Line: 2, Want: want, Got: got, Explanation: why,
		}
	}
	unbuilt := result.Failure{Kind: "unbuilt", Stderr: "m.c:2:1: warning: unused\nb.c:3:5: error: expected ';'\n"}
	note := call("1", "2", "f(a) returned 2, want 1")
	note.Cause, note.Places = "This is not shown.", places
	r := resultOf(
		failing("mean", crash), failing("empty", again), failing("value", call("1", "15", "f(a) returned 15, want 1")),
		failing("change", call("[3]", "no change", "f(a) left its argument a as it was, want [3]")),
		failing("part", unbuilt), noting("extra", unbuilt), noting("free", note),
	)
	r.Deductions = []result.Deduction{{Rule: "short", File: "m.c", Line: 1, Message: "main is too long"}}
	return r
}

func TestExplained(t *testing.T) {
	inSrc := Options{Locate: func(file string) string { return "src/" + file }}
	for _, format := range []string{"text", "tap", "junit", "github"} {
		golden(t, "explained."+strings.Replace(format, "text", "txt", 1), render(t, format, explained(), inSrc))
	}
}

func TestNoFormatShowsAnEdit(t *testing.T) {
	r := explained()
	for _, format := range Formats() {
		if got := render(t, format, r, Options{}); strings.Contains(got, "1729") || !strings.Contains(got, "mends it") {
			t.Errorf("want the line and not the edit in the %s report:\n%s", format, got)
		}
	}
	if r.Rules[0].Failure.Places[2].Edit != secretEdit {
		t.Error("a report has changed the result")
	}
}

func TestAnAnnotationSitsOnTheFirstErrorThatCanBeFound(t *testing.T) {
	own := Options{Locate: func(file string) string {
		if strings.HasPrefix(file, "Provided") {
			return ""
		}
		return file
	}}
	for words, want := range map[string]string{
		"In file included from a.c:1:\nmy lib.h:2:8: note: here\nmy lib.h:7:1: error: x": "file=my lib.h,line=7,",
		"Provided.java:1: error: x\n  a.b:3\npkg/A.java:22: error: y":                    "file=pkg/A.java,line=22,",
		"Python 3.13.0 cannot compile this:\n  File \"a.py\", line 2\n":                  "file=a.py,line=2,",
		"error[E0425]: cannot find value\n --> src/main.rs:1:12":                         "file=src/main.rs,line=1,",
		"# main\n./a.go:2:14: undefined: x":                                              "file=a.go,line=2,",
		"a.js:1\nlet x = ;":                                                              "file=a.js,line=1,",
		"undefined reference to `main'":                                                  "",
	} {
		log := render(t, "github", &result.Result{Verdict: result.Unbuilt, Problem: words}, own)
		if !strings.Contains(log, "::error "+want+"title=") {
			t.Errorf("want %q in\n%s", want, log)
		}
	}
}

func TestACauseReplacesOnlyWhatItCovers(t *testing.T) {
	const silence = "the program printed nothing"
	for _, c := range []struct{ cause, explanation, want string }{
		{"It prints a decimal comma.", `want "1.5", got "1,5"; numbers may be off by 0.01`, `want "1.5", got "1,5"`},
		{"It prints its answer.", "f() returned None, want 1; it printed '1', but printing is not returning",
			"f() returned None, want 1"},
		{"The last row is missing. Look at the loop.", "the last row is missing", ""},
		{"Nothing is printed, as main is never called.", silence, ""},
		{"It fails only on the empty list.", silence, silence},
		{"", "the output ends too early", "the output ends too early"},
	} {
		f := result.Failure{Kind: "wrong-output", Cause: c.cause, Explanation: c.explanation}
		if c.explanation != silence {
			f.Output = "something\n"
		}
		if got := EvidenceOf(failing("a", f)).Explanation; got != c.want {
			t.Errorf("beside %q: got %q, want %q", c.cause, got, c.want)
		}
	}
}
