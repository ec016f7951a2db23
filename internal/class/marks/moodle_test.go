package marks_test

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/result"
)

func TestWorksheetIsFilledInAndOtherwiseKept(t *testing.T) {
	const header = "\ufeffIdentifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
	c := newCourse(t, "moodle", "1:Jane Doe", "2:Jane Doe", "9:Sam Roe")
	c.results = map[string]*result.Result{"2": nil}
	c.put("adjustments.csv", "id,manual_points,hours_late,comment\n1,5,1,Use List<String>\n2,1\n")
	c.put(marks.WorksheetName, header+`Participant 2,Jane Doe,,100.00,-,
Participant 1,Jane Doe,50.00,100.00,"Monday, 3 March",
Participant 3,=1+1,7.00,100.00,-,Seen
`).publish().wantFile("moodle.csv",
		header+`Participant 2,Jane Doe,,100.00,-,"No mark yet, which is not a zero. `+
			`The checks have not been run on your latest submission yet."
Participant 1,Jane Doe,72,100.00,"Monday, 3 March",Mark: 18 of 25. Rule name (-5): failed. Score: 15. `+
			`Points from the instructor: +5. 1 hour late: -2. Use List&lt;String&gt;
Participant 3,'=1+1,7.00,100.00,-,Seen
`)
	c.wantWarnings("lacks 1 student (9)", "rows of 1 student (Participant 3)", "worksheet had for 1 student (1)")

	_ = os.Remove(c.dir.Path(marks.WorksheetName))
	c.publish().wantWarnings("--moodle-worksheet")
	if _, err := os.Stat(c.dir.Path("moodle.csv")); err == nil {
		t.Error("moodle.csv outlived its worksheet")
	}
}

func TestWorksheetInAnotherLanguage(t *testing.T) {
	const header = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Feedback als " +
		"Kommentar\n"
	c := newCourse(t, "moodle", "5501:Zoë Müller")
	c.class.Policy.Manual = 0
	c.put(marks.WorksheetName, "sep=;\n"+header+"Teilnehmer/in5501;Zoë Müller;Abgegeben;;10,00;-;\n").publish()
	c.wantFile("moodle.csv", header+"Teilnehmer/in5501;Zoë Müller;Abgegeben;7,5;10,00;-;Mark: 15 of 20. "+
		"Rule name (-5): failed.\n")
	c.wantWarnings(`the column "Bewertung", out of "Bestwertung"`)
}

func TestMarksGoToTheRightRows(t *testing.T) {
	const worksheet = `Identifier,Full name,Email address,Group,Grade,Maximum Grade
Participant 1,Jane Doe,jdoe@example.edu,Red,,25
Participant 2,Sam Roe,sroe@example.edu,Blue,,25
Participant 3,Sam Roe,sroe2@example.edu,Blue,,25
Participant 4,??,li@example.edu,,,25
`
	for _, c := range []struct{ layout, students, want string }{
		{"moodle", "3:Roe Sam", "3"},
		{"moodle", "2:Participant", "2"},
		{"moodle", "4:李明", "4"},
		{"moodle", "1:Blue", "23"},
		{"moodle", "1:Green", ""},
		{"moodle", "77:Jane Doe", ""},
		{"folder", "sroe2", "3"},
		{"folder", "JDoe@example.edu", "1"},
		{"folder", "jane_doe", "1"},
		{"folder", "x:Sam Roe", ""},
		{"folder", "2:2", ""},
		{"folder", "jdoe|x:Jane Doe", ""},
	} {
		course := newCourse(t, c.layout, strings.Split(c.students, "|")...).put(marks.WorksheetName,
			worksheet).publish()
		rows, err := csv.NewReader(strings.NewReader(course.file("moodle.csv"))).ReadAll()
		got := ""
		for _, row := range rows {
			if row[4] == "15" {
				got += strings.TrimPrefix(row[0], "Participant ")
			}
		}
		if err != nil || got != c.want || strings.Contains(course.warnings, "lacks") != (c.want == "") {
			t.Errorf("%+v: marked %q, %v\n%s", c, got, err, course.warnings)
		}
	}
}

func TestBadWorksheets(t *testing.T) {
	const header = "Identifier,Grade,Maximum Grade\n"
	for saved, want := range map[string]string{
		"":                                 "w.csv:1: found no header",
		"id,name,score\n4101,Jane,3\n":     "w.csv:1: found no header",
		"Identifier,Grade,Scale\nP 1,,A\n": "w.csv:1: the assignment is graded on a scale",
		"ID,Nom,Note,Barème\nP1,Zoë,,A\n":  "w.csv:1: cannot tell which column holds the grade",
		"Identifier,Grade,grade\nP 1,,\n":  `w.csv:1: two columns are headed "Grade"`,
		header + "P 1,,10\nP 1,,10\n":      "w.csv:3: participant 1 is also on line 2",
		header + "P 1,,10\nTotal,,10\n":    `w.csv:3: "Total" is no identifier`,
		header + "P 1,,0\n":                `w.csv:2: the maximum grade "0" must be above 0`,
		header + "P 1,,\"1,000\"\n":        "could be thousands or decimals",
		header + "P 1,,10,00\n":            "w.csv:2: this row has more cells",
		"P 2,,10\n" + header + "P 1,,10\n": "w.csv:1: a student's row stands above the header",
	} {
		if err := marks.CheckWorksheet("w.csv", []byte(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got: %v\nwant: %s", saved, err, want)
		}
	}
}
