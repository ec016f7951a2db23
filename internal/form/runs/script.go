package runs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
)

// generator makes a generator of a function that calls g.file and g.run.
func generator(f *script.Function) (func(gen.Source) []byte, error) {
	return f.Recording(func() (map[string]script.Builtin, func() []byte) {
		r := &recorder{function: f}
		return map[string]script.Builtin{"file": r.file, "run": r.run}, func() []byte {
			if len(r.steps.Runs()) == 0 {
				panic(f.Errorf("made a case that never runs the program; call g.run in every case"))
			}
			return []byte(r.steps.Lines(shell.Program))
		}
	})
}

type recorder struct {
	function *script.Function
	steps    shell.Case
}

func (r *recorder) file(c script.Call) (starlark.Value, error) {
	var name string
	var content starlark.Value = starlark.String("")
	if err := c.Unpack("name", &name, "content?", &content); err != nil {
		return nil, err
	}
	data, err := r.bytes(content)
	if err == nil {
		err = r.steps.Write(name, data)
	}
	if err != nil {
		return nil, fmt.Errorf("g.file: %w", err)
	}
	return starlark.String(name), nil
}

func (r *recorder) run(c script.Call) (_ starlark.Value, err error) {
	var stdin starlark.Value
	if err := c.Part(nil, c.Named).Unpack("stdin??", &stdin); err != nil {
		return nil, err
	}
	var data []byte
	var args []string
	for _, arg := range c.Args {
		list, isList := arg.(starlark.Iterable)
		if !isList {
			list = starlark.Tuple{arg}
		}
		for item := range starlark.Elements(list) {
			switch word := item.(type) {
			case starlark.String:
				args = append(args, string(word))
			case starlark.Bytes:
				args = append(args, string(word))
			case starlark.Int, starlark.Float:
				args = append(args, word.String())
			default:
				return nil, fmt.Errorf("g.run: an argument is a text or a number, and not a %s", item.Type())
			}
		}
	}
	if stdin != nil {
		data, err = r.bytes(stdin)
	}
	if err == nil {
		err = r.steps.Run(args, data)
	}
	if err != nil {
		return nil, fmt.Errorf("g.run: %w", err)
	}
	return starlark.None, nil
}

func (r *recorder) bytes(v starlark.Value) ([]byte, error) {
	if v == starlark.None {
		return nil, errors.New("the content is None; give a text, a list of lines, or bytes")
	}
	return r.function.Bytes(v)
}

type fields = starlark.StringDict

func record(of fields) starlark.Value {
	return starlarkstruct.FromStringDict(starlarkstruct.Default, of)
}

// textOf gives a text LF line ends, and leaves other bytes as they are.
func textOf(data []byte) starlark.Value {
	if shell.IsText(data) {
		return starlark.String(strings.ReplaceAll(string(data), "\r\n", "\n"))
	}
	return starlark.String(data)
}

func filesOf(folder map[string]shell.Change) starlark.Value {
	all := starlark.NewDict(len(folder))
	for _, name := range slices.Sorted(maps.Keys(folder)) {
		if folder[name].Kind == shell.File {
			_ = all.SetKey(starlark.String(name), textOf(folder[name].Data)) // a new dict takes any string
		}
	}
	return all
}

func inputOf(input []byte) (starlark.Value, error) {
	c, err := shell.Parse(input)
	runs := lists.Map(c.Runs(), func(s shell.Step) starlark.Value {
		args := lists.Map(s.Args, func(arg string) starlark.Value { return starlark.String(arg) })
		return record(fields{"args": starlark.NewList(args), "stdin": textOf(s.Data)})
	})
	return record(fields{"files": filesOf(final(c, shell.Transcript{})), "runs": starlark.NewList(runs)}), err
}

func outputOf(input, output []byte) (starlark.Value, error) {
	c, t, err := read(input, output)
	if err != nil {
		return nil, err
	}
	describe := func(run shell.Run) fields {
		return fields{stdout: textOf(run.Stdout), stderr: textOf(run.Stderr), exit: starlark.MakeInt(run.Exit)}
	}
	// After a crash the later runs are missing, and a view is still asked for a hint.
	t.Runs = append(t.Runs, make([]shell.Run, len(c.Runs())-len(t.Runs))...)
	var together shell.Run
	var runs []starlark.Value
	for _, run := range t.Runs {
		together.Stdout = append(together.Stdout, run.Stdout...)
		together.Stderr = append(together.Stderr, run.Stderr...)
		together.Exit, runs = run.Exit, append(runs, record(describe(run)))
	}
	all := describe(together)
	all["runs"], all[files] = starlark.NewList(runs), filesOf(final(c, t))
	return record(all), nil
}
