// Package mutant makes small mechanical changes to source code, one token at a time.
package mutant

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/text"
)

// A Mutant is a file with one token changed.
type Mutant struct {
	File string
	// Source is the file before the change, with LF line ends.
	Source string
	// New replaces Old, which stands at Offset.
	Offset   int
	Old, New string
}

// All returns the mutants of a tree, in the order of the source. Files that are
// among the provided ones are not the student's work, and are left alone.
func All(tree *submission.Tree, provided []submission.File) []Mutant {
	var all []Mutant
	for _, f := range tree.Files {
		l, known := languageOf(f.Path)
		if !known || slices.ContainsFunc(provided, func(p submission.File) bool { return sameWords(p.Data, f.Data) }) {
			continue
		}
		source := text.NormalizeNewlines(string(f.Data))
		tokens := l.scan(source)
		for i, t := range tokens {
			for _, with := range l.replacements(tokens, i) {
				all = append(all, Mutant{File: f.Path, Source: source, Offset: t.start, Old: t.text, New: with})
			}
		}
	}
	return all
}

func sameWords(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(a), bytes.Fields(b), bytes.Equal)
}

// Changed is the file after the change.
func (m Mutant) Changed() string { return m.Source[:m.Offset] + m.New + m.Source[m.Offset+len(m.Old):] }

// Line is where the change is, from 1.
func (m Mutant) Line() int { return 1 + strings.Count(m.Source[:m.Offset], "\n") }

// Apply returns a copy of the tree with the change.
func (m Mutant) Apply(tree *submission.Tree) *submission.Tree {
	files := slices.Clone(tree.Files)
	for i := range files {
		if files[i].Path == m.File {
			files[i].Data = []byte(m.Changed())
		}
	}
	return &submission.Tree{Files: files}
}

// Is reports whether a tree holds this mutant's file, whatever its layout.
func (m Mutant) Is(tree *submission.Tree) bool {
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
	return slices.ContainsFunc(tree.Files, func(f submission.File) bool {
		return f.Path == m.File && squeezed(string(f.Data)) == squeezed(m.Changed())
	})
}

// Excerpt returns the fewest whole lines round the change that stand once in the file, before and after it.
func (m Mutant) Excerpt() (before, after string) {
	lines, changed := strings.Split(m.Source, "\n"), strings.Split(m.Changed(), "\n")
	words := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	whole := words(m.Source)
	for from, to, up := m.Line()-1, m.Line(), true; ; up = !up {
		before, after = strings.Join(lines[from:to], "\n"), strings.Join(changed[from:to], "\n")
		if w := words(before); strings.Index(whole, w) == strings.LastIndex(whole, w) || to-from == len(lines) {
			break
		}
		if up {
			from = max(from-1, 0)
		} else {
			to = min(to+1, len(lines))
		}
	}
	if !strings.Contains(before, "\n") {
		return strings.TrimSpace(before), strings.TrimSpace(after)
	}
	return before, after
}

var swaps = map[string][]string{
	"<": {"<=", ">="}, "<=": {"<", ">"}, ">": {">=", "<="}, ">=": {">", "<"}, "==": {"!="}, "!=": {"=="},
	"+": {"-"}, "-": {"+"}, "*": {"/"}, "/": {"*"}, "%": {"/"}, "//": {"*"},
	"++": {"--"}, "--": {"++"}, "+=": {"-="}, "-=": {"+="}, "*=": {"/="}, "/=": {"*="}, "%=": {"/="}, "//=": {"*="},
	"&&": {"||"}, "||": {"&&"}, "!": {""}, "true": {"false"}, "false": {"true"},
}

var pythonSwaps = map[string][]string{"and": {"or"}, "or": {"and"}, "not": {""}, "True": {"False"}, "False": {"True"}}

func (l language) replacements(tokens []token, i int) []string {
	at := func(j int) string {
		if j < 0 || j >= len(tokens) {
			return ""
		}
		return tokens[j].text
	}
	t, before, after := at(i), at(i-1), at(i+1)
	// What follows is known not to compile, and asking the compiler is the dearest step.
	switch {
	case t == "-" && !endsOperand(before):
		return []string{""}
	case (t == "+" || t == "*") && !endsOperand(before), t == "*" && slices.Contains(pointedAt, before):
		return nil
	case (t == "+" || t == "%") && (before == `"` || after == `"`):
		return nil
	case t == "min" && after == "(":
		return []string{"max"}
	case t == "max" && after == "(":
		return []string{"min"}
	case l.python && pythonSwaps[t] != nil:
		return pythonSwaps[t]
	case swaps[t] != nil:
		return swaps[t]
	}
	return neighbours(t)
}

var (
	pointedAt = []string{"char", "int", "long", "double", "float", "void", "FILE", "const"}
	operand   = regexp.MustCompile(`[\pL\pN_$.)\]}"']$|^\+\+$|^--$`)
	keywords  = []string{"return", "case", "else", "if", "elif", "while", "in", "and", "or", "not", "yield"}
	decimal   = regexp.MustCompile(`^(0|[1-9][\d_']*)?(\.\d*)?([fFdDlLuU]*)$`)
)

func endsOperand(t string) bool { return operand.MatchString(t) && !slices.Contains(keywords, t) }

// neighbours are a decimal number plus and minus one, written as it is.
func neighbours(t string) []string {
	m := decimal.FindStringSubmatch(t)
	if m == nil || (m[1] == "" && len(m[2]) < 2) {
		return nil
	}
	n, err := strconv.ParseInt("0"+strings.NewReplacer("_", "", "'", "").Replace(m[1]), 10, 63)
	if err != nil {
		return nil
	}
	written := func(n int64) string { return strconv.FormatInt(n, 10) + m[2] + m[3] }
	if n > 0 {
		return []string{written(n + 1), written(n - 1)}
	}
	fraction, _ := strconv.ParseFloat("0"+m[2], 64) // the pattern has vouched for it
	below := strconv.FormatFloat(fraction-1, 'f', max(len(m[2])-1, 0), 64)
	if m[2] == "." {
		below += "."
	}
	// Without the brackets, x-0 would become x--1.
	return []string{written(1), "(" + below + m[3] + ")"}
}
