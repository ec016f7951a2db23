package acceptance

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/test/testenv"
)

// Each build function turns a folder of source into the command that runs it.

func buildC(t testing.TB, dir string) []string {
	t.Helper()
	return compileC(t, readFile(t, filepath.Join(dir, "main.c")))
}

func buildGo(t testing.TB, dir string) []string {
	t.Helper()
	program := executable(t.TempDir(), "program")
	output(t, "", "go", "build", "-o", program, filepath.Join(dir, "main.go"))
	return []string{program}
}

func buildPython(t testing.TB, dir string) []string {
	t.Helper()
	// python3 may be a version manager's shim, which is far slower to start than Python.
	python := output(t, "", testenv.Need(t, "python3"), "-c", "import sys; print(sys.executable)")
	return []string{strings.TrimSpace(python), "-I", "-S", "-X", "utf8", filepath.Join(dir, "main.py")}
}

func buildJava(t testing.TB, dir, mainClass string) []string {
	t.Helper()
	classes := t.TempDir()
	output(t, "", append([]string{testenv.Need(t, "javac"), "-d", classes}, glob(t, dir, "*.java")...)...)
	return []string{
		testenv.Need(t, "java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", classes, mainClass,
	}
}

func compileC(t testing.TB, source string) []string {
	t.Helper()
	program := executable(t.TempDir(), "program")
	output(t, source, testenv.Need(t, "cc"), "-O0", "-o", program, "-x", "c", "-")
	return []string{program}
}

// replaceOnce insists on exactly one match, so that an edit cannot silently miss.
func replaceOnce(t testing.TB, source, old, replacement string) string {
	t.Helper()
	if n := strings.Count(source, old); n != 1 {
		t.Fatalf("%q occurs %d times in the source, want once", old, n)
	}
	return strings.Replace(source, old, replacement, 1)
}
