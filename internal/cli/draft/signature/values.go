package signature

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
)

// This file goes from the values in calls to nodes, and reads them against nodes.

func number(t clues.Type) *node { return &node{Kind: sketch.Number, Type: t} }

func character() *node { return &node{Kind: sketch.Word, Known: true} }

// container returns nil if an item is.
func container(kind sketch.Kind, as string, items ...*node) *node {
	if slices.Contains(items, nil) {
		return nil
	}
	n := sketch.Group(kind, "", items...)
	n.As = as
	return n
}

const asTuple, asSet, asDict = "tuple(%s)", "set(%s)", sketch.AsDict

// infer returns a node for values of one kind, which picks among them if it can do no better. It is nil if there are
// none.
func infer(values []any) *node {
	known := lists.Without(values, func(v any) bool { _, is := v.(expression); return is })
	kinds := lists.Set(lists.Map(known, func(v any) string { return fmt.Sprintf("%T", v) }))
	var n *node
	switch strings.Join(kinds, " ") {
	case "int64":
		return number(clues.Whole)
	case "float64", "float64 int64":
		return number(clues.Real)
	case "string":
		return &node{}
	case "bool":
		return &node{Kind: sketch.Truth}
	case "snippet.List", "snippet.Typed", "snippet.List snippet.Typed":
		n = inferSequence(known)
	case "snippet.Set":
		n = container(sketch.List, asSet, infer(lists.Flat(known, snippet.Items)))
	case "snippet.Map":
		n = inferDict(known)
	}
	if n != nil || len(values) == 0 {
		return n
	}
	return &node{Kind: sketch.Code, Pool: lists.Add([]string{}, lists.Map(values, func(v any) string {
		if e, is := v.(expression); is {
			return fmt.Sprintf(`g.value("code", %s)`, strconv.Quote(e.code))
		}
		return fmt.Sprintf(`g.value("code", %s)`, strconv.Quote(snippet.Python.Format(v)))
	})...)}
}

func columns(rows [][]any) (all []*node) {
	for i := range rows[0] {
		all = append(all, infer(lists.Map(rows, func(row []any) any { return row[i] })))
	}
	return all
}

// inferSequence takes short tuples of one length for records, and so it does any sequences of mixed items.
func inferSequence(values []any) *node {
	rows := lists.Map(values, snippet.Items)
	tuples := len(lists.Where(values, func(v any) bool { t, _ := v.(snippet.Typed); return t.Type == snippet.Tuple }))
	as := lists.Either(tuples == len(values), asTuple, "")
	item := infer(slices.Concat(rows...))
	even := len(lists.Set(lists.Map(rows, func(row []any) int { return len(row) }))) == 1 && len(rows[0]) > 1
	nests := func(v any) bool { _, is := v.(snippet.List); return is }
	plain, nested := lists.Split(slices.Concat(rows...), func(v any) bool { _, is := v.(int64); return is })
	switch {
	case tuples == 0 && len(plain) > 0 && len(nested) > 0 && len(lists.Without(nested, nests)) == 0:
		return &node{Kind: sketch.Code, Pool: []string{sketch.Nested}}
	case even && (as != "" && len(rows[0]) <= 3 && item.IsField() && (len(rows) > 1 || len(rows[0]) == 2) ||
		item.Kind == sketch.Code && len(rows[0]) <= 8):
		return container(sketch.Record, as, columns(rows)...)
	case tuples > 0 && as == "": // the samples have both
		return container(sketch.List, "g.pick([list, tuple])(%s)", item)
	}
	return container(sketch.List, as, item)
}

// inferDict takes dicts that all have the same words for keys to be records.
func inferDict(values []any) *node {
	pairs := lists.Map(lists.Flat(values, snippet.Items), snippet.Items)
	keys := lists.Map(values, func(v any) string {
		return fmt.Sprintf("%q", lists.Map(snippet.Items(v), func(pair any) any { return snippet.Items(pair)[0] }))
	})
	if len(pairs) == 0 {
		return nil
	}
	pair := columns(pairs)
	if len(lists.Set(keys)) > 1 || pair[0].Kind != sketch.Token || len(values) == 1 && pair[1].Kind != sketch.Code {
		return container(sketch.List, asDict, container(sketch.Record, asTuple, pair...))
	}
	n := container(sketch.Record, "", columns(lists.Map(values, func(v any) []any {
		return lists.Map(snippet.Items(v), func(pair any) any { return snippet.Items(pair)[1] })
	}))...)
	for i := 0; n != nil && i < len(n.Parts); i++ {
		n.Keys = append(n.Keys, fmt.Sprint(pairs[i][0]))
		n.Parts[i].Name = n.Keys[i]
	}
	return n
}

