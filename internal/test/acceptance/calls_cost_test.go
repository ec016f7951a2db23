//go:build unix

package acceptance

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

// checksPerLoop evens out a check's cost, which is small beside the noise.
const checksPerLoop = 10

// newSeed is the flag for cases on which no answer is yet known to be right. The first check with it also runs the
// solution, and a later one does not.
func newSeed() string { return fmt.Sprint("--seed=", rand.Uint32()) }

// BenchmarkPythonCalls sets a whole check of a function, with Debian's interpreter, beside two ways to start a
// process for each case: a bare `python3 FILE` that only makes the call, and the same check with --fresh.
func BenchmarkPythonCalls(b *testing.B) {
	const python = "/usr/bin/python3"
	testenv.Need(b, python)
	b.Setenv("PATH", filepath.Dir(python))
	podium, dir := testenv.Path("examples", "podium"), b.TempDir()
	// Under another name, so that nothing which is kept of the solution serves for it.
	program, code := filepath.Join(dir, "student.py"), readFile(b, filepath.Join(podium, "solution", "podium.py"))
	script := filepath.Join(dir, "case.py")
	for name, text := range map[string]string{program: code, script: code + "print(podium([7, 9, 9, 4]))\n"} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	check := func(more ...string) {
		arguments := append([]string{"check", podium, program, "--format", "json"}, more...)
		umpire(b, arguments...).wantVerdict(b, result.Pass)
	}
	check() // the assignment is tried once for each build of umpire
	var first, later, bare, fresh cost
	for b.Loop() {
		for range checksPerLoop {
			seed := newSeed()
			first.add(b, func() { check(seed) })
			later.add(b, func() { check(seed) })
			bare.add(b, func() { // in turns, since a machine's speed drifts
				for range defaultCases / checksPerLoop {
					if _, err := exec.Command(python, script).Output(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		fresh.add(b, func() { check("--fresh") })
	}
	b.ReportMetric(0, "ns/op")
	for name, c := range map[string]cost{"first": first, "later": later} {
		each := c.cpu.Seconds() / checksPerLoop
		b.ReportMetric(each/float64(b.N), name+"-cpu-s")
		b.ReportMetric(bare.cpu.Seconds()/each, name+"-times-cheaper-than-bare")
		b.ReportMetric(fresh.cpu.Seconds()/each, name+"-times-cheaper-than-fresh")
	}
}

// BenchmarkCCalls sets a whole check of a function beside the least that a process for each case could cost:
// compiling the submission once, and starting it for each case.
func BenchmarkCCalls(b *testing.B) {
	cc, arrays, dir := testenv.Need(b, "cc"), testenv.Path("examples", "arrays"), b.TempDir()
	program, compiled := filepath.Join(dir, "student.c"), filepath.Join(dir, "student")
	code := readFile(b, filepath.Join(arrays, "solution", "arrays.c")) +
		"int main(void) { int values[] = {1, 2, 3}; reverse(values, 3); return values[0] - 3; }\n"
	if err := os.WriteFile(program, []byte(code), 0o644); err != nil {
		b.Fatal(err)
	}
	check := func(seed string) {
		// The rule gets a fifth of the cases.
		r := umpire(b, "check", arrays, program, "--rule", "reverse", "--cases", fmt.Sprint(5*defaultCases),
			seed, "--format", "json").wantVerdict(b, result.Pass)
		if r.Cases != defaultCases {
			b.Fatalf("ran %d cases", r.Cases)
		}
	}
	check(newSeed()) // the assignment is tried once for each build of umpire
	var first, later, bare cost
	for b.Loop() {
		seed := newSeed()
		first.add(b, func() { check(seed) })
		later.add(b, func() { check(seed) })
		bare.add(b, func() {
			_, err := exec.Command(cc, "-O2", "-o", compiled, program).Output()
			for i := 0; i < defaultCases && err == nil; i++ {
				_, err = exec.Command(compiled).Output()
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
	b.ReportMetric(0, "ns/op")
	for name, c := range map[string]cost{"first": first, "later": later} {
		b.ReportMetric(c.cpu.Seconds()/float64(b.N), name+"-cpu-s")
		b.ReportMetric(c.cpu.Seconds()/bare.cpu.Seconds(), name+"-times-the-bare")
	}
}
