package lang

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A named is a toolchain of which only the language is asked.
type named struct {
	Toolchain
	language *source.Language
}

func (n named) Language() *source.Language { return n.language }

func TestDetect(t *testing.T) {
	toolchains := lists.Map(source.Languages(), func(l *source.Language) Toolchain { return named{language: l} })
	for paths, want := range map[string]string{
		"Main.java notes.txt":          "Java",
		"main.c list.h":                "C",
		"main.cpp list.c list.h":       "C++",
		"main.c list.hpp":              "C++",
		"Main.java list.h":             "Java",
		"main.go go.mod":               "Go",
		"check.py":                     "Python",
		"Main.java run_tests.py":       "Java",
		"ratings.py tests/driver.c":    "Python",
		"ratings.py Given.java":        "Python",
		"Wanted.java first_attempt.py": "Java",
		"ratings.py ratings.c":         "error: both Python (ratings.py) and C (ratings.c)",
		"report.pdf":                   "error: only: report.pdf",
	} {
		r := Request{
			Tree:     &source.Tree{},
			Provided: []source.File{{Path: "Given.java", Data: []byte("Given.java\r\n")}},
			Needs:    Needs{Classes: []string{"Wanted"}},
		}
		for path := range strings.FieldsSeq(paths) {
			r.Tree.Files = append(r.Tree.Files, source.File{Path: path, Data: []byte(path)})
		}
		language, err := detect(toolchains, r)
		if words, refused := strings.CutPrefix(want, "error: "); refused {
			if err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("%s: got error %v, want %q", paths, err, words)
			}
		} else if err != nil || language.Language().Name != want {
			t.Errorf("%s: got %v, %v; want %s", paths, language, err, want)
		}
	}
}
