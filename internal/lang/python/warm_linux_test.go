package python

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/langtest"
)

// evaluator runs its first line of input, so that all cases share one server.
const evaluator = `-- main.py --
import os, random, sys
exec(eval(sys.stdin.buffer.raw.readline()))
-- data.txt --
data
`

func TestWarmRunsAsFresh(t *testing.T) {
	r := langtest.Request(evaluator)
	r.Limits = proc.Limits{Time: 20 * time.Second, Output: 1 << 20, Memory: 256 << 20, Processes: 8}
	runner := langtest.Runner(t, langtest.Open(t, New(langtest.Level(t))), r)
	scratch := regexp.MustCompile(`"/[^"]*/main.py"`)
	for _, c := range []struct {
		code, input, want string
		unusual           bool
	}{
		{code: `print(open(0).read(), end="")`, input: "ä\r\n", want: "ä\n"},
		{
			code:  `print(len(sys.stdin.buffer.read())); os.write(1, b"a")`,
			input: strings.Repeat("x", 300_000),
			want:  "a300000\n",
		},
		{code: `print(repr(input())); input()`, input: "a\r\n", want: "'a\\r'\n"},
		{code: `print("x" * 200000, file=sys.stderr)`, input: strings.Repeat("x", 300_000)},
		{code: `print(1); sys.exit("bye")`, want: "1\n"},
		{code: `print(1); sys.exit(-1)`, want: "1\n"},
		{code: `print(1); exit(3)`, want: "1\n"},
		{code: `print(1); os._exit(4)`},
		{code: `print(1); sys.stdout.close()`, want: "1\n"},
		{code: `print(1); os.close(1)`},
		{code: `import atexit; atexit.register(print, 2); 1 / 0`, want: "2\n"},
		{code: `out = open(1, "w"); out.write("late")`, want: "late"},
		{
			code: `a, b = open(os.dup(1), "w"), open(os.dup(1), "w"); b.write("b"); a.write("a"); print(1)`,
			want: "1\nab",
		},
		{code: "class A:\n def __del__(self): print('gone')\na = A()", want: "gone\n"},
		{code: `import threading; threading.Timer(0.01, print, [5]).start()`, want: "5\n"},
		{
			code: `print(__name__, sys.argv, sys.path[0] == os.getcwd(), os.path.basename(__file__))`,
			want: "__main__ ['main.py'] True main.py\n",
		},
		{
			code: `print(sorted(globals()), hash("a"), sys.path[1:], sorted(sys.modules), sys.stdin, sys.stdout, ` +
				`sys.stdout.seekable(), file=sys.stderr)`,
		},
		{
			code: "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\na = f(0); " +
				"sys.setrecursionlimit(2000); print(a, f(0), sys.getrecursionlimit(), file=sys.stderr)",
		},
		{
			code: `print(os.path.exists("new"), open("data.txt").read()); open("new", "w").close(); ` +
				`os.truncate("data.txt", 0)`,
			want: "False data\n\n",
		},
		{code: `os.write(4, b"x")`},
		{
			code: `print([n for n in (3, 4) if os.path.exists(f"/proc/{os.getppid()}/fd/{n}") and "python" in ` +
				`os.readlink(f"/proc/{os.getppid()}/exe")])`,
			want: "[]\n",
		},
		{code: `os.abort()`, unusual: true},
		{code: "import time\nif not os.fork(): os.closerange(0, 3); time.sleep(5)", unusual: true},
		{
			code:    `while True: print("x" * 1023)`,
			want:    strings.Repeat(strings.Repeat("x", 1023)+"\n", 1024),
			unusual: true,
		},
	} {
		input := []byte("'''" + strings.ReplaceAll(c.code, "\n", `\n`) + " '''\n" + c.input)
		run := func(s conformance.Subject) conformance.Outcome {
			o, err := s.Run(t.Context(), input)
			if err != nil {
				t.Fatalf("%s: %v", c.code, err)
			}
			o.Stdout, o.Stderr = append([]byte{}, o.Stdout...), append([]byte{},
				scratch.ReplaceAll(o.Stderr, []byte("main.py"))...)
			return o
		}
		fresh, fast := run(runner.Fresh), runner.Fast.(*warm)
		if string(fresh.Stdout) != c.want {
			t.Errorf("%s: got %.80q, want %.80q\n%s", c.code, fresh.Stdout, c.want, fresh.Stderr)
		}
		for range 2 {
			fast.setbacks = 0
			if diff := cmp.Diff(fresh, run(fast)); diff != "" {
				t.Errorf("%s: fresh and warm differ:\n%s", c.code, diff)
			}
			if unusual := fast.setbacks > 0; unusual != c.unusual {
				t.Errorf("%s: left to a fresh run: %v, want %v", c.code, unusual, c.unusual)
			}
		}
	}
}

