package marks_test

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/result"
)

// A course is a class out of 20 and 5 manual points, in which everyone scores 15 unless results says otherwise.
type course struct {
	*testing.T
	dir      folder.Dir
	class    result.Class
	results  map[string]*result.Result
	marks    map[string]result.Mark
	warnings string
}

// newCourse takes students as "id:name".
func newCourse(t *testing.T, layout string, students ...string) *course {
	c := &course{T: t, dir: folder.Dir(t.TempDir()), class: result.Class{
		Title: "Prog 1", MaxScore: 20, Layout: layout,
		Policy: result.Policy{Manual: 5, Late: []result.LateBand{{Percent: 10, PerHours: 24}}},
	}}
	for _, s := range students {
		id, name, _ := strings.Cut(s, ":")
		c.class.Students = append(c.class.Students, result.Student{ID: id, Name: name})
	}
	return c
}

func scored(second string) *result.Result {
	r := &result.Result{Rules: []result.Rule{
		{ID: "bands", Status: result.Pass, Points: 15, MaxPoints: 15},
		{ID: "name", Status: second, MaxPoints: 5, Problem: "no JDK"},
	}}
	r.Total()
	return r
}

func (c *course) put(name, content string) *course {
	c.Helper()
	if err := c.dir.Write(name, []byte(content)); err != nil {
		c.Fatal(err)
	}
	return c
}

func (c *course) try() error {
	book, err := marks.Open(c.dir, &c.class)
	if err != nil {
		return err
	}
	c.marks = map[string]result.Mark{}
	for _, student := range book.Class().Students {
		s := result.Standing{Student: student, Result: scored(result.Fail)}
		if r, ok := c.results[s.ID]; ok || s.Absent {
			s.Result, s.Missing = r, "there is no result yet"
		}
		book.Add(&s)
		c.marks[s.ID] = s.Mark
	}
	warnings, err := book.Write()
	c.warnings = strings.Join(append(warnings, book.Reminders()...), "\n")
	return err
}

func (c *course) publish() *course {
	c.Helper()
	if err := c.try(); err != nil {
		c.Fatal(err)
	}
	return c
}

func (c *course) file(name string) string {
	c.Helper()
	content, err := os.ReadFile(c.dir.Path(name))
	if err != nil {
		c.Fatal(err)
	}
	return string(content)
}

