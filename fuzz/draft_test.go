package fuzz

import (
	"testing"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/cli/draft/stdin"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/probe"
	"github.com/umpire/umpire/internal/text"
)

func asLoaded(content string) []byte {
	decoded, _ := text.Decode([]byte(content))
	return []byte(text.NormalizeNewlines(decoded))
}

// FuzzDraft reads any solution and any two samples. What is drafted from them must be a script that loads.
func FuzzDraft(f *testing.F) {
	f.Add(".py", "n = int(input())\nif n > 100: print('many')\n", "2\nann 1.5\nbob -2\n", "1\ncy 0\n")
	f.Add(".c", `int main() { while (scanf("%s", w) == 1) if (!strcmp(w, "pop")) n--; }`, "push 1\npop\nend\n", "end")
	f.Add(".java", "class A { void f() { int n = in.nextInt(); } }", "2 3\n#.#\n..#\n", "a,b;2020-01-02\n\n")
	f.Fuzz(func(t *testing.T, extension, code, first, second string) {
		solution := &source.Tree{Files: []source.File{{Path: "a" + extension, Data: asLoaded(code)}}}
		probe.Insert(solution, probe.Options{Steps: 1})
		read := clues.Of(solution.Files)
		shapes := stdin.Shapes([]stdin.Sample{{Input: asLoaded(first)}, {Input: asLoaded(second)}}, read)
		if len(shapes) == 0 {
			return
		}
		if shapes[0].Learn(read, nil); shapes[0].Gap != "" {
			return
		}
		files := map[string]string{"s": sketch.Write("", shapes[:1], nil).Text}
		files[sketch.HelpersName] = string(sketch.Helpers)
		folder := script.Folder{Read: func(name string) (string, error) { return files[name], nil }}
		if _, err := script.Load(folder, "s"); err != nil {
			t.Fatalf("%v in\n%s", err, files["s"])
		}
	})
}
