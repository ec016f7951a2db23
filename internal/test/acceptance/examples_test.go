package acceptance

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/test/testenv"
)

// notRun lists the examples that no test can run, by a text in each, with the reason.
var notRun = map[string]string{
	"choices -> generator": "a diagram",
	"sudo apt install":     "it changes the machine",
	"docker ":              "it needs a container engine",
}

// TestExamples runs the examples of each page with the script testdata/examples/PAGE.txtar,
// and fails if one is left out. A script's files are templates that quote the page:
//
//	{{example "TEXT"}}           the code block, or the line of a shell block, that holds TEXT
//	{{inline "TEXT"}}            the first `inline code` that starts with TEXT
//	{{beside "TEXT"}}            the inline code in the table cell after the one that starts with `TEXT
//	{{... | replace OLD NEW}}    the same with a placeholder filled in, or a mistake planted
//
// Besides those of scriptCommands there are:
//
//	run N TEXT            run each of the page's shell lines that holds TEXT, and demand exit status N
//	shows FILE            demand that the last standard output holds the file's text
//
// $ROOT is the checkout. On PATH are $WORK/tools and testdata/examples/tools. The scripts' programs are model-written.
func TestExamples(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "sh")
	scripts, pages := testenv.Path("testdata", "examples"), map[string]*page{}
	for _, path := range append(glob(t, testenv.Path("docs"), "*.md"), testenv.Path("README.md")) {
		name := strings.TrimSuffix(filepath.Base(path), ".md")
		pages[name] = newPage(name, readFile(t, path))
		if _, err := os.Stat(filepath.Join(scripts, name+".txtar")); err != nil {
			pages[name].wantAllRun(t)
		}
	}
	commands := scriptCommands()
	commands["run"] = runShellLines
	commands["shows"] = func(ts *testscript.TestScript, _ bool, args []string) {
		if want := ts.ReadFile(args[0]); !strings.Contains(ts.ReadFile("stdout"), want) {
			ts.Fatalf("the output lacks:\n%s", want)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:                 scripts,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			t := env.T().(testing.TB)
			p := pages[filepath.Base(t.Name())]
			if p == nil {
				return errors.New("no page has the name of this script")
			}
			t.Cleanup(func() {
				if !t.Failed() && !t.Skipped() {
					p.wantAllRun(t)
				}
			})
			env.Values["test"], env.Values["page"] = t, p
			// The user's own environment has the toolchains and warm caches.
			env.Vars = append(os.Environ(), "WORK="+env.WorkDir, "ROOT="+testenv.Path(), "REAL_UMPIRE="+binary,
				"UNHINTED="+unhinted)
			path := []string{filepath.Join(env.WorkDir, "tools"), filepath.Join(scripts, "tools"), os.Getenv("PATH")}
			env.Setenv("PATH", strings.Join(path, string(os.PathListSeparator)))
			return p.fillIn(env.WorkDir)
		},
		Cmds: commands,
	})
}

func runShellLines(ts *testscript.TestScript, _ bool, args []string) {
	found := false
	for _, e := range ts.Value("page").(*page).holding(args[1]) {
		if e.shell {
			found, e.used = true, true
			ts.Logf("$ %s", e.text)
			wantStatus(ts, args[0], "sh", "-ec", e.text)
		}
	}
	if !found {
		ts.Fatalf("no shell line of the page holds %q", args[1])
	}
}

type page struct {
	name     string
	prose    string // all but the code blocks
	examples []*example
}

// An example is a code block, or one line of a block of shell commands.
type example struct {
	text        string
	shell, used bool
}

// anyBlock matches a fenced block, with its language and text, or an indented one.
var anyBlock = regexp.MustCompile("(?m)^ *(?:```|~~~)(.*)\n((?s:.*?))^ *(?:```|~~~)$|^\n((?:(?: {4}|\t).*\n)+)")

func newPage(name, text string) *page {
	p := &page{name: name, prose: anyBlock.ReplaceAllString(text, "")}
	for _, block := range anyBlock.FindAllStringSubmatch(text, -1) {
		language, code := block[1], block[2]+block[3]
		if block[3] != "" && !strings.HasSuffix(code, ";\n") {
			language = "sh" // an indented block names no language, and this one is not Java
		}
		switch {
		case name == "tutorial" && (language == "console" || fileLabel.MatchString(code)):
			// TestTutorial runs it.
		case language == "sh":
			for line := range strings.Lines(strings.ReplaceAll(code, "\\\n", "")) {
				line = strings.TrimSpace(line)
				if line != "" && line[0] != '#' {
					p.examples = append(p.examples, &example{text: line, shell: true})
				}
			}
		default:
			p.examples = append(p.examples, &example{text: strings.TrimSuffix(code, "\n")})
		}
	}
	return p
}

func (p *page) wantAllRun(t testing.TB) {
	var excused []*example
	for text := range notRun {
		excused = append(excused, p.holding(text)...)
	}
	for _, e := range p.examples {
		if !e.used && !slices.Contains(excused, e) {
			t.Errorf("nothing runs this example of %s.md; add it to testdata/examples/%[1]s.txtar:\n%s", p.name, e.text)
		}
	}
}

// fillIn puts the page's examples into the files under dir. Those that start with "#!" become executable.
func (p *page) fillIn(dir string) error {
	quotes := template.FuncMap{
		"example": p.example,
		"inline":  func(start string) (string, error) { return p.code("(?m)(?:^|[ (])`(%s[^`]*)`", start) },
		"beside":  func(start string) (string, error) { return p.code("\\| `%s[^|]*\\| `([^`]*)`", start) },
		"replace": func(old, replacement, text string) (string, error) {
			if !strings.Contains(text, old) {
				return "", fmt.Errorf("%q is not in %q", old, text)
			}
			return strings.ReplaceAll(text, old, replacement), nil
		},
	}
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := template.New(entry.Name()).Funcs(quotes).ParseFiles(path)
		if err != nil {
			return err
		}
		var text strings.Builder
		if err := file.Execute(&text, nil); err != nil {
			return err
		}
		if strings.HasPrefix(text.String(), "#!") {
			err = os.Chmod(path, 0o755)
		}
		return errors.Join(err, os.WriteFile(path, []byte(text.String()), 0o644))
	})
}

func (p *page) holding(text string) []*example {
	return lists.Where(p.examples, func(e *example) bool { return strings.Contains(e.text, text) })
}

func (p *page) example(text string) (string, error) {
	found := p.holding(text)
	if len(found) != 1 {
		return "", fmt.Errorf("%d examples of %s.md hold %q, want one", len(found), p.name, text)
	}
	found[0].used = true
	return found[0].text, nil
}

func (p *page) code(pattern, start string) (string, error) {
	match := regexp.MustCompile(fmt.Sprintf(pattern, regexp.QuoteMeta(start))).FindStringSubmatch(p.prose)
	if match == nil {
		return "", fmt.Errorf("no inline code of %s.md starts with %q", p.name, start)
	}
	return match[1], nil
}
