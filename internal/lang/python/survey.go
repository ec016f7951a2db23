package python

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

//go:embed survey.py
var surveySource []byte

//go:embed newer.py
var newerSource []byte

// A module is one file, with what survey.py says of it.
type module struct {
	lang.Source `json:"-"`
	Error       string
	// Newer is the minor version of a later Python that would compile it, or 0.
	Newer int
	// Lacks lists the names that it uses and standard modules do not have, like "math.fma".
	Lacks []string
	// Functions are the functions and classes that it defines.
	Functions []string
	// Guard and Acts say whether it has a main guard, and calls anything when run.
	Guard, Acts bool
	// Runs lists the names that its top level uses, and Defines those that each definition uses.
	Runs    []string
	Defines map[string][]string
	Imports []importing
	// Shadows says that it has the name of an installed module.
	Shadows  bool
	Repairs  []string
	Repaired string
	// Cells is the code of a notebook without the cells that do not compile, if it has any.
	Cells string
	// seeks says that its imports are looked for in every folder, since it may add any to the path.
	seeks bool
	// given is its path as it was handed to the survey.
	given string

	// SelfContained says that it keeps no state outside its own modules.
	SelfContained bool

	// The rest is only told of a library.
	Statements []statement
	// NumPy says that this is installed, which the steps may need even if the file does not.
	NumPy bool
	// Procedures are the functions and methods that never return a value.
	Procedures []string
}

// An importing is one name of an import statement.
type importing struct {
	Level        int // the number of leading dots
	Module, Name string
	// Certain says that it is at the top level, under no condition.
	Certain, Installed bool
	// Guarded says that it is in a try statement.
	Guarded bool
	// Farewell is set if that statement answers a failure by ending the program.
	Farewell *farewell
	// Familiar says that the name is, or nearly is, that of a standard module, a well-known
	// library or a file of the submission.
	Familiar bool
}

// A farewell is how a program gives up when an import fails.
type farewell struct {
	// Words are part of what it prints, and may be empty.
	Words string
	// Certain says that the try statement is at the top level.
	Certain bool
}

// modules are those of one submission, by path.
type modules map[string]*module

var cookie = text.Pattern(`\A((?:[^\r\n]*(?:\r\n|\r|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*)[-\w.]+`)

