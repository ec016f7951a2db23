package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// reroute adds an edit that is put down to a statement's first line.
func (f *finder) reroute(r rank, s *shape.Statement, told string, splices ...Splice) *Edit {
	e := f.add(r, splices...)
	e.Line, e.told, e.Reroutes = f.Line(s.From), told, true
	return e
}

// startsLine is false of a statement in Python that follows a colon.
func (f *finder) startsLine(s *shape.Statement) bool {
	return !f.IsPython() || strings.TrimSpace(f.Before(s.From)) == ""
}

// after is the splice that puts a statement after s and its later clauses, in the same block.
func (f *finder) after(s *shape.Statement, code string) Splice {
	end := f.End(s.Last().Span)
	return Splice{end, end, f.either("\n"+f.Before(s.From), " ") + code}
}

func (f *finder) before(s *shape.Statement, code string) Splice {
	start := f.Start(s.Span)
	return Splice{start, start, code + f.either("\n"+f.Before(s.From), " ")}
}

func (f *finder) drop(s *shape.Statement) Splice {
	return f.put(span(s.From, s.Last().To), f.either("pass", "{}"))
}

func (f *finder) leaves(s *shape.Statement) bool {
	return f.Is(s.From, "return break continue throw raise")
}

func (f *finder) inStatement() {
	s := f.s
	switch s.Word {
	case "":
		f.simple()
	case "def", "class", "case", "{":
	default:
		f.compound()
		f.regroup()
	}
}

var printing = text.Pattern(`^(print|printf|puts|putchar|System\.out\.print\w*|(std::)?cout)\b`)

func (f *finder) simple() {
	s, head := f.s, f.s.Head
	if head.From == head.To || f.Is(head.From, "import from global pass super") || f.Is(head.From+1, "(") &&
		f.Is(head.From, "this") {
		return
	} else if len(s.Declares) > 0 {
		f.declaration()
		return
	}
	r := possible
	if printing().MatchString(f.Code(head)) {
		r = common
	}
	assigns := f.Find(head, "= += -= *= /=") < head.To
	f.reroute(r, s, "Delete it.", f.drop(s)).Reroutes = f.leaves(s) || assigns && f.isJava()
	switch isCall := f.Is(head.To-1, ")") && f.IsName(head.From) && !assigns; {
	case f.Is(head.From, "print") && f.fn.Name != "" && head.To-head.From > 3:
		f.try(evident, head, "return "+f.Code(span(head.From+2, head.To-1)))
	case isCall && !printing().MatchString(f.Code(head)):
		f.keepResult()
	case assigns && f.IsPython() && f.Is(head.To-1, ")") &&
		f.Mentions(head, "sort append extend reverse remove insert"):
		f.try(evident, span(head.From, f.Find(head, "=")+1), "")
	}
	if next := s.Neighbour(1); next != nil && next.Word == "" && !f.leaves(next) && len(next.Declares) == 0 {
		f.reroute(possible, s, "Swap it with the next statement.",
			f.put(s.Span, f.Code(next.Span)), f.put(next.Span, f.Code(s.Span)))
	}
}

// keepResult returns or assigns what a call gives.
func (f *finder) keepResult() {
	head := f.s.Head
	at := slices.IndexFunc(f.Functions, func(fn *shape.Function) bool { return f.Is(head.From, fn.Name) })
	gives := "String"
	if at >= 0 {
		gives = f.Functions[at].Returns
	}
	if f.fn.Name != "" && (f.IsPython() || at >= 0 && gives == f.fn.Returns && gives != "void") {
		f.add(usual, f.put(head, "return §")).Reroutes = true
	}
	f.try(evident, head.If(errorName().MatchString(f.At(head.From))), "raise §")
	for _, name := range f.others(head.From-1, gives) {
		f.try(usual, head.If(at >= 0), name+" = §")
	}
	for _, i := range []int{head.From, head.From + 2} {
		if v, ok := f.fn.Variable(f.At(i), i); ok && (f.IsPython() || v.Type == gives) {
			f.try(usual, head, v.Name+" = §")
		}
	}
}

