package fuzz

import (
	"bytes"
	"encoding/csv"
	"os"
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
