//go:build unix

package acceptance

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/test/testenv"
)

// baselineCases is how many cases a plain loop is timed on, before it is scaled up.
const baselineCases = 100

// cpuSeconds is the CPU time of one round of work, with that of every process that it waits for.
func cpuSeconds(b *testing.B, work func()) float64 {
	var c cost
	for b.Loop() {
		c.add(b, work)
	}
	b.ReportMetric(0, "ns/op")
	return c.cpu.Seconds() / float64(b.N)
}

// someCases are cases of a default check, taken from the rules in proportion to their weights.
func someCases(b *testing.B) []string {
	a, err := builtin.Open("table-tennis", assignment.Options{})
	if err != nil {
		b.Fatal(err)
	}
	var all, some []string
	for _, rule := range lists.Where(a.Rules, func(r assignment.Rule) bool { return r.Route.Console }) {
		for i := range rule.Weight {
			input, _ := choice.Draw(1, rule.ID, i, rule.Generate)
			all = append(all, string(input))
		}
	}
	for i := range baselineCases {
		some = append(some, all[i*len(all)/baselineCases])
	}
	return some
}

// loopSeconds is what `command < input` costs for each of the cases of a default check.
func loopSeconds(b *testing.B, argv ...string) float64 {
	var c cost
	inputs := someCases(b)
	c.add(b, func() {
		for _, input := range inputs {
			cmd := exec.Command(argv[0], argv[1:]...)
			cmd.Stdin = strings.NewReader(input)
			if _, err := cmd.Output(); err != nil {
				b.Fatal(err)
			}
		}
	})
	return c.cpu.Seconds() * defaultCases / baselineCases
}

func javaLoopSeconds(b *testing.B) float64 {
	command := buildJava(b, solutionFolder(), "Prog1")
	return loopSeconds(b, append(command[:1:1], command[len(command)-3:]...)...)
}

func checkSeconds(b *testing.B, h handIn) float64 {
	dir := h.folder(b)
	seconds := cpuSeconds(b, func() { h.wantResult(b, checkSource(b, nil, dir, defaultCases)) })
	b.ReportMetric(seconds, "cpu-s")
	return seconds
}

// fillCache builds umpire's own helpers, which is done once on a machine.
func fillCache(b *testing.B, h handIn) { h.wantResult(b, checkSource(b, nil, h.folder(b), 100)) }

// BenchmarkJava sets whole checks of source code beside `java < input`.
func BenchmarkJava(b *testing.B) {
	fillCache(b, wrongEdge())
	loop := javaLoopSeconds(b)
	compare := func(b *testing.B, seconds float64) {
		b.ReportMetric(loop, "scaled-loop-cpu-s")
		b.ReportMetric(loop/seconds, "times-cheaper")
	}
	solution := javaHandIn("solution")
	b.Run("one", func(b *testing.B) { compare(b, checkSeconds(b, solution)) })
	b.Run("each-of-20", func(b *testing.B) {
		class := javaStyles()[:20]
		var dirs []string
		for _, h := range class {
			dirs = append(dirs, h.folder(b))
		}
		each := cpuSeconds(b, func() {
			g := newGrader(b)
			defer g.stop()
			for i, h := range class {
				h.grade(b, g, dirs[i], defaultCases)
			}
		}) / float64(len(class))
		b.ReportMetric(each, "cpu-s")
		compare(b, each)
	})
	for _, h := range append(javaMistakes(),
		javaHandIn("typo", swap(databaseFile, "Current List", "Currrent List")).failing("wrong-output"),
		javaHandIn("three mistakes", swap(playerFile, "difference > level", "difference >= level"),
			swap(databaseFile, "skipResults();", ""), swap(databaseFile, "---", "--")).failing("wrong-output"),
	) {
		b.Run("wrong/"+h.name, func(b *testing.B) {
			h.wantResult(b, checkSource(b, nil, h.folder(b), defaultCases)) // fills the cache of faults
			// Side by side, as CPU time too depends on what else the machine is doing.
			var correct cost
			correct.add(b, func() { solution.wantResult(b, checkSource(b, nil, solutionFolder(), defaultCases)) })
			b.ReportMetric(checkSeconds(b, h)/correct.cpu.Seconds(), "times-correct")
		})
	}
}

// BenchmarkPython sets whole checks beside `python3 < input`, with the system's interpreter. Each check has a seed
// of its own, so that no answer is known to be right. The second program reads descriptor 0, and so is forked.
func BenchmarkPython(b *testing.B) {
	python, seed := testenv.Need(b, "python3"), int(time.Now().Unix())
	for _, h := range []handIn{
		pythonHandIn("plain", pythonPrints),
		pythonHandIn("forked", strings.Replace(pythonPrints, "sys.stdin", "open(0)", 1)),
	} {
		b.Run(h.name, func(b *testing.B) {
			fillCache(b, h)
			dir := h.folder(b)
			loop := loopSeconds(b, python, filepath.Join(dir, "main.py"))
			seconds := cpuSeconds(b, func() {
				seed++
				h.wantResult(b, checkSource(b, nil, dir, defaultCases, "--seed", fmt.Sprint(seed)))
			})
			b.ReportMetric(seconds, "cpu-s")
			b.ReportMetric(loop, "scaled-loop-cpu-s")
			b.ReportMetric(loop/seconds, "times-cheaper")
		})
	}
}

// BenchmarkAlwaysHanging has programs that spin on every input, under the assignment's own time limit.
func BenchmarkAlwaysHanging(b *testing.B) {
	for _, h := range alwaysHanging() {
		b.Run(h.name, func(b *testing.B) { checkSeconds(b, h.failing("timeout")) })
	}
}
