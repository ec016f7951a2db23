package calls

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file writes a script's calls down as Python.

// A pythonScope is what the assignment's own files define, and the modules that they are.
type pythonScope struct{ names, modules []string }

func scopeOf(solution, provided []source.File) pythonScope {
	files := slices.Concat(solution, provided)
	return pythonScope{source.Python.Defines(files), lists.Map(source.Paths(solution), source.Stem)}
}

func forPython(solution, provided []source.File) *form.Form {
	scope := scopeOf(solution, provided)
	f := language{Dialect: snippet.Python, generator: scope.generator, expose: scope.expose}.form()
	return withDoctests(f)
}

func (s pythonScope) generator(f *script.Function) (func(gen.Source) []byte, error) {
	return f.Recording(func() (map[string]script.Builtin, func() []byte) {
		r := &pythonRecorder{pythonScope: s, script: f}
		return map[string]script.Builtin{
			"call": r.call, "new": r.call, "static": r.static, "value": r.value, "show": r.show,
			"get": r.get, "set": r.set, "same": r.same, "instance": r.instance,
		}, r.bytes
	})
}

type pythonRecorder struct {
	pythonScope
	script  *script.Function
	imports []string
	steps   []pythonStep
}

// A pythonStep's Code has a reference wherever it uses the result of another.
type pythonStep struct {
	snippet.Step
	// stem is what a person would call its result, and data says that it only writes a value down.
	stem string
	data bool
}

var reference = text.Pattern("\x00\\d+\x00")

func (r *pythonRecorder) add(s pythonStep) *pythonHandle {
	r.steps = append(r.steps, s)
	return &pythonHandle{recorder: r, code: fmt.Sprintf("\x00%d\x00", len(r.steps)-1)}
}

// bytes gives a variable to each result that is used. Data that is used once stands where it is used.
func (r *pythonRecorder) bytes() []byte {
	index := func(ref string) int { i, _ := strconv.Atoi(ref[1 : len(ref)-1]); return i }
	uses, written := make([]int, len(r.steps)), make([]string, len(r.steps))
	for i, s := range slices.Backward(r.steps) {
		if (!s.data || uses[i] > 0) && strings.Contains(s.Code, "\x00") {
			for _, ref := range reference().FindAllString(s.Code, -1) {
				uses[index(ref)]++
			}
		}
	}
	steps := lists.Map(r.imports, func(module string) snippet.Step { return snippet.Step{Code: "import " + module} })
	taken := map[string]int{}
	for i, s := range r.steps {
		if strings.Contains(s.Code, "\x00") {
			s.Code = reference().ReplaceAllStringFunc(s.Code, func(ref string) string { return written[index(ref)] })
		}
		if written[i] = s.Code; s.data && uses[i] < 2 {
			continue
		} else if uses[i] > 0 {
			written[i] = r.unused(s.stem, taken)
			s.Code = written[i] + " = " + s.Code
		}
		steps = append(steps, s.Step)
	}
	return snippet.Python.Bytes(steps)
}

// shadowed are the names of Python's own that a class or an attribute could give a variable.
const shadowed = " list dict set tuple str int float bool len max min sum id type range map filter iter next repr " +
	"hash abs all any bytes input object print round sorted reversed format dir vars math re numpy "

// unused finds a name for a variable. Taken counts the tries for each stem.
func (s pythonScope) unused(stem string, taken map[string]int) string {
	name := stem
	for taken[name] > 0 || !snippet.IsPythonName(name) || slices.Contains(s.names, name) ||
		strings.Contains(shadowed, " "+name+" ") {
		taken[stem] = max(taken[stem], 1) + 1
		name = stem + strconv.Itoa(taken[stem])
	}
	taken[name] = max(taken[name], 1)
	return name
}

// resolve writes the name of a function, a class or a module, and imports the library that it is from.
func (r *pythonRecorder) resolve(c script.Call, v starlark.Value) (name string, others []string, _ error) {
	all := lists.Map(oneOrMany(v), func(v starlark.Value) string { s, _ := starlark.AsString(v); return s })
	parts := strings.Split(append(all, "")[0], ".")
	if slices.ContainsFunc(slices.Concat(parts, all[min(1, len(all)):]), isNoPythonName) {
		return "", nil, fmt.Errorf(`%s: %s is no Python name; write it like "search" or "math.sqrt"`, c.Name, v)
	}
	switch top := parts[0]; {
	case slices.Contains(r.names, top) && (len(parts) == 1 || parts[1] != top):
	case slices.Contains(r.modules, top): // the student's file may have any name
		parts = parts[1:]
	case unicode.IsLower([]rune(top)[0]) && (len(parts) > 1 || c.Name == "g.static") &&
		!slices.Contains([]string{"str", "int", "float", "list", "dict", "set", "tuple", "bytes"}, top):
		r.imports = lists.Add(r.imports, top)
	}
	return strings.Join(parts, "."), all[1:], nil
}

