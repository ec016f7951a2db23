package mutant

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// operators are those of C and Java that have more than one sign.
var operators = strings.Fields("<< <<= >> >>= >>> >>>= -> ++ -- && || -= += *= /= %= <= >= == != &= |= ^=")

// changeable returns the tokens outside comments and imports. A string or a character is just its quote.
func changeable(l *source.Language, code string) (tokens []source.Token) {
	skipTo := 0
	for _, t := range source.Join(l.Lex(code), slices.Concat(operators, l.Operators)...) {
		before := strings.TrimRight(code[:t.Start], " \t")
		if l.Imports != nil && (before == "" || strings.ContainsAny(before[len(before)-1:], "\n;")) {
			skipTo = max(skipTo, t.Start+len(l.Imports().FindString(code[t.Start:])))
		}
		switch {
		case t.Kind == source.Comment || t.Start < skipTo:
			continue
		case t.Kind == source.Quoted && t.Text[0] == '\'' && l.Characters:
			t.Text = "'"
		case t.Kind == source.Quoted:
			t.Text = `"`
		}
		tokens = append(tokens, t)
	}
	return tokens
}

var typeName = text.Pattern(`^(?:::|impl|\p{Lu}\w*\p{Ll}\w*)$`)

// typeBrackets finds the < and > that enclose types.
func typeBrackets(l *source.Language, tokens []source.Token) map[int]bool {
	brackets, depth := map[int]bool{}, 0
	for i := 1; l.Generics && i < len(tokens); i++ {
		named := typeName().MatchString(tokens[i-1].Text) || i > 1 && tokens[i-2].Text == "fn"
		switch t := tokens[i].Text; {
		case t == "<" && (named || depth > 0):
			brackets[i], depth = true, depth+1
		case t[0] == '>' && depth > 0:
			brackets[i], depth = true, max(depth-strings.Count(t, ">"), 0)
		case t == "{":
			depth = 0
		}
	}
	return brackets
}

var swaps = map[string][]string{
	"<": {"<=", ">="}, "<=": {"<", ">"}, ">": {">=", "<="}, ">=": {">", "<"}, "==": {"!="}, "!=": {"=="},
	"+": {"-"}, "-": {"+"}, "*": {"/"}, "/": {"*"}, "%": {"/"}, "//": {"*"},
	"++": {"--"}, "--": {"++"}, "+=": {"-="}, "-=": {"+="}, "*=": {"/="}, "/=": {"*="}, "%=": {"/="}, "//=": {"*="},
	"&&": {"||"}, "||": {"&&"}, "!": {""}, "true": {"false"}, "false": {"true"},
	"===": {"!=="}, "!==": {"==="}, "..=": {".."},
}

func replacements(l *source.Language, tokens []source.Token, i int) []string {
	at := func(j int) string {
		if j < 0 || j >= len(tokens) {
			return ""
		}
		return tokens[j].Text
	}
	t, before, after := at(i), at(i-1), at(i+1)
	opposite, isLogical := l.Opposites[t]
	// What follows is known not to compile, and asking the compiler is the dearest step.
	switch {
	case t == "-" && !endsOperand(before):
		return []string{""}
	case (t == "+" || t == "*") && !endsOperand(before), t == "*" && slices.Contains(pointedAt, before):
		return nil
	case (t == "+" || t == "%") && (before == `"` || after == `"`):
		return nil
	case t == "||" && !endsOperand(before) && before != "?", t == "*" && before == "function":
		return nil // a closure of Rust, and a generator of JavaScript
	case t == "!" && endsOperand(before) && tokens[i-1].Kind == source.Word && tokens[i-1].End() == tokens[i].Start:
		return nil // a macro
	case tokens[i].Kind == source.Number && before == ".":
		return nil // a field of a tuple
	case t == "min" && after == "(":
		return []string{"max"}
	case t == "max" && after == "(":
		return []string{"min"}
	case isLogical:
		return []string{opposite}
	case swaps[t] != nil:
		return swaps[t]
	}
	return neighbours(t)
}

var (
	pointedAt = []string{"char", "int", "long", "double", "float", "void", "FILE", "const"}
	operand   = text.Pattern(`[\pL\pN_$.)\]}"']$|^\+\+$|^--$`)
	keywords  = []string{"return", "case", "else", "if", "elif", "while", "in", "and", "or", "not", "yield"}
	decimal   = text.Pattern(`^(0|[1-9][\d_']*)?(\.\d*)?([fFdDlLuU]*|n|[iuf](?:\d+|size))$`)
)

func endsOperand(t string) bool { return operand().MatchString(t) && !slices.Contains(keywords, t) }

// neighbours are a decimal number plus and minus one, written as it is.
func neighbours(t string) []string {
	m := decimal().FindStringSubmatch(t)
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
