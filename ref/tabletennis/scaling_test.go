package tabletennis_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/umpire/umpire/ref/tabletennis"
)

// BenchmarkScaling parses and reports 100,000 and then 1,000,000 players and
// lines. Linear growth is a ratio of 10, quadratic 100. Memory is bytes allocated.
func BenchmarkScaling(b *testing.B) {
	smallInput, largeInput := crowd(100_000), crowd(1_000_000)
	var small, large cost
	for b.Loop() {
		for range 10 { // as many players as the large run, so that both meet as much noise
			small.add(b, smallInput)
		}
		large.add(b, largeInput)
	}
	b.ReportMetric(large.seconds()/small.seconds(), "time-ratio")
	b.ReportMetric(large.mebibytes()/small.mebibytes(), "memory-ratio")
	b.ReportMetric(large.seconds(), "s/million")
	b.ReportMetric(large.mebibytes(), "MiB/million")
	b.ReportMetric(0, "ns/op") // hides a sum of both sizes
}

// crowd returns n players, and in the opposite order a line of three matches for each.
func crowd(n int) []byte {
	t := tabletennis.Tournament{Players: make([]tabletennis.Player, n), Lines: make([]tabletennis.Line, n)}
	for i := range n {
		name, rating := fmt.Sprintf("PLAYER%07d", i), 1000+i%2000
		t.Players[i] = tabletennis.Player{Name: name, Rating: rating}
		t.Lines[n-1-i] = tabletennis.Line{Name: name, Results: []int{rating + i%250, -rating, 1500}}
	}
	return t.Format()
}

type cost struct {
	runs      int
	elapsed   time.Duration
	allocated uint64
}

func (c *cost) seconds() float64   { return c.elapsed.Seconds() / float64(c.runs) }
func (c *cost) mebibytes() float64 { return float64(c.allocated) / (1 << 20) / float64(c.runs) }

func (c *cost) add(b *testing.B, input []byte) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	tournament, err := tabletennis.Parse(bytes.NewReader(input))
	if err != nil {
		b.Fatal(err)
	}
	if err := tournament.Report(io.Discard, tabletennis.Separator); err != nil {
		b.Fatal(err)
	}
	c.elapsed += time.Since(start)
	runtime.ReadMemStats(&after)
	c.allocated += after.TotalAlloc - before.TotalAlloc
	c.runs++
}