// TestRerunsAreAsFreshRuns has programs that need no fork. Each must leave nothing to its next run.
func TestRerunsAreAsFreshRuns(t *testing.T) {
	l, scratch := langtest.Open(t, New(langtest.Level(t))), regexp.MustCompile(`"/[^"]*/`)
	const program = `-- main.py --
import os, sys
from sys import stdin
import helper
seen: list = []
def deepest(n):
    try: return deepest(n + 1)
    except RecursionError: return n
def late():
    try: yield
    finally: print("late")
what = input("ä? ")
helper.count += 1
print(helper.count, __annotations__, __name__, sys.argv, stdin.isatty(), stdin.seekable(), file=sys.stderr)
sys.argv.append(what)
if what == "read": print(repr(stdin.read()))
if what == "past the end": input()
if what == "depth": print(deepest(0)); sys.setrecursionlimit(3000); print(deepest(0))
if what == "endless": (f := lambda: f())()
if what == "words": sys.exit("bye")
if what == "status": exit(3)
if what == "negative": sys.exit(-1)
if what == "close": sys.stdout.close()
if what == "detach": sys.stdout.detach().write(b"raw")
if what == "generator": kept = late(); next(kept)
if what == "bytes": sys.stdout.buffer.write(b"first")
if what == "chatter": print("x" * 200000, file=sys.stderr)
if what == "flood":
    while True: print("x" * 1023)
-- helper.py --
count = 0
`
	r := langtest.Request(program)
	r.Limits = proc.Limits{Time: 20 * time.Second, Output: 1 << 20}
	built, err := l.Build(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	defer built.Close()
	for _, entry := range []lang.Entry{{}, {Prompted: true}} {
		runners, err := built.Open(t.Context(), entry)
		if err != nil {
			t.Fatal(err)
		}
		if fast, ok := runners.Fast.(*warm); ok && !slices.Contains(fast.argv, "rerun") {
			t.Fatal("the program is forked")
		}
		for _, input := range []string{
			"read\na\r\nb", "past the end", "depth", "endless", "words", "status", "negative", "close", "detach",
			"generator", "bytes", "chatter", "flood", "nothing",
		} {
			if entry.Prompted && input != "nothing" && !strings.HasPrefix(input, "read") {
				continue
			}
			run := func(s conformance.Subject) conformance.Outcome {
				o, err := s.Run(t.Context(), []byte(input+"\n"))
				if err != nil {
					t.Fatalf("%s: %v", input, err)
				}
				o.Stderr = scratch.ReplaceAll(o.Stderr, nil)
				return o
			}
			fresh := run(runners.Fresh)
			for range 2 {
				if diff := cmp.Diff(fresh, run(runners.Fast)); diff != "" {
					t.Errorf("%q, %+v: fresh and warm differ:\n%.2000s", input, entry, diff)
				}
			}
		}
	}
}

func TestWarmPacesReseedsAndStops(t *testing.T) {
	r := langtest.Request(evaluator)
	r.Paced, r.Limits.Time = true, 500*time.Millisecond
	fast := langtest.Runner(t, langtest.Open(t, New(langtest.Level(t))), r).Fast
	run := func(code, input string) conformance.Outcome {
		t.Helper()
		o, err := fast.Run(t.Context(), []byte("'"+code+"'\n"+input))
		if err != nil {
			t.Fatal(err)
		}
		return o
	}
	if got := run("while True: pass", ""); got.Abort != conformance.Timeout {
		t.Errorf("an endless loop gave %+v", got)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := fast.Run(ctx, []byte("'while True: pass'\n")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled run gave %v", err)
	}
	if got := run("print([os.read(0, 99) for _ in range(3)])", "a\nb\n"); string(got.Stdout) != `[b'a\n', b'b\n', b'']`+
		"\n" {
		t.Errorf("paced reads gave %q", got.Stdout)
	}
	if a, b := run("print(random.random())", ""), run("print(random.random())",
		""); string(a.Stdout) == string(b.Stdout) {
		t.Errorf("two cases both drew %q", a.Stdout)
	}
}

// BenchmarkWarmBesideFresh counts all CPU time, ours and our children's, with building
// and the sandbox. The baseline is a bare interpreter per case, timed on 100 and scaled.
func BenchmarkWarmBesideFresh(b *testing.B) {
	const cases, sampled = 1000, 100
	const body = `
def main():
    totals = {}
    for line in sys.stdin:
        name, points = line.split()
        totals[name] = totals.get(name, 0) + int(points)
    for name in sorted(totals):
        print(f"{name:<20}{totals[name]:>6}")
main()
`
	input := []byte(strings.Repeat("ANN 13\nBOB 7\nCYD 1500\n", 20))
	level := langtest.Level(b)
	python, err := langtest.Open(b, New(level)).(*toolchain).find(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	for name, imports := range map[string]string{
		"plain":   "import sys",
		"imports": "import sys, re, collections, dataclasses",
	} {
		b.Run(name, func(b *testing.B) {
			r := langtest.Request("-- main.py --\n" + imports + body)
			dir := b.TempDir()
			if err := r.Tree.Write(dir); err != nil {
				b.Fatal(err)
			}
			var fresh, warm time.Duration
			for b.Loop() {
				for range sampled {
					result, err := proc.Run(b.Context(), proc.Spec{
						Argv:  []string{python.Executable, "main.py"},
						Env:   []string{},
						Dir:   dir,
						Stdin: input,
					})
					if err != nil || result.Exit != 0 {
						b.Fatal(result, err)
					}
					fresh += result.CPU * cases / sampled
				}
				before := cpuTime()
				runAll(b, New(level), r, input, cases)
				warm += cpuTime() - before
			}
			b.ReportMetric(fresh.Seconds()*1000/cases/float64(b.N), "fresh-ms/case")
			b.ReportMetric(warm.Seconds()*1000/cases/float64(b.N), "warm-ms/case")
			b.ReportMetric(float64(fresh)/float64(warm), "times-cheaper")
		})
	}
}

// runAll closes the program, since only then is its CPU time counted as our children's.
func runAll(b *testing.B, l lang.Toolchain, r lang.Request, input []byte, cases int) {
	program, err := l.Build(b.Context(), r)
	if err != nil {
		b.Fatal(err)
	}
	defer program.Close()
	runner, _ := program.Open(b.Context(), lang.Entry{})
	for range cases {
		if o, err := runner.Fast.Run(b.Context(), input); err != nil ||
			!strings.HasSuffix(string(o.Stdout), " 30000\n") {
			b.Fatal(o, err)
		}
	}
}

func cpuTime() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage)
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}
