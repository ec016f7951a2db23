package signature

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

func (lib *library) readC(solution []source.File) {
	declared, files := ccode.Solution(lib.language, solution, nil), read(lib.language, solution)
	roles := map[ccode.Role]sketch.Role{
		ccode.Free: sketch.Function, ccode.Static: sketch.Static, ccode.Constructor: sketch.Constructor,
		ccode.Method: sketch.Method,
	}
	for _, f := range declared.Functions {
		role, isCall := roles[f.Role]
		if !isCall || f.Name == "main" || f.Copies() || f.Destroys() || f.File == "" && f.Role != ccode.Constructor {
			continue
		}
		m := &callable{Call: sketch.Call{Role: role, Name: f.Name}, parameters: cParameters(f)}
		if f.Owner != nil {
			m.Class = f.Owner.Name
		}
		m.Changes = len(m.parameters) > 0 || f.Result.Kind == ccode.Void && !strings.HasSuffix(f.Prototype, "const") ||
			takesOut().MatchString(f.Name)
		hidden := false
		for _, file := range files {
			for _, fn := range lists.Where(file.Functions, func(fn *shape.Function) bool { return fn.Name == f.Name }) {
				m.helps = f.Role == ccode.Free && isCalled(file, f.Name, fn.Span)
				hidden = m.helps && file.Is(fn.From, "static")
			}
		}
		if !hidden {
			lib.callables = append(lib.callables, m)
		}
	}
	slices.SortStableFunc(lib.callables, func(a, b *callable) int {
		return lists.Either(a.Role == sketch.Constructor, 0, 1) - lists.Either(b.Role == sketch.Constructor, 0, 1)
	})
	lib.uses = func(input, transcript []byte) []use { return cUses(declared, input, transcript) }
}

func ownParams(f *ccode.Function) []ccode.Param {
	return f.Params[lists.Either(f.HasReceiver(), 1, 0):]
}

var (
	outputName = text.Pattern(`(?i)^(out|res|dst|dest|buf|target$)|_out$`)
	rowsName   = text.Pattern(`(?i)^(n_?|num_?)?(rows?|cols?|columns?|[mrc]|width|height|n[a-z\d])$`)
	// Room is named otherwise than the number of items that there are.
	roomName = text.Pattern(`(?i)cap|^max`)
)

func cParameters(f *ccode.Function) []parameter {
	params := ownParams(f)
	all := lists.Map(params, func(p ccode.Param) parameter {
		own := parameter{name: p.Name, node: cParameter(f, p)}
		if t := p.Type; t.Kind == ccode.Struct && own.node == nil {
			own.class = t.Record.Name
		}
		return own
	})
	isCount := func(i int) bool {
		return i >= 0 && i < len(params) && params[i].Type.Kind == ccode.Integer &&
			(ccode.IsCount(params[i].Name) || rowsName().MatchString(params[i].Name))
	}
	for i, p := range params {
		n := all[i].node
		if p.Type.Kind != ccode.Pointer || n == nil {
			continue
		} else if n.Kind != sketch.List && isCount(i+1) &&
			(n.Kind == sketch.Code || roomName().MatchString(params[i+1].Name)) &&
			ccode.IsSize(params[i+1].Name) {
			all[i+1].node = &node{Kind: sketch.Code, Pool: []string{"200"}}
		}
		// The length follows an array, or several of them, or else comes first.
		for _, at := range []int{i + 1, i + 2, i + 3, i - 1, i - 2} {
			if n.Kind == sketch.List && n.Refers == nil && isCount(at) && all[at].node.Kind == sketch.Number {
				n.Refers = all[at].node
				n.Spare = lists.Either(f.Changes(p) && n.Parts[0].Kind == sketch.Number, 1, 0)
				if all[at].counts == 0 {
					all[at].counts = i + 1
				}
				if row := n.Parts[0]; row.Kind == sketch.List { // as long as the next count says, or else square
					row.Refers, row.Known, row.Why = all[lists.Either(isCount(at+1), at+1, at)].node, false, ""
				}
			}
		}
		if n.Kind == sketch.List && n.Refers == nil && !n.Known {
			all[i].node = nil
		}
	}
	return all
}

