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
		before := u.text
		for _, m := range slices.Backward(methodsOf(u.text)) {
			at := slices.IndexFunc(problems, func(p problem) bool {
				return p.unit == u && m.start <= p.Caret && p.Caret < m.body.End
			})
			if at < 0 {
				continue
			}
			head, body := u.text[m.start:m.body.Start], u.text[m.body.Start:m.body.End]
			// The program may declare an exception that the solution does not.
			if open := throwingAnything(head); open != head &&
				strings.Contains(problems[at].Code, "unreported.exception") {
				u.text = u.text[:m.start] + open + u.text[m.body.Start:]
				continue
			} else if problems[at].Caret < m.body.Start {
				head = expectedClass().ReplaceAllStringFunc(open, lineBreaks)
			}
			lines := lists.Map(text.Lines(text.Clip(problems[at].Message, longestMessage)), text.Squeeze)
			said := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(strings.Join(lines, "\n"))
			thrown := `throw new java.lang.LinkageError("it does not compile with your classes: ` + said + `");`
			if !strings.HasPrefix(body, "throw new java.lang.LinkageError") {
				body = thrown + lineBreaks(body)
			}
			u.text = u.text[:m.start] + head + body + u.text[m.body.End:]
		}
		changed = changed || u.text != before
	}
	return changed
}

var (
	throwsClause  = text.Pattern(`\)\s*(throws\s[\w\s.,]*)?\{\z`)
	expectedClass = text.Pattern(`,\s*expected\s*=\s*[\w.]+|expected\s*=\s*[\w.]+\s*,?`)
	classByName   = text.Pattern(`(\bforName\(\s*")(?:\w+\.)*(\w+)`)
)

func lineBreaks(code string) string { return strings.Repeat("\n", strings.Count(code, "\n")) }

func throwingAnything(head string) string {
	return throwsClause().ReplaceAllStringFunc(head, func(old string) string {
		return ") throws java.lang.Throwable" + lineBreaks(old) + " {"
	})
}

// followPackages lets the unit tests find a class by its name in the package where the student has it.
func (b *builder) followPackages() {
	for _, test := range lists.Where(b.given, b.isUnitTest) {
		test.text = classByName().ReplaceAllStringFunc(test.text, func(call string) string {
			parts := classByName().FindStringSubmatch(call)
			found := lists.Prefer(declaring(b.own, parts[2]), func(u *unit) bool { return u.pkg == b.home.pkg })
			if len(found) > 0 && !strings.Contains(call, `"java.`) {
				return parts[1] + found[0].binary(parts[2])
			}
			return call
		})
	}
}

// A method starts with its annotations. Its body is what stands between its braces.
type method struct {
	start int
	body  javac.Span
}

// methodsOf finds the methods of classes, and of their nested classes.
func methodsOf(code string) (methods []method) {
	// header is the declaration so far, and depth counts the brackets that are open in it.
	var header []string
	var depth, first, start int
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(header, w) })
	}
	for t := range source.Java.Lex(code) {
		if header == nil && depth == 0 {
			first = t.Start
		}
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
					methods = append(methods, method{first, javac.Span{Start: start, End: t.Start}})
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
	return methods
}
