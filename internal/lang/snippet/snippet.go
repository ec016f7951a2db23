// Package snippet reads and writes what passes through a program's entry of the kind lang.Calls.
//
// The input is a Snippet: statements in a Dialect, which is Python or a small subset of Java, C or C++.
// A toolchain's driver runs them, and the output is a transcript: the same statements, each with its
// Result in a comment.
package snippet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// A Snippet is the input of one case.
type Snippet []Step

// A Step is one statement.
type Step struct {
	// Type and Variable are set in a declaration. Type may be "var".
	Type, Variable string
	Expr           *Expr
	// Formatter is the method of Arrays through which an array is printed.
	Formatter string
	// Code is the statement, and Brief what a sentence calls it. For Java both follow from Expr.
	Code, Brief string
	// Callee and Arguments are the parts of a call as they are written, where a Result can have Changes.
	Callee    string
	Arguments []string

	// Ignore says that the value and the printed text are free.
	Ignore bool
	// Borrowed says that another rule judges the member, so this one does without it if it must.
	Borrowed bool
	// Read are the getters that describe the objects in the value.
	Read []string
	// Formerly are old names of the member, and Or further names of the class.
	Formerly, Or []string
	// Length is that of an array in C: the number of items that the call returns, or "result" if
	// it returns the new length of its argument.
	Length string
}

// An Op is a kind of expression. The driver knows them by these letters.
type Op byte

// The kinds of expression, with the fields that each uses.
const (
	Literal    Op = 'l' // Type, Value
	Variable   Op = 'v' // Name
	Class      Op = 'k' // Type; only as a receiver
	New        Op = 'n' // Type, Args
	Call       Op = 'c' // Name; Args are the receiver and the arguments
	Field      Op = 'f' // Name; Args is the receiver
	Assign     Op = 's' // Name; Args are the receiver and the value
	ArrayList  Op = 'L' // Args
	Array      Op = 'A' // Type, Args
	Cast       Op = 't' // Type, one of Args
	Same       Op = '=' // two Args
	InstanceOf Op = 'i' // Type, one of Args
	Keyword    Op = 'w' // Name, one of Args; only as an argument
	Source     Op = 'x' // Name is code that we do not look into
)

// An Expr is an expression. A function that belongs to no class has a Class without a Type as its receiver.
type Expr struct {
	Op         Op
	Name, Type string
	Value      Value
	Args       []*Expr
	// Code is the text of a call or a field in any language but Java.
	Code string
}

const anyResult, ifItWorks = "any result", "if it works"

type namesOption struct {
	words string
	names *[]string
}

func (s *Step) namesOptions() []namesOption {
	return []namesOption{{"read by ", &s.Read}, {"formerly ", &s.Formerly}, {"or class ", &s.Or}}
}

func (s Step) options() (options []string) {
	if s.Ignore {
		options = append(options, anyResult)
	}
	if s.Borrowed {
		options = append(options, ifItWorks)
	}
	if s.Length != "" {
		options = append(options, "length "+s.Length)
	}
	for _, o := range s.namesOptions() {
		if len(*o.names) > 0 {
			options = append(options, o.words+strings.Join(*o.names, ", "))
		}
	}
	return options
}

// Briefly is what a sentence calls the step.
func (s Step) Briefly() string {
	if s.Brief != "" {
		return text.Clip(s.Brief, Briefly)
	}
	return text.Clip(s.Expr.String(), Briefly)
}

// Statement is the step without its options.
func (s Step) Statement() string {
	if s.Code != "" {
		return s.Code
	}
	switch op := s.Expr.Op; {
	case s.Variable != "" && op == Array && s.Type == s.Expr.Type:
		return s.Type + " " + s.Variable + " = " + s.Expr.initializer() + ";"
	case s.Variable != "":
		return s.Type + " " + s.Variable + " = " + s.Expr.String() + ";"
	case op == New || op == Call || op == Assign:
		return s.Expr.String() + ";"
	case s.Formatter != "":
		return "System.out.println(Arrays." + s.Formatter + "(" + s.Expr.String() + "));"
	}
	return "System.out.println(" + s.Expr.String() + ");"
}

// Method is the name of the step's method or field, "new", or "".
func (s Step) Method() string {
	switch s.Expr.Op {
	case Call, Field, Assign:
		return s.Expr.Name
	case New:
		return "new"
	default:
		return ""
	}
}

// HasValue says that the step is there for its value, and not only to make one.
func (s Step) HasValue() bool {
	op := s.Expr.Op
	return op == Call || op == Field || s.Variable == "" && op != New && op != Assign
}

// String writes the expression as Java.
func (e *Expr) String() string {
	switch e.Op {
	case Literal:
		return e.literal()
	case Variable:
		return e.Name
	case Class:
		return e.Type
	case New:
		return "new " + e.Type + "(" + joined(e.Args, (*Expr).String) + ")"
	case Call:
		return e.Args[0].receiver() + "." + e.Name + "(" + joined(e.Args[1:], (*Expr).String) + ")"
	case Field:
		return e.Args[0].receiver() + "." + e.Name
	case Assign:
		return e.Args[0].receiver() + "." + e.Name + " = " + e.Args[1].String()
	case ArrayList:
		return e.list()
	case Array:
		return "new " + e.Type + " " + e.initializer()
	case Cast:
		operand := e.Args[0].operand()
		if strings.HasPrefix(operand, "-") {
			operand = "(" + operand + ")" // Java would read a subtraction
		}
		return "(" + e.Type + ") " + operand
	case Same:
		return e.Args[0].operand() + " == " + e.Args[1].operand()
	default:
		return e.Args[0].operand() + " instanceof " + e.Type
	}
}

func (e *Expr) operand() string {
	if e.Op == Same || e.Op == InstanceOf {
		return "(" + e.String() + ")"
	}
	return e.String()
}

func (e *Expr) receiver() string {
	if e.Op == Cast || e.Op == Literal && e.Type != "String" {
		return "(" + e.String() + ")"
	}
	return e.operand()
}

func (e *Expr) literal() string {
	switch e.Type {
	case "long":
		return fmt.Sprint(e.Value, "L")
	case "char":
		return quote(e.Value.(string), '\'')
	}
	if s := Format(e.Value); !slices.Contains([]string{"NaN", "Infinity", "-Infinity"}, s) {
		return s
	}
	return "Double." + strings.NewReplacer("-Infinity", "NEGATIVE_INFINITY", "Infinity",
		"POSITIVE_INFINITY").Replace(Format(e.Value))
}

func (e *Expr) list() string {
	maker := "List.of"
	hasNull := slices.ContainsFunc(e.Args, func(item *Expr) bool { return item.Op == Literal && item.Value == nil })
	switch {
	case len(e.Args) == 0:
		return "new ArrayList<>()"
	case len(e.Args) == 1 && (hasNull || e.Args[0].Op == Array):
		maker = "Collections.singletonList" // the others would take it for all the items
	case hasNull:
		maker = "Arrays.asList"
	}
	return "new ArrayList<>(" + maker + "(" + joined(e.Args, (*Expr).String) + "))"
}

func (e *Expr) initializer() string {
	return "{" + joined(e.Args, func(item *Expr) string {
		if item.Op == Array && item.Type+"[]" == e.Type {
			return item.initializer()
		}
		return item.String()
	}) + "}"
}

func joined[T any](items []T, show func(T) string) string {
	return strings.Join(lists.Map(items, show), ", ")
}