func cParameter(f *ccode.Function, p ccode.Param) *node {
	t, output := p.Type, &node{Kind: sketch.Code, Pool: []string{"None"}}
	if t.Kind != ccode.Pointer {
		if p.Reference && !t.Const && t.IsNumber() && len(f.Params) > 2 {
			return output
		}
		return cType(t)
	}
	one := f.PointsToOne(p) && !t.IsText()
	pointers := lists.Where(f.Params, func(p ccode.Param) bool {
		return p.Type.Kind == ccode.Pointer && f.PointsToOne(p)
	})
	switch {
	// A number that is given by address is a result, unless there is nothing else to work on, as in swap.
	case !t.Of.Const && (outputName().MatchString(p.Name) && len(f.Params) > 1 ||
		one && t.Of.IsNumber() && len(pointers) < len(f.Params) && !ccode.IsCount(p.Name)):
		return output
	case t.IsText():
		return &node{}
	case one:
		return cType(t.Of)
	}
	return cType(ccode.ArrayOf(t.Of, p.Length))
}

func cType(t *ccode.Type) *node {
	switch {
	case t.IsText():
		return &node{}
	case t.Kind == ccode.Integer:
		return number(clues.Whole)
	case t.Kind == ccode.Real:
		return number(clues.Real)
	case t.Kind == ccode.Bool:
		return &node{Kind: sketch.Truth}
	case t.Kind == ccode.Char:
		return character()
	case t.Kind == ccode.Enum:
		return &node{Kind: sketch.Code, Pool: lists.Map(t.Record.Constants, strconv.Quote)}
	case t.Kind == ccode.Vector || t.Kind == ccode.Array:
		n := container(sketch.List, "", cType(t.Of))
		if n != nil && t.Kind == ccode.Array && t.Length > 0 && t.Length <= 20 {
			n.Lo, n.Hi, n.Known, n.Why = float64(t.Length), float64(t.Length), true, "The type gives the length."
		}
		return n
	case t.Kind == ccode.Struct && t.IsPlain() && len(t.Record.Fields) > 0:
		n := container(sketch.Record, "", lists.Map(t.Record.Fields, func(f ccode.Field) *node {
			return cType(f.Type)
		})...)
		for i := 0; n != nil && i < len(n.Parts); i++ {
			n.Parts[i].Name = t.Record.Fields[i].Name
		}
		return n
	}
	return nil
}

func cUses(declared *ccode.Library, input, transcript []byte) (uses []use) {
	steps, statements, _ := declared.Parse(input) // what does not parse has no uses
	results, _ := declared.Dialect().Results(steps, transcript)
	changed := map[*ccode.Variable]snippet.Value{}
	for i, s := range statements {
		if s.Function == nil {
			continue
		}
		arguments := s.Arguments[len(s.Arguments)-len(ownParams(s.Function)):]
		uses = append(uses, use{name: s.Function.Name, arguments: lists.Map(arguments, func(a ccode.Argument) any {
			if v, known := changed[a.Variable]; known {
				return v
			} else if a.Variable != nil {
				return withRoom(a.Variable)
			}
			return a.Value
		})})
		for j := 0; i < len(results) && j < len(results[i].Changes); j++ {
			if c := results[i].Changes[j]; c.Argument <= len(arguments) && arguments[c.Argument-1].Variable != nil {
				changed[arguments[c.Argument-1].Variable] = c.Value
			}
		}
	}
	return uses
}

// withRoom is a variable's value, with an item for each place in an array.
func withRoom(v *ccode.Variable) any {
	if items, isList := v.Value.(snippet.List); isList && v.Type.Kind == ccode.Array && v.Type.Length > len(items) {
		return append(slices.Clip(items), make(snippet.List, v.Type.Length-len(items))...)
	}
	return v.Value
}
