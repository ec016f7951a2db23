package script

import (
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"math/big"

	"github.com/umpire/umpire/internal/calls"
)

// Steps is the form of a rule with calls: a list of the steps, and a list of their results.
func Steps() Form { return Form{Input: stepsOf, Output: resultsOf} }

func record(name string, s calls.Step, fields starlark.StringDict) starlark.Value {
	fields["java"], fields["method"] = starlark.String(s.Java()), starlark.String(s.Method())
	return starlarkstruct.FromStringDict(starlark.String(name), fields)
}

// variables hold a list's or a literal's data, and for anything else the step that made it.
type variables map[string]starlark.Value

func stepsOf(input []byte) (starlark.Value, error) {
	snippet, err := calls.Parse(input)
	known := variables{}
	steps := make([]starlark.Value, len(snippet))
	for i, s := range snippet {
		steps[i] = known.step(s)
		if known[s.Variable] = steps[i]; s.Method() == "" {
			known[s.Variable] = known.data(s.Expr)
		}
	}
	return starlark.NewList(steps), err
}

func (v variables) step(s calls.Step) starlark.Value {
	e := s.Expr
	args, receiver := e.Args, starlark.Value(starlark.None)
	if s.Method() != "" && e.Op != calls.New {
		args, receiver = args[1:], v.data(args[0])
	}
	return record("step", s, starlark.StringDict{"type": starlark.String(e.Type), "receiver": receiver, "args": v.list(args)})
}

func (v variables) list(exprs []*calls.Expr) starlark.Value {
	items := make([]starlark.Value, len(exprs))
	for i, e := range exprs {
		items[i] = v.data(e)
	}
	return starlark.NewList(items)
}

func (v variables) data(e *calls.Expr) starlark.Value {
	switch e.Op {
	case calls.Literal:
		return dataOf(e.Value)
	case calls.Variable:
		return v[e.Name]
	case calls.Class:
		return starlark.None
	case calls.Cast:
		return v.data(e.Args[0])
	case calls.ArrayList, calls.Array:
		return v.list(e.Args)
	default:
		return v.step(calls.Step{Expr: e})
	}
}

func resultsOf(input, output []byte) (starlark.Value, error) {
	snippet, err := calls.Parse(input)
	if err != nil {
		return nil, err
	}
	results, err := snippet.Results(output)
	records := make([]starlark.Value, len(results))
	for i, r := range results {
		fields := starlark.StringDict{"value": dataOf(r.Value), "printed": starlark.String(r.Printed), "exception": starlark.None}
		if r.Thrown != nil {
			fields["exception"] = starlark.String(r.Thrown.Classes[0])
		}
		records[i] = record("result", snippet[i], fields)
	}
	return starlark.NewList(records), err
}

func dataOf(v calls.Value) starlark.Value {
	switch v := v.(type) {
	case bool:
		return starlark.Bool(v)
	case *big.Int:
		return starlark.MakeBigInt(v)
	case int64:
		return starlark.MakeInt64(v)
	case float64:
		return starlark.Float(v)
	case string:
		return starlark.String(v)
	case calls.Set:
		return dataOf(calls.List(v))
	case calls.List:
		items := make([]starlark.Value, len(v))
		for i, item := range v {
			items[i] = dataOf(item)
		}
		return starlark.NewList(items)
	case calls.Map:
		dict := starlark.NewDict(len(v))
		for _, entry := range v {
			pair := entry.(calls.List)
			if dict.SetKey(dataOf(pair[0]), dataOf(pair[1])) != nil {
				_ = dict.SetKey(starlark.String(calls.Format(pair[0])), dataOf(pair[1])) // any text is a key
			}
		}
		return dict
	case calls.Object:
		dict := starlark.NewDict(len(v.Getters))
		for i, getter := range v.Getters {
			_ = dict.SetKey(starlark.String(getter), dataOf(v.Values[i])) // any text is a key
		}
		return dict
	}
	return starlark.None
}
