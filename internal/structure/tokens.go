package structure

import "github.com/umpire/umpire/internal/source"

// The compiler's trees have neither comments nor tokens, and a starter file need not compile.
type token = source.Token

func lex(l *source.Language, text string) (code, comments []token) {
	for t := range l.Lex(text) {
		if t.Kind == source.Comment {
			comments = append(comments, t)
		} else {
			code = append(code, t)
		}
	}
	return code, comments
}

// closing returns the index after the bracket that closes the one at tokens[i].
func closing(tokens []token, i int) int {
	for depth := 0; i < len(tokens); i++ {
		switch tokens[i].Text {
		case "(", "{", "[":
			depth++
		case ")", "}", "]":
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// withoutAnnotations drops those that a declaration begins with.
func withoutAnnotations(tokens []token) []token {
	for len(tokens) > 2 && tokens[0].Text == "@" && tokens[1].Text != "interface" {
		for tokens = tokens[2:]; len(tokens) > 2 && tokens[0].Text == "."; {
			tokens = tokens[2:]
		}
		if tokens[0].Text == "(" {
			tokens = tokens[closing(tokens, 0):]
		}
	}
	return tokens
}
