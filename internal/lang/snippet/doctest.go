package snippet

import (
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// An Example is a statement of a doctest, with what Python's prompt is to show for it.
type Example struct{ Code, Shown string }

var (
	prompt  = text.Pattern(`(?m)^[ \t]*>>>( |$)`)
	skipped = text.Pattern(`#\s*doctest:.*\+SKIP`)
	// closing ends a docstring, or a block of code in Markdown.
	closing = text.Pattern("^\\s*(```|\"\"\"\\s*$|'''\\s*$)")
)

// IsDoctest reports whether a text has a line that begins with Python's prompt.
func IsDoctest(written []byte) bool { return prompt().Match(written) }

// Doctest returns the examples in a text, without those that it says to skip.
func Doctest(written string) (examples []Example) {
	lines := strings.Split(written, "\n")
	for i := 0; i < len(lines); i++ {
		if !prompt().MatchString(lines[i]) {
			continue
		}
		margin, code, _ := strings.Cut(lines[i], ">>>")
		e := Example{Code: strings.TrimSpace(code)}
		for ; i+1 < len(lines) && strings.HasPrefix(lines[i+1]+" ", margin+"... "); i++ {
			e.Code += "\n" + strings.TrimPrefix(lines[i+1][len(margin)+3:], " ")
		}
		for ; i+1 < len(lines) && strings.TrimSpace(lines[i+1]) != "" && !prompt().MatchString(lines[i+1]) &&
			!closing().MatchString(lines[i+1]); i++ {
			e.Shown += strings.ReplaceAll(strings.TrimPrefix(lines[i+1], margin), "<BLANKLINE>", "") + "\n"
		}
		if e.Code = strings.TrimSpace(e.Code); e.Code != "" && e.Code[0] != '#' && !skipped().MatchString(e.Code) {
			examples = append(examples, e)
		}
	}
	return examples
}

// PythonLiteral reads a value that is written as Python's prompt shows it, if it is plain data.
func PythonLiteral(written string) (_ Value, ok bool) {
	p := &parser{tokens: Python.tokens(written)}
	for i, t := range p.tokens {
		if t == "..." || t != "set" && t != "float" && IsPythonName(t) && i+1 < len(p.tokens) {
			return nil, false
		}
	}
	v := p.pythonValue()
	return v, p.end() == nil
}
