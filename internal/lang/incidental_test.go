package lang

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

func TestScriptsCountOnlyOnEvidence(t *testing.T) {
	toolchains := lists.Map(source.Languages(), func(l *source.Language) Toolchain { return named{language: l} })
	texts := map[string]string{
		"reads.js": "process.stdin.resume()", "server.js": "listen(process.argv[2])", "Given.java": "class Given {}",
		"all.min.js": strings.Repeat("process.stdin;", 200),
	}
	for paths, want := range map[string]string{
		"hello.js":                       "JavaScript",
		"reads.js index.html":            "JavaScript",
		"reads.js gen_tests.py":          "JavaScript",
		"Main.java doc/script.js":        "Java",
		"Given.java doc/script.js":       "Java",
		"run.py all.min.js":              "Python",
		"app.py server.js":               "Python",
		"check.py page.js tests/a.js":    "Python",
		"src/main.rs doc/search.js":      "Rust",
		"ratings.py reads.js":            "both Python (ratings.py) and JavaScript (reads.js)",
		"doc/index.html doc/script.js":   "like the script of a web page",
		"program.jar coverage/sorter.js": "like the script of a web page",
	} {
		given := source.File{Path: "Given.java", Data: []byte(texts["Given.java"])}
		r := Request{Tree: &source.Tree{}, Provided: []source.File{given}}
		for path := range strings.FieldsSeq(paths) {
			r.Tree.Files = append(r.Tree.Files, source.File{Path: path, Data: []byte(texts[path])})
		}
		found, err := detect(toolchains, r)
		refused := err != nil && strings.Contains(want, " ") && strings.Contains(err.Error(), want)
		if !refused && (err != nil || found.Language().Name != want) {
			t.Errorf("%s: got %v, %v; want %s", paths, found, err, want)
		}
	}
}
