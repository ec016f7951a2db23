package java

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// These bound the compiler's words.
const (
	mostProblems   = 10
	longestMessage = 600
	longestLine    = 160
)

// A problem is a compile error, with positions in the unit's text as handed in.
type problem struct {
	javac.Problem
	unit *unit // nil if it is about no file
}

func (u *unit) syntaxErrors() []problem {
	return lists.Map(u.Problems, func(p javac.Problem) problem { return problem{p, u} })
}

func (p problem) unresolved() bool {
	return slices.ContainsFunc([]string{
		"cant.resolve", "doesnt.exist", "import.static.not.found", "package.not.visible", "not.def.public",
		"not.def.access",
	}, func(code string) bool { return strings.HasPrefix(p.Code, "compiler.err."+code) })
}

// name is the identifier with which the faulty code begins.
func (p problem) name() string {
	if p.Start < 0 || p.Start > len(p.unit.text) {
		return ""
	}
	rest := p.unit.text[p.Start:]
	inName := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) || r == '_' || r == '$' }
	return strings.TrimSuffix(rest, strings.TrimLeftFunc(rest, inName))
}

// words lays problems out as javac does. The text of a harness is shown only to
// its author.
func words(problems []problem, showHarness bool) string {
	var all []string
	for _, p := range problems {
		all = lists.Add(all, p.format(showHarness))
	}
	count := text.Count(len(all), "error")
	if len(all) > mostProblems {
		all, count = all[:mostProblems], fmt.Sprintf("%s, of which the first %d are shown", count, mostProblems)
	}
	return strings.Join(all, "") + count
}

func (u *unit) lineAt(offset int) int {
	return 1 + strings.Count(u.text[:min(max(offset, 0), len(u.text))], "\n")
}

// where names the file, and the line if there is one.
func (p problem) where() string {
	switch {
	case p.unit == nil:
		return ""
	case p.Caret < 0:
		return p.unit.path
	}
	return fmt.Sprintf("%s:%d", p.unit.path, p.unit.lineAt(p.Caret))
}

// line is the text of the line at fault.
func (p problem) line() string {
	return strings.Split(p.unit.text, "\n")[p.unit.lineAt(p.Caret)-1]
}

func (p problem) format(showHarness bool) string {
	first, details, _ := strings.Cut(text.Clip(text.NormalizeNewlines(p.Message), longestMessage), "\n")
	if details != "" {
		details += "\n"
	}
	u := p.unit
	switch {
	case u == nil:
		return "error: " + first + "\n" + details
	case u.origin == harness && !showHarness:
		return "error in the assignment's tests (" + p.where() + "), which use your classes: " + first + "\n" + details
	case p.Caret < 0 || p.Caret > len(u.text):
		return u.path + ": error: " + first + "\n" + details
	}
	start := strings.LastIndexByte(u.text[:p.Caret], '\n') + 1
	line, _, _ := strings.Cut(u.text[start:], "\n")
	runes := []rune(strings.ReplaceAll(line, "\t", " "))
	column := utf8.RuneCountInString(u.text[start:p.Caret])
	if len(runes) > longestLine {
		from := max(0, column-longestLine/2)
		runes, column = runes[from:min(len(runes), from+longestLine)], column-from
	}
	return fmt.Sprintf("%s:%d: error: %s\n%s\n%s^\n%s",
		u.path, u.lineAt(start), first, string(runes), strings.Repeat(" ", column), details)
}
