//go:build unix

package acceptance

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/test/testenv"
)

// A smallClass is the starter assignment, and Python submissions of which two in three are wrong.
type smallClass struct {
	assignment, submissions string
	size                    int
}

func newSmallClass(t *testing.T, size int) smallClass {
	t.Helper()
	testenv.Need(t, "python3")
	c := smallClass{filepath.Join(t.TempDir(), "hw"), t.TempDir(), size}
	umpire(t, "init", c.assignment).wantExit(t, 0)
	if err := turnPlacesOff(c.assignment); err != nil {
		t.Fatal(err)
	}
	solution := readFile(t, filepath.Join(c.assignment, "solution", "main.py"))
	sources := []string{solution, replaceOnce(t, solution, ">= 50", ">= 70"), replaceOnce(t, solution, "max(", "min(")}
	for i := range size {
		c.submit(t, i, sources[i%len(sources)])
	}
	return c
}

func (c smallClass) submit(t *testing.T, student int, source string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(c.submissions, fmt.Sprintf("s%02d.py", student)), []byte(source),
		0o644); err != nil {
		t.Fatal(err)
	}
}

func (c smallClass) command(out string, flags ...string) []string {
	return append([]string{binary, "grade", c.assignment, c.submissions, "--out", out, "--cases", "24"}, flags...)
}

// grade demands that so many submissions are judged, and returns grades.csv.
func (c smallClass) grade(t *testing.T, out string, judged int, flags ...string) string {
	t.Helper()
	p := start(t, "", c.command(out, flags...)...).wait(t).wantExit(t, 0)
	if want := fmt.Sprintf("judging %d,", judged); judged >= 0 && !strings.Contains(p.stderr.String(), want) {
		t.Errorf("want %q\n%s", want, p)
	}
	return readFile(t, filepath.Join(out, "grades.csv"))
}

func TestEveryWayToAClassGivesTheSameGrades(t *testing.T) {
	const anyNumber = -1
	size := 3
	if testenv.Sweep() {
		size = 6
	}
	c := newSmallClass(t, size)
	whole := t.TempDir()
	began := time.Now()
	want := c.grade(t, whole, c.size)
	took := time.Since(began)
	for _, row := range []string{"s00,s00,pass,5,5", "s01,s01,fail,2,5", "s02,s02,fail,3,5"} {
		if !strings.Contains(want, row) {
			t.Fatalf("no row %s in\n%s", row, want)
		}
	}
	same := func(t *testing.T, got string) {
		t.Helper()
		if got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}

	t.Run("three shards", func(t *testing.T) {
		out := t.TempDir()
		c.grade(t, out, size/3, "--shard", "3/3")
		if p := umpire(t, "report", out).wantExit(t, 2); strings.Count(p.stdout.String(), "is missing") != 2 ||
			!strings.Contains(p.stdout.String(), "shard 2/3") {
			t.Errorf("want shards 1 and 2 named as missing\n%s", p)
		}
		first := start(t, "", c.command(out, "--shard", "1/3")...)
		second := start(t, "", c.command(out, "--shard", "2/3")...)
		first.wait(t).wantExit(t, 0)
		second.wait(t).wantExit(t, 0)
		umpire(t, "report", out).wantExit(t, 0)
		same(t, readFile(t, filepath.Join(out, "grades.csv")))
	})

	t.Run("killed at random moments", func(t *testing.T) {
		for _, seed := range seeds() {
			out, random := t.TempDir(), rand.New(rand.NewPCG(uint64(seed), 0))
			for range 3 {
				p := start(t, "", c.command(out)...)
				time.Sleep(time.Duration(random.Float64() * float64(took) / 2))
				_ = p.cmd.Process.Kill() // it may have finished
				p.wait(t)
			}
			same(t, c.grade(t, out, anyNumber))
		}
	})

	t.Run("a full disk", func(t *testing.T) {
		// A limit on file size refuses writes as a full disk does, here those of more than 1 KiB.
		out := t.TempDir()
		limited := append([]string{testenv.Need(t, "sh"), "-c", `trap '' XFSZ; ulimit -f 2; exec "$@"`, "sh"},
			c.command(out)...)
		start(t, "", limited...).wait(t).wantExit(t, 2)
		same(t, c.grade(t, out, anyNumber))
	})

	t.Run("a rerun judges what changed", func(t *testing.T) {
		same(t, c.grade(t, whole, 0))
		if err := os.WriteFile(filepath.Join(whole, "results", "s02.json"), []byte(`{"format": 1, "sco`),
			0o644); err != nil {
			t.Fatal(err)
		}
		same(t, c.grade(t, whole, 1))
		c.submit(t, 1, readFile(t, filepath.Join(c.submissions, "s00.py")))
		if got := c.grade(t, whole, 1); !strings.Contains(got, "s01,s01,pass") {
			t.Errorf("the new submission does not count:\n%s", got)
		}
		c.grade(t, whole, c.size, "--seed", "2")
		script := filepath.Join(c.assignment, "checks.star")
		if err := os.WriteFile(script, []byte(replaceOnce(t, readFile(t, script), "g.list(1, 20", "g.list(1, 30")),
			0o644); err != nil {
			t.Fatal(err)
		}
		c.grade(t, whole, c.size, "--seed", "2")
	})
}
