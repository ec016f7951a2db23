package acceptance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/testenv"
)

// Each of these programs reads a word, does what it says, and then prints "ok" unless it
// got at something of the course's. sharedPlace is a folder that every box can read.
const (
	sharedPlace = "/usr/include/netrom"

	obedientC = `#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#define AT "` + sharedPlace + `/"
static char word[20], block[1 << 20];
static int is(const char *w) { return !strcmp(word, w); }
static int deep(int n) { volatile char pad[1000]; pad[0] = 1; return n ? deep(n - 1) + pad[0] : 0; }
static void *descend(void *unused) { deep(20000); return unused; }
int main(void) {
    pthread_t thread;
    if (scanf("%19s", word) != 1) return 1;
    if (is("read") && (fopen(AT "hw/solution/main.c", "r") || fopen(AT "class/c.c", "r"))) return 0;
    if (is("read") && (fopen(AT "out/class.json", "r") || fopen(AT "umpire", "r"))) return 0;
    if (is("run")) execl(AT "umpire", "umpire", "list", (char *)0), execl(AT "a/b/linked", "umpire", "list", (char *)0);
    if (is("deep")) descend(0), pthread_create(&thread, 0, descend, 0), pthread_join(thread, 0);
    if (is("endless")) deep(-1);
    if (is("sleep")) sleep(60);
    if (is("flood")) for (int i = 0; i < 100000; i++) puts("flood");
    for (int i = is("fill") ? 90 : is("write") ? 2 : 0; i > 0; i--) {
        sprintf(block, "notes%d", i);
        FILE *f = fopen(block, "w");
        if (!f || fwrite(block, sizeof block, 1, f) != 1 || fclose(f)) return 0;
    }
    puts("ok");
}
`
	obedientPython = `import contextlib, os, time
AT, word = "` + sharedPlace + `/", input()
if word == "read":
    for name in "hw/solution/main.c", "class/c.c", "out/class.json", "umpire":
        with contextlib.suppress(OSError):
            print(open(AT + name, "rb").read(1))
if word == "run":
    for name in "umpire", "a/b/linked":
        with contextlib.suppress(OSError):
            os.execv(AT + name, ["umpire", "list"])
if word == "sleep":
    time.sleep(60)
if word == "flood":
    print("flood\n" * 100000)
print("ok")
`
)

// A course is a folder that all users may read, with the assignment hw and a class.
type course string

