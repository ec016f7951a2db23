package snippet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/source"
)

// A Recorder collects steps, and gives a variable to those whose results are used.
type Recorder struct {
	steps []Step
	// results are the variables that stand for the steps, as yet without names.
	results []*Expr
}

// Add appends a step, and returns the expression for its result. A step that only
// makes a list or an array is left out if nothing uses it.
func (r *Recorder) Add(s Step) *Expr {
	result := &Expr{Op: Variable}
	r.steps, r.results = append(r.steps, s), append(r.results, result)
	return result
}

// Snippet names the variables and returns the steps.
func (r *Recorder) Snippet() Snippet {
	used, dropped := map[*Expr]bool{}, map[int]bool{}
	for i, s := range slices.Backward(r.steps) {
		dropped[i] = !used[r.results[i]] && (s.Expr.Op == ArrayList || s.Expr.Op == Array)
		if !dropped[i] {
			s.Expr.markVariables(used)
		}
	}
	var snippet Snippet
	taken := map[string]bool{}
	last := map[string]int{}
	for i, s := range r.steps {
		if dropped[i] {
			continue
		}
		if used[r.results[i]] {
			stem := s.stem()
			for s.Variable = stem; taken[s.Variable] || strings.Contains(reserved, " "+s.Variable+" "); {
				last[stem]++
				s.Variable = stem + strconv.Itoa(last[stem]+1)
			}
			taken[s.Variable], r.results[i].Name = true, s.Variable
			s.Type = cmp.Or(s.Type, "var")
		}
		snippet = append(snippet, s)
	}
	return snippet
}

func (e *Expr) markVariables(used map[*Expr]bool) {
	if e.Op == Variable {
		used[e] = true
	}
	for _, arg := range e.Args {
		arg.markVariables(used)
	}
}

// Primitives are the types that are no classes, each between spaces.
const Primitives = " null boolean byte char short int long float double "

const reserved = Primitives + "abstract args assert break case catch class const continue default do else enum " +
	"extends " +
	"false final finally for goto if implements import instanceof interface java native new package private " +
	"protected " +
	"public return static strictfp super switch synchronized this throw throws transient true try var void volatile " +
	"while yield "

// stem is what a person would call the step's result.
func (s Step) stem() string {
	name := "result"
	switch e := s.Expr; e.Op {
	case ArrayList:
		name = "list"
	case Array:
		name = "array"
	case New:
		name, _, _ = strings.Cut(e.Type, "<")
		name = strings.TrimRight(name[strings.LastIndexByte(name, '.')+1:], "0123456789")
	case Field:
		name = e.Name
	case Call:
		if rest, ok := strings.CutPrefix(e.Name, "get"); ok && source.IsName(rest) {
			name = rest
		}
	default:
	}
	letters := []rune(name)
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	letters[0] = unicode.ToLower(letters[0])
	return string(letters)
}
