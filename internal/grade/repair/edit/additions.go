package edit

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// canAdd is false of a statement that is a block by itself, without braces or a line of its own.
func (f *finder) canAdd(s *shape.Statement) bool {
	return f.startsLine(s) && (f.IsPython() || s.Parent.Braces.To > 0)
}

// ended gives a statement its semicolon.
func (f *finder) ended(code string) string {
	if f.IsPython() || strings.HasSuffix(code, ";") || strings.HasSuffix(code, "}") {
		return code
	}
	return code + ";"
}

// insert tries some statements after s.
func (f *finder) insert(r rank, s *shape.Statement, statements ...string) {
	for _, code := range lists.Map(statements, f.ended) {
		if f.canAdd(s) && !f.leaves(s) {
			e := f.reroute(r, s, "Add after it: "+text.Squeeze(code), f.after(s, code))
			e.Beside, e.Line = span(s.First().From, s.Last().To), f.Line(s.Last().To-1)
			e.Reroutes = len(s.Declares) > 0 || f.isJava() && shape.Among(code, "break; continue; return;")
		}
	}
}

// prepend tries a statement before that of the function's own which holds a token, or else before the first.
func (f *finder) prepend(r rank, at int, code string) {
	body := f.fn.Body
	if f.Has(body[0].From, source.Quoted) && len(body) > 1 {
		body = body[1:]
	}
	s := lists.Prefer(body, func(s *shape.Statement) bool { return s.Holds(at) })[0].First()
	if code = f.ended(code); f.canAdd(s) && (!f.Is(s.From, "super this") || !f.Is(s.From+1, "(")) {
		f.reroute(r, s, "Add before it: "+text.Squeeze(code), f.before(s, code)).Beside = s.Span
	}
}

func returning(values ...string) []string {
	return lists.Map(values, func(value string) string { return "return " + value })
}

// inFunction tries what concerns the start or the end of a function.
func (f *finder) inFunction() {
	fn := f.fn
	if f.s = fn.Statement; len(fn.Body) == 0 {
		return
	}
	last, names := fn.Body[len(fn.Body)-1].First(), f.others(fn.To-1, fn.Returns)
	switch {
	case f.IsPython() && fn.Name == "":
		for _, other := range f.Functions[1:] {
			if other.Parent == fn.Statement && other.Head.From == other.Head.To {
				f.insert(usual, last, other.Name+"()")
			}
		}
		return
	case f.IsPython():
		if bare := strings.Trim(fn.Name, "_"); bare != fn.Name || bare == "init" {
			f.try(evident, one(fn.From+1), "__"+bare+"__")
		}
		if f.Code(fn.Head) == "self" {
			f.reroute(usual, fn.Statement, "Make it a property.", f.before(fn.Statement, "@property"))
		}
		lengths := lists.Map(names, func(name string) string { return "len(" + name + ")" })
		f.insert(common, last, returning(slices.Concat(names, lengths, []string{"[]", "0", "True", "False"})...)...)
	case fn.Name == "main" && !f.isJava():
		if f.leaves(last) && len(fn.Body) > 1 {
			last = last.Neighbour(-1)
		}
		f.insert(possible, last, `printf("\n")`)
	case !f.isJava() && fn.Returns != "void" && fn.Returns != "":
		f.insert(usual, last, returning(append(names, "0", "1")...)...)
	}
	f.firstValues()
	f.firstChecks()
}

// changers are the methods by which a list is changed.
const changers = "sort reverse remove pop append extend insert clear add addAll put"

// firstValues gives a variable a value before it is first used, or a parameter a copy.
func (f *finder) firstValues() {
	for _, v := range f.fn.Variables {
		used, changed, grown := 0, 0, 0
		for i := f.fn.To - 1; i >= f.fn.Body[0].From; i-- {
			if f.At(i) != v.Name {
				continue
			} else if used = i; f.Is(i+1, ".") && f.Is(i+2, changers) || f.Is(i-1, "del") || f.Is(f.Mate(i+1)+1, "=") {
				changed = i
			} else if f.Is(i+1, "+= ++") || f.Is(i-1, "=") && f.At(i-2) == v.Name ||
				f.Is(i-3, "=") && f.Is(i-2, "this") {
				grown = i
			}
		}
		switch isField := !f.fn.Holds(v.At); {
		case used == 0 || v.Name == "self":
		case f.IsPython() && f.fn.Head.Holds(v.At):
			if changed > 0 {
				f.prepend(possible, changed, v.Name+" = list("+v.Name+")")
			}
			f.prepend(rare, used, v.Name+" = abs("+v.Name+")")
		case f.IsPython():
			f.prepend(rare, used, v.Name+" = 0")
			f.prepend(rare, used, v.Name+" = []")
		case isField && grown > 0 && shape.Among(v.Type, numberTypes):
			f.prepend(possible, grown, v.Name+" = 0")
		case isField && changed > 0 && f.isJava() && strings.Contains(v.Type, "<"):
			kind := map[string]string{"Lis": "ArrayList", "Map": "HashMap", "Set": "HashSet"}[v.Type[:3]]
			if kind == "" {
				kind, _, _ = strings.Cut(v.Type, "<")
			}
			f.prepend(possible, changed, v.Name+" = new java.util."+kind+"<>()")
		}
	}
}

