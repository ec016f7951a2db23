package fuzz

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/source"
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

func FuzzPythonCalls(f *testing.F) {
	for _, seed := range []string{
		"box = Box([1, (2,)], key=lambda a, b: a)  # read by x; any result\nbox.size = -box[0]\n",
		">>> for n in {1: b'\\xff'}:\n...     print(n)\n1\n", "f(1,  # one\n  2)\n@d\ndef f(): pass\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		steps, err := snippet.Python.Parse(source)
		if outline, _ := snippet.PythonOutline.Parse(source); err == nil && len(outline) != len(steps) {
			t.Fatalf("the outline has %d of %d steps", len(outline), len(steps))
		}
		if sample, err := calls.Doctest("", string(source), nil); err == nil && len(sample.Input) > 0 &&
			!snippet.IsDoctest(sample.Output) {
			t.Fatalf("the sample shows %q", sample.Output)
		}
	})
}

func FuzzPythonResults(f *testing.F) {
	for _, seed := range []string{
		`prints 'a\n', returns [(1,), -2.5, float('nan'), {'a'}, {1: B{x: None}}, iter([b'\x00', ...]), 0xff]`,
		`raises B extends C, saying "it's", leaves argument 1 as array([Fraction('1/2')])`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, result string) {
		transcript := []byte("f(x)  # " + result)
		c, err := calls.NewCase(snippet.Python, []byte("f(x)"), transcript, transcript)
		if err != nil {
			return
		}
		c.Compare(compare.Options{})
		written := c.Transcript(c.Snippet, c.Want)
		again, err := c.Results(c.Snippet, written)
		if err != nil || !bytes.Equal(c.Transcript(c.Snippet, again), written) {
			t.Fatalf("%q came back as %q, %v", written, c.Transcript(c.Snippet, again), err)
		}
	})
}

// FuzzCCalls reads any code for its prototypes. What then parses as calls must be written so that it parses again.
func FuzzCCalls(f *testing.F) {
	f.Add("typedef struct { int x; char s[4]; } P;\nint f(const P *p, int a[][2], double *out) { return *out = 1; }",
		"P p = {1, \"a\"};\nint a[][2] = {{1, 2}};\ndouble x = 1, y;\nprintf(\"%d\", f(&p, a, &y)); // any result\n")
	f.Add("#define N 3\nenum E { A };\nclass S { public: S(int n = N); std::vector<std::string> f(E e) const; };",
		"S s(2);\ns.f(A);\n")
	f.Fuzz(func(t *testing.T, code, calls string) {
		dialect := ccode.Declared(source.CPP, source.File{Path: "a.cpp", Data: []byte(code)}).Dialect()
		steps, err := dialect.Parse([]byte(calls))
		if err != nil || len(calls) > 2*snippet.MaxNesting {
			return
		}
		if again, err := dialect.Parse(dialect.Bytes(steps)); err != nil || len(again) != len(steps) {
			t.Fatalf("%q came back as %q, %v", dialect.Bytes(steps), dialect.Bytes(again), err)
		}
	})
}

func FuzzNotebook(f *testing.F) {
	f.Add([]byte(`{"cells": [{"cell_type": "code", "source": ["%time f(\n", "% 2)\n", "  !ls"]}]}`))
	f.Fuzz(func(t *testing.T, notebook []byte) {
		code, err := source.NotebookCode(source.File{Path: "a.ipynb", Data: notebook})
		if err == nil && (!utf8.Valid(code) || len(code) > 0 && code[len(code)-1] != '\n') {
			t.Fatalf("the code is %q", code)
		}
	})
}