// read adds a call to a case.
func (f *callable) read(u use, into *sketch.Value) {
	call := into.Add(&sketch.Value{Node: f.record})
	for i := range f.parameters {
		for _, v := range f.given(i, []use{u}) {
			readValue(f.record.Parts[i], v, call)
		}
	}
	for n := range f.record.All() {
		for _, list := range sketch.Of(n, call) {
			if n.Kind != sketch.List || n.Refers == nil {
				break
			} else if count := call.Near(n.Refers); count == nil && n.Refers.Hidden {
				call.Add(&sketch.Value{Node: n.Refers, Text: strconv.Itoa(len(list.Parts))})
			} else if count != nil { // the rest of the array is room
				list.Parts = list.Parts[:max(min(len(list.Parts), int(count.Measure())), 0)]
			}
		}
	}
}

// readValue passes over what is not known, or does not fit.
func readValue(n *node, v any, into *sketch.Value) {
	switch v := v.(type) {
	case expression, nil:
	case string:
		if n.IsField() && (n.Kind != sketch.Number || n.As == sketch.AsText) {
			into.Add(&sketch.Value{Node: n, Text: v})
		}
	case int64, float64:
		if x, _ := strconv.ParseFloat(fmt.Sprint(v), 64); n.Kind == sketch.Number {
			into.Add(&sketch.Value{Node: n, Text: sketch.Figure(x)})
		}
	default:
		items := snippet.Items(v)
		if n.Kind != sketch.List && (n.Kind != sketch.Record || len(items) != len(n.Parts)) {
			return
		}
		group := into.Add(&sketch.Value{Node: n})
		for i, item := range items {
			if n.Keys != nil && len(snippet.Items(item)) == 2 {
				item = snippet.Items(item)[1]
			}
			readValue(n.Parts[i%len(n.Parts)], item, group)
			if n.Kind == sketch.List && len(group.Parts) == i { // it still counts
				group.Add(&sketch.Value{})
			}
		}
	}
}

// usesIn reads a case in Python or Java.
func usesIn(d *snippet.Dialect, input, transcript []byte) []use {
	steps, _ := d.Parse(input) // what does not parse has no uses
	results, _ := d.Results(steps, transcript)
	e := evaluator{variables: map[string]any{}}
	for i, s := range steps {
		value := e.value(s.Expr)
		if i < len(results) {
			r := results[i]
			if _, isObject := r.Value.(snippet.Object); r.Returned && !isObject {
				value = r.Value
			}
			// A variable that the call has changed, or in Java may have, no longer has its first value.
			for j, argument := range s.Expr.Args {
				changed := slices.ContainsFunc(r.Changes, func(c snippet.Change) bool { return c.Argument == j })
				if snippet.Items(e.variables[argument.Name]) != nil && (changed || d == snippet.Java && !r.Returned) {
					e.variables[argument.Name] = expression{code: argument.Name}
				}
			}
		}
		if name := s.Variable; name != "" {
			e.variables[name] = value
		} else if s.Expr.Op == snippet.Class { // a constant of the solution's, whose value the step shows
			e.variables[s.Expr.Type] = value
		}
	}
	return e.uses
}

type evaluator struct {
	variables map[string]any
	uses      []use
}

func (e *evaluator) value(x *snippet.Expr) any {
	switch x.Op {
	case snippet.Literal:
		return x.Value
	case snippet.Variable, snippet.Class:
		if v, known := e.variables[x.Name+x.Type]; known {
			return v
		}
		return expression{code: x.Name + x.Type}
	case snippet.Cast:
		return e.value(x.Args[0])
	case snippet.Array, snippet.ArrayList:
		return snippet.List(lists.Map(x.Args, e.value))
	case snippet.New:
		e.note(x.Type, x.Args)
		return expression{x.Code, x.Type}
	case snippet.Call, snippet.Field:
		e.value(x.Args[0])
		e.note(x.Name, x.Args[1:])
		return expression{code: x.Code}
	default:
		return expression{code: x.Name}
	}
}

func (e *evaluator) note(name string, arguments []*snippet.Expr) {
	u := use{name: name, named: map[string]any{}}
	for _, a := range arguments {
		if a.Op == snippet.Keyword {
			u.named[a.Name] = e.value(a.Args[0])
		} else {
			u.arguments = append(u.arguments, e.value(a))
		}
	}
	e.uses = append(e.uses, u)
}
