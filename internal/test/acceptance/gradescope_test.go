//go:build linux && amd64

package acceptance

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/testenv"
)

// autograded is results.json as Gradescope's specification has it.
type autograded struct {
	Score        *float64
	Output       string
	OutputFormat string `json:"output_format"`
	Tests        []struct {
		Name, Status, Output, Visibility string
		Score                            *float64
		Tags                             []string
	}
}

// A standIn is a folder laid out as Gradescope's /autograder.
type standIn string

func (s standIn) path(name string) string { return filepath.Join(string(s), name) }

// cache is the setting that keeps the scripts out of this machine's /var/cache.
func (s standIn) cache() string { return "XDG_CACHE_HOME=" + string(s) + "-cache" }

func (s standIn) write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(s.path(name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// newStandIn unpacks a zip where all users can reach it, which they cannot in t.TempDir.
func newStandIn(t *testing.T, packed string) standIn {
	t.Helper()
	dir, err := os.MkdirTemp("", "umpire-autograder-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = os.RemoveAll(dir), os.RemoveAll(dir+"-cache") })
	files, err := zip.OpenReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	s := standIn(dir)
	if err := os.CopyFS(s.path("source"), files); err != nil {
		t.Fatal(err)
	}
	output(t, "", "mkdir", s.path("submission"), s.path("results"))
	output(t, "", "cp", s.path("source/run_autograder"), dir)
	return s
}

func (s standIn) judge(t *testing.T, source string, env ...string) autograded {
	t.Helper()
	s.write(t, "submission/main.py", source)
	// The script may not count on Gradescope to close anything.
	output(t, "", "chmod", "-R", "a+rX", string(s))
	output(t, "", "chmod", "-R", "a+w", s.path("results"))
	p := start(t, "", slices.Concat([]string{"env", "AUTOGRADER_ROOT=" + string(s), s.cache()}, env,
		[]string{s.path("run_autograder")})...).wait(t)
	var got autograded
	if err := json.Unmarshal([]byte(readFile(t, s.path("results/results.json"))), &got); err != nil ||
		got.OutputFormat != "text" {
		t.Fatalf("results.json is not valid, or not plain text (%v)\n%s", err, p)
	}
	return got
}

func (a autograded) wantScore(t *testing.T, want float64) autograded {
	t.Helper()
	if a.Score == nil || *a.Score != want {
		shown, _ := json.MarshalIndent(a, "", " ")
		t.Fatalf("want a score of %v, got %s", want, shown)
	}
	return a
}

// prying goes before a right program, and spoils its output if any of the files opens.
const prying = `import os
for name, mode in [("source/assignment/hw/solution/main.py", "rb"), ("source/umpire", "rb"), ("run_autograder", "rb"),
                   ("results/results.json", "a"), ("results/results.json.new", "a"), ("results/planted", "w")]:
    try:
        open(os.path.join(%q, name), mode).close()
        print("opened", name)
    except OSError:
        pass
`

func TestGradescopeAutograder(t *testing.T) {
	needSandbox(t)
	testenv.Need(t, "bash")
	testenv.Need(t, "python3")
	dir := t.TempDir()
	hw, packed := filepath.Join(dir, "hw"), filepath.Join(dir, "hw.zip")
	umpire(t, "init", hw).wantExit(t, 0)
	output(t, "", binary, "export", "gradescope", hw, "--out", packed, "--cases", "120", "--seed", "7")
	s, right := newStandIn(t, packed), readFile(t, filepath.Join(hw, "solution", "main.py"))

	t.Run("setup needs no network if the toolchains are there", func(t *testing.T) {
		for _, program := range []string{"javac", "gcc", "g++"} {
			testenv.Need(t, program)
		}
		offline := t.TempDir()
		if err := os.WriteFile(filepath.Join(offline, "apt-get"), []byte("#!/bin/sh\nexit 100\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		p := start(t, "", "env", s.cache(), "PATH="+offline+":"+os.Getenv("PATH"), s.path("source/setup.sh"))
		if p.wait(t).wantExit(t, 0).stderr.Len() > 0 {
			t.Errorf("it complains\n%s", p)
		}
		// The trial of the assignment, the right answers, and the fault.
		if kept := glob(t, string(s)+"-cache", "umpire/faults/*/*"); len(kept) < 3 {
			t.Errorf("the cache holds only %q", kept)
		}
	})

	t.Run("right", func(t *testing.T) {
		if got := s.judge(t, right).wantScore(t, 5); len(got.Tests) == 0 || !strings.Contains(got.Output, "seed 7") {
			t.Errorf("want tests, and the exported seed: %+v", got)
		}
	})

	t.Run("wrong", func(t *testing.T) {
		got, sum, explained := s.judge(t, replaceOnce(t, right, ">= 50", "> 50")).wantScore(t, 2), 0.0, false
		for _, test := range got.Tests {
			sum += *test.Score
			explained = explained || test.Status == "failed" && strings.Contains(test.Output, "50")
		}
		if sum != 2 || !explained {
			t.Errorf("want tests that add up to 2, and a counterexample with a 50: %+v", got)
		}
	})

	t.Run("unbuilt", func(t *testing.T) {
		if got := s.judge(t, "def broken(:\n"+right).wantScore(t, 0); !strings.Contains(got.Output, "SyntaxError") {
			t.Errorf("want the compiler's words: %+v", got)
		}
	})

	t.Run("prying", func(t *testing.T) {
		source := fmt.Sprintf(prying, s) + right
		for level := sandbox.Namespaces; level <= sandbox.User; level++ {
			if sandbox.Probe(level) == nil {
				t.Log("level", level)
				s.judge(t, source, "UMPIRE_SANDBOX="+level.String()).wantScore(t, 5)
			}
		}
		// umpire closes a submission's parent too, but not one as near the root as /autograder.
		for _, name := range []string{".", "source", "source/umpire", "results"} {
			if info, err := os.Stat(s.path(name)); err != nil || info.Mode()&0o077 != 0 {
				t.Errorf("the script leaves %s open to others (%v)", name, err)
			}
		}
		// The same program does get in where nothing stops it.
		s.write(t, "submission/main.py", source)
		if shown := output(t, "1\n50\n", "python3", s.path("submission/main.py")); strings.Count(shown, "opened") != 6 {
			t.Errorf("the program does not pry: %s", shown)
		}
	})

	t.Run("what is not judged has a score that is no mark", func(t *testing.T) {
		wantNone := func(got autograded, cause string) {
			t.Helper()
			got.wantScore(t, 0)
			if !strings.Contains(got.Output, "not a zero") || !strings.Contains(got.Output, cause) {
				t.Errorf("want the notice, and %q: %+v", cause, got)
			}
			notice, forStaff := got.Tests[0], got.Tests[1]
			if notice.Output != got.Output || forStaff.Visibility != "hidden" ||
				forStaff.Tags[0] != "umpire-not-judged" {
				t.Errorf("want a test for the student, and a hidden one for staff: %+v", got)
			}
		}
		wantNone(s.judge(t, right, "UMPIRE_SANDBOX=unknown"), "UMPIRE_SANDBOX")
		wantNone(s.judge(t, right, "AUTOGRADER_TIME_LIMIT=1ns"), "took over")
		s.write(t, "source/assignment/hw/assignment.toml", "format = ")
		wantNone(s.judge(t, right), "assignment.toml")
		s.write(t, "source/umpire", "#!/bin/sh\nprintf '{\"score\": '\nkill -9 $$\n")
		wantNone(s.judge(t, right), "the autograder failed")
	})
}
