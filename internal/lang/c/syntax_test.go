package c

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Macros can make almost any sequence of tokens compile.
func TestReaderSurvivesAnyTokens(t *testing.T) {
	words := strings.Fields(`( ) ( ) { } { } [ ] < > ; ; , = * & :: . -> : ? ~ a b f int struct class enum namespace ` +
		`typedef operator do while for if else goto auto #define #if #endif #else ## \ 0 "s"`)
	rapid.Check(t, func(t *rapid.T) {
		code := strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(words, "\n", "\n")), 10, 60).Draw(t, "code"), " ")
		names := newNameTable(rapid.Bool().Draw(t, "plus"), nil)
		f := readFile(names, "a.c", code, map[int]string{1: "ab("})
		names.resolve()
		for n := range f.Root.All() {
			if n.Start > n.End || n.Start > len(code) {
				t.Fatalf("the span %v is outside the text", n.Span)
			}
		}
	})
}
