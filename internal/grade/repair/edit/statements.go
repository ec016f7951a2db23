package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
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

// insert tries some statements after s.
func (f *finder) insert(r rank, s *shape.Statement, statements ...string) {
	for _, code := range statements {
		if code += f.either("", ";"); f.startsLine(s) && (f.IsPython() || s.Parent.Braces.To > 0) {
			e := f.reroute(r, s, "Add after it: "+code, f.after(s, code))
			e.Adds, e.Line = true, f.Line(s.Last().To-1)
		}
	}
}

func (f *finder) drop(s *shape.Statement) Splice {
	return f.put(span(s.From, s.Last().To), f.either("pass", "{}"))
}

func (f *finder) leaves(s *shape.Statement) bool {
	return f.Is(s.From, "return break continue throw raise")
}

// inFunction tries what concerns the start or the end of a function.
func (f *finder) inFunction() {
	fn := f.fn
	if len(fn.Body) == 0 {
		return
	}
	first, last := fn.Body[0], fn.Body[len(fn.Body)-1]
	for last.Continues() {
		last = last.Neighbour(-1)
	}
	f.s = fn.Statement
	names := func(kind string) []string { return f.others(fn.To-1, kind) }
	switch {
	case f.IsPython() && fn.Name == "":
		for _, other := range f.Functions[1:] {
			if other.Parent == fn.Statement && other.Head.From == other.Head.To {
				e := f.reroute(usual, other.Statement, "Call it at the end of the file.", f.after(last, other.Name+"()"))
				e.Function = other
			}
		}
	case f.IsPython():
		if bare := strings.Trim(fn.Name, "_"); bare != fn.Name || bare == "init" {
			f.try(evident, one(fn.From+1), "__"+bare+"__")
		}
		if !f.leaves(last) {
			values := append(names(""), "[]", "0", "True", "False")
			lengths := lists.Map(names(""), func(name string) string { return "len(" + name + ")" })
			f.insert(common, last, lists.Map(append(values, lengths...), func(v string) string { return "return " + v })...)
		}
		f.atStart(first)
	case !f.isJava() && !f.leaves(last) && fn.Name != "main" && fn.Returns != "void" && fn.Returns != "":
		values := append(names(fn.Returns), "0", "1")
		f.insert(usual, last, lists.Map(values, func(v string) string { return "return " + v })...)
	}
	if fn.Name == "main" && !f.IsPython() && !f.isJava() {
		if f.leaves(last) && last != first {
			last = last.Neighbour(-1)
		}
		f.insert(possible, last, `printf("\n")`)
	}
}

// atStart gives a variable of a Python function a first value, or a parameter a copy.
func (f *finder) atStart(first *shape.Statement) {
	for _, v := range f.fn.Variables {
		values := []string{"0", "[]"}
		if f.fn.Head.Holds(v.At) {
			values = []string{"list(" + v.Name + ")", "abs(" + v.Name + ")"}
		}
		for _, value := range values {
			if code := v.Name + " = " + value; f.startsLine(first) && v.Name != "self" {
				e := f.reroute(rare, first, "Add at the start of the function: "+code, f.before(first, code))
				e.Adds = true
			}
		}
	}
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
	f.reroute(r, s, "Delete it.", f.drop(s))
	assigns := f.Find(head, "= += -= *= /=") < head.To
	switch isCall := f.Is(head.To-1, ")") && f.IsName(head.From) && !assigns; {
	case f.Is(head.From, "print") && f.fn.Name != "" && head.To-head.From > 3:
		f.try(evident, head, "return "+f.Code(span(head.From+2, head.To-1)))
	case isCall && !printing().MatchString(f.Code(head)):
		if f.fn.Name != "" && f.fn.Returns != "void" && !f.isJava() {
			f.try(usual, head, "return §")
		}
		// The result of a call on a string is easily thrown away.
		for _, i := range []int{head.From, head.From + 2} {
			if v, ok := f.fn.Variable(f.At(i), i); ok && (f.IsPython() || v.Type == "String" || !f.isJava() && i > head.From) {
				f.try(usual, head, v.Name+" = §")
			}
		}
	case assigns && f.IsPython() && f.Is(head.To-1, ")") && f.Mentions(head, "sort append extend reverse remove insert"):
		f.try(evident, span(head.From, f.Find(head, "=")+1), "")
	}
	if next := s.Neighbour(1); next != nil && next.Word == "" && !f.leaves(next) && len(next.Declares) == 0 {
		f.reroute(possible, s, "Swap it with the next statement.",
			f.put(s.Span, f.Code(next.Span)), f.put(next.Span, f.Code(s.Span)))
	} else if next != nil && next.Word == "case" && !f.leaves(s) {
		f.insert(usual, s, "break")
	}
}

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
	if outer, hides := f.fn.Variable(first.Name, f.s.From); hides && outer.Type == first.Type && len(f.s.Declares) == 1 {
		f.add(evident, f.put(span(f.s.From, first.At), "")).Reroutes = true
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
		f.reroute(possible, s, "Drop the else, and always run what it holds.", f.put(one(s.From), f.either("if True", "")))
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
	for last.Continues() {
		last = last.Neighbour(-1)
	}
	if f.leaves(last) {
		return
	}
	if shape.Among(s.Word, "if elif else except catch") && f.inLoop(s) {
		f.insert(possible, last, "break", "continue")
	}
	if s.Word == "if" && (f.IsPython() && f.fn.Name != "" || f.fn.Returns == "void") {
		f.insert(possible, last, "return")
	}
	// A loop that never moves on.
	for i := s.Head.From; i < s.Head.To && s.Word == "while"; i++ {
		if v, ok := f.fn.Variable(f.At(i), i); ok && (f.IsPython() || shape.Among(v.Type, wholeTypes)) {
			f.insert(possible, last, v.Name+" += 1", v.Name+" -= 1")
		} else if ok && strings.HasSuffix(v.Type, "*") && strings.Contains(f.Text, "->next") {
			f.insert(possible, last, v.Name+" = "+v.Name+"->next")
		}
	}
}

func (f *finder) inLoop(s *shape.Statement) bool {
	return s != nil && s.Word != "def" && (s.IsLoop() || f.inLoop(s.Parent))
}

// regroup moves a statement into or out of the block of f.s.
func (f *finder) regroup() {
	s := f.s
	if len(s.Body) == 0 || !f.startsLine(s.Body[0]) {
		return
	}
	head := s
	for head.Continues() {
		head = head.Neighbour(-1)
	}
	first, last := s.Body[0], s.Body[len(s.Body)-1]
	where := fmt.Sprintf("the block of line %d.", f.Line(s.From))
	if last.Word == "else" && s.IsLoop() && len(last.Body) == 1 && f.leaves(last.Body[0]) {
		f.reroute(usual, last.Body[0], "Drop its else, and move it after "+where,
			f.put(last.Span, ""), f.after(head, f.Code(last.Body[0].Span)))
	}
	for last.Continues() {
		last = last.Neighbour(-1)
	}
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
