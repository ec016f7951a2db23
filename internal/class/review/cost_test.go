package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkReview sets a class of 1,000 beside one of 20. Everyone has 200 lines of code, an adjustment and three
// comments. The two are served at the same time and asked in turn, so both bear the work in the background.
func BenchmarkReview(b *testing.B) {
	var courses []*course
	for _, size := range []int{20, 1000} {
		c := newCourse(b, size)
		adjustments, comments := "id,manual_points\n", "id,points,comment\n"
		for i, s := range c.class.Students {
			c.store(i, strings.Repeat(program, 50), i%2 == 1)
			adjustments += s.ID + ",1\n"
			for k := range 3 {
				comments += fmt.Sprintf("%s,-0.5,This is the remark number %d of the usual ones.\n", s.ID, (3*i+k)%40)
			}
		}
		c.must(c.dir.WriteClass(c.class))
		c.put("adjustments.csv", adjustments)
		c.put("comments.csv", comments)
		courses = append(courses, c.serve())
	}
	times := map[string]*[2][]time.Duration{"open": {}, "points": {}, "comment": {}}
	for round := 0; b.Loop(); round++ {
		for i, c := range courses {
			var p page
			measure := func(what string, do func() page) {
				start := time.Now()
				p = do()
				times[what][i] = append(times[what][i], time.Since(start))
				p.want(ok)
			}
			measure("open", func() page { return c.open(fmt.Sprint("s", round%20)) })
			measure("points", func() page { return p.set("manual_points", fmt.Sprint(round/20%2)) })
			measure("comment", func() page { return p.comment(fmt.Sprint("Remark ", round), "") })
			p.send(fmt.Sprint("\nRemark ", round), "delete", "yes")
		}
	}
	b.ReportMetric(0, "ns/op")
	for what, both := range times {
		median := func(i int) float64 { return slices.Sorted(slices.Values(both[i]))[len(both[i])/2].Seconds() }
		b.ReportMetric(1000*median(1), what+"-ms")
		b.ReportMetric(median(1)/median(0), what+"-1000/20")
	}
}
