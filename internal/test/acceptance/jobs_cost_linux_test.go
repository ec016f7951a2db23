package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/test/testenv"
)

// BenchmarkJobs finds the most JVMs that are alive at once, and the most memory that all processes hold together.
// Each run starts with an empty cache, and so has the assignment's own programs to run too.
func BenchmarkJobs(b *testing.B) {
	watch := func(name string, jobs int, args ...string) {
		args = append(args, "--jobs", fmt.Sprint(jobs))
		b.Run(fmt.Sprint(name, "/jobs-", jobs), func(b *testing.B) {
			for b.Loop() {
				emptyCache(b)
				p := startWithin(b, time.Hour, "", append([]string{binary}, args...)...)
				var mostJVMs, mostKiB int
				for alive := true; alive; time.Sleep(50 * time.Millisecond) {
					jvms, kiB := census(strconv.Itoa(p.cmd.Process.Pid))
					alive = kiB > 0
					mostJVMs, mostKiB = max(mostJVMs, jvms), max(mostKiB, kiB)
				}
				if p.wait(b).cmd.ProcessState.ExitCode() > 1 {
					b.Fatal(p)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(mostJVMs), "JVMs")
				b.ReportMetric(float64(mostKiB>>10), "MiB")
			}
		})
	}
	mistakes := testenv.Path("testdata", "submissions", "land-unter", "many-mistakes")
	watch("land-unter", 1, "check", "land-unter", mistakes)
	for _, jobs := range []int{1, 2, 4} {
		watch("class-of-24", jobs, "grade", "table-tennis", mixedClass(b, 24), "--out", "graded")
	}
}

var sharedOut = regexp.MustCompile(`(?m)^Pss: +(\d+)`)

// census looks at a process and its descendants. Memory that several share counts once.
func census(pid string) (jvms, kiB int) {
	read := func(path string) string {
		text, _ := os.ReadFile(path) // it may have just ended
		return string(text)
	}
	if size := sharedOut.FindStringSubmatch(read("/proc/" + pid + "/smaps_rollup")); size != nil {
		kiB, _ = strconv.Atoi(size[1])
		jvms = strings.Count(read("/proc/"+pid+"/comm"), "java")
	}
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range threads {
		for child := range strings.FieldsSeq(read(list)) {
			more, size := census(child)
			jvms, kiB = jvms+more, kiB+size
		}
	}
	return jvms, kiB
}
