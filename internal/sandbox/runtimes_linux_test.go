package sandbox

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

// installed returns the distribution's program, and the one in PATH if that is another.
func installed(t *testing.T, name string) []string {
	system := must(filepath.EvalSymlinks(testenv.Need(t, "/usr/bin/"+name)))
	first := testenv.Need(t, name)
	if name == "python3" { // which may be a shim
		first = string(must(exec.Command(first, "-c", "import sys; print(end=sys._base_executable)").Output()))
	}
	return slices.Compact([]string{system, must(filepath.EvalSymlinks(first))})
}

// inEachInstallation runs a test in a box that has one installation of a program.
func inEachInstallation(t *testing.T, name string, test func(t *testing.T, box *Box, program string)) {
	for _, program := range installed(t, name) {
		atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
			if !Reachable(c.Level, program) {
				return // as under /root at level User, where umpire takes the distribution's
			}
			if prefix := filepath.Dir(filepath.Dir(program)); prefix != "/usr" {
				c.Read = append(c.Read, prefix)
			}
			test(t, open(t, c), program)
		})
	}
}

func TestCompilers(t *testing.T) {
	for _, name := range []string{"gcc", "g++"} {
		inEachInstallation(t, name, func(t *testing.T, box *Box, compiler string) {
			check(t, box.Put("a.c", []byte("#include <stdio.h>\nint main(void) { puts(\"hi\"); }\n")))
			wantOutput(t, box, "hi\n", "sh", "-c", compiler+" a.c && ./a.out")
		})
	}
}

func TestPython(t *testing.T) {
	const program = `import subprocess, threading
threading.Thread(target=subprocess.run, args=[["echo", "hi"]]).start()`
	inEachInstallation(t, "python3", func(t *testing.T, box *Box, python string) {
		wantOutput(t, box, "hi\n", python, "-c", program)
	})
}

const javaEcho = `import java.io.*;
class Echo {
    public static void main(String[] paths) throws IOException {
        try (var in = new FileInputStream(paths[0]); var out = new FileOutputStream(paths[1])) {
            out.write(in.read() + 1);
        }
    }
}`

func TestJavaServer(t *testing.T) {
	javac := must(filepath.EvalSymlinks(testenv.Need(t, "javac")))
	home, source := filepath.Dir(filepath.Dir(javac)), publicFile(t, "")+".java"
	check(t, os.WriteFile(source, []byte(javaEcho), 0o644))
	must(exec.Command(javac, "-J-XX:TieredStopAtLevel=1", "--release", "17", source).Output())
	others := must(filepath.Glob("/usr/lib/jvm/*-25-*/bin/java"))
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		box := open(t, c, home, filepath.Dir(source))
		in, out := ServerPaths()
		for _, java := range append(others, home+"/bin/java") {
			s := must(box.Serve(t.Context(), []string{
				java, "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Xlog:all=warning:stderr",
				"-cp", filepath.Dir(source), "Echo", in, out,
			}, proc.Limits{}))
			must(s.Write([]byte("a")))
			if reply, r := must(io.ReadAll(s)), s.Close(); string(reply) != "b" || len(r.Stderr) > 0 {
				t.Errorf("%s: %q, %s", java, reply, r.Stderr)
			}
		}
	})
}

// TestHeavyCompilers is for sweeps: with its empty cache, Go builds its whole runtime.
func TestHeavyCompilers(t *testing.T) {
	if !testenv.Sweep() {
		return
	}
	testenv.Need(t, "g++")
	root := strings.TrimSpace(string(must(exec.Command(testenv.Need(t, "go"), "env", "GOROOT").Output())))
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		c.ScratchSize, c.Env = 256<<20, []string{"GOROOT=" + root}
		box := open(t, c, root)
		check(t, box.Put("a.cc", []byte("#include <iostream>\nint main() { std::cout << 1; }\n")))
		check(t, box.Put("a.go", []byte("package main\nfunc main() { print(2) }\n")))
		wantOutput(t, box, "12", "sh", "-c", "g++ a.cc && ./a.out && $GOROOT/bin/go build a.go && ./a 2>&1")
	})
}
