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
		{JavaScript, "#!/bin/node\na = /['/]\\//g", "#!/bin/node|a|=|/['/]\\//g"},
		{JavaScript, "b++ / c / (d) / 2 / e", "b|+|+|/|c|/|(|d|)|/|2|/|e"},
		{JavaScript, "`a${ {b: `}${'`'}`} }\\`` / 2 // /", "`a${ {b: `}${'`'}`} }\\``|/|2|// /"},
		{JavaScript, "return /* a */ /\"/.b", "return|/* a */|/\"/|.|b"},
		{Rust, `<'a>(&'a b, 'c', '\'', b'"')`, `<|'a|>|(|&|'a|b|,|'c'|,|'\''|,|b'"'|)`},
		{Rust, "r#\"a\"\\\"# \"b\n\" /* /* */ */ c", "r#\"a\"\\\"#|\"b\n\"|/* /* */ */|c"},
		{Rust, "0..9 1.max(2.5e-3f64)", "0|.|.|9|1|.|max|(|2.5e-3f64|)"},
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
