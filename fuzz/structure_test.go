package fuzz

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/c"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/structure"
)

// FuzzStructure feeds the readers of declarations, of starter files and of the compiler's trees.
func FuzzStructure(f *testing.F) {
	for _, seed := range []string{
		"public static <T> Map<T, int[]> f(final int a[], String... s) throws E;",
		"class A extends B<C> implements D, E",
		"class A { @X(1) int[] t = {1}; void f() { /* } */ g(\"}\", '\\''); } }",
		"@staticmethod def f(self, a: List[int], /, b=(1, 2), *, c, **d) -> int:",
		"class A(b.B, metaclass=M)", "self.a",
		"class A:\n  x = 1\n  def f(a,\n b): \\\n    'doc'\n",
		"class A {", "class A { @a.b.", "\x01\x01\x01\x01",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		d, err := structure.ParseDeclaration(code)
		if err == nil && !strings.Contains(code, erased(d.Class())) {
			t.Errorf("the declaration names the class %q, which is not there", d.Class())
		}
		// No declaration has a body, so a brace after a whole one must be refused.
		if _, withBody := structure.ParseDeclaration(code + " {"); err == nil && withBody == nil && !hidesItsEnd(code) {
			t.Error("a declaration with a body was accepted")
		}
		files := []source.File{{Path: "A.java", Data: []byte(code)}, {Path: "a.py", Data: []byte(code)}}
		for _, language := range []*source.Language{source.Java, source.Python} {
			_, err := (structure.Unchanged{}).From(language, files, []string{"A"})
			if err == nil && !strings.Contains(code, "A") {
				t.Error("found a class that is not there")
			}
		}
		if tree, err := javac.ReadTree([]byte(code), "é"); err == nil {
			for n := range tree.Root.All() {
				if n.Start > n.End || n.End > len("é") {
					t.Errorf("span %v is outside the text", n.Span)
				}
			}
		}
	})
}

// FuzzCSyntax reads any text as C or C++. All that is found must lie within the text.
func FuzzCSyntax(f *testing.F) {
	f.Add(false, "#define N(x) x##1\n#if 0\nint a;\n#else\ntypedef struct s { int *p, q[2]; } t;\n#endif\n"+
		"static int f(t *a, int (*g)(void)) { for (int i = 0;;) do a->p[i] = N(f)(0) ? g() : 1; while (0); goto e; }")
	f.Add(true, "namespace n { template <class T> class A : public B { A(int x = 1) : y(x) {} ~A();"+
		"T operator()(); }; }"+
		"\nint n::A<int>::f() const { auto g = [&](int v) { return new std::vector<int>{v}; }; try {} catch (...) {} }")
	f.Fuzz(func(t *testing.T, plus bool, code string) {
		sources := []lang.Source{{File: source.File{Path: "a.c", Data: []byte(code)}}}
		facts := c.Describe(lists.Either(plus, source.CPP, source.C), sources, func(lang.Source) bool { return true },
			[]string{"# 1 \"a.c\"\n" + code})
		for _, file := range facts.Files {
			for n := range file.Root.All() {
				if n.Start < 0 || n.Start > n.End || n.End > len(file.Text) {
					t.Errorf("span %v is outside the text", n.Span)
				}
			}
		}
	})
}

// erased drops the type arguments and brackets of a name, whose spacing is not kept.
func erased(name string) string { return name[:strings.IndexAny(name+"<", "<[")] }

// hidesItsEnd reports whether what is added to a text could fall into a comment.
func hidesItsEnd(code string) bool {
	return strings.Contains(code, "//") || strings.Contains(code, "/*") ||
		structure.IsPython(code) && strings.ContainsAny(code, `#"'`)
}
