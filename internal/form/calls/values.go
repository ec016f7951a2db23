package calls

import (
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
)

func record(name string, s snippet.Step, fields starlark.StringDict) starlark.Value {
	fields["java"], fields["method"] = starlark.String(s.Java()), starlark.String(s.Method())
	return starlarkstruct.FromStringDict(starlark.String(name), fields)
}

// variables hold a list's or a literal's data, and for anything else the step that made it.
type variables map[string]starlark.Value

func stepsOf(input []byte) (starlark.Value, error) {
	parsed, err := snippet.Parse(input)
	known := variables{}
	steps := make([]starlark.Value, len(parsed))
	for i, s := range parsed {
		steps[i] = known.step(s)
		known[s.Variable] = steps[i]
		if s.Method() == "" {
			known[s.Variable] = known.data(s.Expr)
		}
	}
	return starlark.NewList(steps), err
}

func (v variables) step(s snippet.Step) starlark.Value {
	e := s.Expr
	args, receiver := e.Args, starlark.Value(starlark.None)
	if s.Method() != "" && e.Op != snippet.New {
		args, receiver = args[1:], v.data(args[0])
	}
	return record("step", s,
		starlark.StringDict{"type": starlark.String(e.Type), "receiver": receiver, "args": v.list(args)})
}

func (v variables) list(exprs []*snippet.Expr) starlark.Value {
	return starlark.NewList(lists.Map(exprs, v.data))
}

func (v variables) data(e *snippet.Expr) starlark.Value {
	switch e.Op {
	case snippet.Literal:
		return dataOf(e.Value)
	case snippet.Variable:
		return v[e.Name]
	case snippet.Class:
		return starlark.None
	case snippet.Cast:
		return v.data(e.Args[0])
	case snippet.ArrayList, snippet.Array:
		return v.list(e.Args)
	default:
		return v.step(snippet.Step{Expr: e})
	}
}

func resultsOf(input, output []byte) (starlark.Value, error) {
	steps, results, err := snippet.Read(input, output)
	records := make([]starlark.Value, len(results))
	for i, r := range results {
		fields := starlark.StringDict{
			"value":     dataOf(r.Value),
			"printed":   starlark.String(r.Printed),
			"exception": starlark.None,
		}
		if r.Thrown != nil {
			fields["exception"] = starlark.String(r.Thrown.Classes[0])
		}
		records[i] = record("result", steps[i], fields)
	}
	return starlark.NewList(records), err
}

func dataOf(v snippet.Value) starlark.Value {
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
	case snippet.Set:
		return dataOf(snippet.List(v))
	case snippet.List:
		return starlark.NewList(lists.Map(v, dataOf))
	case snippet.Map:
		dict := starlark.NewDict(len(v))
		for _, entry := range v {
			pair := entry.(snippet.List)
			if dict.SetKey(dataOf(pair[0]), dataOf(pair[1])) != nil {
				_ = dict.SetKey(starlark.String(snippet.Format(pair[0])), dataOf(pair[1])) // any text is a key
			}
		}
		return dict
	case snippet.Object:
		dict := starlark.NewDict(len(v.Getters))
		for i, getter := range v.Getters {
			_ = dict.SetKey(starlark.String(getter), dataOf(v.Values[i])) // any text is a key
		}
		return dict
	}
	return starlark.None
}