func isNoPythonName(s string) bool { return !snippet.IsPythonName(s) }

func (r *pythonRecorder) call(c script.Call) (starlark.Value, error) {
	if len(c.Args) == 0 {
		return nil, fmt.Errorf(`%s: name what to call, like %[1]s("search", 3, [1, 2])`, c.Name)
	}
	name, others, err := r.resolve(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	stem := "result"
	if last := name[strings.LastIndexByte(name, '.')+1:]; c.Name == "g.new" || name == "numpy.array" {
		stem = strings.ToLower(wordStart().ReplaceAllString(strings.TrimRight(last, "0123456789"), "${1}_$2"))
	}
	return r.invoke(c.Part(c.Args[1:], c.Named), stem, others, func(args []string) string { return callOf(name, args) })
}

var wordStart = text.Pattern(`(\p{Ll})(\p{Lu})`)

func callOf(callee string, args []string) string {
	return callee + "(" + strings.Join(args, ", ") + ")"
}

// invoke adds the step that write makes of a call's arguments. A name is a keyword argument unless it is an option.
func (r *pythonRecorder) invoke(
	c script.Call, stem string, others []string, write func(args []string) string,
) (starlark.Value, error) {
	options, named := lists.Split(c.Named, func(pair starlark.Tuple) bool {
		name, _ := starlark.AsString(pair[0])
		return slices.Contains([]string{"read", "ignore", "formerly", "borrowed", "keywords"}, name)
	})
	s, keywords := pythonStep{Step: snippet.Step{Or: others}, stem: stem}, new(starlark.Dict)
	var read, formerly javaNames
	err := c.Part(nil, options).Unpack("read?", &read, "ignore?", &s.Ignore, "formerly?", &formerly,
		"borrowed?", &s.Borrowed, "keywords?", &keywords)
	if err != nil {
		return nil, err
	}
	args, err := r.writeAll(c.Args, 0)
	for _, pair := range slices.Concat(named, keywords.Items()) {
		name, _ := starlark.AsString(pair[0])
		value, valueErr := r.write(pair[1], 0)
		if args, err = append(args, name+"="+value), errors.Join(err, valueErr); isNoPythonName(name) {
			return nil, fmt.Errorf("%s: %s cannot name an argument in Python", c.Name, pair[0])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	s.Read, s.Formerly, s.Code = read, formerly, write(args)
	return r.add(s), nil
}

func (r *pythonRecorder) static(c script.Call) (starlark.Value, error) {
	var v starlark.Value
	if err := c.Positional(&v); err != nil {
		return nil, err
	}
	name, _, err := r.resolve(c, v)
	return &pythonHandle{recorder: r, code: name}, err
}

func (r *pythonRecorder) show(c script.Call) (starlark.Value, error) {
	var h *pythonHandle
	if err := c.Part(c.Args, nil).Positional(&h); err != nil {
		return nil, err
	}
	_, err := r.invoke(c.Part(nil, c.Named), "result", nil, func([]string) string { return h.code })
	return h, err
}

func (r *pythonRecorder) attribute(c script.Call, args starlark.Tuple) (code, name string, _ error) {
	var h *pythonHandle
	if err := c.Part(args, nil).Positional(&h, &name); err != nil {
		return "", "", err
	} else if isNoPythonName(name) {
		return "", "", fmt.Errorf("%s: %q is no Python name; give the name of one attribute", c.Name, name)
	}
	return h.member(name), name, nil
}

func (r *pythonRecorder) get(c script.Call) (starlark.Value, error) {
	code, name, err := r.attribute(c, c.Args)
	if err != nil {
		return nil, err
	}
	return r.invoke(c.Part(nil, c.Named), strings.ToLower(name), nil, func([]string) string { return code })
}

func (r *pythonRecorder) set(c script.Call) (starlark.Value, error) {
	if len(c.Args) != 3 || len(c.Named) > 0 {
		return nil, errors.New(`g.set: write it like g.set(player, "score", 3)`)
	}
	code, _, err := r.attribute(c, c.Args[:2])
	if err == nil {
		_, err = r.invoke(c.Part(c.Args[2:], nil), "", nil, func(args []string) string {
			return code + " = " + args[0]
		})
	}
	return starlark.None, err
}

func (r *pythonRecorder) same(c script.Call) (starlark.Value, error) {
	var x, y *pythonHandle
	if err := c.Positional(&x, &y); err != nil {
		return nil, err
	}
	return r.add(pythonStep{Step: snippet.Step{Code: x.code + " is " + y.code}, stem: "result"}), nil
}

func (r *pythonRecorder) instance(c script.Call) (starlark.Value, error) {
	var h *pythonHandle
	var class starlark.Value
	if err := c.Positional(&h, &class); err != nil {
		return nil, err
	}
	name, _, err := r.resolve(c, class)
	code := callOf("isinstance", []string{h.code, name})
	return r.add(pythonStep{Step: snippet.Step{Code: code}, stem: "result"}), err
}
