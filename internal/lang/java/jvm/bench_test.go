//go:build unix

package jvm

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/tournament"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/ref/tabletennis"
)

// cpu is the CPU time of this process and of the children that it has waited for.
func cpu() (total time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var u syscall.Rusage
		_ = syscall.Getrusage(who, &u)
		total += time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	return total
}

// BenchmarkThousandCases runs table tennis solutions on 1,000 cases, with the start of
// the sandbox and the JVM, beside plain java on 10 of those cases, scaled up.
func BenchmarkThousandCases(b *testing.B) {
	const cases, plainCases = 1000, 10
	var inputs, outputs [cases][]byte
	for i := range cases {
		inputs[i], _ = choice.Draw(1, "bench", i, func(s gen.Source) []byte {
			t := tournament.Valid(s)
			var want bytes.Buffer
			must(b, t.Report(&want, tabletennis.Separator))
			outputs[i] = want.Bytes()
			return t.Format()
		})
	}
	styles := []struct {
		name string
		edit *strings.Replacer
	}{
		{"solution", strings.NewReplacer()},
		{"static", strings.NewReplacer("Scanner stdin;", "static Scanner stdin;")},
		{"printf-static-exit", strings.NewReplacer("Scanner stdin;", "static Scanner stdin;",
			"System.out.println(", `System.out.printf("%s%n", `, `Program 1");`, `Program 1"); System.exit(0);`)},
	}
	for _, j := range installed(b) {
		for _, style := range styles {
			b.Run(j.Version+"/"+style.name, func(b *testing.B) {
				classes := compile(b, j, solution(b, style.edit))
				c := Config{JDK: j, Level: level(b), Classes: classes}
				must(b, machine(b, c).Close()) // fills the cache
				start := cpu()
				for b.Loop() {
					m := machine(b, c)
					subject := m.Runner("Prog1").Fast
					for i, input := range inputs {
						if got := run(b, subject, string(input)); !bytes.Equal(got.Stdout, outputs[i]) {
							b.Fatalf("case %d printed %s%s", i, got.Stdout, got.Stderr)
						}
					}
					must(b, m.Close())
				}
				warm := (cpu() - start).Seconds() / float64(b.N)
				plain := plainCost(b, j, classes, inputs[:plainCases]).Seconds() * cases / plainCases
				b.ReportMetric(warm, "cpu-s")
				b.ReportMetric(plain, "java-cpu-s")
				b.ReportMetric(plain/warm, "times-cheaper")
			})
		}
	}
}

func solution(t testing.TB, edit *strings.Replacer) map[string]string {
	paths, err := filepath.Glob(testenv.Path("spec", "table-tennis", "solution", "*.java"))
	must(t, err)
	sources := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		sources[filepath.Base(path)] = edit.Replace(string(data))
	}
	return sources
}

func plainCost(t testing.TB, j *jdk.JDK, classes map[string][]byte, inputs [][]byte) time.Duration {
	jar := filepath.Join(t.TempDir(), "classes.jar")
	must(t, writeJar(jar, classes))
	start := cpu()
	for _, input := range inputs {
		cmd := exec.Command(j.Java, "-cp", jar, "Prog1")
		cmd.Stdin = bytes.NewReader(input)
		must(t, cmd.Run())
	}
	return cpu() - start
}
