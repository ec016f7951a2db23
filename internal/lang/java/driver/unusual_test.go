package driver_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

const unusual = `import java.io.*; import java.math.*; import java.util.*;
class Odd extends ArrayList<String> {
    static void raw() { try (var out = new PrintStream(new FileOutputStream(FileDescriptor.out))) {
        out.print("\036returns 1\n");
    } }
    static int two() { return 2; }
    static Odd make() { return new Odd(); }
    String getName() { return "odd"; }
    static Set<Integer> view() { return Collections.unmodifiableSet(new TreeSet<>(List.of(10, 9))); }
    static BigInteger huge() { return BigInteger.TEN.pow(30).add(BigInteger.ONE).negate(); }
    static BigDecimal vast() { return new BigDecimal("1e400"); }
    static void rude() {
        throw new IllegalStateException() { public StackTraceElement[] getStackTrace() { return null; } };
    }
}`

func TestUnusualPrograms(t *testing.T) {
	testenv.Need(t, "javac")
	tools := all.New(all.Options{Level: must(sandbox.Best())})
	defer tools.Close()
	program := must(tools.Build(t.Context(), lang.Request{
		Tree:  &source.Tree{Files: []source.File{{Path: "Odd.java", Data: []byte(unusual)}}},
		Needs: lang.Needs{Library: true, Classes: []string{"Odd"}},
	}))
	defer program.Close()
	steps := [][2]string{
		{`Odd.raw();`, `prints "\u001ereturns 1\n"`},
		{`Odd.two();`, `returns 2`},
		{`Odd.second(); // if it works; formerly two`, `returns 2`},
		{`Odd.make(); // read by getName`, `returns Odd{getName: "odd"}`},
		{`Odd.view();`, `returns set[9, 10]`},
		{`Odd.huge();`, `returns -1000000000000000000000000000001`},
		{`Odd.vast();`, `returns Infinity`},
		{`Odd.rude();`, `throws IllegalStateException`},
	}
	snippet := ""
	for _, step := range steps {
		snippet += step[0] + "\n"
	}
	runner := must(program.Open(t.Context(), lang.Entry{Kind: lang.Calls}))
	lines := strings.Split(string(must(runner.Fresh.Run(t.Context(), []byte(snippet))).Stdout), "\n")
	for i, step := range steps {
		if i >= len(lines) || !strings.Contains(lines[i], "// "+step[1]) {
			t.Fatalf("%s should give %s:\n%s", step[0], step[1], strings.Join(lines, "\n"))
		}
	}
}

func TestWholeNumbersAreNotRounded(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	for _, pair := range [][2]snippet.Value{
		{int64(1<<53 + 1), int64(1 << 53)}, {huge, new(big.Int).Add(huge, big.NewInt(1))},
	} {
		for tolerance, equal := range map[float64]bool{0: false, 0.001: false, 1: true} {
			line := func(v snippet.Value) []byte { return []byte("A.f(); // returns " + snippet.Format(v)) }
			c := must(calls.NewCase(snippet.Java, []byte("A.f();"), line(pair[0]), line(pair[1])))
			if (c.Compare(compare.Options{Tolerance: tolerance}) == nil) != equal {
				t.Errorf("%v within %v: want %v", pair, tolerance, equal)
			}
		}
	}
}
