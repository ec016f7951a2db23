package pages

import (
	"html"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/result"
)

// words is a page's text without its markup.
func words(page string) string {
	markup := regexp.MustCompile(`(?s)<head>.*</head>|<script>.*</script>|<[^>]*>`)
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page, " "))), " ")
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestMistakesCountEachStudentOnce(t *testing.T) {
	all := mixedClass()
	all[1].Result.Rules[1] = rule("wording", 14, edgeFailure("another and longer input\n"))
	all[1].Result.Rules = append(all[1].Result.Rules, rule("catch-all", 0, &result.Failure{}))
	all[0].Result.Deductions = []result.Deduction{{Rule: "extra-field", Line: 1}, {Rule: "extra-field", Line: 2}}
	want := []string{
		"2 [] " + edgeHint, "1 [] Structure rule extra-field is broken.",
		"no group: 1 [] The code does not compile.", "no group: 1 [wording] The program crashes.",
	}
	if diff := cmp.Diff(want, headings(all)); diff != "" {
		t.Error(diff)
	}
}

func TestClassPage(t *testing.T) {
	class, all := testClass(), mixedClass()
	class.Unused = []result.Unused{{Path: "old.zip", Student: "s3", Why: "a later attempt counts"}}
	all[0].Late, all[0].Submitted, all[0].Mark.Pending = true, "2026-03-01 00:10:00", []string{"enter the hours late"}
	all[0].Result.Repairs = []string{"removed a package line"}
	page := classPage(t, class, all)
	wantText(t, words(page),
		"2 students have no mark yet", "division by zero Half", "run shard 2 Absent",
		"Marked 4 of 6 students", "Full marks 1 of 4", "Median 9 of 20", "Mean 9.5 of 20",
		"2 students: "+edgeHint, "Input 1 1500 ANN The line", "example, from Crash",
		"Student Mark bands wording names", "Crash s3 4 ✗ ✗ ✓", "Half s4 no mark ✓ ? ·", "who failed 2 1 0",
		"enter the hours late Zéro", "2026-03-01 00:10:00", "removed a package line Zéro",
		"old.zip Crash : a later attempt counts", "Seed 7", "Sandbox full", "umpire 1.0")
	wantText(t, page, "0 to under 1: 1 student", "6 to under 7: 0 students", "20: 1 student")
	if page != classPage(t, class, all) {
		t.Error("the same class gives two different pages")
	}
}

func TestClassWithoutMarksHasNoFigures(t *testing.T) {
	for _, all := range [][]result.Standing{nil, mixedClass()[3:5]} {
		if text := words(classPage(t, testClass(), all)); strings.Contains(text, "Mean") ||
			strings.Contains(text, "NaN") {
			t.Errorf("figures without a mark:\n%s", text)
		}
	}
}

func TestHistogramHoldsEveryMark(t *testing.T) {
	for _, full := range []float64{0, 1, 7.5, 20, 21, 100, 1000} {
		bars, total := histogram([]float64{-1, 0, full / 3, full, full + 5}, full), 0
		for _, b := range bars {
			total += b.Count
		}
		if total != 5 || len(bars) > 21 || bars[len(bars)-1].Count == 0 {
			t.Errorf("out of %v: %+v", full, bars)
		}
	}
}

func TestFeedbackExplainsTheMark(t *testing.T) {
	note := rule("blank-lines", 0, &result.Failure{Line: 1, Want: "\n", Got: "x", Output: "x\n"})
	note.Status = result.Note
	s := standing("s1", "One", rule("bands", 6, edgeFailure("1\n")), rule("totals", 2, edgeFailure("1\n")),
		rule("wording", 12, nil), note)
	s.Result.Deductions = []result.Deduction{{
		Rule: "extra-field", File: "Player.java", Line: 4, Points: 3, Message: "total is not asked for",
		Source: []result.SourceLine{{Line: 4, Text: "\tint total;"}},
	}}
	s.Result.Total()
	s.Mark = result.Mark{
		Given:   true,
		Points:  7.5,
		Max:     20,
		Comment: "See me.",
		Steps:   []result.Step{{Reason: "3 hours late", Points: -1.5}},
	}
	text := words(feedbackPage(t, testClass(), s))
	wantText(t, text, "7.5 of 20 points", "See me.", "checks 9 3 hours late −1.5 Mark 7.5",
		"1 of 3 rules passed, besides the notes",
		"bands, totals : wrong output ✗ costs 8 points", "31 ANN gains 8 31 ANN gains 7␣", "26 earlier lines",
		"costs 3 points total is not asked for Player.java:4 4 int total;",
		"Notes, which cost nothing", "(a blank line)")
	if n := strings.Count(text, edgeHint); n != 1 {
		t.Errorf("the same evidence is shown %d times", n)
	}
}

func TestLinesToPasteAreWholeAndStayText(t *testing.T) {
	line := "printf '<b>" + strings.Repeat("a", 2000) + "' > in"
	s := standing("s1", "One", rule("copy", 1, &result.Failure{Input: "./program\n", Paste: line + "\n./program\n"}))
	wantText(t, words(feedbackPage(t, testClass(), s)), line+" ./program")
}

func TestFeedbackKeepsToOneStudent(t *testing.T) {
	class, all := testClass(), mixedClass()
	for _, s := range all {
		class.Students = append(class.Students, s.Student)
	}
	for _, s := range all {
		page := feedbackPage(t, class, s)
		secrets := []string{"/home/instructor", "division by zero", "index.html", "<script"}
		for _, other := range all {
			if other.ID != s.ID {
				secrets = append(secrets, other.Name)
			}
		}
		for _, secret := range secrets {
			if strings.Contains(page, secret) {
				t.Errorf("the page of %s holds %q", s.ID, secret)
			}
		}
		if !s.Mark.Given {
			wantText(t, words(page), "No mark yet", "not counted against you")
		}
	}
	wantText(t, words(feedbackPage(t, class, all[5])), "0 of 20 points", "does not compile", "';' expected")
}

func TestIndexKeepsNoOutputOfTheClass(t *testing.T) {
	const students, outputBytes = 1000, 16 << 10
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	x, before := NewIndex(testClass()), heap()
	for i := range students {
		f := &result.Failure{
			Diagnosis: edgeHint,
			Input:     strings.Repeat("i", outputBytes),
			Output:    strings.Repeat("o", outputBytes),
		}
		x.Add(standing(strconv.Itoa(i), "", rule("bands", 6, f)))
	}
	each := (heap() - before) / students
	t.Logf("%d bytes for each student", each)
	if each > outputBytes/8 || x.Mistakes()[0].Students != students {
		t.Errorf("%d bytes for each student, and the mistakes %v", each, x.Mistakes())
	}
}
