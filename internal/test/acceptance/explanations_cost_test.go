//go:build unix

package acceptance

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
)

// BenchmarkExplanations sets the check of each wrong program of an assignment beside that of a correct one in the
// same language. It leaves out programs that hang, whose cost is the time limit's.
func BenchmarkExplanations(b *testing.B) {
	for _, c := range [][2]string{
		{"podium", "python"}, {"bag", "python"}, {"calculator", "python"}, {"store", "python"},
		{"seismic", "java"}, {"team", "java"}, {"table-tennis", "java"},
		{"arrays", "c"}, {"linked-list", "c"}, {"compress", "c"}, {"linked-list", "cpp"},
	} {
		b.Run(c[1]+"/"+c[0], func(b *testing.B) {
			hw := faultless(b, c[0])
			class := lists.Where(beginners(b, "tuned"), func(p beginner) bool {
				return p.Assignment == c[0] && p.Language == c[1]
			})
			dir := classOf(b, class)
			check := func(path string) (r result.Result, seconds float64) {
				var c cost
				c.add(b, func() { r = umpire(b, "check", hw, path, "--format", "json").result(b) })
				return r, c.cpu.Seconds()
			}
			check(filepath.Join(hw, "solution")) // the assignment is tried once for each build of umpire
			var correct, wrong []float64
			for b.Loop() {
				for _, p := range class {
					r, seconds := check(filepath.Join(dir, p.name))
					if !slices.ContainsFunc(r.Rules, func(r result.Rule) bool {
						return r.Failure != nil && (r.Failure.Kind == "timeout" || r.Failure.Kind == "flood")
					}) {
						_, right := check(filepath.Join(hw, "solution")) // in turns, since a machine's speed drifts
						correct, wrong = append(correct, right), append(wrong, seconds)
					}
				}
			}
			mean := func(all []float64) float64 {
				return lists.Sum(all, func(s float64) float64 { return s }) / float64(len(all))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(mean(correct), "correct-cpu-s")
			b.ReportMetric(mean(wrong)/mean(correct), "times-correct")
			b.ReportMetric(slices.Max(wrong)/mean(correct), "worst-times-correct")
			b.ReportMetric(mean(wrong)-mean(correct), "more-cpu-s")
			b.ReportMetric(slices.Max(wrong)-mean(correct), "worst-more-cpu-s")
		})
	}
}

// BenchmarkEqualMistakes sets a class whose programs differ in comments, layout and names beside one such program.
func BenchmarkEqualMistakes(b *testing.B) {
	const size = 12
	for _, c := range [][2]string{{"podium-05", "best"}, {"seismic-06", "isoin"}, {"arrays-04", "biggest"}} {
		b.Run(c[0], func(b *testing.B) {
			model := lists.Where(beginners(b, "tuned"), func(p beginner) bool { return p.name == c[0] })[0]
			var class []beginner
			for i := range size {
				p := model
				p.name = fmt.Sprint("student", i)
				p.tree.Files = lists.Map(model.tree.Files, func(f source.File) source.File {
					comment := bytes.Repeat([]byte(source.Of(f.Path).LineComment+" mine\n"), i)
					f.Data = append(comment, bytes.ReplaceAll(f.Data, []byte(c[1]), fmt.Append(nil, c[1], i))...)
					return f
				})
				class = append(class, p)
			}
			hw := faultless(b, model.Assignment)
			grade := func(class []beginner) float64 {
				var c cost
				dir, out := classOf(b, class), filepath.Join(b.TempDir(), "out")
				c.add(b, func() { umpire(b, "grade", hw, dir, "--out", out).wantExit(b, 0) })
				return c.cpu.Seconds()
			}
			grade(class[:1]) // the assignment is tried once for each build of umpire
			for b.Loop() {
				first := grade(class[:1])
				b.ReportMetric(first, "first-cpu-s")
				b.ReportMetric((grade(class)-first)/(size-1)/first, "each-further/first")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
