//go:build unix

package proc_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestRealCrashes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		tool, file, source, want string
		compile                  bool
	}{
		{tool: "sh", file: "signal.sh", source: "kill -SEGV $$", want: `signal SIGSEGV`},
		{tool: "sh", file: "term.sh", source: "kill -TERM $$", want: `signal SIGTERM`},
		{tool: "sh", file: "wrapper.sh", source: `sh -c 'kill -FPE $$'; exit $?`, want: `signal SIGFPE`},
		{
			tool: "java", file: "Foo.java", want: `java.lang.NumberFormatException: For input string: ` +
				`"x" at Foo.java:2`,
			source: "class Foo { public static void main(String[] a) { System.err.print(\"Age? \");\n" +
				"Integer.parseInt(\"x\"); } }",
		},
		{
			tool: "python3", file: "foo.py", want: `json.decoder.JSONDecodeError: .* at foo.py:3`,
			source: "import json\ndef f():\n json.loads('')\ntry: 1/0\nexcept Exception: f()",
		},
		{tool: "node", file: "foo.js", source: "\nnull.x", want: `TypeError: Cannot read .* at foo.js:2`},
		{
			tool: "go run", file: "foo.go", want: `panic: assignment to entry in nil map at foo.go:2`,
			source: "package main\nfunc main() { var m map[int]int; m[0] = 1 }",
		},
		{
			tool: "g++", compile: true, file: "foo.cpp", source: "#include <stdexcept>\n" +
				"int main() { throw std::range_error(\"far\"); }",
			want: `(terminate called after throwing an instance of 'std::range_error'|terminating .*): far`,
		},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			argv := append(strings.Fields(c.tool), write(t, c.file, c.source, 0o600))
			argv[0] = testenv.Need(t, argv[0])
			dir := t.TempDir()
			if c.compile {
				program := filepath.Join(dir, "program")
				if out, err := exec.Command(argv[0], argv[1], "-o", program).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
				argv = []string{program}
			}
			r := run(t, proc.Spec{Argv: argv, Dir: dir, Limits: proc.Limits{Time: 2 * time.Minute}})
			if r.Abort != proc.Crash || !regexp.MustCompile("^"+c.want+"$").MatchString(r.Detail) {
				t.Errorf("got %q (%s), want %s, from:\n%s", r.Abort, r.Detail, c.want, r.Stderr)
			}
		})
	}
}

func TestCrashed(t *testing.T) {
	const java = "Exception in thread \"main\" java.util.NoSuchElementException\r\n" +
		"\tat java.base/java.util.Scanner.next(Scanner.java:1478)\r\n\tat A.main(A.java:7)\r\n"
	for _, c := range []struct {
		exit         int
		stderr, want string
	}{
		{1, java, "java.util.NoSuchElementException at A.java:7"},
		{0, java, ""},
		{1, strings.Replace(java, "java.util.No", "java.lang.ExceptionInInitializerError\n\tat B.main(B.java:2)\n"+
			"Caused by: java.util.No", 1), "java.util.NoSuchElementException at A.java:7"},
		{1, "", ""},
		{255, "line 3: not a number\n", ""},
		{130, "", ""},
		{2, "panic: the input is empty\n", ""},
		{1, "java.lang.NumberFormatException: handled\n\tat A.main(A.java:7)\n", ""},
		{1, "fatal error: no players\n", ""},
		{134, "", "signal SIGABRT"},
		{
			1, "Exception in thread \"main\" E: \x1b[2J" + strings.Repeat("é", 300),
			"E:  [2J" + strings.Repeat("é", 193) + "…",
		},
		{
			101, "\nthread 'main' (81) panicked at src/main.rs:4:5:\nattempt to divide by zero\nnote: run with",
			"panicked: attempt to divide by zero at main.rs:4",
		},
		{101, "thread 'main' panicked at 'no: 1', src/a.rs:4:5\nnote: run with", "panicked: no: 1 at a.rs:4"},
		{134, "\nthread 'main' has overflowed its stack\nfatal runtime error: stack overflow\n", "stack overflow"},
		{
			1, "==77==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n" +
				"    #0 0x7f in strcpy ../libsanitizer/asan.cpp:4\n    #1 0x55 in main /w/a.c:9:3\n",
			"AddressSanitizer: heap-buffer-overflow at a.c:9",
		},
		{1, "a.c:3:12: runtime error: division by zero\n", "runtime error: division by zero at a.c:3"},
		{134, "a: a.c:5: main: Assertion `n > 0' failed.\n", "Assertion `n > 0' failed at a.c:5"},
	} {
		if got, ok := proc.Crashed(c.exit, []byte(c.stderr)); got != c.want || ok != (c.want != "") {
			t.Errorf("status %d, %q: got %q, %v; want %q", c.exit, c.stderr, got, ok, c.want)
		}
	}
}
