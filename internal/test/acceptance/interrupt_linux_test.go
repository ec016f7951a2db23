package acceptance

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/test/testenv"
)

// A task is a living process, as /proc shows it.
type task struct {
	parent string
	ticks  int // of CPU time
}

func tasks(t *testing.T) map[string]task {
	all := map[string]task{}
	for _, path := range glob(t, "/proc", "[0-9]*/stat") {
		stat, _ := os.ReadFile(path) // it may have ended since
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 11 &&
			fields[0] != "Z" {
			ticks, _ := strconv.Atoi(fields[11])
			all[filepath.Base(filepath.Dir(path))] = task{parent: fields[1], ticks: ticks}
		}
	}
	return all
}

// spinningFamily waits until a descendant of pid has computed for long, and returns all of them.
func spinningFamily(t *testing.T, pid int, ticks int) []string {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		all, family := tasks(t), []string{strconv.Itoa(pid)}
		for i := 0; i < len(family); i++ {
			for id, task := range all {
				if task.parent == family[i] {
					family = append(family, id)
				}
			}
		}
		if slices.ContainsFunc(family[1:], func(id string) bool { return all[id].ticks > ticks }) {
			return family
		}
	}
	t.Fatal("the program never ran")
	return nil
}

func TestInterruptedSourceCheckLeavesNothing(t *testing.T) {
	needSandbox(t)
	for _, h := range alwaysHanging() {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			dir := h.folder(t)
			// Not below t.TempDir, which a sandbox's own user cannot enter.
			temp, err := os.MkdirTemp("", "umpire-interrupt-")
			if err == nil {
				t.Cleanup(func() { _ = os.RemoveAll(temp) })
				err = os.Chmod(temp, 0o755)
			}
			if err != nil {
				t.Fatal(err)
			}
			p := start(t, "", testenv.Need(t, "env"), "TMPDIR="+temp, binary, "check", "table-tennis", "--timeout",
				"1h", dir)
			family := spinningFamily(t, p.cmd.Process.Pid, 80)
			if err := p.cmd.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			if exit := p.wait(t).cmd.ProcessState.ExitCode(); exit == 0 || exit == 1 || p.stdout.Len() > 0 {
				t.Errorf("an interrupted check gave a verdict\n%s", p)
			}
			eventually(t, "every process has ended", func() bool {
				all := tasks(t)
				return !slices.ContainsFunc(family, func(id string) bool { _, alive := all[id]; return alive })
			})
			left, _ := filepath.Glob(filepath.Join(temp, "*"))
			left = slices.DeleteFunc(left, func(path string) bool {
				return strings.HasPrefix(filepath.Base(path), "umpire-cache")
			})
			if len(left) > 0 {
				t.Errorf("left behind: %q", left)
			}
		})
	}
}
