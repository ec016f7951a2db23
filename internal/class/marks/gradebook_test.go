package marks_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/result"
)

func TestAMarkIsRoundedOnce(t *testing.T) {
	c := newCourse(t, "folder", "third", "late", "half", "capped")
	c.class.MaxScore, c.class.Policy.Manual = 1, 0
	c.results = map[string]*result.Result{}
	for id, points := range map[string]float64{"third": 1.0 / 3, "late": 0.116, "half": 0.285, "capped": 1} {
		rule := result.Rule{ID: "a", Status: result.Pass, Points: points, MaxPoints: 1}
		c.results[id] = &result.Result{Rules: []result.Rule{rule}}
		c.results[id].Total()
	}
	// 0.116 less 10% is 0.1044, while 0.12 less 10% would be 0.108.
	c.put("adjustments.csv", "id,hours_late,cap\nlate,1,\ncapped,1,0.666\n").publish()
	const header = "Student,ID,SIS User ID,SIS Login ID,Section,Prog 1\nPoints Possible,,,,,"
	c.wantFile("canvas.csv", header+
		"1\nthird,,,third,,0.33\nlate,,,late,,0.1\nhalf,,,half,,0.29\ncapped,,,capped,,0.6\n")
	if row := "late,,pass,0.12,1,0.1,1,0,,,,1,0.02,"; !strings.Contains(c.file("grades.csv"), row) {
		t.Errorf("no row %s in\n%s", row, c.file("grades.csv"))
	}
	if m := c.marks["late"]; m.Points != 0.1 || m.Steps[0].Points != -0.02 {
		t.Errorf("the steps do not lead from 0.12 to 0.1: %+v", m)
	}

	c.class.CanvasMax = 100
	const worksheet = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
	c.put(marks.WorksheetName, worksheet+"Participant 1,third,,100,\nParticipant 2,half,,1,\n").publish()
	c.wantFile("canvas.csv", header+
		"100\nthird,,,third,,33.33\nlate,,,late,,10.44\nhalf,,,half,,28.5\ncapped,,,capped,,59.94\n")
	c.wantFile("moodle.csv", worksheet+
		"Participant 1,third,33.33,100,Mark: 0.33 of 1.\nParticipant 2,half,0.29,1,Mark: 0.29 of 1.\n")
}

func TestEachMemberOfAGroupGetsARow(t *testing.T) {
	c := newCourse(t, "gradescope", "7001:Jane Doe, Sam Roe, Al Poe", "7002:Li Moe")
	c.class.Students[0].Members = []result.Member{
		{ID: "11", Name: "Jane Doe", Email: "jd@example.edu"}, {ID: "12", Name: "Sam Roe"}, {Name: "Al Poe"},
	}
	c.class.Students[1].Members = []result.Member{{ID: "14", Name: "Li Moe"}}
	c.results = map[string]*result.Result{"7002": scored(result.NotJudged)}
	const worksheet = "Identifier,Full name,ID number,Email address,Grade,Maximum Grade\n"
	c.put(marks.WorksheetName, worksheet+"P 1,J Doe,,jd@example.edu,,25\nP 2,S Roe,12,,,25\nP 3,Li Moe,,,,25\n")
	c.publish()
	c.wantFile("canvas.csv", `Student,ID,SIS User ID,SIS Login ID,Section,Prog 1
Points Possible,,,,,25
Jane Doe,,11,jd@example.edu,,15
Sam Roe,,12,,,15
Al Poe,,,,,15
Li Moe,,14,,not judged: rule name: no JDK,
`)
	c.wantFile("moodle.csv", worksheet+"P 1,J Doe,,jd@example.edu,15,25\nP 2,S Roe,12,,15,25\nP 3,Li Moe,,,,25\n")
	c.wantWarnings("lacks 1 student (Al Poe of 7001)")
}

func TestCanvasGroupsAreNotMissedInSilence(t *testing.T) {
	c := newCourse(t, "canvas", "1:team_1", "2:doejane", "3:groupred")
	c.publish().wantWarnings("2 students (team_1, groupred) look like groups")
}

func TestAGroupsMarkGoesToNoOtherGroup(t *testing.T) {
	const worksheet = "Identifier,Full name,Group,Grade,Maximum Grade\n"
	c := newCourse(t, "moodle", "9:Lab 1-12")
	c.put(marks.WorksheetName, worksheet+"P 1,A,Lab_1-12,,25\nP 2,B,Lab 11-2,,25\nP 3,C,Lab_1-12,,25\n").publish()
	c.wantFile("moodle.csv", worksheet+"P 1,A,Lab_1-12,15,25\nP 2,B,Lab 11-2,,25\nP 3,C,Lab_1-12,15,25\n")
}