// survey describes the files as a library if there is a demand.
func survey(
	ctx context.Context, python *interpreter, config sandbox.Config, sources []lang.Source, d *demand,
) (modules, error) {
	all := modules{}
	var files []source.File
	for _, s := range sources {
		given := s.Path
		s.Path = strings.TrimSuffix(s.Path, path.Ext(s.Path)) + ".py"
		s.Data = cookie().ReplaceAll(s.Data, []byte("${1}utf-8")) // the text is UTF-8 by now
		all[s.Path], files = &module{Source: s, given: given}, append(files, s.File)
	}
	arguments := []string{inert, knownLibraries()}
	var kept cache.Values
	if d != nil {
		arguments = append(arguments, strings.Join(d.roots, " "), strings.Join(d.wanted, " "))
		if d.ofSolution {
			kept = python.values()
		}
	}
	var answer []byte
	if key := fmt.Sprintf("%q %q", arguments, files); !kept.Get(key, &answer) {
		var err error
		if answer, err = runSurvey(ctx, python, config, files, arguments); err != nil {
			return nil, err
		}
		kept.Put(key, answer)
	}
	var answers map[string]json.RawMessage
	err := json.Unmarshal(answer, &answers)
	for name, m := range all {
		err = errors.Join(err, json.Unmarshal(answers[name], m))
		if m.Cells != "" {
			m.Data = []byte(m.Cells)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot examine the Python files: %w", err)
	}
	return all, nil
}

func runSurvey(
	ctx context.Context, python *interpreter, config sandbox.Config, files []source.File, arguments []string,
) ([]byte, error) {
	bench, err := build.NewWorkbench(ctx, config)
	if err != nil {
		return nil, err
	}
	defer bench.Close()
	dir, err := bench.Shelve("src", files...)
	if err != nil {
		return nil, err
	}
	scripts, err := python.compiled(ctx, source.File{Path: "survey.py", Data: surveySource},
		source.File{Path: "newer.py", Data: newerSource}, source.File{Path: "trim.py", Data: trimSource})
	if err != nil {
		return nil, err
	}
	tools, err := bench.Shelve("tools", scripts...)
	if err != nil {
		return nil, err
	}
	argv := append([]string{python.Executable, "-IB", "-Xutf8", filepath.Join(tools, "survey.pyc")}, arguments...)
	result, err := bench.Compile(ctx, proc.Spec{Argv: argv, Dir: dir})
	if errors.As(err, new(*lang.UnbuiltError)) {
		// The survey reports the submission's errors in its answer, so this one is ours.
		return nil, errors.New("cannot examine the Python files: " + err.Error())
	}
	return result.Stdout, err
}

// A link says where in the submission an import leads.
type link struct {
	to []*module
	// root is the folder that must be on the path, if the program's own does not do.
	root string
	// wrapper is the name of a package whose folder was taken for mere wrapping.
	wrapper string
}

func (all modules) follow(entry, from *module, i importing) link {
	parts := strings.FieldsFunc(i.Module+"."+i.Name, func(r rune) bool { return r == '.' })
	if i.Level > 0 {
		dir := path.Join(path.Dir(from.Path), strings.Repeat("../", i.Level-1))
		return link{to: all.below(dir, parts)}
	}
	if to := all.below(path.Dir(entry.Path), parts); len(to) > 0 || i.Installed {
		return link{to: to}
	}
	// An IDE puts the project's own folder on the path.
	for dir := path.Dir(entry.Path); dir != "."; {
		dir = path.Dir(dir)
		if to := all.below(dir, parts); len(to) > 0 {
			return link{to: to, root: dir}
		}
	}
	if entry.Provided || entry.seeks { // it cannot know in which folder the student's files lie
		for _, m := range all.sorted() {
			to := all.below(path.Dir(m.Path), parts)
			if len(to) > 0 && !m.Provided && path.Base(m.Path) == parts[0]+".py" {
				return link{to: to, root: path.Dir(m.Path)}
			}
		}
	}
	_, known := libraries[parts[0]]
	if to := all.below(".", parts[1:]); len(to) > 0 && !slices.Contains(to, from) && !known {
		return link{to: to, wrapper: parts[0]}
	}
	return link{}
}

// below returns the files that importing a dotted name from dir runs.
func (all modules) below(dir string, parts []string) (found []*module) {
	for _, part := range parts {
		dir = path.Join(dir, part)
		if m := all[dir+"/__init__.py"]; m != nil {
			found = append(found, m)
		} else if m := all[dir+".py"]; m != nil {
			return append(found, m)
		}
	}
	return found
}

// closure returns entry and the files that it imports, or only those that it is certain to.
func (all modules) closure(entry *module, certain bool) []*module {
	return lists.Reach(entry, func(m *module) (imported []*module) {
		for _, i := range m.Imports {
			if i.Certain || !certain {
				imported = append(imported, all.follow(entry, m, i).to...)
			}
		}
		return imported
	})
}

// readsInput reports whether running a file may lead to a read of standard input.
func (all modules) readsInput(entry *module) bool {
	closure, seen := all.closure(entry, false), map[string]bool{}
	var names []string
	for _, m := range closure {
		if m == entry || !m.Guard {
			names = append(names, m.Runs...)
		}
	}
	for next := 0; next < len(names); next++ {
		if name := names[next]; !seen[name] {
			seen[name] = true
			for _, m := range closure {
				names = append(names, m.Defines[name]...)
			}
		}
	}
	return seen["input"] || seen["raw_input"] || seen["stdin"] || seen["__stdin__"]
}