func (f *finder) compound() {
	s := f.s
	elif := f.either("elif", "else if")
	switch before := s.Neighbour(-1); {
	case s.Word == "if" && before != nil && shape.Among(before.Word, "if elif"):
		f.reroute(common, s, "", f.put(one(s.From), elif))
	case s.Word == "elif":
		f.reroute(common, s, "", f.put(span(s.From, s.From+len(strings.Fields(elif))), "if"))
	case s.Word == "while":
		f.reroute(possible, s, "", f.put(one(s.From), "if"))
	case s.Word == "else":
		f.reroute(possible, s, "Drop the else, and always run what it holds.",
			f.put(one(s.From), f.either("if True", "")))
	}
	if next := s.Neighbour(1); shape.Among(s.Word, "if elif") && s.Last() == s && next != nil && next.Word == "" &&
		len(next.Declares) == 0 && !f.leaves(next) {
		f.reroute(possible, next, "Put it in an else.", f.put(next.Span, f.either("else: §", "else §")))
	}
	if s.Word == "if" && s.Last() == s {
		f.reroute(possible, s, "", f.put(one(s.From), "while"))
		f.reroute(rare, s, "Delete the whole if statement.", f.drop(s))
	}
	if len(s.Body) == 0 {
		return
	}
	last := s.Body[len(s.Body)-1]
	if !f.IsPython() && s.Braces.To == 0 && last.To == last.From+1 && s.Word != "do" {
		f.reroute(evident, s, "Delete the semicolon.", f.put(last.Span, ""))
	}
}

// regroup moves a statement into or out of the block of f.s.
func (f *finder) regroup() {
	s := f.s
	if len(s.Body) == 0 || !f.startsLine(s.Body[0]) {
		return
	}
	head := s.First()
	first, last := s.Body[0], s.Body[len(s.Body)-1]
	where := fmt.Sprintf("the block of line %d.", f.Line(s.From))
	if last.Word == "else" && s.IsLoop() && len(last.Body) == 1 && f.leaves(last.Body[0]) {
		f.reroute(usual, last.Body[0], "Drop its else, and move it after "+where,
			f.put(last.Span, ""), f.after(head, f.Code(last.Body[0].Span)))
	}
	last = last.First()
	move := func(r rank, moved *shape.Statement, told string, to func(code string) Splice, indent string) {
		if moved == nil || shape.Among(moved.Word, "def class case") || moved.Continues() || !f.startsLine(moved) {
			return
		}
		code := f.Code(span(moved.From, moved.Last().To))
		if f.IsPython() {
			code = strings.ReplaceAll(code, "\n"+f.Before(moved.From), "\n"+indent)
		}
		f.reroute(r, moved, told+where, f.drop(moved), to(code))
	}
	outer, inner, next := f.Before(head.From), f.Before(first.From), s.Last().Neighbour(1)
	inBraces := f.IsPython() || s.Parent.Braces.To > 0
	if inBraces && len(last.Declares) == 0 && (len(s.Body) > 1 || s.Word == "else") {
		move(common, last, "Move it after ", func(code string) Splice { return f.after(head, code) }, outer)
	}
	if inBraces && first.Word == "" && len(s.Body) > 1 && s.IsLoop() {
		move(common, first, "Move it before ", func(code string) Splice { return f.before(head, code) }, outer)
	}
	if !f.IsPython() && s.Braces.To == 0 {
		if next != nil && s.Last() == s && len(next.Declares) == 0 {
			f.reroute(usual, next, "Put braces round it and "+where, f.put(span(first.From, next.Last().To), "{ § }"))
		}
		return
	}
	if next != nil && len(next.Declares) == 0 && !f.leaves(last) {
		move(possible, next, "Move it to the end of ", func(code string) Splice { return f.after(last, code) }, inner)
	}
	// A variable that is set once, where each round needs it set anew.
	for before := head.Neighbour(-1); before != nil && s.IsLoop(); before = before.Neighbour(-1) {
		if reset := f.reset(before); reset != "" {
			f.reroute(possible, before, "Repeat it at the start of "+where, f.before(first, reset))
			f.reroute(rare, before, "Repeat it at the end of "+where, f.after(last, reset))
		}
	}
}

// reset returns the statement that gives a variable again the constant that s gives it, or "".
func (f *finder) reset(s *shape.Statement) string {
	equals := f.Find(s.Head, "=")
	value := span(equals+1, s.Head.To)
	constant := []string{"0", "1", "true", "false", "True", "False", "[]", `""`, "''", "0.0"}
	if s.Word != "" || equals == s.Head.To || !slices.Contains(constant, f.Code(value)) {
		return ""
	}
	return f.Code(span(equals-1, s.To))
}
