package pages

import (
	"fmt"
	"math"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// mostSteps is how many labels fit side by side on a phone.
const mostSteps = 20

// A bar counts the marks from its Label up to the next bar's. Lengths are percentages of the chart.
type bar struct {
	Label, Title string
	Count        int
	Top, Height  string
}

// histogram counts marks in steps of a round size. Marks past full, from a bonus, widen it.
func histogram(marks []float64, full float64) []bar {
	top := max(full, slices.Max(marks))
	step := roundStep(top)
	barOf := func(mark float64) int { return int(result.Round(max(mark, 0) / step)) }
	bars, tallest := make([]bar, barOf(top)+1), 0
	for _, mark := range marks {
		b := &bars[barOf(mark)]
		b.Count++
		tallest = max(tallest, b.Count)
	}
	for i := range bars {
		const room = 88 // The rest is for the count above the tallest bar.
		b, from := &bars[i], float64(i)*step
		height := room * float64(b.Count) / float64(tallest)
		b.Label, b.Top, b.Height = report.Points(from), fmt.Sprintf("%.1f%%", 100-height), fmt.Sprintf("%.1f%%", height)
		span := b.Label + " to under " + report.Points(from+step)
		if from >= top {
			span = b.Label
		}
		b.Title = span + ": " + text.Count(b.Count, "student")
	}
	return bars
}

func roundStep(top float64) float64 {
	for power := 0; ; power++ {
		for _, digit := range []float64{1, 2, 5} {
			if step := digit * math.Pow10(power); top <= step*mostSteps {
				return step
			}
		}
	}
}

func mean(marks []float64) float64 {
	return lists.Sum(marks, func(mark float64) float64 { return mark }) / float64(len(marks))
}

func median(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
