package shape

import (
	"slices"
	"strings"
)

func (f *File) readPython() {
	var lines []Span
	for i := range f.Outside(Span{0, len(f.Tokens)}) {
		if i == 0 || !f.Is(i-1, `\`) && strings.Contains(f.Text[f.Tokens[i-1].End():f.Tokens[i].Start], "\n") {
			lines = append(lines, Span{From: i})
		}
		lines[len(lines)-1].To = max(i, f.Mate(i)) + 1
	}
	top := &Statement{Span: Span{0, len(f.Tokens)}, Word: "def"}
	body, _ := f.block(lines, -1)
	top.adopt(body)
	f.addPython(top, "")
}

// block reads the lines that are indented by more than outer, and returns the others.
func (f *File) block(lines []Span, outer int) (body []*Statement, rest []Span) {
	for len(lines) > 0 && len(f.Before(lines[0].From)) > outer {
		line := lines[0]
		s := &Statement{Span: line, Head: line}
		body, lines = append(body, s), lines[1:]
		colon := f.Find(line, ":")
		if f.Is(line.To-1, ":") {
			colon = line.To - 1
		} else if colon == line.To || !f.Is(line.From, "if elif else while for try except finally with def class") {
			continue
		}
		s.Word, s.Head = f.At(line.From), Span{line.From + 1, colon}
		inner := []*Statement{{Span: Span{colon + 1, line.To}, Head: Span{colon + 1, line.To}}}
		if colon == line.To-1 {
			inner, lines = f.block(lines, len(f.Before(line.From)))
		}
		if s.adopt(inner); len(inner) > 0 {
			s.To = inner[len(inner)-1].To
		}
	}
	return body, lines
}

// addPython adds a function, and those inside it.
func (f *File) addPython(def *Statement, name string) {
	fn := &Function{Statement: def, Name: name}
	f.Functions = append(f.Functions, fn)
	bind := func(i int, scope Span) {
		known := slices.ContainsFunc(fn.Variables, func(v Variable) bool { return v.Name == f.At(i) })
		if f.IsName(i) && !known && !f.Is(i-1, ".") && !f.Is(i+1, ". [ (") {
			fn.Variables = append(fn.Variables, Variable{Name: f.At(i), At: i, Scope: scope})
		}
	}
	if open := def.From + 2; name != "" {
		def.Head = Span{open + 1, f.Mate(open)}
		for _, parameter := range f.Split(def.Head, ",") {
			bind(parameter.From, def.Span)
		}
	}
	for s := range def.All() {
		if s.Word == "def" {
			f.addPython(s, f.At(s.From+1))
			continue
		}
		if parts := f.Split(s.Head, "= += -= *="); s.Word == "" && s.Parent.Word != "class" && len(parts) > 1 {
			for _, targets := range parts[:len(parts)-1] {
				for i := range f.Outside(Span{targets.From, f.Find(targets, ":")}) {
					bind(i, Span{targets.To, def.To})
				}
			}
		}
		for i := s.From; i < s.Head.To; i++ {
			scope := s.Head // that of a comprehension
			if i == s.From {
				scope = Span{s.Head.To, def.To}
			}
			for at := i + 1; f.Is(i, "for") && at < s.Head.To && !f.Is(at, "in"); at++ {
				bind(at, scope)
			}
		}
	}
}
