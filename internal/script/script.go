// Package script runs an assignment's Starlark generators, views and judges.
// Whatever goes wrong in one is an error that names the file and line, never a verdict.
package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/umpire/umpire/internal/lists"
)

// maxNesting bounds brackets, which the parser follows by recursion.
const maxNesting = 200

// A Script is a loaded file. Its globals are frozen, so its functions may run at the
// same time, and no case can leave anything behind for another.
type Script struct {
	globals  starlark.StringDict
	verbatim bool
	bodies   bodies
}

// A Folder is where scripts come from.
type Folder struct {
	// Dir is what messages call it.
	Dir      string
	Read     func(name string) (string, error)
	Settings map[string]string
	// Verbatim says that a generated text gets no final newline that it lacks.
	Verbatim bool
}

// Load runs the top level of a file, and of those that it loads.
func Load(folder Folder, name string) (*Script, error) {
	l := &loader{Folder: folder, loaded: map[string]starlark.StringDict{}, bodies: bodies{}}
	l.predeclared = withWeighing(Builtins(folder.Settings))
	l.predeclared[dropper] = Builtin(dropped).As(dropper)
	globals, err := l.load(nil, name)
	if err != nil {
		return nil, err
	}
	return &Script{globals, folder.Verbatim, l.bodies}, nil
}

type loader struct {
	Folder
	predeclared starlark.StringDict
	// loaded holds nil for a file that is being loaded.
	loaded map[string]starlark.StringDict
	bodies bodies
}

func (l *loader) load(_ *starlark.Thread, name string) (starlark.StringDict, error) {
	if globals, seen := l.loaded[name]; seen {
		if globals == nil {
			return nil, errors.New("the files load one another; move what they share to a third")
		}
		return globals, nil
	}
	if !fs.ValidPath(name) {
		return nil, errors.New(`name a file inside the assignment's folder, like "words.star"`)
	}
	source, err := l.Read(name)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(l.Dir, name)
	if line := tooDeep(source); line > 0 {
		return nil, fmt.Errorf("%s:%d: brackets are nested more than %d deep; close some", path, line, maxNesting)
	}
	l.loaded[name] = nil
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse(path, source, 0)
	if err != nil {
		return nil, withCure(err, source)
	}
	l.bodies.note(file, source)
	weighSteps(file)
	stopAtDroppedFindings(file)
	program, err := starlark.FileProgram(file, l.predeclared.Has)
	if err != nil {
		return nil, withCure(err, source)
	}
	err = limited(func(thread *starlark.Thread) (err error) {
		thread.Load = l.load
		l.loaded[name], err = program.Init(thread, l.predeclared)
		return err
	})
	l.loaded[name].Freeze()
	return l.loaded[name], err
}

// tooDeep returns the line on which too many brackets are open, or 0.
func tooDeep(source string) int {
	line, depth := 1, 0
	for _, c := range []byte(source) {
		switch c {
		case '\n':
			line++
		case '(', '[', '{':
			depth++
			if depth > maxNesting {
				return line
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return 0
}

// pythonisms are what people who know Python write first.
var pythonisms = [][2]string{
	{"“", "use straight quotes"}, {"’", "use straight quotes"},
	{"import ", "there is no import: math and re are there already"},
	{`f"`, `there are no f-strings: write "%d" % n, or format("%.2f", x)`},
	{"f'", `there are no f-strings: write "%d" % n, or format("%.2f", x)`},
	{"**", "there is no ** for powers: use math.pow, or <<"},
	{" is ", "there is no `is`: use == or !="},
	{"try:", "there are no exceptions: number(text) returns None for what is no number"},
}

func withCure(err error, source string) error {
	if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		return list[0]
	}
	bad, ok := errors.AsType[syntax.Error](err)
	lines := strings.Split(source, "\n")
	if !ok || bad.Pos.Line < 1 || int(bad.Pos.Line) > len(lines) {
		return err
	}
	for _, p := range pythonisms {
		if strings.Contains(lines[bad.Pos.Line-1], p[0]) {
			return fmt.Errorf("%w; %s", err, p[1])
		}
	}
	return err
}

// Names lists the functions that a rule may name.
func (s *Script) Names() []string {
	return lists.Where(s.globals.Keys(), func(name string) bool { return s.Function(name) != nil })
}

// A Function is one function of a script.
type Function struct {
	*starlark.Function
	verbatim bool
	bodies   bodies
}

// Function returns nil if the script has none of that name.
func (s *Script) Function(name string) *Function {
	if f, ok := s.globals[name].(*starlark.Function); ok {
		return &Function{f, s.verbatim, s.bodies}
	}
	return nil
}

// required counts the parameters that have no default.
func required(f *starlark.Function) int {
	n := f.NumParams() - f.NumKwonlyParams()
	for _, has := range []bool{f.HasVarargs(), f.HasKwargs()} {
		if has {
			n--
		}
	}
	for n > 0 && f.ParamDefault(n-1) != nil {
		n--
	}
	return n
}

// takes checks that the function can be called with the parameters of one of the forms.
func (f *Function) takes(forms ...string) error {
	var cures []string
	for _, form := range forms {
		if required(f.Function) == strings.Count(form, ",")+1 {
			return nil
		}
		cures = append(cures, fmt.Sprintf("def %s(%s)", f.Name(), form))
	}
	return f.Errorf("has the wrong parameters; write %s", strings.Join(cures, " or "))
}

// Errorf is an error at the place where the function is defined.
func (f *Function) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s %s", f.Position().Filename(), f.Position().Line, f.Name(),
		fmt.Sprintf(format, args...))
}

func (f *Function) call(args ...starlark.Value) (value starlark.Value, err error) {
	err = limited(func(thread *starlark.Thread) (err error) {
		value, err = starlark.Call(thread, f.Function, args, nil)
		return err
	})
	return value, err
}
