package marks_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/result"
)

// roll lists whom the roster adds as absent, as -id:name, and who is not on it, as +id.
func (c *course) roll() string {
	c.Helper()
	book, err := marks.Open(c.dir, &c.class)
	if err != nil {
		c.Fatal(err)
	}
	var told []string
	for _, s := range book.Class().Students {
		if s.Absent {
			told = append(told, "-"+regexp.MustCompile(`-[0-9a-f]{6}$`).ReplaceAllString(s.ID, "-TAG")+":"+s.Name)
		} else if s.Unlisted {
			told = append(told, "+"+s.ID)
		}
	}
	return strings.Join(told, " ")
}

func TestRostersAsTheyAreExported(t *testing.T) {
	byLogin := []string{"jdoe", "jnunez", "guest"}
	byNumber := []string{"4101:Jane Doe", "4102:José Núñez", "4109:Gus Guest"}
	for _, test := range []struct {
		name, layout string
		students     []string
		roster, want string
	}{
		{
			"Canvas gradebook", "canvas",
			[]string{"4101:doejane", "4102:marriedjo", "4105:poeal", "4109:guestgus"},
			"Student,ID,SIS User ID,SIS Login ID,Section,HW (77)\n    Points Possible,,,,,20\n" +
				"\"Doe, Jane\",4101,7,jdoe,A,\n\"Núñez, José\",4102,8,jn,A,\n\"Roe, Sam\",4103,9,sroe,A,\n" +
				"\"Poe, Al\",4105,6,ap,A,\n\"Student, Test\",4999,,abc,A,\n",
			"+4109 -4103:Roe, Sam",
		},
		{
			"Moodle participants, whose numbers are not the download's", "moodle", byNumber,
			"\ufeff\"First name\",\"Last name\",\"ID number\",\"Email address\",Groups\n" +
				"Jane,Doe,4109,jd@x.fi,\nJose,Nunez,17,jn@x.fi,\nSam,Roe,18,sr@x.fi,\n",
			"+4109 -18:Sam Roe",
		},
		{
			"Brightspace grades", "brightspace", byNumber,
			"OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\r\n" +
				"#1,#jdoe,Doe,Jane,#\r\n#2,#jn,Núñez,José,#\r\n#3,#sroe,Roe,Sam,#\r\n",
			"+4109 -3:Sam Roe",
		},
		{
			"Blackboard grade centre", "blackboard", byLogin,
			"\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\n" +
				"Doe\tJane\tjdoe\t1\nNúñez\tJosé\tJNunez\t2\nRoe\tSam\tsroe\t3\n",
			"+guest -sroe:Sam Roe",
		},
		{
			"a registrar's, with a title, staff, and zeros that a spreadsheet has dropped", "folder",
			[]string{"00123", "00124", "00999"},
			"Name: Programmierung 1;;;\n\nMatrikelnummer;Vorname;Name;Rolle\n123;Jane;Doe;Student\n" +
				"124;Jos\xe9;N\xfa\xf1ez;Student\n125;J\xfcrgen;Roe;Student\n1;Pat;Prof;Teacher\n",
			"+00999 -125:Jürgen Roe",
		},
		{"addresses alone", "folder", byLogin, "jdoe@x.edu\njnunez@x.edu\nsroe@x.edu\n", "+guest -sroe:sroe"},
		{"roles and no headings", "folder", byLogin, "jdoe,1,Student\njnunez,2,Student\nsroe,3,Student\n",
			"+guest -sroe:sroe"},
		{
			"numbers that only look like the download's", "moodle",
			[]string{"1:Jane Doe", "2:Sam Roe"},
			"ID,Name\n1,Al Doe\n2,Jane Doe\n3,Sam Roe\n", "-1-TAG:Al Doe",
		},
		{"names in addresses", "moodle", byNumber, "jane.doe@x.edu\njose.nunez@x.edu\n", "+4109"},
		{"logins alone", "folder", byLogin, "sroe\njdoe\njnunez\n", "+guest -sroe:sroe"},
		{
			"headings that we do not know", "moodle", byNumber,
			"Nr;Příjmení;Jméno\n1;Doe;Jane\n2;Núñez;José\n3;Roe;Sam\n", "+4109 -Roe Sam:Roe Sam",
		},
		{
			"middle names, and two sections", "moodle", byNumber,
			"ID,Name,Section\n1,\"Doe, Jane Ann\",A\n2,José Núñez,A\n3,Sam Roe,A\n3,Sam Roe,B\n", "+4109 -3:Sam Roe",
		},
		{
			"middle names that Canvas lacks, or has", "canvas",
			[]string{"4101:doejane", "4102:roesamlee", "4103:liann", "4109:guestgus"},
			"ID,Name\n1,\"DOE, Jane Q.\"\n2,Sam Roe\n3,Ann Marie Li\n4,Jane Poe\n", "+4109 -4:Jane Poe",
		},
		{
			"other spellings", "moodle",
			[]string{"1:Søren Groß", "2:Işıl Yılmaz", "3:Jörg Müller", "4:伟 王"},
			"Name\nSoren Gross\nISIL YILMAZ\nJoerg Mueller\n王伟\n", "",
		},
		{
			"a footer, and someone who has left", "folder", byLogin,
			"Login,Status\njdoe,Enrolled\njnunez,Enrolled\nsroe,Dropped\n----\nTotal students: 3\n", "+guest",
		},
		{
			"groups", "moodle",
			[]string{"31:Team A"},
			"Name,ID,Group\nJane Doe,1,Team A\nJosé Núñez,2,\"Lab 1, Team A\"\nSam Roe,3,Team B\n", "-3:Sam Roe",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := newCourse(t, test.layout, test.students...).put("roster.csv", test.roster).roll()
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestARosterThatCannotTellCallsNobodyMissing(t *testing.T) {
	for roster, warning := range map[string]string{
		"Name,ID\nJane Doe,1\nJane Doe,2\n": "cannot tell which of 2 students (Jane Doe, Jane Doe)",
		"Name,ID\nSam Roe,1\n":              "the roster is not used",
	} {
		c := newCourse(t, "moodle", "4101:Jane Doe").put("roster.csv", roster).publish()
		c.wantWarnings(warning)
		if got := c.roll(); got != "" {
			t.Errorf("%q: got %q", roster, got)
		}
	}
}

func TestARosterWithoutStudentsIsRefused(t *testing.T) {
	for _, roster := range []string{"", "ID,Name\n", "Student,ID\nPoints Possible,\n"} {
		if err := marks.CheckRoster("list.csv", []byte(roster)); err == nil ||
			!strings.HasPrefix(err.Error(), "list.csv") {
			t.Errorf("%q: got %v", roster, err)
		}
	}
}

func TestMissingWorkHasAMarkOnlyIfOneIsEntered(t *testing.T) {
	c := newCourse(t, "folder", "a").put("roster.csv", "id\na\nb\nc\n").put("adjustments.csv", "id,score\nc,0\n")
	book := c.open()
	for i, given := range []bool{false, true} {
		s := result.Standing{Student: book.Class().Students[i+1]}
		if book.Mark(&s); s.Mark.Given != given || s.Mark.Points != 0 || s.Mark.Pending != nil {
			t.Errorf("%s has the mark %+v", s.ID, s.Mark)
		}
	}
}

func TestAZeroThatMayBeASecondMarkIsWarnedOf(t *testing.T) {
	c := newCourse(t, "folder", "a", "bee").put("roster.csv", "id\na\nb\n").put("adjustments.csv", "id,score\nb,0\n")
	c.publish().wantWarnings("a score to 1 student (b) who handed in nothing")
}
