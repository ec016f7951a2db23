package javac

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func installed(t testing.TB) []*jdk.JDK {
	testenv.Slow(t)
	all := jdk.Installed()
	if len(all) == 0 {
		testenv.Missing(t, "a JDK")
	}
	return all
}

func newServer(t testing.TB, j *jdk.JDK) *Server {
	level, err := sandbox.Best()
	if err != nil {
		level = sandbox.None
	}
	s := New(j, level)
	t.Cleanup(func() { s.Close() })
	return s
}

func root(text string) []Source { return []Source{{Name: "A.java", Text: text, Root: true}} }

func TestServerHasNoWarnings(t *testing.T) {
	all := installed(t)
	if err := all[len(all)-1].Lint(t.Context(), Sources); err != nil {
		t.Error(err)
	}
}

func TestServerRecovers(t *testing.T) {
	s := newServer(t, installed(t)[0])
	works := func(after string) {
		t.Helper()
		c, err := s.Compile(t.Context(), root("class A {}"))
		if err != nil || !strings.HasPrefix(string(c.Classes["A"]), "\xca\xfe\xba\xbe") {
			t.Fatalf("after %s: got %+v, %v", after, c.Problems, err)
		}
	}
	works("starting")

	c, err := s.Compile(t.Context(), root("class A { umpire.javac.Server s; }"))
	if err != nil || len(c.Problems) != 1 {
		t.Errorf("the server's own classes: got %+v, %v; want them out of sight", c.Problems, err)
	}

	s.process.Close()
	works("being killed")

	slow := root("class A {" + strings.Repeat("{ java.util.List.of(1).stream().map(n -> n + 1).count(); }",
		20_000) + "}")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.Compile(ctx, slow); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("cancelled: got %v", err)
	}

	usual := s.limits
	s.limits.Time = 100 * time.Millisecond
	if _, err := s.Compile(t.Context(), slow); !errors.As(err, new(*LimitError)) {
		t.Errorf("slow compilation: got %v, want a LimitError", err)
	}
	s.limits = usual

	doubling := `class A { static final String s0 = "x";`
	for i := range 40 {
		doubling += fmt.Sprintf("static final String s%d = s%d + s%[2]d;", i+1, i)
	}
	if _, err := s.Compile(t.Context(), root(doubling+"}")); !errors.As(err, new(*LimitError)) {
		t.Errorf("a constant of a terabyte: got %v, want a LimitError", err)
	}

	deep := "class A { int n = " + strings.Repeat("(", 300_000) + "1" + strings.Repeat(")", 300_000) + "; }"
	outlines, err := s.Outline(t.Context(), append(root(deep), root("class B {}")...))
	if err != nil || len(outlines[0].Problems) == 0 || len(outlines[1].Types) != 1 {
		t.Errorf("deep nesting: got %+v, %v; want it to spoil that file alone", outlines, err)
	}
	works("deep nesting")
}

// BenchmarkCold reports the CPU time of a new server that outlines and compiles one
// file, and BenchmarkWarm the time that the same takes later.
func BenchmarkCold(b *testing.B) {
	for _, j := range installed(b) {
		b.Run(fmt.Sprint("jdk", j.Major), func(b *testing.B) {
			var cpu time.Duration
			for b.Loop() {
				s := newServer(b, j)
				rehearse(b, s)
				cpu += s.process.Close().CPU
			}
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}

func BenchmarkWarm(b *testing.B) {
	for _, j := range installed(b) {
		b.Run(fmt.Sprint("jdk", j.Major), func(b *testing.B) {
			s := newServer(b, j)
			rehearse(b, s)
			for b.Loop() {
				rehearse(b, s)
			}
			b.ReportMetric(s.process.Close().CPU.Seconds()*1000/float64(b.N+1), "cpu-ms/op")
		})
	}
}

func rehearse(b *testing.B, s *Server) {
	text, err := Sources.ReadFile("server/Wire.java")
	if err != nil {
		b.Fatal(err)
	}
	sources := []Source{{Name: "Wire.java", Text: string(text), Root: true}}
	if _, err := s.Outline(b.Context(), sources); err != nil {
		b.Fatal(err)
	}
	if c, err := s.Compile(b.Context(), sources); err != nil || len(c.Problems) > 0 {
		b.Fatal(c.Problems, err)
	}
}
