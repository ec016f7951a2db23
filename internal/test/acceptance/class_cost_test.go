//go:build unix

package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// mixedClass is a folder of Java submissions, every third with a mistake.
func mixedClass(b *testing.B, size int) string {
	dir, styles, mistakes := b.TempDir(), javaStyles(), javaMistakes()
	for i := range size {
		h := styles[i%len(styles)]
		if i%3 == 2 {
			h = mistakes[i/3%len(mistakes)]
		}
		if err := os.Rename(h.folder(b), filepath.Join(dir, fmt.Sprintf("%04d", i))); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

// gradeClass returns what one `umpire grade` cost, and the peak memory of its largest process.
func gradeClass(b *testing.B, class, out string, cases int) (c cost, megabytes int) {
	c.add(b, func() {
		p := startWithin(b, time.Hour*24, "", binary, "grade", "table-tennis", class, "--out", out, "--cases",
			fmt.Sprint(cases))
		megabytes = peakMegabytes(p.wait(b).wantExit(b, 0))
	})
	b.ReportMetric(0, "ns/op")
	return c, megabytes
}

// BenchmarkClass sets the grading of 100 submissions beside `java < input` for each of their cases: first with an
// empty cache, then with what that has left. The loop is timed before and after each, as a machine's speed drifts.
func BenchmarkClass(b *testing.B) {
	const size = 100
	class := mixedClass(b, size)
	for b.Loop() {
		emptyCache(b)
		before := javaLoopSeconds(b)
		var out string
		var first cost
		for _, cache := range []string{"cold", "warm"} {
			out = b.TempDir()
			first, _ = gradeClass(b, class, out, defaultCases)
			after := javaLoopSeconds(b)
			loop := size * (before + after) / 2
			b.ReportMetric(first.cpu.Seconds(), cache+"-cpu-s")
			b.ReportMetric(loop, cache+"-scaled-loop-cpu-s")
			b.ReportMetric(loop/first.cpu.Seconds(), cache+"-times-cheaper")
			before = after
		}
		again, _ := gradeClass(b, class, out, defaultCases)
		b.ReportMetric(first.cpu.Seconds()/again.cpu.Seconds(), "first/rerun-cpu")
		b.ReportMetric(first.wall.Seconds()/again.wall.Seconds(), "first/rerun-wall")
	}
}

// BenchmarkClassScaling sets 1,000 submissions beside 100. It runs few cases, since
// their cost does not depend on the size of the class and would hide what does.
func BenchmarkClassScaling(b *testing.B) {
	const cases = 40
	gradeClass(b, mixedClass(b, 3*len(javaMistakes())), b.TempDir(), cases)
	for b.Loop() {
		for _, size := range []int{100, 1000} {
			c, megabytes := gradeClass(b, mixedClass(b, size), b.TempDir(), cases)
			b.ReportMetric(c.cpu.Seconds()/float64(size), fmt.Sprintf("cpu-s-each-of-%d", size))
			b.ReportMetric(float64(megabytes), fmt.Sprintf("peak-MiB-of-%d", size))
		}
	}
}
