package assignment

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// buildKeys are the keys of assignment.toml that say how programs are built.
type buildKeys struct {
	C        compilerTable `toml:"c"`
	CPP      compilerTable `toml:"cpp"`
	Python   pythonTable   `toml:"python"`
	Commands commandsTable `toml:"commands"`
}

type compilerTable struct {
	Flags []string `toml:"flags"`
}

type pythonTable struct {
	Interpreter string `toml:"interpreter"`
}

type commandsTable struct {
	Build string `toml:"build"`
	Run   string `toml:"run"`
}

func (l *loader) readBuild() error {
	r := &l.a.Recipe
	r.Build, r.Run = strings.TrimSpace(l.Commands.Build), strings.TrimSpace(l.Commands.Run)
	if r.Build != "" && r.Run == "" {
		return l.errorf("commands.build", `build needs run; add the command that starts the program, `+
			`like run = "./program"`)
	}
	var errs [3]error
	r.C, errs[0] = l.readFlags("c.flags", l.C.Flags)
	r.CPP, errs[1] = l.readFlags("cpp.flags", l.CPP.Flags)
	r.Python, errs[2] = l.readInterpreter()
	return cmp.Or(errs[0], errs[1], errs[2], l.readObjects())
}

// place is where errorf would complain of a key.
func (l *loader) place(key string) string { return strings.TrimSuffix(l.errorf(key, "").Error(), ": ") }

var (
	nextFlag = text.Pattern(`\s+-`)
	// valueApart matches a flag whose value follows it as another word.
	valueApart = text.Pattern(`^(-[DUILl]|-include|-isystem|-iquote|-idirafter)(?:\s+|$)`)
	// stageFlag matches those that would keep the compiler from making a program where umpire wants it.
	stageFlag = text.Pattern(`^-([cSErv]|o.*|x.*|M.*|shared|fsyntax-only|-version|-help.*|dump.*|print-.*)$`)
)

// readFlags makes one word of each flag, however they are spread over the list.
func (l *loader) readFlags(key string, written []string) (s lang.Setting[[]string], _ error) {
	var words []string
	for _, item := range written {
		words = append(words, strings.Split(nextFlag().ReplaceAllString(strings.TrimSpace(item), "\x00-"), "\x00")...)
	}
	for i := 0; i < len(words); i++ {
		flag := words[i]
		if valueApart().FindString(flag) == flag && i+1 < len(words) {
			i++
			flag += words[i]
		}
		switch flag = valueApart().ReplaceAllString(flag, "$1"); {
		case !strings.HasPrefix(flag, "-") || flag == "-":
			return s, l.errorf(key, "%q is no flag; list flags only, and put source files and libraries in provided/",
				flag)
		case valueApart().MatchString(flag):
			return s, l.errorf(key, "%s lacks its value; write the two as one word", flag)
		case stageFlag().MatchString(flag):
			return s, l.errorf(key, "umpire itself says what the compiler is to make; take out %s, or use [commands]",
				flag)
		case strings.HasPrefix(flag, "-fsanitize="):
			return s, l.errorf(key, "take out %s, and write memory_safe = true in a rule", flag)
		}
		s.Value, s.Place = append(s.Value, flag), l.place(key)
	}
	return s, nil
}

func (l *loader) readInterpreter() (s lang.Setting[string], err error) {
	name := l.Python.Interpreter
	if name == "" {
		return s, nil
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the interpreter is not found
		name = filepath.Join(home, rest)
	} else if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name, err = filepath.Abs(filepath.Join(l.a.Dir, name))
	}
	return lang.Setting[string]{Value: name, Place: l.place("python.interpreter")}, err
}

// readObjects adds the object files of provided/, which reading takes for clutter. One beside a source
// file of its name is a leftover indeed.
func (l *loader) readObjects() error {
	var all []string
	_ = fs.WalkDir(l.a.Files, "provided", func(name string, d fs.DirEntry, err error) error { // it has been read
		if err == nil && d.Type().IsRegular() && !strings.Contains(name, "/.") {
			all = append(all, name)
		}
		return nil
	})
	sources, wrapper := l.a.Provided, "provided/"
	for _, name := range all {
		if kept, found := find(source.Paths(l.a.Provided), name); found && strings.HasSuffix(name, kept) {
			wrapper = strings.TrimSuffix(name, kept) // reading drops the folders that wrap all files
			break
		}
	}
	if l.a.Solution != nil {
		sources = slices.Concat(sources, l.a.Solution.Files)
	}
	for _, name := range all {
		madeFrom := func(f source.File) bool {
			return source.Of(f.Path) != nil && !source.IsHeader(f.Path) && source.Stem(f.Path) == source.Stem(name)
		}
		if path.Ext(name) != ".o" || slices.ContainsFunc(sources, madeFrom) {
			continue
		}
		data, err := fs.ReadFile(l.files, name)
		if err != nil {
			return fmt.Errorf("%s: %w", l.a.Dir, err)
		}
		name = strings.TrimPrefix(strings.TrimPrefix(name, wrapper), "provided/")
		l.a.Provided = append(l.a.Provided, source.File{Path: name, Data: data})
	}
	return nil
}
