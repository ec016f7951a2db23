package sandbox

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

//go:embed testdata/trial.c
var trialSource string

// public is a folder that every user can read, so that only the sandbox stands in the way.
var public string

// collecting, in an agent's environment, makes it collect garbage without a pause.
const collecting = "UMPIRE_TEST_COLLECTING"

func TestMain(m *testing.M) {
	if os.Getenv(collecting) != "" {
		go func() {
			for {
				runtime.GC()
			}
		}()
	}
	Init()
	if len(os.Args) == 4 && os.Args[1] == "host" {
		hostUntilKilled(os.Args[2], os.Args[3])
	}
	var err error
	public, err = os.MkdirTemp(tempFor(User), "umpire-test-")
	if err != nil || os.Chmod(public, 0o755) != nil {
		panic(err)
	}
	defer os.RemoveAll(public)
	m.Run()
}

var buildTrial = sync.OnceValues(func() ([]byte, error) {
	gcc := exec.Command("gcc", "-Wall", "-Werror", "-xc", "-o", filepath.Join(public, "trial"), "-")
	gcc.Stdin = strings.NewReader(trialSource)
	return gcc.CombinedOutput()
})

func trial(t testing.TB) string {
	testenv.Need(t, "gcc")
	if words, err := buildTrial(); err != nil {
		t.Fatalf("%v\n%s", err, words)
	}
	return filepath.Join(public, "trial")
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// atLevels runs a test at each of the levels, and at level Landlock with its first version too.
func atLevels(t *testing.T, first, last Level, test func(*testing.T, Config)) {
	testenv.Slow(t)
	for l := first; l <= last; l++ {
		if l == User && os.Geteuid() != 0 {
			continue
		}
		c := Config{Level: l, Read: []string{trial(t)}, ScratchSize: 4 << 20}
		run := func(t *testing.T) {
			if err := Probe(l); err != nil {
				testenv.Missing(t, fmt.Sprintf("sandbox level %s (%v)", l, err))
			}
			test(t, c)
		}
		t.Run(l.String(), run)
		c.olderABI = landlockABI() - 1
		if l == Landlock && c.olderABI > 0 {
			t.Run("landlock-1", run)
		}
	}
}

func open(t testing.TB, c Config, read ...string) *Box {
	t.Helper()
	c.Read = append(read, c.Read...)
	box, err := Start(context.Background(), c)
	check(t, err)
	t.Cleanup(func() { check(t, box.Close()) })
	return box
}

func run(t testing.TB, box *Box, argv ...string) proc.Result {
	t.Helper()
	result, err := box.Run(context.Background(), proc.Spec{Argv: argv, Limits: proc.Limits{Time: time.Minute}})
	check(t, err)
	return result
}

func wantOutput(t testing.TB, box *Box, want string, argv ...string) {
	t.Helper()
	if r := run(t, box, argv...); string(r.Stdout) != want || r.Exit != 0 {
		t.Errorf("%q printed %q and %q with status %d %s, want %q", argv, r.Stdout, r.Stderr, r.Exit, r.Detail, want)
	}
}

func allowed(t testing.TB, box *Box, verb string, arg any) {
	t.Helper()
	wantOutput(t, box, "ok\n", trial(t), verb, fmt.Sprint(arg))
}

func refused(t testing.TB, box *Box, verb string, arg any) {
	t.Helper()
	wantOutput(t, box, "refused\n", trial(t), verb, fmt.Sprint(arg))
}

// publicFile makes a file, in a new folder, that any user may read and change.
func publicFile(t testing.TB, content string) string {
	dir := must(os.MkdirTemp(public, ""))
	path := filepath.Join(dir, "file")
	check(t, cmp.Or(os.WriteFile(path, []byte(content), 0o666), os.Chmod(path, 0o666), os.Chmod(dir, 0o777)))
	return path
}

// alive counts the processes that have the mark among their arguments.
func alive(mark string) (n int) {
	for _, path := range must(filepath.Glob("/proc/[0-9]*/cmdline")) {
		if line, _ := os.ReadFile(path); strings.HasSuffix(string(line), "\x00orphan\x00"+mark+"\x00") {
			n++
		}
	}
	return n
}

func TestAsOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		return // the other tests have been just that
	}
	const user = 54321
	binary := filepath.Join(public, "tests")
	check(t, os.WriteFile(binary, must(os.ReadFile("/proc/self/exe")), 0o755))
	cmd := exec.Command(binary, "-test.v")
	cmd.Dir, cmd.Env = "/", []string{"PATH=/usr/bin:/bin:/usr/local/go/bin", "CI=" + os.Getenv("CI")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
	words, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(words), "--- PASS: TestReadsOnlyWhatIsShared") {
		t.Fatalf("%v\n%s", err, words)
	}
	if strings.Contains(string(words), "--- SKIP") {
		testenv.Missing(t, fmt.Sprintf("something for an ordinary user:\n%s", words))
	}
}
