package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// publicTree makes empty files in a new folder that any user may read.
func publicTree(t testing.TB, names ...string) string {
	dir := filepath.Dir(publicFile(t, ""))
	for _, name := range names {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	return dir
}

func hideForTest(t testing.TB, l Level, paths ...string) {
	restore := must(Hide(l, paths...))
	t.Cleanup(func() { check(t, restore()) })
}

func TestHiddenInsideWhatIsShared(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		kit := publicTree(t, "lib/library", "lib/course/solution", "lib/course-notes", "lib/class.zip", "share/data")
		check(t, os.Symlink("course", kit+"/lib/link"))
		hideForTest(t, c.Level, kit+"/lib/link", kit+"/lib/class.zip")
		box := open(t, c, kit)
		for _, name := range []string{"/lib/library", "/lib/course-notes", "/share/data"} {
			allowed(t, box, "read", kit+name)
		}
		allowed(t, box, "list", kit+"/share")
		for _, name := range []string{"/lib/course/solution", "/lib/link/solution", "/lib/class.zip"} {
			refused(t, box, "read", kit+name)
			refused(t, box, "link", kit+name)
		}
		refused(t, box, "write", kit+"/lib/course/new")
		if r := run(t, box, "ls", kit+"/lib/course"); len(r.Stdout) > 0 {
			t.Errorf("listed %q", r.Stdout)
		}
	})
}

func TestSharedInsideWhatIsHidden(t *testing.T) {
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		kit := publicTree(t, "course/solution", "course/venv/lib/module", "course/venv/lib/out/result")
		course := kit + "/course"
		check(t, os.Symlink(trial(t), course+"/venv/python"))
		hideForTest(t, c.Level, course, course+"/venv/lib/out")
		if _, err := Start(t.Context(), Config{Level: c.Level, Read: []string{course}}); err == nil {
			t.Error("shared the hidden folder itself")
		} else if !strings.Contains(err.Error(), course) {
			t.Errorf("the error does not name the folder: %v", err)
		}
		if c.Level == User {
			if Reachable(User, course+"/venv/lib") {
				t.Error("a toolchain in a closed folder is said to be reachable")
			}
			return
		}
		box := open(t, c, kit, course+"/venv/lib", course+"/venv/python")
		wantOutput(t, box, "ok\n", course+"/venv/python", "read", course+"/venv/lib/module")
		refused(t, box, "read", course+"/solution")
		refused(t, box, "read", course+"/venv/lib/out/result")
	})
}

func TestNoBoxHasUmpire(t *testing.T) {
	kit, self := publicTree(t, "bin/tool", "lib/deep/library"), must(os.ReadFile(ownExecutable))
	check(t, os.WriteFile(kit+"/bin/renamed", self, 0o755))
	check(t, os.Link(kit+"/bin/renamed", kit+"/bin/linked"))
	check(t, os.WriteFile(kit+"/lib/deep/program", append(self, "another version"...), 0o755))
	check(t, os.Symlink("../lib/deep/program", kit+"/bin/umpire"))
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		box, agent := open(t, c, kit), 1
		if c.Level != Namespaces {
			agent = box.backend.(*client).agent.Process.Pid
		}
		refused(t, box, "read", fmt.Sprintf("/proc/%d/exe", agent))
		refused(t, box, "read", fmt.Sprintf("/proc/%d/exe", os.Getpid()))
		wantOutput(t, box, "", "sh", "-c", fmt.Sprintf("! cat /proc/%d/task/*/exe", agent))
		if c.Level == User {
			return // there Hide closes the installed ones, which the acceptance tests try
		}
		for _, name := range []string{"/bin/renamed", "/bin/linked", "/bin/umpire", "/lib/deep/program"} {
			refused(t, box, "read", kit+name)
		}
		allowed(t, box, "read", kit+"/bin/tool")
		allowed(t, box, "read", kit+"/lib/deep/library")
		if _, err := Start(t.Context(), Config{Level: c.Level, Read: []string{kit + "/bin/umpire"}}); err == nil {
			t.Error("shared umpire on request")
		}
	})
}

func TestTheLastRunReopens(t *testing.T) {
	atLevels(t, User, User, func(t *testing.T, c Config) {
		solution := publicFile(t, "")
		first := must(Hide(User, filepath.Dir(solution)))
		second := must(Hide(User, filepath.Dir(solution)))
		box := open(t, c)
		check(t, first())
		refused(t, box, "read", solution)
		check(t, second())
		allowed(t, box, "read", solution)
	})
}
