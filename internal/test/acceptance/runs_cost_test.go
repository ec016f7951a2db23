//go:build unix

package acceptance

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

// BenchmarkRuns sets the runs form beside generate, on one task with the same choices and programs:
// a list of numbers comes in a file or on standard input, and the answer goes the same way.
func BenchmarkRuns(b *testing.B) {
	dir := b.TempDir()
	archive, err := txtar.ParseFile(testenv.Path("testdata", "benchmarks", "runs.txtar"))
	if err != nil {
		b.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		b.Fatal(err)
	}
	for _, program := range glob(b, filepath.Join(dir, "programs"), "*") {
		b.Run(filepath.Base(program), func(b *testing.B) {
			forms := []string{"generate", "runs"}
			var costs [2]cost
			var cases [2]int
			check := func(form string) result.Rule {
				return umpire(b, "check", filepath.Join(dir, "passes"), program, "--rule", form, "--jobs", "1",
					"--format", "json").wantVerdict(b, result.Fail).Rules[0]
			}
			for _, form := range forms {
				check(form) // the trial of the assignment and the helpers are paid for only once
			}
			for b.Loop() {
				for i, form := range forms {
					costs[i].add(b, func() {
						rule := check(form)
						cases[i] += rule.Cases + rule.Failure.ShrinkRuns
					})
				}
			}
			perCase := func(i int) float64 { return float64(costs[i].cpu.Microseconds()) / float64(cases[i]) }
			b.ReportMetric(0, "ns/op")
			for i, form := range forms {
				b.ReportMetric(float64(cases[i]/b.N), form+"-cases")
				b.ReportMetric(perCase(i), form+"-cpu-µs/case")
			}
			b.ReportMetric(perCase(1)/perCase(0), "case-ratio")
			b.ReportMetric(costs[1].cpu.Seconds()/costs[0].cpu.Seconds(), "whole-ratio")
		})
	}
}
