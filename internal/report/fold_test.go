package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

func failing(id string, f result.Failure) result.Rule {
	return result.Rule{ID: id, Status: result.Fail, Cases: 1, MaxPoints: 1, Failure: &f}
}

func noting(id string, f result.Failure) result.Rule {
	return result.Rule{ID: id, Status: result.Note, Cases: 1, Failure: &f}
}

func passing(id string) result.Rule {
	return result.Rule{ID: id, Status: result.Pass, Cases: 1, Points: 1, MaxPoints: 1}
}

func resultOf(rules ...result.Rule) *result.Result {
	r := &result.Result{Assignment: "hw", Rules: rules}
	r.Total()
	return r
}

func TestOneMistakeIsToldOnce(t *testing.T) {
	wrong := func(input, sameAs string) result.Failure {
		return result.Failure{Kind: "wrong-output", Input: input, Got: "1", Output: "1\n", SameAs: sameAs}
	}
	silent := func(input string) result.Failure { return result.Failure{Kind: "wrong-output", Input: input} }
	crash := func(input string, line int) result.Failure {
		return result.Failure{Kind: "crash", Input: input, Places: []result.Place{{File: "a.c", Line: line}}}
	}
	broken := func(input, words string) result.Failure {
		return result.Failure{Kind: "missing", Input: input, Explanation: "class A does not compile:\n" + words}
	}
	unbuilt := func(words string) result.Failure { return result.Failure{Kind: "unbuilt", Stderr: words} }
	known := failing("a", wrong("1", ""))
	known.Known = true
	for _, c := range []struct {
		name, want string
		rules      []result.Rule
	}{
		{"a chain", "a c d; b", []result.Rule{
			failing("a", wrong("1", "")), failing("b", wrong("2", "")), failing("c", wrong("3", "a")),
			failing("d", wrong("4", "c")),
		}},
		{"a known failure has no proof to share", "b; a", []result.Rule{known, failing("b", wrong("2", "a"))}},
		{"silence", "a b (n)", []result.Rule{
			noting("n", silent("0")), failing("a", silent("1")), failing("b", silent("2")),
		}},
		{"silence on some inputs", "a; b; n", []result.Rule{
			failing("a", silent("1")), failing("b", silent("2")), passing("c"), noting("n", silent("0")),
		}},
		{"crashes", "a c; b", []result.Rule{
			failing("a", crash("1", 5)), failing("b", crash("2", 9)), failing("c", crash("3", 5)),
		}},
		{"the compiler first", "b d (n); c; a", []result.Rule{
			failing("a", wrong("1", "")), failing("b", broken("1", "x")), failing("c", unbuilt("y")),
			failing("d", broken("2", "x")), noting("n", broken("3", "x")),
		}},
		{"two compiler errors", "a; b", []result.Rule{failing("a", unbuilt("x")), failing("b", unbuilt("y"))}},
	} {
		got := lists.Map(Findings(resultOf(c.rules...)), func(f Finding) string {
			ids := lists.Map(f.Rules, func(rule result.Rule) string { return rule.ID })
			untried := lists.Map(f.Untried, func(id string) string { return "(" + id + ")" })
			return strings.Join(slices.Concat(ids, untried), " ")
		})
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLastLineNeverFailsWithFullMarks(t *testing.T) {
	free, tiny, outdated := failing("b", result.Failure{}), failing("b", result.Failure{}), passing("b")
	free.MaxPoints, tiny.MaxPoints, outdated.Known = 0, 0.001, true
	deducted := resultOf(passing("a"), noting("n", result.Failure{}))
	deducted.Deductions = []result.Deduction{{Rule: "d"}}
	for r, want := range map[*result.Result]string{
		resultOf(passing("a"), free):     "1 failed rule, at no cost to the mark",
		resultOf(passing("a"), tiny):     "1 failed rule, at no cost to the mark",
		resultOf(passing("a"), outdated): "1 outdated known failure, at no cost to the mark",
		deducted:                         "1 deduction, at no cost to the mark (1 note)",
		resultOf(free):                   "1 failed rule",
		{Verdict: result.Unbuilt}:        "the code does not compile",
	} {
		if got := render(t, "text", r, Options{}); !strings.HasSuffix(got, "\nFAIL: "+want+"\n") {
			t.Errorf("want %q at the end of\n%s", want, got)
		}
	}
}
