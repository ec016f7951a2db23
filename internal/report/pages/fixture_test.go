package pages

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/result"
)

const edgeHint = "A difference that is exactly a band's upper limit still belongs to that band."

func testClass() *result.Class {
	return &result.Class{
		Assignment: "table-tennis",
		Title:      "Table tennis ratings",
		MaxScore:   20,
		Seed:       7,
		Cases:      1000,
		Layout:     "canvas",
		Shards:     1,
	}
}

// rule fails if it has a failure.
func rule(id string, points float64, f *result.Failure) result.Rule {
	r := result.Rule{
		ID:        id,
		Text:      "The rule about " + id + ".",
		Status:    result.Pass,
		Cases:     10,
		Points:    points,
		MaxPoints: points,
		Failure:   f,
	}
	if f != nil {
		r.Status, r.Points = result.Fail, 0
	}
	return r
}

func standing(id, name string, rules ...result.Rule) result.Standing {
	r := &result.Result{Rules: rules, Version: "1.0", Sandbox: "full"}
	r.Total()
	return result.Standing{
		Student: result.Student{ID: id, Name: name}, Result: r,
		Mark: result.Mark{Given: !r.Incomplete(), Points: r.Score, Max: r.MaxScore},
	}
}

func numbered(from, to int) string {
	var lines strings.Builder
	for n := from; n <= to; n++ {
		fmt.Fprintf(&lines, "line %d\n", n)
	}
	return lines.String()
}

func edgeFailure(input string) *result.Failure {
	return &result.Failure{
		Kind: "wrong-output", Input: input, Line: 31, Want: "ANN gains 8", Got: "ANN gains 7 ",
		Explanation: "a difference of 12 is worth 8", Diagnosis: edgeHint, Rerun: "umpire check /home/instructor/class",
		Expected: numbered(1, 30) + "ANN gains 8\nRatings\n" + numbered(33, 50),
		Output:   numbered(1, 30) + "ANN gains 7 \nRatngs\n" + numbered(33, 50),
	}
}

func unjudgedRule(id string, points float64, problem string) result.Rule {
	return result.Rule{ID: id, Status: result.NotJudged, MaxPoints: points, Problem: problem}
}

// mixedClass has the marks 20, 14, 4, none, none and 0. Its names are made to be awkward.
func mixedClass() []result.Standing {
	crash := &result.Failure{
		Kind:        "crash",
		Input:       "0\n",
		Explanation: "it crashed",
		Stderr:      "Exception in thread main\n\tat Main.main\n",
	}
	unbuilt := standing("s6", "Unbuilt", result.Rule{ID: "bands", Status: result.Fail, MaxPoints: 20})
	unbuilt.Result.Verdict, unbuilt.Result.Problem = result.Unbuilt, "Main.java:3: error: ';' expected"
	return []result.Standing{
		standing("s1", "Zéro Fàult", rule("bands", 6, nil), rule("wording", 14, nil)),
		standing("s 2#%?é", "Édge Søft", rule("bands", 6, edgeFailure("2\n1500 ANN\n1512 BOB\n")),
			rule("wording", 14, nil)),
		standing("s3", "Crash", rule("names", 4, nil), rule("wording", 10, crash),
			rule("bands", 6, edgeFailure("1\n1500 ANN\n"))),
		standing("s4", "Half", rule("bands", 6, nil),
			unjudgedRule("wording", 14, "/home/instructor/judge.star:3: division by zero")),
		{Student: result.Student{ID: "s5", Name: "Absent"}, Missing: "no result in /home/instructor/out: run shard 2"},
		unbuilt,
	}
}

// hostileClass has s in every field that a page shows.
func hostileClass(s string) (*result.Class, []result.Standing) {
	class := testClass()
	class.Title, class.Unused = s, []result.Unused{{Path: s, Student: "one", Why: s}}
	f := &result.Failure{
		Kind: s, Input: s, Line: 1, Want: s + "a", Got: s + "b", Explanation: s, Diagnosis: s, Expected: s + "a\n",
		Output: s + "b\n", Stderr: s, About: s, Cause: s,
		Places: []result.Place{{File: s, Line: 1, Source: s, Message: s, Edit: s}},
	}
	one := standing("one", s, rule(s, 1, f))
	one.Email, one.Late, one.Submitted = s, true, s
	one.Mark.Comment, one.Mark.Pending, one.Mark.Steps = s, []string{s}, []result.Step{{Reason: s, Points: 1}}
	one.Result.Repairs, one.Result.Toolchain = []string{s}, s
	one.Result.Deductions = []result.Deduction{
		{Rule: s, File: s, Line: 1, Message: s, Source: []result.SourceLine{{Line: 1, Text: s}}},
	}
	one.Code = &result.Code{Files: []result.CodeFile{{Path: s, Text: s, Colours: "k3s4"}, {Path: s + "x"}}}
	one.Mark.Comments = []result.Comment{
		{Text: s, File: s, Line: 1}, {Text: s, Rule: s}, {Text: s, File: s, Line: 9, Source: s, Outdated: true},
	}
	two := standing("two", s)
	two.Result.Verdict, two.Result.Problem, two.Result.Cause = result.Unbuilt, s, s
	return class, []result.Standing{one, two, {Student: result.Student{ID: "three", Name: s}, Missing: s}}
}

func indexOf(class *result.Class, all []result.Standing) *Index {
	x := NewIndex(class)
	for _, s := range all {
		x.Add(s)
	}
	return x
}

func classPage(t testing.TB, class *result.Class, all []result.Standing) string {
	t.Helper()
	page, err := indexOf(class, all).Page(nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func feedbackPage(t testing.TB, class *result.Class, s result.Standing) string {
	t.Helper()
	page, err := Feedback(class, s)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}
