package mutant

import (
	"path"
	"regexp"
	"strings"
)

// A language is how one family of source files is cut into tokens.
type language struct {
	// skipped matches what is never changed: comments, strings and imports.
	skipped string
	// own are operators that other languages read as two.
	own    string
	python bool
}

const (
	quoted     = `"(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\(?s:.))*'`
	slashed    = `//.*|/\*(?s:.*?)\*/`
	textBlock  = `"""(?:[^\\]|\\(?s:.))*?"""`
	word       = `[\pL_$][\pL\pN_$]*`
	number     = `0[xX][\w.]*|\.?\d(?:[eE][+-]|'\d|[\w.])*`
	operators  = `<<=?|>>>?=?|->|\+\+|--|&&|\|\||[-+*/%<>=!&|^]=?`
	directives = `(?m:^[ \t]*#[ \t]*(?:include|pragma|error|warning)\b.*)`
)

func languageOf(file string) (language, bool) {
	switch strings.ToLower(path.Ext(file)) {
	case ".java":
		return language{skipped: slashed + `|\bimport\s[^;]*;|` + textBlock + `|` + quoted}, true
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".hh":
		return language{skipped: slashed + `|` + directives + `|(?:u8|[uUL])?R"\w*\((?s:.*?)\)\w*"|` + quoted, own: `<=>|`}, true
	case ".go":
		return language{skipped: slashed + "|`[^`]*`|" + quoted, own: `<-|:=|`}, true
	case ".py":
		return language{
			skipped: `#.*|(?m:^[ \t]*(?:import|from)\s.*)|` + textBlock + `|'''(?:[^\\]|\\(?s:.))*?'''|` + quoted,
			own:     `\*\*=?|//=?|:=|`, python: true,
		}, true
	}
	return language{}, false
}

// A token is a word, a number, an operator or any other sign. A string or a character is just its quote.
type token struct {
	text  string
	start int
}

func (l language) scan(source string) []token {
	pattern := regexp.MustCompile(`(` + l.skipped + `)|` + word + `|` + number + `|` + l.own + operators + `|\S`)
	var tokens []token
	for _, m := range pattern.FindAllStringSubmatchIndex(source, -1) {
		t := token{source[m[0]:m[1]], m[0]}
		if m[2] >= 0 {
			if strings.ContainsAny(t.text[:1], "/# \t") || !strings.ContainsAny(t.text[len(t.text)-1:], "\"'`") {
				continue
			}
			isCharacter := t.text[0] == '\'' && !l.python
			if t.text = `"`; isCharacter {
				t.text = "'"
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}
