package acceptance

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/testenv"
)

// A handIn is a table tennis submission: a model-written program with some changes.
type handIn struct {
	name    string
	base    string
	changes []change
	// fault is the kind of some failure that a wrong program must get.
	fault string
	// everyday puts the program in `make test`, and not in the sweep alone.
	everyday bool
}

// A change alters the sources, which are keyed by path.
type change func(t testing.TB, sources map[string]string)

// The files of the Java programs.
const (
	launcherFile = "Prog1.java"
	playerFile   = "TableTennisPlayer.java"
	databaseFile = "TableTennisPlayerDatabase.java"
)

func solutionFolder() string { return testenv.Path("spec", "table-tennis", "solution") }

func javaHandIn(name string, changes ...change) handIn {
	return handIn{name: name, base: solutionFolder(), changes: changes}
}

func handInOf(folder, name string, changes ...change) handIn {
	return handIn{name: name, base: tableTennisProgram(folder), changes: changes}
}

func (h handIn) failing(kind string) handIn { h.fault = kind; return h }

func (h handIn) daily() handIn { h.everyday = true; return h }

// swap replaces every match, of which there must be some.
func swap(path, old, replacement string) change {
	return func(t testing.TB, sources map[string]string) {
		if !strings.Contains(sources[path], old) {
			t.Fatalf("%s does not hold %q", path, old)
		}
		sources[path] = strings.ReplaceAll(sources[path], old, replacement)
	}
}

func without(path string) change {
	return func(_ testing.TB, sources map[string]string) { delete(sources, path) }
}

func with(path, source string) change {
	return func(_ testing.TB, sources map[string]string) { sources[path] = source }
}

func inPackage(name string) change {
	return func(_ testing.TB, sources map[string]string) {
		for _, path := range slices.Collect(maps.Keys(sources)) {
			sources["src/"+strings.ReplaceAll(name, ".", "/")+"/"+path] = "package " + name + ";\n" + sources[path]
			delete(sources, path)
		}
	}
}

func (h handIn) sources(t testing.TB) map[string]string {
	t.Helper()
	sources := map[string]string{}
	for _, path := range glob(t, h.base, "*.*") {
		sources[filepath.Base(path)] = readFile(t, path)
	}
	for _, c := range h.changes {
		c(t, sources)
	}
	return sources
}

// folder writes the submission, and skips the test if its toolchain is missing.
func (h handIn) folder(t testing.TB) string {
	t.Helper()
	dir, tools := t.TempDir(), map[string]string{".java": "javac", ".py": "python3", ".c": "cc", ".cpp": "c++"}
	for path, source := range h.sources(t) {
		if tool, ok := tools[filepath.Ext(path)]; ok {
			testenv.Need(t, tool)
		}
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// needSandbox skips where source code is refused.
func needSandbox(t testing.TB) {
	t.Helper()
	testenv.Slow(t)
	if _, err := sandbox.Best(); err != nil {
		testenv.Missing(t, "a sandbox")
	}
}

// checkSource runs `umpire check --format json` on a path, with more variables in its environment.
func checkSource(t testing.TB, env []string, path string, cases int, flags ...string) *process {
	t.Helper()
	needSandbox(t)
	check := []string{binary, "check", tableTennisFor(t), path, "--format", "json", "--cases", fmt.Sprint(cases)}
	return start(t, "", slices.Concat([]string{testenv.Need(t, "env")}, env, check, flags)...).wait(t)
}
