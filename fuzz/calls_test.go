package fuzz

import (
	"bytes"
	"testing"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang/snippet"
)

// FuzzSnippet checks that whatever parses as calls is written as Java that parses to the same.
func FuzzSnippet(f *testing.F) {
	for _, seed := range []string{
		"Team t = new Team(\"å\\n\", 'x', -1L, 2.5e-9); // or class Side\nt.add(null); // any result; read by a, b\n",
		"int[][] a = {{1}, {}};\nSystem.out.println(Arrays.deepToString(a));",
		"var l = new ArrayList<>(List.of(1));\r\nSystem.out.println((Object) l instanceof java.util.Set); " +
			"A.x = l == l;",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		steps, err := snippet.Java.Parse(source)
		if err != nil || len(source) > 2*snippet.MaxNesting {
			return // writing may add brackets, and so pass the limit on nesting
		}
		written := snippet.Java.Bytes(steps)
		if again, err := snippet.Java.Parse(written); err != nil || !bytes.Equal(snippet.Java.Bytes(again), written) {
			t.Fatalf("%q came back as %q, %v", written, snippet.Java.Bytes(again), err)
		}
	})
}

// FuzzCallResults checks that any result which can be read equals itself.
func FuzzCallResults(f *testing.F) {
	for _, seed := range []string{
		`prints "a\n", returns [1, -2.5, NaN, set["a"], {1: B{x: null}}]`, `throws B extends C, saying "x", ` +
			`at "A.java:1"`, "skipped",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, result string) {
		transcript := []byte("A.f(); // " + result)
		c, err := calls.NewCase(snippet.Java, []byte("A.f();"), transcript, transcript)
		if err != nil {
			return
		}
		if c.Compare(compare.Options{}) != nil || c.Screen() != nil || c.Misshapen() != nil {
			t.Fatal("the result differs from itself")
		}
	})
}
