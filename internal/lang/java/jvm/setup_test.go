package jvm

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func installed(t testing.TB) []*jdk.JDK {
	testenv.Slow(t)
	all := jdk.Installed()
	if len(all) == 0 {
		testenv.Missing(t, "a JDK")
	}
	return all
}

// level is the best that the machine has: these tests are not of confinement.
func level(testing.TB) sandbox.Level {
	if l, err := sandbox.Best(); err == nil {
		return l
	}
	return sandbox.None
}

// compile turns sources, by file name, into classes, by binary name.
func compile(t testing.TB, j *jdk.JDK, sources map[string]string) map[string][]byte {
	t.Helper()
	dir, out := t.TempDir(), t.TempDir()
	args := []string{
		"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline", "-proc:none", "-encoding", "UTF-8",
		"-d", out,
	}
	for name, source := range sources {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(source), 0o600))
		args = append(args, path)
	}
	if words, err := exec.Command(filepath.Join(j.Home, "bin", "javac"), args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, words)
	}
	classes := map[string][]byte{}
	must(t, fs.WalkDir(os.DirFS(out), ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".class"); ok {
			classes[strings.ReplaceAll(name, "/", ".")], err = os.ReadFile(filepath.Join(out, path))
		}
		return err
	}))
	return classes
}

func machine(t testing.TB, c Config) *Machine {
	t.Helper()
	if c.Limits.Time == 0 {
		c.Limits.Time = time.Minute
	}
	if c.Garage == nil {
		c.Garage = &Garage{}
		t.Cleanup(func() { must(t, c.Garage.Close()) })
	}
	m, err := New(t.Context(), c)
	must(t, err)
	t.Cleanup(func() { must(t, m.Close()) })
	return m
}

func run(t testing.TB, s conformance.Subject, input string) conformance.Outcome {
	t.Helper()
	got, err := s.Run(t.Context(), []byte(input))
	must(t, err)
	return got
}
