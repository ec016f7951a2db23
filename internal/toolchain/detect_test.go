package toolchain

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
)

func TestDetect(t *testing.T) {
	tools := New(Options{})
	defer tools.Close()
	for paths, want := range map[string]string{
		"Main.java notes.txt":          "Java",
		"main.c list.h":                "C",
		"main.cpp list.c list.h":       "C++",
		"main.go go.mod":               "Go",
		"check.py":                     "Python",
		"Main.java run_tests.py":       "Java",
		"ratings.py tests/driver.c":    "Python",
		"ratings.py Given.java":        "Python",
		"Wanted.java first_attempt.py": "Java",
		"ratings.py ratings.c":         "error: both Python (ratings.py) and C (ratings.c)",
		"report.pdf":                   "error: only: report.pdf",
	} {
		r := build.Request{
			Tree:     &submission.Tree{},
			Provided: []submission.File{{Path: "Given.java", Data: []byte("Given.java\r\n")}},
			Java:     build.Java{Classes: []string{"Wanted"}},
		}
		for path := range strings.FieldsSeq(paths) {
			r.Tree.Files = append(r.Tree.Files, submission.File{Path: path, Data: []byte(path)})
		}
		language, err := detect(tools.Languages, r)
		if words, refused := strings.CutPrefix(want, "error: "); refused {
			if err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("%s: got error %v, want %q", paths, err, words)
			}
		} else if err != nil || language.Name() != want {
			t.Errorf("%s: got %v, %v; want %s", paths, language, err, want)
		}
	}
}
