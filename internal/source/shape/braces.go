package shape

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
)

// This file reads Java, C and C++.

// readMembers reads a file, a namespace or the body of a class.
func (f *File) readMembers(all Span) {
	first := len(f.Functions)
	var fields []Variable
	for from := all.From; from < all.To; {
		for f.Is(from, "public private protected") && f.Is(from+1, ":") {
			from += 2
		}
		end := f.Find(Span{from, all.To}, "; {")
		// A constructor in C++ may set its members with braces.
		for f.Is(end, "{") && f.Is(end-2, ": ,") && f.Is(f.Find(Span{from, end}, "("), "(") &&
			f.Language == source.CPP {
			end = f.Find(Span{f.Mate(end) + 1, all.To}, "; {")
		}
		head := Span{from, end}
		open := f.Find(head, "(")
		for f.Is(open-2, "@") && open < end {
			open = f.Find(Span{f.Mate(open) + 1, end}, "(")
		}
		assigns := f.Find(Span{from, open}, "=") < open && !f.Mentions(head, "operator")
		switch {
		case !f.Is(end, "{") || assigns:
			end = f.Find(Span{from, all.To}, ";")
			field := &Statement{Span: Span{from, min(end+1, all.To)}, Head: Span{from, end}}
			if field.Declares = f.declaration(field.Head, all); len(field.Declares) > 0 && (assigns || open >= end) {
				f.Fields, fields = append(f.Fields, field), append(fields, field.Declares...)
			}
		case open == end || f.Mentions(Span{from, open}, "record"):
			f.readMembers(Span{end + 1, f.Mate(end)})
			end = f.Mate(end)
		default:
			f.readFunction(head, open)
			end = f.Mate(end)
		}
		from = end + 1
	}
	for _, fn := range f.Functions[first:] {
		fn.Variables = append(fn.Variables, fields...)
	}
}

func (f *File) readFunction(head Span, open int) {
	whole := Span{head.From, f.Mate(head.To) + 1}
	fn := &Function{
		Statement: &Statement{Span: whole, Word: "def", Head: Span{open + 1, f.Mate(open)}},
		Name:      f.At(open - 1), Returns: f.typeOf(Span{head.From, open - 1}),
	}
	// Code that the preprocessor chooses from cannot be copied in pieces.
	if strings.Contains(f.Language.Code([]byte(f.Code(whole))), "#") {
		return
	}
	f.readBody(fn.Statement, head.To, whole.To, 0)
	for _, parameter := range f.Split(fn.Head, ",") {
		fn.Variables = append(fn.Variables, f.declaration(parameter, whole)...)
	}
	for s := range fn.All() {
		switch s.Word {
		case "":
			s.Declares = f.declaration(s.Head, Span{s.From, s.Parent.To})
		case "for", "catch":
			s.Declares = f.declaration(Span{s.Head.From, f.Find(s.Head, "; :")}, Span{s.Head.From, s.To})
		}
		fn.Variables = append(fn.Variables, s.Declares...)
	}
	f.Functions = append(f.Functions, fn)
}

// readBody gives s the block or the one statement that starts at token i, and ends s there.
func (f *File) readBody(s *Statement, i, limit, depth int) {
	var body []*Statement
	if s.To = min(i, limit); f.Is(i, "{") && i < limit {
		s.Braces = Span{i, f.Mate(i) + 1}
		for next := i + 1; next < f.Mate(i); next = body[len(body)-1].To {
			body = append(body, f.clauses(next, f.Mate(i), depth+1)...)
		}
		s.To = s.Braces.To
	} else if i < limit {
		body = f.clauses(i, limit, depth+1)
		s.To = body[len(body)-1].To
	}
	s.adopt(body)
}

// clauses reads one whole statement.
func (f *File) clauses(i, limit, depth int) []*Statement {
	all := []*Statement{f.clause(i, limit, depth)}
	for {
		last := all[len(all)-1]
		goesOn := Among(last.Word, "if elif") && f.Is(last.To, "else") ||
			Among(last.Word, "try catch") && f.Is(last.To, "catch finally")
		if !goesOn || last.To >= limit {
			return all
		}
		all = append(all, f.clause(last.To, limit, depth))
	}
}

func (f *File) clause(i, limit, depth int) *Statement {
	s := &Statement{Span: Span{i, i + 1}, Word: f.At(i)}
	switch {
	case f.Is(i, "case default") || f.IsName(i) && f.Is(i+1, ":"):
		s.Word, s.Head = "case", Span{i + 1, f.Find(Span{i, limit}, ": ->")}
		s.To = min(s.Head.To+1, limit)
	case depth > maxDepth || !f.Is(i, "{ if else while for do switch try catch finally synchronized"):
		s.Word, s.Head = "", Span{i, f.Find(Span{i, limit}, ";")}
		s.To = min(s.Head.To+1, limit)
	case s.Word == "{":
		f.readBody(s, i, limit, depth)
	default:
		if s.Word == "else" && f.Is(i+1, "if") {
			s.Word, i = "elif", i+1
		}
		if f.Is(i+1, "(") && !Among(s.Word, "else do") {
			s.Head, i = Span{i + 2, f.Mate(i + 1)}, f.Mate(i+1)
		}
		f.readBody(s, i+1, limit, depth)
		if s.Word == "do" && f.Is(s.To, "while") {
			s.Head = Span{s.To + 2, f.Mate(s.To + 1)}
			s.To = min(s.Head.To+2, limit)
		}
	}
	return s
}

const modifiers = "public private protected static final const constexpr inline extern register volatile " +
	"struct enum abstract virtual synchronized &"

// typeOf leaves out of a type what makes no difference to its values.
func (f *File) typeOf(s Span) string {
	var words []string
	for i := s.From; i < s.To; i++ {
		if !f.Is(i, modifiers) && !f.Is(i, "@") && !f.Is(i-1, "@") {
			words = append(words, f.At(i))
		}
	}
	return strings.TrimPrefix(strings.Join(words, ""), "std::")
}

// declaration returns the variables that a statement or a parameter declares, if it is a declaration.
func (f *File) declaration(s, scope Span) (all []Variable) {
	name := s.From - 1
	for i := range f.Outside(s) {
		inType := f.Is(i, ". :: * &") || f.Is(i, "[") && f.Is(i+1, "]") || f.Is(i, "<") && f.Mate(i) > i
		if f.IsName(i) {
			name = i
		} else if !inType {
			break
		}
	}
	if name <= s.From || !f.IsName(s.From) || f.Is(name-1, ". ::") {
		return nil
	}
	base := name
	for f.Is(base-1, "* &") {
		base--
	}
	for _, part := range f.Split(Span{base, s.To}, ",") {
		at := part.From + slices.IndexFunc(f.Tokens[part.From:part.To], func(t source.Token) bool {
			return t.Kind == source.Word
		})
		if at < part.From {
			continue
		}
		v := Variable{Name: f.At(at), At: at, Scope: Span{part.To, scope.To}}
		v.Type = f.typeOf(Span{s.From, base}) + f.typeOf(Span{part.From, at})
		for i := at + 1; f.Is(i, "["); i = f.Mate(i) + 1 {
			v.Type += "[]"
		}
		if equals := f.Find(part, "="); equals < part.To {
			v.Value = Span{equals + 1, part.To}
		}
		if scope.From < s.From && f.Language != source.C { // a method sees the fields below it too
			v.Scope.From = scope.From
		}
		all = append(all, v)
	}
	return all
}
