package calls

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// maxPythonDepth also stops a list that holds itself.
const maxPythonDepth = 80

func (r *pythonRecorder) writeAll(values []starlark.Value, depth int) (written []string, err error) {
	written = make([]string, len(values))
	for i, v := range values {
		if written[i], err = r.write(v, depth); err != nil {
			return nil, err
		}
	}
	return written, nil
}

// write makes Python of a value of the script's.
func (r *pythonRecorder) write(v starlark.Value, depth int) (string, error) {
	if depth > maxPythonDepth {
		return "", fmt.Errorf("a value is nested more than %d deep; flatten it", maxPythonDepth)
	}
	switch v := v.(type) {
	case *pythonHandle:
		return v.code, nil
	case starlark.Int:
		if _, small := v.Int64(); small {
			return v.String(), nil
		}
		return snippet.Python.Format(v.BigInt()), nil
	case starlark.Bytes:
		characters := lists.Map([]byte(v), func(b byte) rune { return rune(b) })
		return snippet.Python.Format(snippet.Typed{Type: snippet.Bytes, Value: string(characters)}), nil
	case starlark.NoneType, starlark.Bool, starlark.Float, starlark.String:
		value, err := scalar(v)
		return snippet.Python.Format(value), err
	case *starlark.Function:
		return r.lambda(v, depth)
	case *starlark.Builtin:
		if v.Receiver() == nil && (starlark.Universe.Has(v.Name()) || v.Name() == "sum") {
			return v.Name(), nil
		}
	case *starlark.Dict:
		flat := lists.Flat(v.Items(), func(pair starlark.Tuple) []starlark.Value { return pair })
		parts, err := r.writeAll(flat, depth+1)
		pairs := lists.Map(slices.Collect(slices.Chunk(parts, 2)), func(p []string) string {
			return p[0] + ": " + p[1]
		})
		return "{" + strings.Join(pairs, ", ") + "}", err
	case starlark.Iterable:
		items, err := r.writeAll(slices.Collect(starlark.Elements(v)), depth+1)
		return enclose(v.Type(), items), err
	}
	return "", fmt.Errorf(
		`a %s cannot be passed to Python; give plain data, a lambda, a handle, or g.value("code", text)`,
		v.Type())
}

func enclose(typeName string, items []string) string {
	inside := strings.Join(items, ", ")
	switch {
	case typeName == "tuple" && len(items) == 1:
		return "(" + inside + ",)"
	case typeName == "tuple":
		return "(" + inside + ")"
	case typeName == "set" && len(items) == 0:
		return "set()"
	case typeName == "set":
		return "{" + inside + "}"
	}
	return "[" + inside + "]"
}

// lambda copies a function's text, with a value in place of each variable that it takes from the script.
func (r *pythonRecorder) lambda(f *starlark.Function, depth int) (_ string, err error) {
	body, ok := r.script.Body(f)
	if !ok || f.HasVarargs() || f.HasKwargs() {
		return "", fmt.Errorf("%s does more than return a value, and so cannot be passed to Python; "+
			`use a lambda, or g.value("code", text)`, f.Name())
	}
	outer := f.Globals()
	for i := range f.NumFreeVars() {
		binding, value := f.FreeVar(i)
		outer[binding.Name] = value
	}
	var parameters []string
	for i := range f.NumParams() {
		name, _ := f.Param(i)
		if outer[name] = f.ParamDefault(i); outer[name] == nil { // lambda x, k = k only captures k
			parameters = append(parameters, name)
		}
	}
	tokens := source.Join(source.Python.Lex(body), "==")
	for i, t := range slices.Backward(tokens) {
		if t.Kind != source.Word || i > 0 && tokens[i-1].Text == "." || i+1 < len(tokens) && tokens[i+1].Text == "=" {
			continue
		} else if outer[t.Text] == nil && (t.Text == "math" || t.Text == "re") {
			r.imports = lists.Add(r.imports, t.Text)
		} else if outer[t.Text] != nil && err == nil {
			var value string
			value, err = r.write(outer[t.Text], depth+1)
			if strings.HasPrefix(value, "lambda") || strings.HasPrefix(value, "-") {
				value = "(" + value + ")"
			}
			body = body[:t.Start] + value + body[t.End():]
		}
	}
	if strings.Contains(body, "\n") || len(tokens) > 0 && isBareTuple(tokens) {
		body = "(" + body + ")"
	}
	return strings.TrimSpace("lambda "+strings.Join(parameters, ", ")) + ": " + body, err
}

// isBareTuple reports whether a def returns a tuple without brackets.
func isBareTuple(tokens []source.Token) bool {
	depth := 0
	return slices.ContainsFunc(tokens, func(t source.Token) bool {
		if t.Kind == source.Sign {
			depth += strings.Count("([{", t.Text) - strings.Count(")]}", t.Text)
		}
		return depth == 0 && t.Text == ","
	})
}

// pythonTypes are those that g.value can make, with the names of their variables.
var pythonTypes = map[string]string{
	"list": "items", "tuple": "items", "set": "items", "dict": "table", "frozenset": "items", "bytearray": "data",
	"iter": "items", "numpy.array": "array", "code": "value",
}

func (r *pythonRecorder) value(c script.Call) (starlark.Value, error) {
	var typeName string
	var v starlark.Value
	if err := c.Positional(&typeName, &v); err != nil {
		return nil, err
	}
	code, err := r.write(v, 0)
	items, isList := listItems(v)
	switch written, isText := starlark.AsString(v); {
	case err != nil:
	case pythonTypes[typeName] == "" && typeName != v.Type():
		known := []string{"list", "tuple", "set", "dict", "frozenset", "bytearray", "iter", "numpy.array", "code"}
		err = fmt.Errorf("unknown type %q; %s", typeName, text.OneOf(typeName, known))
	case typeName == "code":
		steps, parseErr := snippet.Python.Parse([]byte(written))
		if code = written; !isText || parseErr != nil || len(steps) != 1 || !utf8.ValidString(code) ||
			strings.Contains(code, "\x00") {
			err = errors.New(`give one expression of Python, like g.value("code", "lambda x: x ** 2")`)
		}
	case typeName == "numpy.array":
		code, r.imports = "numpy.array("+code+")", lists.Add(r.imports, "numpy")
	case isList && slices.Contains([]string{"list", "tuple", "set"}, typeName):
		all, _ := r.writeAll(items, 0) // which has worked once
		code = enclose(typeName, all)
	case typeName != v.Type():
		code = typeName + "(" + code + ")"
	}
	if err != nil {
		return nil, fmt.Errorf("g.value: %w", err)
	}
	return r.add(pythonStep{Step: snippet.Step{Code: code}, stem: pythonTypes[typeName], data: true}), nil
}