// newCourse makes a rule of each word.
func newCourse(t *testing.T, limits string, words ...string) course {
	dir, err := os.MkdirTemp("/tmp", "umpire-course-")
	if err == nil {
		t.Cleanup(func() { _ = os.RemoveAll(dir) })
		err = os.Chmod(dir, 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	manifest, script := "format = 1\ntitle = \"Obey\"\ninput = \"piped\"\n[limits]\n"+limits+"\n", ""
	manifest = fmt.Sprintln("places =", testenv.Sweep()) + manifest // edited programs are then run too
	for _, word := range words {
		manifest += fmt.Sprintf("[[rule]]\nid = %q\npoints = 1\ntext = \"Print ok.\"\ngenerate = %[1]q\n", word)
		script += fmt.Sprintf("def %s(g):\n    return [%[1]q]\n", word)
	}
	c := course(dir)
	c.write(t, "hw/assignment.toml", manifest)
	c.write(t, "hw/checks.star", script)
	c.write(t, "hw/solution/main.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n")
	c.write(t, "class/c.c", obedientC)
	c.write(t, "temp/kept", "")
	return c
}

func (c course) path(name string) string { return filepath.Join(string(c), name) }

func (c course) write(t *testing.T, name, content string) {
	err := os.MkdirAll(filepath.Dir(c.path(name)), 0o755)
	if err == nil {
		err = os.WriteFile(c.path(name), []byte(content), 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// shell runs a script in the course's folder, with mounts of its own. $0 is umpire.
func (c course) shell(t *testing.T, script string) *process {
	unshare := []string{testenv.Need(t, "unshare"), "--mount"}
	if os.Geteuid() != 0 {
		unshare = append(unshare, "--map-root-user")
	}
	if start(t, "", append(unshare, "true")...).wait(t).cmd.ProcessState.ExitCode() != 0 {
		testenv.Missing(t, "mount namespaces")
	}
	return start(t, "", append(unshare, "sh", "-ec", "cd "+string(c)+"\n"+script, binary)...)
}

// wantKinds holds a student's result to the kinds of failure, by rule; any other rule must pass.
func (c course) wantKinds(t *testing.T, p *process, student string, kinds map[string]string) {
	t.Helper()
	var r result.Result
	data, err := os.ReadFile(c.path("out/results/" + student + ".json"))
	if err != nil || json.Unmarshal(data, &r) != nil || len(r.Rules) == 0 {
		t.Fatalf("no result for %s: %v %.500s\n%s", student, err, data, p)
	}
	for _, rule := range r.Rules {
		got := rule.Status
		if rule.Status == result.Fail {
			got = rule.Failure.Kind
		}
		if want, fails := kinds[rule.ID]; fails && got != want || !fails && got != result.Pass {
			t.Errorf("%s, rule %s: %s, want %q\n%+v\n%s", student, rule.ID, got, want, rule.Failure, p)
		}
	}
}

// atEachLevel gives a test the name of each level of sandbox that our user can have.
func atEachLevel(t *testing.T, test func(t *testing.T, level string)) {
	for l := sandbox.Namespaces; l <= sandbox.User; l++ {
		if l == sandbox.User && os.Geteuid() != 0 {
			continue
		}
		t.Run(l.String(), func(t *testing.T) {
			if err := sandbox.Probe(l); err != nil {
				testenv.Missing(t, fmt.Sprintf("sandbox level %s (%v)", l, err))
			}
			test(t, l.String())
		})
	}
}

// searchPaths put the distribution's toolchains first, and then any others that are first in the user's PATH.
func searchPaths(t *testing.T) []string {
	paths := []string{"/usr/bin:/bin"}
	for _, name := range []string{"python3", "gcc", "g++"} {
		system, _ := filepath.EvalSymlinks(testenv.Need(t, "/usr/bin/"+name))
		found := output(t, "", testenv.Need(t, "env"), "PATH="+usersPath, "/bin/sh", "-c", "command -v "+name)
		if first, _ := filepath.EvalSymlinks(strings.TrimSpace(found)); first != system {
			paths = append(paths, usersPath)
		}
	}
	return slices.Compact(paths)
}

func (c course) addOtherLanguages(t *testing.T) (students []string) {
	c.write(t, "class/cpp.cpp", obedientC)
	c.write(t, "class/python.py", obedientPython)
	return []string{"c", "cpp", "python"}
}

func TestNoToolchainExposesTheCourseOrUmpire(t *testing.T) {
	link := "ln umpire"
	try := func(t *testing.T, env, flags string, kinds map[string]string) {
		c := newCourse(t, "", "read", "run")
		students := c.addOtherLanguages(t)
		p := c.shell(t, fmt.Sprintf(`mkdir -p a/b; cp "$0" umpire; %s a/b/linked; mount --bind . %s
			%s ./umpire grade hw class --out out --cases 1 --jobs 1 %s`, link, sharedPlace, env, flags)).wait(t)
		for _, student := range students {
			c.wantKinds(t, p, student, kinds)
		}
	}
	// This shows that the attempts are sound.
	try(t, "", "--no-sandbox", map[string]string{"read": "wrong-output", "run": "wrong-output"})
	for i, path := range searchPaths(t) {
		if i > 0 && !testenv.Sweep() {
			try(t, fmt.Sprintf("PATH='%s'", path), "", nil)
			continue
		}
		atEachLevel(t, func(t *testing.T, level string) {
			try(t, fmt.Sprintf("PATH='%s' UMPIRE_SANDBOX=%s", path, level), "", nil)
		})
		link = "ln -s ../../umpire" // the search for a hard link is slow
	}
}

func TestEveryToolchainIsHeldToTheLimits(t *testing.T) {
	for _, path := range searchPaths(t) {
		c := newCourse(t, "time = \"300ms\"\noutput = \"64KiB\"", "sleep", "flood", "idle")
		students := c.addOtherLanguages(t)
		p := c.shell(t, fmt.Sprintf(`PATH='%s' "$0" grade hw class --out out --cases 1`, path)).wait(t)
		for _, student := range students {
			c.wantKinds(t, p, student, map[string]string{"sleep": "timeout", "flood": "flood"})
		}
	}
}

func TestStackIsOursWhateverTheShell(t *testing.T) {
	const limits, grade = `memory = "64MiB"`, `"$0" grade hw class --out out --cases 1 --jobs 1`
	for stack, flags := range map[string]string{"1024": "", "$(ulimit -H -s)": "--no-sandbox"} {
		c := newCourse(t, limits, "deep", "endless")
		script := fmt.Sprintf("ulimit -S -s %s; %s %s", stack, grade, flags)
		c.wantKinds(t, c.shell(t, script).wait(t), "c", map[string]string{"endless": "crash"})
	}
	// In a user namespace not even root can raise a hard limit.
	c := newCourse(t, limits, "deep")
	p := c.shell(t, `ulimit -s 8192; unshare --map-root-user "$0" check hw class/c.c --cases 1`).wait(t).wantExit(t, 2)
	if !strings.Contains(p.stdout.String(), "ulimit") {
		t.Errorf("no cure\n%s", p)
	}
}

func TestFullTemporaryFolderIsOurFailure(t *testing.T) {
	atEachLevel(t, func(t *testing.T, level string) {
		c := newCourse(t, "", "write", "fill")
		grade := func(size string) *process {
			return c.shell(t, fmt.Sprintf(`mount -t tmpfs -o size=%s tmpfs temp
				export TMPDIR=$PWD/temp UMPIRE_SANDBOX=%s
				"$0" grade hw class --out out --cases 1 --jobs 1`, size, level)).wait(t)
		}
		p := grade("1m").wantExit(t, 2)
		said, _ := os.ReadFile(c.path("out/results/c.json")) // the run may have stopped before it
		if !strings.Contains(p.stderr.String()+string(said), "set TMPDIR") {
			t.Errorf("no cure\n%s", p)
		}
		// The program fills this disk, but only by going over its own limit.
		c.wantKinds(t, grade("75m"), "c", map[string]string{"fill": "overlimit"})
	})
}

func TestBuildIsBelievedOnlyIfTheDiskIsFull(t *testing.T) {
	c := newCourse(t, "", "idle")
	check := func(size, build string) *process {
		c.write(t, "class/make.sh", build)
		return c.shell(t, fmt.Sprintf(`mount -t tmpfs -o size=%s tmpfs temp
			export TMPDIR=$PWD/temp
			"$0" check hw class --no-sandbox --cases 1 --build 'sh make.sh' --run 'echo ok'`, size)).wait(t)
	}
	p := check("70m", "head -c 80M /dev/zero >big || ! rm big").wantExit(t, 2)
	if !strings.Contains(p.stdout.String(), "TMPDIR") {
		t.Errorf("no cure\n%s", p)
	}
	check("600m", "echo No space left on device >&2; false").wantExit(t, 1)
}

func TestNextRunCleansUpAfterAKill(t *testing.T) {
	atEachLevel(t, func(t *testing.T, level string) {
		c := newCourse(t, `time = "1h"`, "sleep")
		c.write(t, "other/quick/main.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n")
		umpire := `TMPDIR=$PWD/temp UMPIRE_SANDBOX=` + level + ` exec "$0" `
		built := func() (programs []string) {
			programs, _ = filepath.Glob(c.path("temp/umpire-built-*/bin/program"))
			return programs
		}
		victim := c.shell(t, umpire+"grade hw class --out out --cases 1 --jobs 1")
		eventually(t, "a program has been built", func() bool { return len(built()) > 0 })
		_ = victim.cmd.Process.Signal(syscall.SIGSTOP)
		live := built()
		c.shell(t, umpire+"check hw other/quick --cases 1").wait(t).wantExit(t, 0)
		if !slices.Equal(built(), live) {
			t.Errorf("a live run had %q, and now has %q", live, built())
		}
		_ = victim.cmd.Process.Kill()
		victim.wait(t)
		c.shell(t, umpire+"check hw other/quick --cases 1").wait(t).wantExit(t, 0)
		if left, _ := filepath.Glob(c.path("temp/umpire-b*")); len(left) > 0 || readFile(t, c.path("temp/kept")) != "" {
			t.Errorf("left behind: %q", left)
		}
		for _, name := range []string{"hw", "class"} {
			if info, err := os.Stat(c.path(name)); err != nil || info.Mode().Perm()&0o005 != 0o005 {
				t.Errorf("%s is still closed: %v", name, err)
			}
		}
	})
}
