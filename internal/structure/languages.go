package structure

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// Languages returns those in which a check has a meaning, and whether it holds names or code
// that belong to just one of them.
func Languages(c Check) (all []*source.Language, particular bool) {
	both := []*source.Language{source.Java, source.Python}
	switch c := c.(type) {
	case ForbidSyntax:
		return lists.Where(described, func(l *source.Language) bool {
			return slices.ContainsFunc(c.Words, func(word string) bool {
				return slices.Contains(constructs[syntax.Construct(word)].languages, l)
			})
		}), false
	case Recursive:
		return described, false
	case Forbid:
		return described, true
	case MaxLines, LeftoverComments, Commented, AllowedNumbers:
		return both, false
	case ExactSize:
		return []*source.Language{source.Java}, true
	}
	return both, true
}

var (
	heads           = []string{"if", "for", "while", "switch", "catch"}
	afterParameters = []string{"const", "noexcept", "override", "throws"}
)

// Defined returns the names of the functions and classes that files may define.
func Defined(files []source.File) map[string]bool {
	names := map[string]bool{}
	for _, f := range files {
		language := source.Of(f.Path)
		if language == nil {
			continue
		}
		code := string(f.Data)
		tokens, _ := lex(language, code)
		for i := 1; i+1 < len(tokens); i++ {
			before, t, after := tokens[i-1].Text, tokens[i], tokens[i+1].Text
			switch {
			case t.Kind != source.Word:
			case before == "def" || before == "struct" || slices.Contains(classKinds, before):
				names[t.Text] = true
			case after == "=" && language == source.Python && i+2 < len(tokens) && tokens[i+2].Text == "lambda":
				names[t.Text] = true
			case after == "(" && language != source.Python && before != ".":
				if end := closing(tokens, i+1); end < len(tokens) && !slices.Contains(heads, t.Text) &&
					(tokens[end].Text == "{" || slices.Contains(afterParameters, tokens[end].Text)) {
					names[t.Text] = true
				}
			}
		}
		if len(tokens) > 2 && tokens[2].Text == "lambda" {
			names[tokens[0].Text] = true
		}
	}
	return names
}
