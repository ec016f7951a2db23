//go:build unix

package acceptance

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/result"
)

// A cost adds up wall time, and the CPU time of this process and all its descendants.
type cost struct{ wall, cpu time.Duration }

func (c *cost) add(b *testing.B, work func()) {
	began, used := time.Now(), cpuTime(b)
	work()
	c.wall += time.Since(began)
	c.cpu += cpuTime(b) - used
}

func cpuTime(b *testing.B) time.Duration {
	var total time.Duration
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

// BenchmarkCommand sets a whole check of a C program, start-up included, beside a
// loop that only starts the program on ready-made inputs and collects its output.
func BenchmarkCommand(b *testing.B) {
	command := buildC(b, tableTennisProgram("correct/c"))
	inputs := generatedInputs(b, "table-tennis", defaultCases)
	tableTennis(command, 1, 1).run(b) // the assignment is tried once for each build of umpire, not in each check
	var checked, bare cost
	for b.Loop() {
		checked.add(b, func() {
			r := tableTennis(command, 1, len(inputs), "--jobs", "1").run(b).wantVerdict(b, result.Pass)
			if r.Cases != len(inputs) {
				b.Fatalf("checked %d cases, want %d", r.Cases, len(inputs))
			}
		})
		bare.add(b, func() { spawnEach(b, command[0], inputs) })
	}
	perCase := func(d time.Duration) float64 { return float64(d.Microseconds()) / float64(b.N*len(inputs)) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(perCase(checked.cpu), "check-cpu-µs/case")
	b.ReportMetric(perCase(bare.cpu), "bare-cpu-µs/case")
	b.ReportMetric(perCase(checked.cpu)/perCase(bare.cpu), "cpu-ratio")
	b.ReportMetric(perCase(checked.wall), "check-wall-µs/case")
	b.ReportMetric(perCase(bare.wall), "bare-wall-µs/case")
	b.ReportMetric(perCase(checked.wall)/perCase(bare.wall), "wall-ratio")
}

func generatedInputs(b *testing.B, assignment string, count int) []string {
	dir := b.TempDir()
	umpire(b, "gen", assignment, "--seed", "1", "--count", fmt.Sprint(count), "--out", dir).wantExit(b, 0)
	var inputs []string
	for _, path := range glob(b, dir, "*.in") {
		inputs = append(inputs, readFile(b, path))
	}
	return inputs
}

func spawnEach(b *testing.B, program string, inputs []string) {
	for _, input := range inputs {
		cmd := exec.Command(program)
		cmd.Stdin = strings.NewReader(input)
		if _, err := cmd.Output(); err != nil {
			b.Fatal(err)
		}
	}
}
