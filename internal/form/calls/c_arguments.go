package calls

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
)

// This file turns a script's values into the variables that a prototype asks for.

func cArguments(args []starlark.Value) (given []ccode.Argument, err error) {
	given = make([]ccode.Argument, len(args))
	for i, arg := range args {
		if h, ok := arg.(*cHandle); ok && h.variable != nil {
			given[i].Variable = h.variable
		} else if given[i].Value, err = cValue(arg, 0); err != nil {
			return nil, err
		}
	}
	return given, nil
}

func cValue(v starlark.Value, depth int) (_ snippet.Value, err error) {
	items, isList := listItems(v)
	var o snippet.Object
	switch v := v.(type) {
	case starlark.Int:
		if _, small := v.Int64(); !small {
			return v.BigInt(), nil
		}
	case starlark.Bytes:
		return string(v), nil
	case *starlark.Dict:
		for key, item := range v.Entries() {
			name, _ := starlark.AsString(key)
			o.Getters, items, isList = append(o.Getters, name), append(items, item), true
		}
	}
	if !isList {
		if value, err := scalar(v); err == nil || v.Type() == "string" {
			return value, err
		}
		return nil, fmt.Errorf("%s cannot be passed here; give a number, a text, a bool, None, a list or a dict", v)
	} else if depth >= maxArgumentDepth {
		return nil, fmt.Errorf("lists are nested more than %d deep; flatten them", maxArgumentDepth)
	}
	o.Values = make([]snippet.Value, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		o.Values[i], err = cValue(items[i], depth+1)
	}
	if o.Getters != nil {
		return o, err
	}
	return snippet.List(o.Values), err
}

// isOutput reports whether a function can hand a value back through a parameter.
func isOutput(p ccode.Param) bool {
	if p.Reference {
		return !p.Type.Const && p.Type.IsPlain()
	}
	if p.Type.Kind != ccode.Pointer {
		return false
	}
	item, _ := p.Type.Of.Items()
	return !item.Const && (item.IsPlain() || item.Kind == ccode.Pointer)
}

// arrange returns the arguments of a call, with new variables where a value cannot be passed as it is.
func arrange(f *ccode.Function, given []ccode.Argument) (arguments []ccode.Argument, err error) {
	if len(given) > len(f.Params) || slices.ContainsFunc(f.Params[len(given):], func(p ccode.Param) bool {
		return !isOutput(p)
	}) {
		return nil, ccode.ErrCount
	}
	arguments = append(slices.Clone(given), make([]ccode.Argument, len(f.Params)-len(given))...)
	for i, p := range f.Params {
		if arguments[i].Variable == nil {
			arguments[i].Variable, err = variableFor(f, i, arguments)
		}
		if err == nil {
			arguments[i], err = arguments[i].For(p)
		}
		if err != nil {
			return nil, fmt.Errorf("argument %s: %w", cmp.Or(p.Name, strconv.Itoa(i+1)), err)
		}
	}
	return arguments, nil
}

// variableFor returns nil if the value of an argument needs none.
func variableFor(f *ccode.Function, i int, arguments []ccode.Argument) (*ccode.Variable, error) {
	p, value := f.Params[i], arguments[i].Value
	s, isText := value.(string)
	t := p.Type.Changeable()
	switch {
	case value == nil && isOutput(p):
		return outputFor(f, i, arguments)
	case t.Kind == ccode.Vector || p.Reference && !p.Type.Const:
		return variableOf(p.Name, t, value)
	case t.Kind != ccode.Pointer || value == nil || isText && t.IsText() && t.Of.Const:
		return nil, nil
	case isText && t.IsText() && p.Length < 0:
		room := len(s) + 1
		for j, other := range arguments { // which it may be about to take in
			if more, ok := other.Value.(string); ok && j > i && f.Params[j].Type.IsText() &&
				f.Params[j].Type.Kind == ccode.Pointer {
				room += len(more)
			}
		}
		if size, ok := sizeAfter(f, i, arguments); ok {
			room = max(size, len(s)+1)
		}
		return variableOf(p.Name, ccode.ArrayOf(t.Of, room), value)
	}
	v, err := variableOf(p.Name, ccode.ArrayOf(t.Of.Changeable(), p.Length), value)
	if one, notOne := variableOf(p.Name, t.Of.Changeable(), value); err != nil && notOne == nil {
		return one, nil
	} else if _, isList := value.(snippet.List); err != nil && !isList {
		return nil, notOne
	}
	return v, err
}

func variableOf(name string, t *ccode.Type, value snippet.Value) (*ccode.Variable, error) {
	fitted, err := ccode.Fit(value, t)
	t = ccode.Sized(t, fitted)
	if _, n := t.Items(); err == nil && n > ccode.MaxItems {
		err = fmt.Errorf("an array may have %d items", ccode.MaxItems)
	} else if err == nil && !t.Supported() {
		err = errors.New("an array of rows needs at least one row")
	}
	return &ccode.Variable{Name: name, Type: t, Value: fitted, Set: true}, err
}

