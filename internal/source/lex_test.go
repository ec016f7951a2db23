package source

import (
	"strings"
	"testing"
)

func TestLexCutsTextAsEachLanguageDoes(t *testing.T) {
	for _, c := range []struct {
		language   *Language
		text, want string // want has a | between tokens
	}{
		{Java, `s = "a // \" b"; // end`, `s|=|"a // \" b"|;|// end`},
		{Java, "'\"' /* a\n*/ ä$1", "'\"'|/* a\n*/|ä$1"},
		{Java, "\"\"\"\n\"a\"\n\"\"\" 1.5e-3f 0xE-1", "\"\"\"\n\"a\"\n\"\"\"|1.5e-3f|0xE|-|1"},
		{Java, "\"never closed\nx /* nor this", "\"never closed|x|/* nor this"},
		{Python, "a // b # 'c\n'''#\n'''", "a|/|/|b|# 'c|'''#\n'''"},
		{CPP, `1'000 R"x(\")x" y`, `1'000|R"x(\")x"|y`},
		{Go, "`\\` + .5", "`\\`|+|.5"},
	} {
		var got []string
		for token := range c.language.Lex(c.text) {
			got = append(got, c.text[token.Start:token.End()])
		}
		if cut := strings.Join(got, "|"); cut != c.want {
			t.Errorf("%s: got %q, want %q", c.language.Name, cut, c.want)
		}
	}
}
