//go:build unix

package acceptance

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

// emptyCache gives the commands that a benchmark starts from now on a cache with nothing in it.
func emptyCache(b *testing.B) {
	// Not b.TempDir, which a sandbox's user could not enter.
	cache, err := os.MkdirTemp("", "umpire-cold-")
	if err != nil || os.Chmod(cache, 0o755) != nil {
		b.Fatal("cannot make a cache folder: ", err)
	}
	b.Cleanup(func() { _ = os.RemoveAll(cache) })
	b.Setenv("XDG_CACHE_HOME", cache)
}

// BenchmarkColdCache checks a wrong program with an empty cache, and then again. For each built-in assignment
// it adds up three such programs, which are the solution with its first, middle and last graded fault.
func BenchmarkColdCache(b *testing.B) {
	for _, name := range builtin.Names() {
		b.Run(name, func(b *testing.B) { coldBesideWarm(b, name, someFaults(b, name)...) })
	}
	b.Run("land-unter-with-many-mistakes", func(b *testing.B) {
		coldBesideWarm(b, "land-unter", testenv.Path("testdata", "submissions", "land-unter", "many-mistakes"))
	})
}

func someFaults(b *testing.B, name string) (dirs []string) {
	a, err := builtin.Open(name, assignment.Options{})
	if err != nil {
		b.Fatal(err)
	}
	faults := lists.Where(a.Faults, func(f assignment.Fault) bool {
		rule, err := a.Rule(f.Rule)
		return err == nil && !rule.Note && !rule.Compiles
	})
	for _, i := range []int{0, len(faults) / 2, len(faults) - 1} {
		dir := b.TempDir()
		for _, f := range faults[i].Tree.Files {
			path := filepath.Join(dir, f.Path)
			if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, f.Data, 0o644) != nil {
				b.Fatal("cannot write ", path)
			}
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

func coldBesideWarm(b *testing.B, name string, programs ...string) {
	var cold, warm cost
	for b.Loop() {
		for _, dir := range programs {
			emptyCache(b)
			for _, c := range []*cost{&cold, &warm} {
				c.add(b, func() { umpire(b, "check", name, dir, "--format", "json").wantVerdict(b, result.Fail) })
			}
		}
	}
	checks := float64(b.N * len(programs))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cold.cpu.Seconds()/checks, "cold-cpu-s")
	b.ReportMetric(warm.cpu.Seconds()/checks, "warm-cpu-s")
	b.ReportMetric(cold.cpu.Seconds()/warm.cpu.Seconds(), "cold/warm")
}