// sizeAfter returns the argument after an array, if its name says that it is the array's size.
func sizeAfter(f *ccode.Function, i int, arguments []ccode.Argument) (int, bool) {
	if i+1 == len(arguments) || !ccode.IsSize(f.Params[i+1].Name) || f.Params[i+1].Type.Kind != ccode.Integer {
		return 0, false
	}
	n, ok := arguments[i+1].Value.(int64)
	return int(n), ok && 0 < n && n <= ccode.MaxItems
}

// outputFor returns a variable without a value. An array of unknown length gets room to spare.
func outputFor(f *ccode.Function, i int, arguments []ccode.Argument) (*ccode.Variable, error) {
	p := f.Params[i]
	v := &ccode.Variable{Name: p.Name, Type: p.Type}
	if p.Reference {
		return v, nil
	} else if v.Type = p.Type.Of; f.PointsToOne(p) {
		return v, nil
	}
	length, ok := sizeAfter(f, i, arguments)
	if !ok {
		const least, largest = 100, 10_000
		length = max(least, 2*lists.Sum(arguments, func(a ccode.Argument) int {
			if n, ok := a.Value.(int64); ok && n > 0 && n <= largest {
				return int(n)
			} else if s, ok := a.Value.(string); ok {
				return 4 * len(s)
			} else if a.Variable != nil && a.Variable.Set {
				_, n := a.Variable.Type.Items()
				return n
			}
			return len(snippet.Items(a.Value))
		}))
	}
	if v.Type = ccode.ArrayOf(v.Type, min(length, ccode.MaxItems)); p.Length >= 0 {
		v.Type.Length = p.Length
	}
	if !v.Type.Supported() {
		return nil, errors.New(`its size is not known; make it like g.value("int[2][3]", None)`)
	}
	return v, nil
}

// stemOf is what a person would call a variable of a type.
func stemOf(t *ccode.Type, otherwise string) string {
	if t.Kind == ccode.Pointer {
		t = t.Of
	}
	if t.Kind != ccode.Struct {
		return otherwise
	}
	return strings.ToLower(t.Record.Name[:min(len(t.Record.Name), 1)]) + t.Record.Name[min(len(t.Record.Name), 1):]
}

// cReserved are the names that a variable cannot have in main.
const cReserved = " argc argv auto bool case char class default delete double float free int item long new " +
	"printf row register returned short signed std struct switch template this union unsigned "

// snippet names the variables that are used, and leaves out the others.
func (r *cRecorder) snippet() (steps snippet.Snippet) {
	uses := map[*ccode.Variable]int{}
	for _, s := range r.steps {
		for _, a := range append(slices.Clip(s.Arguments), ccode.Argument{Variable: s.Shown}) {
			uses[a.Variable]++
		}
	}
	var kept []cStep
	names := map[string]int{}
	for i, s := range r.steps {
		var previous *ccode.Statement
		if len(kept) > 0 {
			previous = kept[len(kept)-1].Statement
		}
		switch {
		case i > 0 && r.steps[i-1].Freed:
			continue
		case s.Declares == nil:
		case s.Function != nil && s.Function.Role != ccode.Getter && uses[s.Declares[0]] == 1 && i+1 < len(r.steps) &&
			r.steps[i+1].Function == ccode.FreeFunction && r.steps[i+1].Uses(s.Declares[0]):
			s.Declares, s.Freed = nil, true
		case uses[s.Declares[0]] > 0:
			r.name(s.Declares[0], names)
			if previous != nil && declaresNumber(previous) && declaresNumber(s.Statement) &&
				previous.Declares[0].Type.String() == s.Declares[0].Type.String() {
				previous.Declares = append(previous.Declares, s.Declares...)
				continue
			}
		case s.Function == nil:
			continue
		case s.Function.Role == ccode.Constructor: // without a name, it could be read as a declaration
			r.name(s.Declares[0], names)
		default:
			s.Declares = nil
		}
		kept = append(kept, s)
	}
	return lists.Map(kept, func(s cStep) snippet.Step {
		s.options.Code, s.options.Expr = r.Code(s.Statement), &snippet.Expr{}
		return s.options
	})
}

func declaresNumber(s *ccode.Statement) bool {
	return s.Function == nil && s.Declares != nil && s.Declares[0].Type.IsNumber()
}

// name makes a variable's name its own. Names has how often each stem was tried.
func (r *cRecorder) name(v *ccode.Variable, names map[string]int) {
	stem := cmp.Or(strings.TrimRight(v.Name, "0123456789"), stemOf(v.Type, ""), "value")
	for {
		if names[stem]++; names[stem] == 1 {
			v.Name = stem
		} else {
			v.Name = stem + strconv.Itoa(names[stem])
		}
		if !strings.Contains(cReserved, " "+v.Name+" ") && !r.Has(v.Name) {
			return
		}
	}
}
