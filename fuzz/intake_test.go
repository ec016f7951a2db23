package fuzz

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// FuzzIntake opens a zip with names of the fuzzer's choice, one a line. Every file holds the
// same data, which so serves as receipt, roster, metadata and inner archive.
func FuzzIntake(f *testing.F) {
	f.Add("w/al/a.py\nw/Al.py\nw/al.zip\nw/CON/\n../x\n/y/z\n__MACOSX/._w", []byte("import al"))
	f.Add("a_1_2_A.java\na_LATE_1_3_A-1.java\nb_4_text.html\nanon_x_5_p.zip", []byte("class A {}"))
	f.Add("A B_1_assignsubmission_file/a.c\nA B_1_assignsubmission_onlinetext_x.html\nG_assignsubmission_file_/b.c",
		[]byte{})
	f.Add("P_a_attempt_2025-03-04-21-15-09.txt\nP_a_attempt_2025-03-04-21-15-09_b.py",
		[]byte("Name: A (a)\nFiles:\n\tOriginal filename: c.py\n\tFilename: P_a_attempt_2025-03-04-21-15-09_b.py\n"))
	f.Add("1-2 - A - Sep 24, 2024 926 PM/a.c\n1-2 - A- 2024-09-25 2126 - a.c\nindex.html", []byte{})
	f.Add("g.csv\np-submissions/p-a/a.c\np-submissions/p-b/.git/x",
		[]byte("github_username,student_repository_name\na,p-a\nc,p-c\n"))
	f.Add("submission_metadata.yml\nsubmission_1/a.c",
		[]byte("submission_1:\n  :submitters:\n  - :name: A\n    :email: a\n  :created_at: 2025-03-04 21:15:09\n"))
	f.Add("class.zip", zipSubmission("a/a.c\nb.c", nil))
	path := filepath.Join(f.TempDir(), "download.zip")
	f.Fuzz(func(t *testing.T, names string, data []byte) {
		packed := zipSubmission(names, data)
		if err := os.WriteFile(path, packed, 0o644); err != nil {
			t.Fatal(err)
		}
		d, err := intake.Open(path)
		if err != nil {
			if message := err.Error(); text.Safe(message) != message || !strings.Contains(message, "; ") {
				t.Fatalf("unsafe or without a cure: %q", message)
			}
			return
		}
		defer d.Close()
		listed := checkStudents(t, d)
		entries, _ := source.ListZip(path, strings.NewReader(string(packed)), int64(len(packed)))
		for _, e := range entries {
			// Other names are decoded a folder at a time, and may be spelt otherwise.
			covers := func(p string) bool {
				return strings.HasPrefix(e.Path+"/", p+"/") || strings.HasPrefix(p, e.Path+"/")
			}
			if e.Path != "" && utf8.ValidString(e.Raw) && !slices.ContainsFunc(listed, covers) {
				t.Fatalf("%q is not among %q", e.Path, listed)
			}
		}
	})
}

// checkStudents returns the paths that the download accounts for.
func checkStudents(t *testing.T, d *intake.Download) (listed []string) {
	for i, s := range d.Submissions {
		if !fs.ValidPath(s.ID) || strings.ContainsAny(s.ID, "/\\:\x00\n") || s.ID[0] == '.' || len(s.ID) > 200 ||
			s.Name == "" || s.Upload == "" {
			t.Fatalf("unsafe or incomplete: %+v", s.Student)
		}
		for _, earlier := range d.Submissions[:i] {
			if earlier.ID >= s.ID || strings.EqualFold(earlier.ID, s.ID) {
				t.Fatalf("%q cannot follow %q", s.ID, earlier.ID)
			}
		}
		if tree, err := s.Read(); err == nil {
			for _, file := range tree.Files {
				if !fs.ValidPath(file.Path) {
					t.Fatalf("unsafe path %q", file.Path)
				}
			}
		}
		listed = append(listed, s.Entries...)
	}
	for _, u := range d.Unused {
		if u.Why == "" {
			t.Fatalf("%q is unused for no reason", u.Path)
		}
		listed = append(listed, u.Path)
	}
	return listed
}
