package mutant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

var (
	// exits matches what comes before the status in a call that ends the program.
	exits   = text.Pattern(`(?:^|[^.\w]|\b(?:sys|os|System|process)\.)(?:_?[eE]xit|SystemExit|quit)\s*\(\s*$`)
	returns = text.Pattern(`\breturn\s*\(?\s*$`)
	status  = text.Pattern(`^(?:\(?-?\d+\)?|\(?-\(-1\))\s*(?:[);\n#]|$)`)
)

// Status returns the exit statuses of the solution and of the mutant, if nothing else is changed.
func (m Mutant) Status() (before, after int, ok bool) {
	start := len(strings.TrimSuffix(m.Source[:m.Offset], "-"))
	lead := m.Source[max(start-40, 0):start]
	if !exits().MatchString(lead) && (!returns().MatchString(lead) || !m.inMain()) {
		return 0, 0, false
	}
	read := func(code string) (int, bool) {
		written := status().FindString(code[start:])
		n, _ := strconv.Atoi(strings.Trim(written, "(); \t\n#"))
		return n, written != ""
	}
	before, ok = read(m.Source)
	after, changed := read(m.Changed())
	return before, after, ok && changed
}

// inMain reports whether the change is in a function whose result is the exit status.
func (m Mutant) inMain() bool {
	f := shape.Read(source.Of(m.File), source.File{Path: m.File, Data: []byte(m.Source)})
	if f == nil || f.IsPython() && !strings.Contains(m.Source, "exit(main(") {
		return false
	}
	return slices.ContainsFunc(f.Functions, func(fn *shape.Function) bool {
		return fn.Name == "main" && f.Start(fn.Span) <= m.Offset && m.Offset < f.End(fn.Span)
	})
}

var (
	comparison = text.Pattern(`(-?[\w.]+(?:\[[^\]\n]*\]|\([^()\n]*\))*)\s*([<>]=?|[=!]=)\s*` +
		`(-?[\w.]+(?:\[[^\]\n]*\]|\([^()\n]*\))*)`)
	number     = text.Pattern(`-?\b\d+(?:\.\d+)?\b`)
	startsSide = text.Pattern(`(?:^|[(,=;?:!]|&&|\|\||\b(?:if|elif|while|and|or|not|return))\s*$`)
	endsSide   = text.Pattern(`^\s*(?:$|[),;?:{]|&&|\|\||(?:and|or|else)\b)`)
)

// Boundary returns the numbers at which the mutant is likeliest to differ from the solution. If it has moved the
// boundary of a simple comparison, the sentence says which case is missing.
func (m Mutant) Boundary() (numbers []string, sentence string) {
	start := strings.LastIndexByte(m.Source[:m.Offset], '\n') + 1
	line, _, _ := strings.Cut(m.Source[start:], "\n")
	for _, written := range number().FindAllString(line, -1) {
		x, _ := strconv.ParseFloat(written, 64)
		for _, near := range []float64{x, x - 1, x + 1} {
			numbers = append(numbers, strconv.FormatFloat(near, 'f', -1, 64))
		}
	}
	movesEdge := strings.TrimSuffix(m.Old, "=") == strings.TrimSuffix(m.New, "=")
	for _, at := range comparison().FindAllStringSubmatchIndex(line, -1) {
		whole := startsSide().MatchString(line[:at[0]]) && endsSide().MatchString(line[at[1]:])
		left, right := line[at[2]:at[3]], line[at[6]:at[7]]
		switch {
		case whole && at[4] == m.Offset-start && movesEdge:
			sentence = fmt.Sprintf("Suggestion: try a case in which %s equals %s.", left, right)
		case whole && at[6] == m.Offset-start && right == m.Old:
			sentence = fmt.Sprintf("Suggestion: try cases in which %s is %s and %s.", left, right,
				strings.Trim(m.New, "()"))
		}
	}
	return numbers, sentence
}
