package marks_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/result"
)

func (c *course) open() *marks.Book {
	c.Helper()
	book, err := marks.Open(c.dir, &c.class)
	if err != nil {
		c.Fatal(err)
	}
	return book
}

func TestAnEditChangesItsOwnRowAlone(t *testing.T) {
	for _, test := range []struct{ name, column, value, before, after string }{
		{
			"a Finnish spreadsheet", "manual_points", "1.5",
			"\ufeffWeek 3\r\nID;Comment;Manual points\r\n\"b\";\"x\r\ny\";2,50\r\na;;\r\n",
			"\ufeffWeek 3\r\nID;Comment;Manual points\r\n\"b\";\"x\r\ny\";2,50\r\na;;1,5\r\n",
		},
		{"a decimal comma in the page", "cap", "1,5", "id,cap\na,\nb,07\n", "id,cap\na,1.5\nb,07\n"},
		{"no row and no last newline", "cap", "3", "id,name,cap\nb,B,1", "id,name,cap\nb,B,1\na,A,3\n"},
		{"no such column", "score", "3", "id\tcap\na\t1\nb\t2\n", "id\tcap\tscore\na\t1\t3\nb\t2\n"},
		{"a formula", "comment", "=1+1", "id,comment\na,\n", "id,comment\na,'=1+1\n"},
		{"Windows-1252", "comment", "hyvä", "id,comment\nb,\xe9\n", "id,comment\nb,\xe9\na,hyv\xe4\n"},
		{"more than Windows-1252 has", "comment", "好", "id,comment\nb,\xe9\n", "\ufeffid,comment\nb,é\na,好\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := newCourse(t, "folder", "a:A", "b:B").put("adjustments.csv", test.before)
			edit := marks.Setting{Student: c.class.Students[0], Column: test.column, Value: test.value}
			if err := c.open().Set(edit); err != nil {
				t.Fatal(err)
			}
			c.wantFile("adjustments.csv", test.after)
		})
	}
}

func TestAFileThatWasSavedMeanwhileIsNotOverwritten(t *testing.T) {
	const theirs = "id,cap\na,2\n"
	c := newCourse(t, "folder", "a").put("adjustments.csv", "id,cap\na,\n")
	book := c.open()
	c.put("adjustments.csv", theirs)
	err := book.Set(marks.Setting{Student: c.class.Students[0], Column: "cap", Value: "3"})
	if !errors.Is(err, disk.ErrChanged) || book.Entered("a")["cap"] != "" {
		t.Errorf("got %v, and the cap %q", err, book.Entered("a")["cap"])
	}
	c.wantFile("adjustments.csv", theirs)
}

func TestCommentsGiveAndTakePointsBeforeTheCapAndLateness(t *testing.T) {
	c := newCourse(t, "folder", "a", "b").put("adjustments.csv", "id,manual_points,cap,hours_late\na,4,20,1\nb,0\n")
	c.put("comments.csv", "ID;Points;Comment\na;3;Tidy\na;-0,5;Names\nb;;Seen\nz;1;Whose?\n").publish()
	want := []result.Step{
		{Reason: "Points from the instructor", Points: 4},
		{Reason: "Points in the comments", Points: 2.5},
		{Reason: "Capped at 20", Points: -1.5},
		{Reason: "1 hour late", Points: -2},
	}
	diff := cmp.Diff(want, c.marks["a"].Steps)
	if diff != "" || c.marks["a"].Points != 18 || c.marks["b"].Points != 15 {
		t.Errorf("got %+v\n%s", c.marks, diff)
	}
	c.wantWarnings("comments that nobody gets, for 1 student (z)")
}

func TestAMistakeInTheCommentsNamesItsLine(t *testing.T) {
	for row, want := range map[string]string{
		"a,lots,x,,": `points "lots"`, "a,99,x,,": "out of range", "a,,x,,3": "needs its file",
		"a,,x,f.py,1.5": "whole number",
	} {
		err := newCourse(t, "folder", "a").put("comments.csv", "id,points,comment,file,line\n"+row+"\n").try()
		if err == nil || !strings.Contains(err.Error(), "comments.csv:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", row, err)
		}
	}
}

func TestALineCommentFollowsItsLine(t *testing.T) {
	c := newCourse(t, "folder", "a").put("comments.csv", "id,comment,file,line,code\na,Why?,main-1.py,2,x = 1\n")
	for want, files := range map[string][]result.CodeFile{
		"main-1.py:2":          {{Path: "main-1.py", Text: "x = 1\n  x=1\n"}, {Path: "main-2.py", Text: "x = 1\n"}},
		"main-2.py:1":          {{Path: "main-2.py", Text: "x = 1\n"}, {Path: "util.py", Text: "\nx = 1\n"}},
		"hw/answer.py:3":       {{Path: "hw/answer.py", Text: "\n\nx = 1\n"}, {Path: "notes.txt"}},
		"main-1.py:2 outdated": {{Path: "main-1.py", Text: "x = 1\n\nx = 1\n"}},
		"main-2.py:2 outdated": {{Path: "main-2.py", Text: "\nx = 2\n"}},
	} {
		s := result.Standing{Student: c.class.Students[0], Code: &result.Code{Files: files}}
		c.open().Mark(&s)
		placed := s.Mark.Comments[0]
		got := fmt.Sprint(placed.File, ":", placed.Line, map[bool]string{true: " outdated"}[placed.Outdated])
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
