package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	anchor := func(title string) string {
		return regexp.MustCompile(`[^\w-]`).ReplaceAllString(strings.ReplaceAll(strings.ToLower(title), " ", "-"), "")
	}
	anchors := func(page string) []string {
		headings := heading.FindAllStringSubmatch(readFile(t, page), -1)
		return lists.Map(headings, func(h []string) string { return anchor(h[1]) })
	}
	for _, page := range append(glob(t, testenv.Path("docs"), "*.md"), testenv.Path("README.md")) {
		for _, m := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(readFile(t, page), ""), -1) {
			target := page
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(page), m[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if m[2] != "" && !slices.Contains(anchors(target), m[2]) {
				t.Errorf("%s: %s has no heading %s", page, target, m[2])
			}
		}
	}
}

func TestTheReadyWorkflowsCheckAProgram(t *testing.T) {
	var github struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	var gitlab map[string]struct{ Script []string }
	for name, into := range map[string]any{"github-check.yml": &github, "gitlab-check.yml": &gitlab} {
		if err := yaml.Unmarshal([]byte(readFile(t, testenv.Path("examples", name))), into); err != nil {
			t.Fatal(err)
		}
	}
	var steps []string
	for _, step := range github.Jobs["check"].Steps {
		steps = append(steps, step.Run)
	}
	testenv.Need(t, "cc")
	for source, want := range map[string]int{
		readFile(t, tableTennisProgram("correct/c/main.c")): 0,
		"int main(void) { return 0; }":                      1,
	} {
		for _, script := range [][]string{steps, gitlab["conformance"].Script} {
			const prepare = `mkdir tools; ln -s "$0" tools/umpire; export REAL_UMPIRE="$1"; cat >main.c; `
			fewCases := testenv.Path("testdata", "examples", "tools", "umpire")
			start(t, source, testenv.Need(t, "sh"), "-ec", prepare+strings.Join(script, "\n"),
				fewCases, binary).wait(t).wantExit(t, want)
		}
	}
}

func TestTheBuildForStudentsChecksAndHoldsNoSolution(t *testing.T) {
	testenv.Slow(t)
	dir := t.TempDir()
	student, practice := executable(dir, "umpire"), filepath.Join(dir, "practice")
	if err := buildUmpire(student, "-tags", "student").Run(); err != nil {
		t.Fatal(err)
	}
	for program, want := range map[string]bool{binary: true, student: false} {
		for _, secret := range []string{"class TableTennisPlayer", "class Joukkue"} {
			if got := strings.Contains(readFile(t, program), secret); got != want {
				t.Errorf("%s holds %q: %v", program, secret, got)
			}
		}
	}
	umpire(t, "gen", "table-tennis", "--seed", "99", "--count", "10", "--out",
		filepath.Join(practice, "samples")).wantExit(t, 0)
	manifest := codeBlock.FindAllStringSubmatch(readFile(t, testenv.Path("docs", "students.md")), -1)[1][2]
	if err := os.WriteFile(filepath.Join(practice, "assignment.toml"), []byte(manifest), 0o644); err != nil {
		t.Fatal(err)
	}
	output(t, "", student, "check", practice, "--", binary, "ref", "table-tennis")
	if exec.Command(student, "check", practice, "--", binary, "--version").Run() == nil {
		t.Error("a wrong program passes")
	}
}
