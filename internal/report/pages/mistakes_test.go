package pages

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// failed makes a student who fails the rules a, b and so on, except where the failure is nil.
func failed(failures ...*result.Failure) result.Standing {
	var rules []result.Rule
	for i, f := range failures {
		id := string(rune('a' + i))
		if f != nil {
			f = new(*f)
			if f.Input = id; f.Kind == "" {
				f.Kind = "wrong-output"
			}
		}
		rules = append(rules, rule(id, 1, f))
	}
	return standing("", "", append(rules, rule("z", 1, nil))...)
}

func unbuiltBy(cause string) result.Standing {
	s := failed()
	s.Result.Verdict, s.Result.Cause, s.Result.Problem = result.Unbuilt, cause, "a.c:3:1: error: no such file"
	return s
}

func numberThem(all ...result.Standing) []result.Standing {
	for i := range all {
		all[i].ID = "s" + strconv.Itoa(i)
	}
	return all
}

func headings(all []result.Standing) []string {
	return lists.Map(indexOf(testClass(), all).Mistakes(), func(m *Group) string {
		heading := fmt.Sprint(m.Students, " ", m.Rules, " ", m.Title)
		if m.Ungrouped {
			return "no group: " + heading
		}
		return heading
	})
}

func TestEveryHeadingIsTrueOfEveryMember(t *testing.T) {
	type f = result.Failure
	g, same := &f{Group: "g"}, &f{Group: "h", SameAs: "a"}
	for name, c := range map[string]struct {
		class []result.Standing
		want  []string
	}{
		"a shared hint": {
			numberThem(failed(&f{Group: "g", Diagnosis: "H."}), failed(&f{Group: "g", Diagnosis: "H.", Cause: "C."})),
			[]string{"2 [a] H."},
		},
		"shared sentences": {
			numberThem(failed(&f{Group: "g", Diagnosis: "H.", Cause: `One. It says "a. b".`}),
				failed(&f{Group: "g", Cause: `One. It says "a. c".`})),
			[]string{"2 [a] One."},
		},
		"one member's cause": {
			numberThem(failed(&f{Group: "g", Cause: "It printed nothing."}), failed(g)),
			[]string{"2 [a] They fail in the same way: wrong output."},
		},
		"one member's kind": {
			numberThem(failed(&f{Group: "g", Kind: "crash"}), failed(g)),
			[]string{"2 [a] They fail in the same way."},
		},
		"one mistake in two rules": {
			numberThem(failed(g, same), failed(g, same)),
			[]string{"2 [a b] They fail in the same way: wrong output."},
		},
		"one member's second rule": {
			numberThem(failed(g, same), failed(g, nil)),
			[]string{"2 [a] They fail in the same way: wrong output."},
		},
		"alone, or without a group": {
			numberThem(failed(g, nil), failed(&f{Diagnosis: "H."}, nil), failed(&f{Diagnosis: "H."}, nil),
				failed(nil, g)),
			[]string{"no group: 3 [a] Wrong output.", "no group: 1 [b] Wrong output."},
		},
		"an earlier release": {
			numberThem(failed(&f{Diagnosis: "H."}), failed(&f{Diagnosis: "H."}), failed(&f{Explanation: "nothing"}),
				failed(&f{}), failed(&f{Kind: "crash"})),
			[]string{"2 [a] H.", "no group: 2 [a] Wrong output.", "no group: 1 [a] The program crashes."},
		},
		"unbuilt": {
			numberThem(unbuiltBy("Windows. Use x."), unbuiltBy("Windows. Use y."), unbuiltBy("Make."), unbuiltBy("")),
			[]string{"2 [] The code does not compile. Windows.", "no group: 2 [] The code does not compile."},
		},
	} {
		if diff := cmp.Diff(c.want, headings(c.class)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOnlyTheClassPageHasTheEdits(t *testing.T) {
	at := func(line int, edit string) *result.Failure {
		return &result.Failure{
			Group: "g", About: "Paste it.", Cause: "Off by one. Yours is " + strconv.Itoa(line) + ".",
			Places: []result.Place{
				{File: "a.py", Line: line, Evidence: result.Repair, Source: "i < n", Message: "Look here.", Edit: edit},
			},
		}
	}
	all := numberThem(failed(at(3, "Use <=."), &result.Failure{SameAs: "a"}), failed(at(8, "Add 1."), nil),
		unbuiltBy("No make."))
	wantText(t, words(classPage(t, testClass(), all)), "2 students: Off by one. rule a",
		"s0 a.py:3 i < n Edit: Use <=. Yours is 3. s1 a.py:8 i < n Edit: Add 1. Yours is 8.",
		"fit no group", "The code does not compile. No make. s2 a.c:3")
	page := words(feedbackPage(t, testClass(), all[0]))
	wantText(t, page, "a, b : wrong output ✗ costs 2 points",
		"Cause: Off by one. Yours is 3. a.py:3 3 i < n Look here. Paste it. Input a")
	if strings.Contains(page, "Use <=") {
		t.Errorf("a student's page has the edit:\n%s", page)
	}
	wantText(t, words(feedbackPage(t, testClass(), all[2])), "Cause: No make.")
}

func TestANoteThatCouldNotRunIsNotPassed(t *testing.T) {
	broken := &result.Failure{Kind: "unbuilt", Stderr: "A.java:2: error: x"}
	note := rule("extra", 0, broken)
	note.Status = result.Note
	s := standing("s1", "One", rule("other", 1, edgeFailure("1\n")), rule("part", 1, broken), note)
	page := words(feedbackPage(t, testClass(), s))
	wantText(t, page, "You passed 0 of 3 rules . part : its code is missing", "extra not tried")
	if n := strings.Count(page, broken.Stderr); n != 1 {
		t.Errorf("the error is shown %d times", n)
	}
	wantText(t, words(classPage(t, testClass(), []result.Standing{s})), "One s1 0 ✗ ✗ ·")
}

// min(xs) and max(xs) are alike apart from names.
func TestLikeProgramsWithUnlikeResultsAreNotCopies(t *testing.T) {
	all := numberThem(failed(nil), failed(edgeFailure("1\n")), failed(nil))
	for i := range all {
		all[i].Code = &result.Code{Likeness: "alike"}
	}
	sets := indexOf(testClass(), all).Copies()
	if len(sets) != 1 || len(sets[0]) != 2 || sets[0][0].ID != all[0].ID || sets[0][1].ID != all[2].ID {
		t.Errorf("the copies are %v, want the first and the third", sets)
	}
}
