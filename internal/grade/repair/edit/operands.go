package edit

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// This file finds the ends of operands, and what is known of their types.

func (f *finder) isLiteral(i int) bool { return f.Has(i, source.Number) || f.Has(i, source.Quoted) }

// endsOperand reports whether a sign after token i has two operands.
func (f *finder) endsOperand(i int) bool {
	return i >= f.s.Head.From && (f.IsName(i) || f.isLiteral(i) || f.Is(i, ") ] ++ --"))
}

// operandFrom returns the name, literal or bracket at token i, with its calls, indexes and members.
func (f *finder) operandFrom(i int) shape.Span {
	end := i
	for f.Is(end, "- * &") {
		end++
	}
	if !f.IsName(end) && !f.isLiteral(end) && !f.Is(end, "( [ {") {
		return span(i, i)
	}
	for end = f.Mate(end) + 1; end < f.s.Head.To && f.Is(end, "( [ . -> ::"); {
		end = max(f.Mate(end), end+1) + 1
	}
	return span(i, min(end, f.s.Head.To))
}

// operandTo returns the operand that ends before token i.
func (f *finder) operandTo(i int) shape.Span {
	from := i
	for f.endsOperand(from - 1) {
		from = min(from-1, f.Mate(from-1))
		if f.Is(from-1, ". -> ::") {
			from--
		} else if !f.Is(from, "( [ ++ --") {
			break
		}
	}
	return span(from, i)
}

// reach returns the tokens round token i that lie in its brackets, and between any of some words.
func (f *finder) reach(i int, words string) shape.Span {
	words += " , ; : ? = += -= return if else for lambda assert"
	from, to := i, i
	for from > f.s.Head.From && !f.Is(from-1, "( [ { "+words) {
		from = min(from-1, f.Mate(from-1))
	}
	for to < f.s.Head.To && (to == i || !f.Is(to, ") ] } "+words)) {
		to = max(to, f.Mate(to)) + 1
	}
	return span(from, to)
}

// typeAt is the type of the variable at token i, or "" if that is not known.
func (f *finder) typeAt(i int) string {
	if f.Is(i-1, ". ->") && !f.Is(i-2, "this") {
		return ""
	}
	v, _ := f.fn.Variable(f.At(i), i)
	return v.Type
}

const (
	wholeTypes  = "int long short longlong longint longlongint unsigned unsignedint unsignedlong size_t Integer Long"
	numberTypes = wholeTypes + " double float char Double"
)

// mayBeNumber is false of an operand that is plainly something else.
func (f *finder) mayBeNumber(s shape.Span) bool {
	if s.From >= s.To || f.Is(s.From, "null NULL nullptr None true false True False this [ {") {
		return false
	} else if f.Has(s.From, source.Quoted) && s.To == s.From+1 {
		return !f.IsPython() && f.At(s.From)[0] == '\''
	}
	t := f.typeAt(s.To - 1)
	return t == "" || shape.Among(t, numberTypes)
}

// others returns the variables that could stand in for one of a type at token i, the latest first.
func (f *finder) others(i int, kind string) (names []string) {
	const most = 6
	for _, v := range slices.Backward(f.fn.Variables) {
		alike := v.Type == kind || !f.isJava() && shape.Among(v.Type, numberTypes) && shape.Among(kind, numberTypes)
		// Java's compiler tells of one use of an unset variable at a time.
		unset := f.isJava() && v.Value.To == 0 && f.Is(v.At+1, "; ,") && f.fn.Statement != nil &&
			f.fn.Braces.Holds(v.At)
		if v.Scope.Holds(i) && alike && !unset && v.Name != f.At(i) && v.Name != "self" {
			names = lists.Add(names, v.Name)
		}
	}
	return names[:min(len(names), most)]
}

// isSet reports whether the variable at token i is being given a value.
func (f *finder) isSet(i int) bool {
	if f.IsPython() {
		return i < f.Find(f.s.Head, "= in") && f.Find(f.s.Head, f.setter()) < f.s.Head.To && !f.Is(i+1, "[ . ]")
	}
	return f.Is(i+1, "=")
}

func (f *finder) setter() string {
	if f.s.Word == "for" {
		return "in"
	}
	return "="
}

// value returns what a simple statement returns or assigns.
func (f *finder) value() shape.Span {
	head := f.s.Head
	switch {
	case f.s.Word != "":
		return shape.Span{}
	case f.Is(head.From, "return"):
		return span(head.From+1, head.To)
	case len(f.s.Declares) > 0:
		return f.s.Declares[len(f.s.Declares)-1].Value
	}
	return span(min(f.Find(head, "= += -=")+1, head.To), head.To)
}

// isCondition reports whether token i is in the test of a branch or a loop.
func (f *finder) isCondition(i int) bool {
	if parts := f.Split(f.s.Head, ";"); f.s.Word == "for" && len(parts) == 3 {
		return parts[1].Holds(i)
	}
	return shape.Among(f.s.Word, "if elif while do")
}
