//go:build linux

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/test/testenv"
)

// A plantedParser is one of testdata/parsers.
type plantedParser struct {
	dir, source string
	// naming is the command that says which fault an input hits.
	naming []string
}

func newPlantedParser(t testing.TB, name string) plantedParser {
	p := plantedParser{dir: testenv.Path("testdata", "parsers", name)}
	p.source = glob(t, p.dir, "parser.*")[0]
	if p.naming = []string{testenv.Need(t, "python3"), p.source}; p.isC() {
		p.naming = []string{filepath.Join(t.TempDir(), "naming")}
		output(t, "", testenv.Need(t, "cc"), "-DNAME_FAULTS", "-o", p.naming[0], p.source)
	}
	return p
}

func (p plantedParser) isC() bool { return filepath.Ext(p.source) == ".c" }

var namedFault = regexp.MustCompile(`(?m)(?:^|# )fault (\d+)$`)

// faults returns those that the inputs hit.
func (p plantedParser) faults(t testing.TB, inputs []string) (numbers []int) {
	for _, path := range inputs {
		said := start(t, readFile(t, path), append([]string{"timeout", "10"}, p.naming...)...).wait(t).stderr.String()
		if all := namedFault.FindAllStringSubmatch(said, -1); all != nil {
			n, _ := strconv.Atoi(all[len(all)-1][1])
			numbers = append(numbers, n)
		}
	}
	return lists.Set(numbers)
}

// A fuzzing is what one fuzzer did in a minute.
type fuzzing struct {
	faults []int
	speed  float64
}

const fuzzingSeconds = "60"

// onCore starts a command that is held to one of the cores that we may use.
func onCore(b *testing.B, which int, argv ...string) *process {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil || allowed.Count() < 2 {
		b.Skip("it takes two cores")
	}
	core := -1
	for which >= 0 {
		if core++; allowed.IsSet(core) {
			which--
		}
	}
	return start(b, "", append([]string{testenv.Need(b, "taskset"), "-c", strconv.Itoa(core)}, argv...)...)
}

func figure(b *testing.B, pattern, text string) float64 {
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		b.Fatalf("there is no %q in:\n%s", pattern, text)
	}
	n, _ := strconv.ParseFloat(strings.ReplaceAll(found[1], ",", ""), 64)
	return n
}

func (p plantedParser) withUmpire(b *testing.B, core, seed int) (finish func() fuzzing) {
	out := b.TempDir()
	running := onCore(b, core, binary, "fuzz", "--corpus", filepath.Join(p.dir, "corpus"), "--jobs", "1",
		"--time", fuzzingSeconds+"s", "--seed", strconv.Itoa(seed), "--out", out, p.source)
	return func() fuzzing {
		printed := running.wait(b).wantExit(b, 1).stdout.String()
		return fuzzing{p.faults(b, glob(b, out, "*.in")), figure(b, `([\d,]+) runs a second`, printed)}
	}
}

// buildForAFL also sees that optimising has left each fault there to be found.
func (p plantedParser) buildForAFL(b *testing.B) (checked, comparing string) {
	dir := b.TempDir()
	checked, comparing = filepath.Join(dir, "checked"), filepath.Join(dir, "comparing")
	for path, setting := range map[string]string{checked: "AFL_USE_ASAN=1", comparing: "AFL_LLVM_CMPLOG=1"} {
		output(b, "", "env", setting, testenv.Need(b, "afl-cc"), "-g", "-o", path, p.source)
	}
	for _, proof := range glob(b, filepath.Join(p.dir, "proofs"), "*") {
		ended := start(b, readFile(b, proof), "timeout", "5", checked).wait(b).cmd.ProcessState
		if ended.Success() || ended.ExitCode() == 1 {
			b.Fatalf("%s does not crash the build for AFL++: %s", proof, ended)
		}
	}
	return checked, comparing
}

func (p plantedParser) withAFL(b *testing.B, core, seed int, checked, comparing string) (finish func() fuzzing) {
	out := b.TempDir()
	running := onCore(b, core, "env", "AFL_NO_UI=1", "AFL_NO_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
		"AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1", testenv.Need(b, "afl-fuzz"), "-V", fuzzingSeconds,
		"-s", strconv.Itoa(seed), "-i", filepath.Join(p.dir, "corpus"), "-o", out, "-c", comparing, "--", checked)
	return func() fuzzing {
		running.wait(b).wantExit(b, 0)
		found, _ := filepath.Glob(filepath.Join(out, "default", "[ch]*s", "id*")) // crashes and hangs
		stats, _ := os.ReadFile(filepath.Join(out, "default", "fuzzer_stats"))
		return fuzzing{p.faults(b, found), figure(b, `execs_per_sec *: ([\d.]+)`, string(stats))}
	}
}

// BenchmarkFuzzing counts the planted faults that umpire finds in a minute on one core, five times. For C, AFL++ with
// CmpLog works on another core meanwhile.
func BenchmarkFuzzing(b *testing.B) {
	const trials, least = 5, 9
	for _, name := range []string{"lines", "binary", "nested"} {
		b.Run(name, func(b *testing.B) {
			p := newPlantedParser(b, name)
			var checked, comparing string
			if p.isC() {
				checked, comparing = p.buildForAFL(b)
			}
			results := map[string][]fuzzing{}
			for seed := 1; seed <= trials; seed++ {
				finish := p.withUmpire(b, seed%2, seed)
				var theirs fuzzing
				if p.isC() {
					theirs = p.withAFL(b, 1-seed%2, seed, checked, comparing)()
					results["afl"] = append(results["afl"], theirs)
				}
				ours := finish()
				results["umpire"] = append(results["umpire"], ours)
				b.Logf("seed %d: umpire finds %v%s", seed, ours.faults,
					lists.Either(p.isC(), fmt.Sprint(", and AFL++ ", theirs.faults), ""))
				if len(ours.faults) < max(least, len(theirs.faults)) {
					b.Error("that is too few")
				}
			}
			b.ReportMetric(0, "ns/op")
			for fuzzer, all := range results {
				counts := lists.Map(all, func(f fuzzing) int { return len(f.faults) })
				b.ReportMetric(float64(slices.Min(counts)), fuzzer+"-fewest-faults")
				b.ReportMetric(float64(slices.Max(counts)), fuzzer+"-most-faults")
				b.ReportMetric(lists.Sum(all, func(f fuzzing) float64 { return f.speed })/trials, fuzzer+"-runs/s")
			}
		})
	}
}