// firstChecks tries those with which the solution's function starts, and one for an empty argument.
func (f *finder) firstChecks() {
	own := parameters(f.fn)
	for _, known := range f.known.files {
		for _, fn := range known.Functions {
			theirs := parameters(fn)
			if fn.Name != f.fn.Name || len(theirs) != len(own) || known.IsPython() != f.IsPython() {
				continue
			}
			for _, s := range fn.Body {
				if s.Word != "if" || len(s.Body) != 1 || !known.Is(s.Body[0].From, "return raise throw") {
					continue
				}
				var renames []Splice
				for i := s.From; i < s.To; i++ {
					at := slices.IndexFunc(theirs, func(v shape.Variable) bool { return v.Name == known.At(i) })
					if at >= 0 && !known.Is(i-1, ".") {
						renames = append(renames, Splice{known.Tokens[i].Start, known.Tokens[i].End(), own[at].Name})
					}
				}
				code := Apply(known.Text, known.Start(s.Span), known.End(s.Span), renames)
				f.prepend(rare, 0, strings.ReplaceAll(code, "\n", "\n"+f.Before(f.fn.Body[0].From)))
			}
		}
	}
	for _, v := range lists.Where(own, func(v shape.Variable) bool { return f.IsPython() && v.Name != "self" }) {
		for _, answer := range returning("0", v.Name, "[]", "None") {
			f.prepend(contorted, 0, "if not "+v.Name+": "+answer)
		}
	}
}

// additions tries the statements that are often missing after f.s, or at the end of its block.
func (f *finder) additions() {
	s := f.s
	if next := s.Neighbour(1); s.Word == "" {
		if next != nil && next.Word == "case" {
			f.insert(usual, s, "break")
		}
		f.afterReading()
	}
	for _, v := range f.fn.Variables {
		if f.Leaks && strings.HasSuffix(v.Type, "*") && v.Scope.Holds(s.To) && f.fn.Braces.Holds(v.At) &&
			!s.Continues() {
			if next := s.Last().Neighbour(1); next == nil || f.leaves(next) || f.Mentions(s.Span, v.Name) {
				release := map[bool]string{true: "delete " + v.Name, false: "free(" + v.Name + ")"}
				f.insert(evident, s, release[f.usesNew()])
			}
		}
	}
	if len(s.Body) == 0 || shape.Among(s.Word, "def class {") {
		return
	}
	last := s.Body[len(s.Body)-1].First()
	if shape.Among(s.Word, "if elif else except catch") && inLoop(s) {
		f.insert(possible, last, "break", "continue")
	}
	if s.Word == "if" && (f.IsPython() && f.fn.Name != "" || f.fn.Returns == "void") {
		f.insert(possible, last, "return")
	}
	if s.IsLoop() {
		f.moveOn(last)
		f.lastRound()
	}
}

func (f *finder) usesNew() bool { return f.Language == source.CPP && strings.Contains(f.Text, "new ") }

func inLoop(s *shape.Statement) bool {
	return s != nil && s.Word != "def" && (s.IsLoop() || inLoop(s.Parent))
}

// afterReading drops the rest of a line, or stops at the end of the input.
func (f *finder) afterReading() {
	s := f.s
	for i := s.From; i < s.To; i++ {
		switch {
		case f.isJava() && f.Is(i, "nextInt nextDouble nextLong next") && f.Is(i-1, "."):
			f.insert(usual, s, f.Code(f.operandTo(i-1))+".nextLine()")
		case f.Is(i, "cin") && f.Is(i+1, ">>"):
			f.insert(common, s, "std::cin.ignore()")
			if inLoop(s) {
				f.insert(common, s, "if (!std::cin) break")
			}
		case f.Is(i, "scanf fgets") && inLoop(s):
			f.insert(common, s, "if (feof(stdin)) break")
		}
	}
}

// moveOn tries what takes a while loop to its next round.
func (f *finder) moveOn(last *shape.Statement) {
	s := f.s
	for i := s.Head.From; i < s.Head.To && s.Word == "while"; i++ {
		if v, ok := f.fn.Variable(f.At(i), i); ok && (f.IsPython() || shape.Among(v.Type, wholeTypes)) {
			f.insert(possible, last, v.Name+" += 1", v.Name+" -= 1")
		} else if ok && strings.HasSuffix(v.Type, "*") && strings.Contains(f.Text, "->next") {
			f.insert(possible, last, v.Name+" = "+v.Name+"->next")
		}
	}
	// What was read before the loop must be read again.
	for before := s.Neighbour(-1); before != nil && s.Word == "while"; before = before.Neighbour(-1) {
		equals := f.Find(before.Head, "=")
		if before.Word != "" || !f.Mentions(before.Head, "input nextLine nextInt next readLine scanf fgets cin") {
			continue
		}
		again := before.Span
		if equals < before.Head.To {
			again.From = equals - 1
		}
		f.insert(usual, last, f.Code(again))
		if handler := last.Last(); shape.Among(handler.Word, "except catch") && len(handler.Body) > 0 {
			f.insert(usual, handler.Body[len(handler.Body)-1].First(), f.Code(again))
		}
	}
}

// lastRound does once more, after a loop, what the loop does for each finished item.
func (f *finder) lastRound() {
	for inner := range f.s.All() {
		stores := f.Mentions(inner.Span, "append add push_back") && inner.Parent != f.s
		if stores && (inner.Word == "" || inner.Word == "if" && len(inner.Body) == 1 && inner.Body[0].Word == "") {
			f.insert(possible, f.s, strings.ReplaceAll(f.Code(inner.Span), "\n", "\n"+f.Before(f.s.From)))
		}
	}
}
