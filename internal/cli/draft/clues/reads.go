package clues

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// A Type is what a solution takes a piece of its input for.
type Type int

// The types.
const (
	Unknown Type = iota
	Whole
	Real
	Letters
	// Line is a text that may have spaces in it.
	Line
)

// A Target is a variable that gets a piece of the input. Its name may be empty.
type Target struct {
	Name string
	Type Type
}

// Reads returns where a statement puts what it reads, in order. It is nil for a statement that does not read.
func Reads(f *shape.File, s *shape.Statement) (targets []Target) {
	r := reader{f, s}
	for i := s.Head.From; i < s.Head.To; i++ {
		arguments := f.Split(shape.Span{From: i + 2, To: f.Mate(i + 1)}, ",")
		switch {
		case f.Is(i, "scanf scanf_s") && len(arguments) > 0:
			targets = append(targets, r.scanned(arguments)...)
		case f.Is(i, "cin") && f.Is(i+1, ">>"):
			chain := shape.Span{From: i + 2, To: f.Find(shape.Span{From: i, To: s.Head.To}, ") && || , ;")}
			for _, variable := range f.Split(chain, ">>") {
				if name := r.name(variable); name != "ws" {
					targets = append(targets, Target{name, r.declared(name)})
				}
			}
		case f.Is(i, "getline") && len(arguments) > 1 && f.Mentions(arguments[0], "cin"):
			targets = append(targets, Target{r.name(arguments[1]), Line})
		case f.Is(i, "fgets gets") && len(arguments) > 0:
			targets = append(targets, Target{Name: r.name(arguments[0])})
		case f.Is(i, "input getchar") && f.Is(i+1, "(") || f.Is(i, "stdin") && f.IsPython() ||
			f.Is(i-1, ".") && f.Is(i+1, "(") && readers().MatchString(f.At(i)) && f.Language == source.Java:
			return r.assigned()
		}
	}
	return targets
}

var (
	readers    = text.Pattern(`^(next(Int|Long|Double|Float|Line|)|readLine)$`)
	conversion = text.Pattern(`%[^*%a-zA-Z\[]*[hlL]*([a-zA-Z\[])`)
)

type reader struct {
	*shape.File
	statement *shape.Statement
}

func (r reader) scanned(arguments []shape.Span) (targets []Target) {
	for i, match := range conversion().FindAllStringSubmatch(r.Code(arguments[0]), len(arguments)-1) {
		t := Target{r.name(arguments[i+1]), Letters}
		if strings.Contains("diu", match[1]) {
			t.Type = Whole
		} else if strings.Contains("feg", match[1]) {
			t.Type = Real
		} else if match[1] == "[" && strings.Contains(r.Code(arguments[0]), `[^\n]`) {
			t.Type = Line
		}
		targets = append(targets, t)
	}
	return targets
}

// name is the last one outside brackets, as in p[i].age.
func (r reader) name(s shape.Span) (name string) {
	for i := range r.Outside(s) {
		if r.IsName(i) {
			name = r.At(i)
		}
	}
	return name
}

func (r reader) declared(name string) Type {
	for _, fn := range r.Functions {
		if v, known := fn.Variable(name, r.statement.From); known {
			return typeOf(v.Type)
		}
	}
	return Unknown
}

var (
	realWord  = text.Pattern(`(?i)double|float`)
	wholeWord = text.Pattern(`\bint\b|Int\b|Integer|[lL]ong|unsigned`)
	textWord  = text.Pattern(`^(string|char)|\.next\(\)$`)
	prompt    = text.Pattern(`"[^"]*"|'[^']*'`)
)

func typeOf(code string) Type {
	switch code = prompt().ReplaceAllString(code, ""); {
	case realWord().MatchString(code):
		return Real
	case wholeWord().MatchString(code):
		return Whole
	case textWord().MatchString(code):
		return Letters
	}
	return Unknown
}

// sides cuts an assignment, the head of a loop, or a call that adds to a list.
func (r reader) sides(s *shape.Statement) (names []string, value shape.Span) {
	at := r.Find(s.Head, "= +=")
	if s.Word == "for" && r.IsPython() {
		at = r.Find(s.Head, "in")
	}
	if at < s.Head.To {
		left := shape.Span{From: s.Head.From, To: r.Find(shape.Span{From: s.Head.From, To: at}, ":")}
		if !r.Is(at, "+=") {
			names = lists.Map(r.Split(left, ","), r.name)
		}
		return names, shape.Span{From: at + 1, To: s.Head.To}
	} else if r.Is(s.Head.From+2, "append add") {
		names = []string{r.At(s.Head.From)}
	}
	return names, s.Head
}

// assigned follows a line that is read into one variable, and taken apart or converted afterwards.
func (r reader) assigned() []Target {
	names, value := r.sides(r.statement)
	targets := lists.Map(names, func(name string) Target { return Target{name, typeOf(r.Code(value))} })
	if len(targets) != 1 {
		return append(targets, Target{Type: typeOf(r.Code(value))})[:max(len(targets), 1)]
	}
	var parts []Target
	aliases, converted := names[0], targets[0].Type
	for _, s := range r.later() {
		names, value := r.sides(s)
		values := r.Split(value, ",")
		switch {
		case len(names) == 0 || !r.Mentions(value, aliases):
		case len(names) > 1 && len(values) == 1 && parts == nil:
			return lists.Map(names, func(name string) Target {
				return Target{name, max(converted, typeOf(r.Code(value)))}
			})
		case r.Mentions(value, "split") && len(names) == 1 && r.index(value, aliases) < 0:
			aliases, converted = aliases+" "+names[0], typeOf(r.Code(value))
			targets[0] = Target{names[0], converted}
		case len(names) == len(values):
			for i, name := range names {
				t, k := Target{name, max(converted, typeOf(r.Code(values[i])))}, r.index(values[i], aliases)
				if k >= 0 {
					parts = append(parts, make([]Target, max(k+1-len(parts), 0))...)
					parts[k] = r.either(parts[k], t)
				} else if targets[0].Type == Unknown && t.Type != Unknown && value.To-value.From <= 6 {
					targets[0] = t
				}
			}
		}
	}
	if len(parts) > 1 {
		return parts
	}
	return targets
}

// either knows nothing of a part that has two meanings, as under two commands.
func (reader) either(old, t Target) Target {
	if old == (Target{}) || old == t {
		return t
	}
	return Target{Name: "value"}
}

func (r reader) later() []*shape.Statement {
	top := r.statement
	for top.Parent != nil && top.Word != "def" {
		top = top.Parent
	}
	return lists.Where(slices.Collect(top.All()), func(s *shape.Statement) bool { return s.From > r.statement.From })
}

// index returns the k of a piece such as parts[k], or -1.
func (r reader) index(s shape.Span, aliases string) int {
	const most = 20
	for i := s.From; i < s.To; i++ {
		if k, err := strconv.Atoi(r.At(i + 2)); err == nil && k < most && r.Is(i, aliases) && r.Is(i+1, "[") &&
			r.Is(i+3, "]") {
			return k
		}
	}
	return -1
}
