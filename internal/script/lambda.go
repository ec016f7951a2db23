package script

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// bodies has the text of each function that is one expression, by the place where the function starts.
type bodies map[string]string

// note must come before anything rewrites the file.
func (b bodies) note(file *syntax.File, source string) {
	lines := strings.SplitAfter(source, "\n")
	offset := func(p syntax.Position) int {
		before := len(strings.Join(lines[:p.Line-1], ""))
		line := []rune(lines[p.Line-1])
		return before + len(string(line[:min(int(p.Col)-1, len(line))]))
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		var body syntax.Expr
		switch n := n.(type) {
		case *syntax.LambdaExpr:
			body = n.Body
		case *syntax.DefStmt:
			if only, ok := n.Body[0].(*syntax.ReturnStmt); ok {
				body = only.Result
			}
		}
		if body != nil {
			start, end := body.Span()
			b[syntax.Start(n).String()] = closed(source[offset(start):], offset(end)-offset(start))
		}
		return true
	})
}

// closed returns the first bytes of a text. The span of an index or a slice stops short of its last bracket.
func closed(rest string, size int) string {
	if _, err := (&syntax.FileOptions{}).ParseExpr("", "("+rest[:size]+")", 0); err != nil && size < len(rest) {
		return rest[:size+1]
	}
	return rest[:size]
}

// Body returns the source of what another function of the script returns, if it does nothing else.
func (f *Function) Body(other *starlark.Function) (string, bool) {
	body, ok := f.bodies[other.Position().String()]
	return body, ok
}