func (c *course) wantFile(name, want string) {
	c.Helper()
	if diff := cmp.Diff(want, c.file(name)); diff != "" {
		c.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func (c *course) wantWarnings(wants ...string) {
	c.Helper()
	for _, want := range wants {
		if strings.Count(c.warnings, want) != 1 {
			c.Errorf("want %q once in:\n%s", want, c.warnings)
		}
	}
}

func TestAdjustmentsApplyInOrder(t *testing.T) {
	c := newCourse(t, "folder", "a", "b", "c").put("adjustments.csv",
		"id,score,manual_points,cap,hours_late,comment\na,18,4,20,25,Well done\nb,,-25\n").publish()
	want := map[string]result.Mark{
		"a": {Given: true, Points: 16, Max: 25, Comment: "Well done", Steps: []result.Step{
			{Reason: "Score set to 18 by the instructor", Points: 3}, {Reason: "Points from the instructor", Points: 4},
			{Reason: "Capped at 20", Points: -2}, {Reason: "25 hours late", Points: -4},
		}},
		"b": {
			Given: true,
			Max:   25,
			Steps: []result.Step{
				{Reason: "Points from the instructor", Points: -25}, {Reason: "No mark is below 0", Points: 10},
			},
		},
		"c": {Given: true, Points: 15, Max: 25, Pending: []string{"manual points (up to 5)"}},
	}
	if diff := cmp.Diff(want, c.marks); diff != "" {
		t.Error(diff)
	}
}

func TestBonusStopsAtTheMaximumAndLatenessNeedsAPolicy(t *testing.T) {
	c := newCourse(t, "folder", "a").put("adjustments.csv", "id,manual_points,hours_late\na,9,3\n")
	c.class.Policy = result.Policy{}
	if m := c.publish().marks["a"]; m.Points != 20 || m.Max != 20 || m.Pending != nil {
		t.Errorf("got %+v", m)
	}
	c.wantWarnings("no late policy")
}

func TestNotJudgedIsNeverAZero(t *testing.T) {
	c := newCourse(t, "canvas", "1:Doe, Jane", "2:Partly", "3:Missing", "4:Unbuilt", "5:Rescued")
	unbuilt := &result.Result{
		Verdict: result.Unbuilt,
		Rules:   []result.Rule{{ID: "bands", Status: result.NotJudged, MaxPoints: 15}},
	}
	c.results = map[string]*result.Result{"2": scored(result.NotJudged), "3": nil, "4": unbuilt, "5": nil}
	c.class.Students[0].Late = true
	c.put("adjustments.csv", "id,manual_points,score\n1,-1.5\n2,5\n5,0,12\n").publish()
	c.wantFile("grades.csv",
		`id,name,verdict,score,max_score,mark,max_mark,deductions,score_override,manual_points,cap,`+
			`hours_late,late_penalty,comment,note,bands,rule name
1,"Doe, Jane",fail,15,20,13.5,25,0,,-1.5,,,,,still to enter: hours late,15,0
2,Partly,not-judged,,20,,25,,,5,,,,,not judged: rule name: no JDK,15,
3,Missing,not-judged,,20,,25,,,,,,,,not judged: there is no result yet; still to enter: manual points (up to 5),,
4,Unbuilt,unbuilt,0,20,0,25,0,,,,,,,still to enter: manual points (up to 5),0,
5,Rescued,not-judged,,20,12,25,,12,0,,,,,not judged: there is no result yet,,
`)
	c.wantFile("canvas.csv", `Student,ID,SIS User ID,SIS Login ID,Section,Prog 1
Points Possible,,,,,25
"Doe, Jane",1,,,,13.5
Partly,2,,,not judged: rule name: no JDK,
Missing,3,,,not judged: there is no result yet,
Unbuilt,4,,,,0
Rescued,5,,,,12
`)
	c.wantWarnings("no manual points yet for 2 students (3, 4)", "no hours late yet for 1 student (1)")
}

func TestFolderNamesAreNoCanvasIDs(t *testing.T) {
	c := newCourse(t, "folder", "17:Sam Roe", "sroe:Sam Roe", "jdoe")
	c.class.Title = "Final Grade (2)"
	c.publish().wantFile("canvas.csv", `Student,ID,SIS User ID,SIS Login ID,Section,Final-Grade 2
Points Possible,,,,,25
Sam Roe (17),,,17,,15
Sam Roe (sroe),,,sroe,,15
jdoe,,,jdoe,,15
`)
}

func TestNoTextBecomesAFormula(t *testing.T) {
	c := newCourse(t, "folder", "=a:+SUM(1)", "-b: @x", "c:x;=1+1", "d:\t-1+1")
	c.publish()
	// The blank file, filled in, still names its students.
	c.put("adjustments.csv", strings.ReplaceAll(c.file("adjustments.csv"), ",,,,,\n", ",-2,,,'=cmd(),\n")).publish()
	rows, err := csv.NewReader(strings.NewReader(c.file("grades.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]string{{"'=a", "'+SUM(1)"}, {"'-b", "' @x"}, {"c", "x; =1+1"}, {"d", "'\t -1+1"}} {
		if got := rows[i+1]; !slices.Equal(got[:2], want) || got[9] != "-2" || got[13] != "'=cmd()" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := c.marks["=a"].Comment; got != "=cmd()" {
		t.Errorf("the comment is %q", got)
	}
}

func TestBlankAdjustmentsAreWrittenOnce(t *testing.T) {
	c := newCourse(t, "folder", "a:Zoë", "b")
	var shards sync.WaitGroup
	for range 8 {
		shards.Go(func() {
			shard := *c
			if err := shard.try(); err != nil {
				t.Error(err)
			}
		})
	}
	shards.Wait()
	c.wantFile("adjustments.csv", "\ufeffid,name,manual_points,hours_late,cap,comment,score\na,Zoë,,,,,\nb,,,,,,\n")
	if entries, _ := os.ReadDir(string(c.dir)); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
	// Entered while the report is being made.
	_ = os.Remove(c.dir.Path("adjustments.csv"))
	book, err := marks.Open(c.dir, &c.class)
	if err != nil {
		t.Fatal(err)
	}
	c.put("adjustments.csv", "id,cap\na,3\n")
	if _, err := book.Write(); err != nil {
		t.Fatal(err)
	}
	c.wantFile("adjustments.csv", "id,cap\na,3\n")
}
