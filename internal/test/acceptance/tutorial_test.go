package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/test/testenv"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileLabel = regexp.MustCompile(`^(?://|#) (\S+\.\w+)\n`)
)

// TestTutorial follows the tutorial. A block whose first line names a file is that file, or a part of one in
// examples/. In a console block, "$" marks a command, and "..." stands for any lines of its output.
func TestTutorial(t *testing.T) {
	for _, program := range []string{"sh", "cc", "python3", "javac"} {
		testenv.Need(t, program)
	}
	dir, commands := t.TempDir(), 0
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(testenv.Path("examples"))); err != nil {
		t.Fatal(err)
	}
	for _, block := range codeBlock.FindAllStringSubmatch(readFile(t, testenv.Path("docs", "tutorial.md")), -1) {
		if label := fileLabel.FindStringSubmatch(block[2]); label != nil && strings.HasPrefix(label[1], "examples/") {
			if !strings.Contains(readFile(t, testenv.Path(label[1])), block[2][len(label[0]):]) {
				t.Errorf("the tutorial misquotes a file:\n%s", block[2])
			}
		} else if label != nil {
			path := filepath.Join(dir, label[1])
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(block[2][len(label[0]):]), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if block[1] == "console" {
			for _, step := range strings.Split("\n"+strings.TrimSuffix(block[2], "\n"), "\n$ ")[1:] {
				command, shown, _ := strings.Cut(step+"\n", "\n")
				if dearSteps.MatchString(command) && !testenv.Sweep() {
					continue
				}
				wantShown(t, dir, command, shown)
				commands++
			}
		}
	}
	if commands == 0 {
		t.Error("the tutorial has no commands")
	}
}

// dearSteps leave nothing that a later one needs, and the examples have tests of their own.
var dearSteps = regexp.MustCompile(`^umpire check examples/(store|linked-list|calculator) `)

func wantShown(t *testing.T, dir, command, shown string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir = dir
	if !testenv.Sweep() {
		fewCases := testenv.Path("testdata", "examples", "tools") + string(os.PathListSeparator) + os.Getenv("PATH")
		cmd.Env = append(os.Environ(), "PATH="+fewCases, "REAL_UMPIRE="+binary, "CASES=80")
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	got, _ := cmd.Output()
	pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), regexp.QuoteMeta("...\n"), `(?:.*\n)*`)
	if status := cmd.ProcessState.ExitCode(); (status != 0 && status != 1) ||
		!regexp.MustCompile("^"+pattern+"$").Match(got) {
		t.Errorf("$ %s\nexit status %d, with:\n%s%s\nbut the tutorial shows:\n%s", command, status, got, &stderr, shown)
	}
}
