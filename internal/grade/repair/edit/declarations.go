package edit

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// declaration changes that of a local variable.
func (f *finder) declaration() {
	first := f.s.Declares[0]
	for _, v := range f.s.Declares {
		if v.Value.From == v.Value.To && !f.isJava() && !f.Is(v.At+1, "(") {
			switch end := f.operandFrom(v.At); {
			case strings.HasSuffix(v.Type, "[]"):
				f.try(usual, end, "§ = {0}")
			case strings.HasSuffix(v.Type, "*") || shape.Among(v.Type, numberTypes+" bool"):
				f.try(evident, end, "§ = 0")
				f.try(usual, end.If(!strings.HasSuffix(v.Type, "*")), "§ = 1")
			}
		}
		if f.Is(v.At+1, "[") && f.Has(v.At+2, source.Number) && f.Is(v.At+3, "]") {
			f.try(possible, one(v.At+2), "§00")
		}
	}
	wider := map[string]string{"int": "long double", "float": "double", "char": "int", "short": "int", "double": "int"}
	for _, kind := range strings.Fields(wider[first.Type]) {
		if f.Is(first.At-1, first.Type) && (!f.isJava() || kind == "double") {
			f.add(possible, f.put(one(first.At-1), kind)).Reroutes = true
		}
	}
	if f.Is(f.s.From, "static") {
		f.add(usual, f.put(one(f.s.From), "")).Reroutes = true
	}
	// A local variable that hides a field or an outer variable, which was to be set.
	if outer, hides := f.fn.Variable(first.Name, f.s.From); hides && outer.Type == first.Type &&
		len(f.s.Declares) == 1 {
		f.add(evident, f.put(span(f.s.From, first.At), "")).Reroutes = true
	}
}

// alone adds an edit that takes a build of its own. Few of those are tried, so each needs a sign that it is due.
func (f *finder) alone(r rank, splice Splice) { f.add(r, splice).Alone = true }

// assigns reports whether some code sets a variable of a name.
func (f *finder) assigns(s shape.Span, name string) bool {
	for i := s.From; i < s.To; i++ {
		if f.At(i) == name && f.Is(i+1, "= += -= *= ++ --") && (!f.Is(i-1, ". -> *") || f.Is(i-2, "this")) {
			return true
		}
	}
	return false
}

// missingNumbers are those of the solution that the file lacks, apart from single digits.
func (f *finder) missingNumbers() []string {
	return lists.Where(f.known.numbers, func(n string) bool {
		return len(n) > 1 && !f.Mentions(span(0, len(f.Tokens)), n)
	})
}

// field changes the declaration of a field or a global.
func (f *finder) field() {
	head, v := f.s.Head, f.s.Declares[0]
	constructors := lists.Where(f.Functions, func(fn *shape.Function) bool { return fn.Returns == "" })
	isSet := slices.ContainsFunc(constructors, func(fn *shape.Function) bool { return f.assigns(fn.Span, v.Name) })
	static := f.Find(head, "static")
	switch {
	case !f.isJava():
		if f.Is(v.At+1, "[") && f.Has(v.At+2, source.Number) && f.Is(v.At+3, "]") && len(f.At(v.At+2)) > 1 {
			f.alone(rare, f.put(one(v.At+2), "§00"))
		} else if f.Has(v.Value.From, source.Number) && f.Mentions(head, "const") {
			for _, n := range f.missingNumbers() {
				f.alone(possible, f.put(one(v.Value.From), n))
			}
		}
	case static < head.To && len(constructors) > 0 &&
		(isSet || strings.Contains(v.Type, "<") && !f.Mentions(head, "final")):
		f.alone(evident, f.put(one(static), ""))
	case !isSet && v.Value.To == 0 && len(f.s.Declares) == 1 && v.Type == "int":
		for _, n := range f.missingNumbers() {
			f.alone(possible, f.put(one(v.At), "§ = "+n))
		}
	case !isSet && v.Value.To == 0 && strings.Contains(v.Type, "List<"):
		f.alone(evident, f.put(one(v.At), "§ = new java.util.ArrayList<>()"))
	}
}

var (
	size      = text.Pattern(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(\d[\d.]+)\b`)
	classHead = text.Pattern(`\bclass (\w+)(?: extends \w+)?( implements \w+)?`)
)

// inFile changes a size that a macro names, the head of a class, or that of a function.
func (f *finder) inFile() {
	for _, m := range size().FindAllStringSubmatchIndex(f.Text, -1) {
		if strings.Contains(f.Text, "["+f.Text[m[2]:m[3]]+"]") {
			f.alone(rare, Splice{m[5], m[5], "00"})
		} else if !slices.Contains(f.known.numbers, f.Text[m[4]:m[5]]) {
			for _, n := range f.missingNumbers() {
				f.alone(possible, Splice{m[4], m[5], n})
			}
		}
	}
	if own := classHead().FindStringSubmatchIndex(f.Text); own != nil && own[4] < 0 && f.isJava() {
		for _, known := range f.known.files {
			if m := classHead().FindStringSubmatch(known.Text); m != nil && m[1] == f.Text[own[2]:own[3]] &&
				m[2] != "" {
				f.alone(evident, Splice{own[1], own[1], m[2]})
			}
		}
	}
	for _, fn := range f.Functions {
		for _, v := range parameters(fn) {
			if f.Language == source.CPP && fn.Returns == "void" && !f.Is(v.At-1, "&") && f.assigns(fn.Braces, v.Name) {
				f.alone(usual, f.put(one(v.At), "&§"))
			}
		}
	}
}
