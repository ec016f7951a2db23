package java

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// excise makes each method of the unit tests that does not compile throw the compiler's words, so that
// a method which the student lacks costs only the tests that call it. It reports whether it changed any.
func (b *builder) excise(failed map[*unit][]problem) (changed bool) {
	problems := lists.Flat(b.given, func(root *unit) []problem { return failed[root] })
	for _, u := range lists.Where(b.given, b.isUnitTest) {
		for _, body := range slices.Backward(methodBodies(u.text)) {
			at := slices.IndexFunc(problems, func(p problem) bool {
				return p.unit == u && body.Start <= p.Caret && p.Caret < body.End
			})
			if at < 0 {
				continue
			}
			lines := lists.Map(text.Lines(text.Clip(problems[at].Message, longestMessage)), text.Squeeze)
			said := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(strings.Join(lines, "\n"))
			thrown := `throw new java.lang.LinkageError("it does not compile with your classes: ` + said + `");`
			breaks := strings.Repeat("\n", strings.Count(u.text[body.Start:body.End], "\n"))
			changed = changed || !strings.HasPrefix(u.text[body.Start:], "throw new java.lang.LinkageError")
			u.text = u.text[:body.Start] + thrown + breaks + u.text[body.End:]
		}
	}
	return changed
}

// methodBodies finds what is between the braces of the methods of classes, and of their nested classes.
func methodBodies(code string) (bodies []javac.Span) {
	// header is the declaration so far, and depth counts the brackets that are open in it.
	var header []string
	var depth, start int
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(header, w) })
	}
	for t := range source.Java.Lexicon.Lex(code) {
		switch {
		case t.Text == "(" || t.Text == "{" && (depth > 0 || has("=") || !has("class", "interface", "enum", "record")):
			depth++
			if depth == 1 {
				start = t.End()
			}
		case depth > 0 && (t.Text == ")" || t.Text == "}"):
			depth--
			if depth == 0 && t.Text == "}" && !has("=") {
				if has("()") {
					bodies = append(bodies, javac.Span{Start: start, End: t.Start})
				}
				header = nil
			} else if depth == 0 {
				header = append(header, "()")
			}
		case depth > 0:
		case t.Text == "{" || t.Text == "}" || t.Text == ";":
			header = nil
		default:
			header = append(header, t.Text)
		}
	}
	return bodies
}
