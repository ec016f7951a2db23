package fuzz

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/result"
)

// FuzzMarks checks that any adjustments and worksheet are refused by name, or else give
// marks within range and files that hold no formula.
func FuzzMarks(f *testing.F) {
	f.Add([]byte("id,name,manual_points,hours_late,cap,comment,score\n007,,4.5,26:30,20,=1+1,\n'-x,,,,,,3\n"),
		[]byte("Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 4101,Jane Doe,,100.00,\n"),
		"Jane Doe")
	f.Add([]byte("\ufeffsep=;\r\nTitle\r\nID;Manual Points;;\r\n7,0;-1,5\r\n4101;\"2\"\r\n"),
		[]byte("ID;Name;Bewertung;Bestwertung;Feedback als Kommentar\nTeilnehmer/in4101;=Zo\xeb;1,5;30,00;\"a\nb\"\n"),
		"=Zoë")
	class := &result.Class{Title: "+T", MaxScore: 20, Layout: "folder", Policy: result.Policy{
		Manual: 5, Late: []result.LateBand{{Percent: 10, PerHours: 24}, {Hours: 72, Points: 9, RoundDown: true}},
	}}
	dir := folder.Dir(f.TempDir())
	f.Fuzz(func(t *testing.T, adjustments, worksheet []byte, name string) {
		class.Students = []result.Student{{ID: "4101", Name: name}, {ID: "007", Late: true}, {ID: "-x"}}
		_ = os.Remove(dir.Path(marks.WorksheetName))
		files := map[string][]byte{"adjustments.csv": adjustments}
		if err := marks.CheckWorksheet("sheet.csv", worksheet); err == nil {
			files[marks.WorksheetName] = worksheet
		} else if !strings.HasPrefix(err.Error(), "sheet.csv") {
			t.Fatalf("the error names no file: %v", err)
		}
		for file, content := range files {
			if err := dir.Write(file, content); err != nil {
				t.Fatal(err)
			}
		}
		book, err := marks.Open(dir, class)
		if err != nil {
			if !strings.HasPrefix(err.Error(), dir.Path("adjustments.csv")) {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		for _, student := range class.Students {
			s := result.Standing{
				Student: student,
				Result: &result.Result{
					Verdict: result.Fail,
					Score:   11,
					Rules:   []result.Rule{{ID: "a", Status: result.Fail}},
				},
			}
			book.Add(&s)
			if !s.Mark.Given || !(s.Mark.Points >= 0 && s.Mark.Points <= 25) {
				t.Fatalf("%s has the mark %+v", s.ID, s.Mark)
			}
		}
		if _, err := book.Write(); err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{"grades.csv", "canvas.csv"} {
			content, _ := os.ReadFile(dir.Path(file))
			rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
			if err != nil || len(rows) < 4 {
				t.Fatalf("%s has %d rows: %v", file, len(rows), err)
			}
			for _, row := range rows {
				for _, cell := range row {
					_, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
					if len(cell) > 1 && strings.ContainsAny(cell[:1], "=+-@") &&
						(cell[0] != '-' || err != nil && len(cell) < 300) {
						t.Fatalf("%s has the formula %q", file, cell)
					}
				}
			}
		}
	})
}

// FuzzRoster checks that any roster is refused by name, or else leaves a class in which ids are safe and differ.
func FuzzRoster(f *testing.F) {
	f.Add([]byte("Student,ID,SIS Login ID\n Points Possible,,\n\"Doe, Jane\",4101,jdoe\n\"Roe, Sam\",4102,sroe\n"))
	f.Add([]byte("Vorname;Name;E-Mail\r\nJane;Doe;j@x.de\r\n../a;b;\r\n"))
	f.Add([]byte("4101\nAL\nal\ncon\n"))
	class := &result.Class{Layout: "folder", Students: []result.Student{{ID: "4101", Name: "Jane Doe"}, {ID: "Al"}}}
	dir := folder.Dir(f.TempDir())
	f.Fuzz(func(t *testing.T, roster []byte) {
		if err := marks.CheckRoster("list.csv", roster); err != nil {
			if !strings.HasPrefix(err.Error(), "list.csv") {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		if err := dir.Write(marks.RosterName, roster); err != nil {
			t.Fatal(err)
		}
		book, err := marks.Open(dir, class)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for _, s := range book.Class().Students {
			if !filepath.IsLocal(s.ID) || filepath.Base(s.ID) != s.ID || seen[strings.ToLower(s.ID)] {
				t.Fatalf("a student has the id %q", s.ID)
			}
			seen[strings.ToLower(s.ID)] = true
		}
	})
}

// FuzzReview checks that what is saved of an edit is read back as the review has it, and changes nobody else's.
func FuzzReview(f *testing.F) {
	f.Add([]byte("Title\r\nID;Comment\r\nb;\"x\r\ny\"\r\n\r\na;z"), []byte("id,comment,line,file\nb,Good,3,a.py\n"),
		"=1,-2\n\"é\"")
	f.Add([]byte("id\tscore\na\t1\nb\t2\xe9"), []byte("sep=;\nid;points\nb;1,5"), "שלום")
	class := &result.Class{MaxScore: 20, Students: []result.Student{{ID: "a"}, {ID: "b"}}}
	dir, a := folder.Dir(f.TempDir()), class.Students[0]
	f.Fuzz(func(t *testing.T, adjustments, comments []byte, words string) {
		if err := errors.Join(dir.Write("adjustments.csv", adjustments),
			dir.Write("comments.csv", comments)); err != nil {
			t.Fatal(err)
		}
		book, err := marks.Open(dir, class)
		if err != nil {
			return
		}
		of := func(b *marks.Book, id string) string { return fmt.Sprint(b.Entered(id), b.Comments(id)) }
		others := of(book, "b")
		// Either may be refused, and must then change nothing.
		_ = book.Set(marks.Setting{Student: a, Column: "comment", Was: book.Entered("a")["comment"], Value: words})
		_ = book.Comment(marks.Remark{Student: a, Text: words, Points: "1.125", File: words, Line: 2, Source: words})
		again, err := marks.Open(dir, class)
		if err != nil {
			t.Fatal(err)
		}
		if of(again, "a") != of(book, "a") || of(again, "b") != others {
			t.Fatalf("saved %q and %q, read %q and %q", of(book, "a"), others, of(again, "a"), of(again, "b"))
		}
	})
}
