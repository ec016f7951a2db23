package fuzz

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/structure"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/java/javac"
)

// FuzzStructure feeds the readers of declarations, of starter files and of the compiler's trees.
func FuzzStructure(f *testing.F) {
	for _, seed := range []string{
		"public static <T> Map<T, int[]> f(final int a[], String... s) throws E;", "class A extends B<C> implements D, E",
		"class A { @X(1) int[] t = {1}; void f() { /* } */ g(\"}\", '\\''); } }", "class A {", "class A { @a.b.", "\x01\x01\x01\x01",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if d, err := structure.ParseDeclaration(source); err == nil && d.NeedsClass() && strings.TrimSpace(source) == "" {
			t.Error("nothing was taken for a declaration")
		}
		files := []submission.File{{Path: "A.java", Data: []byte(source)}}
		if _, err := (structure.Unchanged{}).From(files, []string{"A"}); err == nil && !strings.Contains(source, "A") {
			t.Error("found a class that is not there")
		}
		if tree, err := javac.ReadTree([]byte(source), "é"); err == nil {
			for n := range tree.Root.All() {
				if n.Start > n.End || n.End > len("é") {
					t.Errorf("span %v is outside the text", n.Span)
				}
			}
		}
	})
}
