package code

import (
	"path"
	"strconv"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/umpire/umpire/internal/source"
)

// maxColoured is how much of a file gets colours.
const maxColoured = 200 << 10

// colours returns those of a result.CodeFile. They are worked out once, here, because that takes far longer than
// writing a page. A lexer can be very slow on text that is no program, so what is left at the deadline stays plain.
func colours(name, code string, deadline time.Time) string {
	var lexer chroma.Lexer
	if language := source.Of(name); language != nil {
		lexer = lexers.Get(language.Name) // since chroma gives some extensions to several languages
	} else {
		lexer = lexers.Match(path.Base(name))
	}
	if lexer == nil {
		return ""
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code[:min(len(code), maxColoured)])
	if err != nil {
		return ""
	}
	var runs []byte
	kind, size := byte('p'), 0
	for t := next(); t != chroma.EOF && time.Now().Before(deadline); t = next() {
		if its := kindOf(t.Type); its != kind && t.Value != "" {
			runs, kind, size = strconv.AppendInt(append(runs, kind), int64(size), 10), its, 0
		}
		size += len(t.Value)
	}
	return string(strconv.AppendInt(append(runs, kind), int64(size), 10))
}

// kindOf gives k for a keyword, d a directive, c a comment, s a string, v a number, f a function or class
// that is being defined, and p all else.
func kindOf(t chroma.TokenType) byte {
	switch {
	case t.InCategory(chroma.Keyword) || t == chroma.OperatorWord:
		return 'k'
	case t.InSubCategory(chroma.CommentPreproc) || t == chroma.NameDecorator:
		return 'd'
	case t.InCategory(chroma.Comment):
		return 'c'
	case t.InSubCategory(chroma.LiteralString):
		return 's'
	case t.InSubCategory(chroma.LiteralNumber):
		return 'v'
	case t.InSubCategory(chroma.NameFunction) || t == chroma.NameClass:
		return 'f'
	}
	return 'p'
}
