package calls

import (
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
)

func record(name string, s snippet.Step, fields starlark.StringDict) starlark.Value {
	fields["code"], fields["method"] = starlark.String(s.Statement()), starlark.String(s.Method())
	fields["java"] = fields["code"]
	return starlarkstruct.FromStringDict(starlark.String(name), fields)
}

// variables hold a list's or a literal's data, and for anything else the step that made it.
type variables map[string]starlark.Value

func (l language) stepsOf(input []byte) (starlark.Value, error) {
	parsed, err := l.Parse(input)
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
	e, keywords := s.Expr, starlark.NewDict(0)
	args, receiver := e.Args, starlark.Value(starlark.None)
	if s.Method() != "" && e.Op != snippet.New {
		args, receiver = args[1:], v.data(args[0])
	}
	named, args := lists.Split(args, func(arg *snippet.Expr) bool { return arg.Op == snippet.Keyword })
	for _, arg := range named {
		_ = keywords.SetKey(starlark.String(arg.Name), v.data(arg.Args[0])) // any text is a key
	}
	return record("step", s, starlark.StringDict{
		"type": starlark.String(e.Type), "receiver": receiver, "args": v.list(args), "keywords": keywords,
	})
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
	case snippet.Source:
		return starlark.String(e.Name)
	case snippet.Cast:
		return v.data(e.Args[0])
	case snippet.ArrayList, snippet.Array:
		return v.list(e.Args)
	default:
		return v.step(snippet.Step{Expr: e, Code: e.Code})
	}
}

func (l language) resultsOf(input, output []byte) (starlark.Value, error) {
	steps, results, err := l.Read(input, output)
	records := make([]starlark.Value, len(results))
	for i, r := range results {
		fields := starlark.StringDict{
			"value":     dataOf(r.Value),
			"printed":   starlark.String(r.Printed),
			"exception": starlark.None,
			"message":   starlark.None,
			"changed":   changesOf(r),
		}
		if r.Thrown != nil {
			fields["exception"] = starlark.String(r.Thrown.Classes[0])
			fields["message"] = starlark.String(r.Thrown.Message)
		}
		records[i] = record("result", steps[i], fields)
	}
	return starlark.NewList(records), err
}

func changesOf(r snippet.Result) starlark.Value {
	changed := starlark.NewDict(len(r.Changes))
	for _, c := range r.Changes {
		_ = changed.SetKey(starlark.MakeInt(c.Argument-1), dataOf(c.Value)) // any number is a key
	}
	return changed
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
	case snippet.Typed:
		if items, ok := v.Value.(snippet.List); ok && v.Type == snippet.Tuple {
			return starlark.Tuple(lists.Map(items, dataOf))
		}
		return dataOf(v.Value)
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
