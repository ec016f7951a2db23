package python

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file tells what an assignment's tests need of the machine and of the submission.

const pytest = "pytest"

// FindPytest describes a Python that has pytest, or returns a *lang.MissingError.
func FindPytest(ctx context.Context, level sandbox.Level) (string, error) {
	python, err := (&toolchain{level: level}).having(ctx, []string{pytest}).find(ctx)
	if err != nil {
		return "", err
	} else if len(python.lacks(ctx, []string{pytest})) > 0 {
		return "", missingForTests(python, pytest)
	}
	return "in " + python.name() + " (" + python.Executable + ")", nil
}

// Packages are Debian's names of the libraries that some files use, and that are not provided.
func Packages(files, provided []source.File) []string {
	names := lists.Map(testFiles(files).withLibraries(provided).libraries(), func(name string) string {
		return "python3-" + libraries[name].debian
	})
	return lists.Without(names, func(name string) bool { return name == "python3-" })
}

func missingForTests(python *interpreter, name string) error {
	missing := missingLibrary(python, name, "")
	missing.What = "the module " + name + " for " + python.name() + ", which unit tests use,"
	return missing
}

// forTests returns the toolchain and the request with which a submission can be tested.
func (l *toolchain) forTests(ctx context.Context, r lang.Request) (*toolchain, lang.Request) {
	if r.Needs.Language != source.Python || len(r.Needs.Tests) == 0 {
		return l, r
	}
	files := testFiles(r.Needs.Tests).withLibraries(r.Provided)
	r.Needs.Tests = files
	r.Provided = lists.Without(r.Provided, func(f source.File) bool { return files.has(librariesFolder + f.Path) })
	l = l.having(ctx, files.libraries())
	if python, err := l.find(ctx); err == nil && len(r.Needs.Solution) == 0 {
		r.Needs.Solution = files.outline(ctx, python)
	}
	return l, r
}

// definedTwice tells the names that several files define. They say nothing of which file is which.
func definedTwice(files []source.File) func(name string) bool {
	count := map[string]int{}
	for _, f := range files {
		for _, name := range lists.Set(source.Python.Defines([]source.File{f})) {
			count[name]++
		}
	}
	return func(name string) bool { return count[name] > 1 }
}

// having returns a toolchain of the Pythons that have most of some modules. It is l if the usual one has all.
func (l *toolchain) having(ctx context.Context, modules []string) *toolchain {
	usual, err := l.find(ctx)
	if err != nil || len(usual.lacks(ctx, modules)) == 0 {
		return l
	}
	others, _ := l.others(ctx, usual) // the error is that of ctx, and building meets it too
	best := lists.Highest(append([]*interpreter{usual}, others...), func(p *interpreter) int {
		return -len(p.lacks(ctx, modules))
	})
	narrowed := &toolchain{level: l.level}
	_, _ = narrowed.found.Get(func() (*interpreter, error) { return best[0], nil })
	_, _ = narrowed.rest.Get(func() ([]*interpreter, error) { return best[1:], nil })
	return narrowed
}

// lacks returns those of some top-level modules that are not installed.
func (p *interpreter) lacks(ctx context.Context, modules []string) []string {
	const probe = "import importlib.util, sys; print(*(m for m in sys.argv[1:] if not importlib.util.find_spec(m)))"
	key := strings.Join(modules, " ")
	if known, ok := p.lacking.Load(key); ok || key == "" {
		names, _ := known.([]string)
		return names
	}
	answer, err := build.Ask(ctx, nil, append([]string{p.Executable, "-IB", "-c", probe}, modules...)...)
	if err == nil {
		p.lacking.Store(key, strings.Fields(answer))
	}
	return strings.Fields(answer)
}

// testFiles are those of the assignment's folder of tests.
type testFiles []source.File

// librariesFolder holds, among the tests, the provided files that make up pytest.
const librariesFolder = ".libraries/"

var (
	ofPytest = text.Pattern(`^(_?pytest|pluggy|iniconfig|packaging|attrs?|py|pygments|exceptiongroup|tomli|colorama|` +
		`typing_extensions)(/|\.py$|-[^/]*\.(whl$|dist-info/))`)
	needsPytest  = text.Pattern(`(?m)^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\((object)?\))?:`)
	importLine   = text.Pattern(`(?m)^[ \t]*(?:from[ \t]+(\w[\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|[^#;\n]*)`)
	sourceFolder = text.Pattern(`^(src|solution|submission)$`)
	namedFile    = text.Pattern(`["'/](\w+)\.py["']`)
)

// withLibraries adds a provided pytest, which is no part of anyone's program.
func (t testFiles) withLibraries(provided []source.File) testFiles {
	parts := lists.Where(provided, func(f source.File) bool { return ofPytest().MatchString(f.Path) })
	if !slices.ContainsFunc(parts, func(f source.File) bool { return strings.HasPrefix(f.Path, pytest) }) {
		return t
	}
	return slices.Concat(t, lists.Map(parts, func(f source.File) source.File {
		return source.File{Path: librariesFolder + f.Path, Data: f.Data}
	}))
}

func (t testFiles) has(name string) bool { return slices.Contains(source.Paths(t), name) }

func (t testFiles) code() []source.File {
	return lists.Where(t, func(f source.File) bool {
		return source.Python.Claims(f.Path) && !strings.HasPrefix(f.Path, librariesFolder)
	})
}

// wantPytest is false of a file that unittest runs just as well.
func (t testFiles) wantPytest(name string) bool {
	return slices.ContainsFunc(t.code(), func(f source.File) bool {
		return f.Path == name && needsPytest().Match(f.Data) ||
			path.Base(f.Path) == "conftest.py" && strings.Contains(string(f.Data), "autouse")
	})
}

// libraries are the well-known ones that the tests need from the machine.
func (t testFiles) libraries() (names []string) {
	for _, i := range t.imports() {
		if _, known := libraries[i.top()]; known && i.top() != pytest {
			names = append(names, i.top())
		}
	}
	isPytest := func(name string) bool { return strings.HasPrefix(name, librariesFolder+pytest) }
	if slices.ContainsFunc(source.Paths(t.code()), t.wantPytest) && !slices.ContainsFunc(source.Paths(t), isPytest) {
		names = append(names, pytest)
	}
	return lists.Set(names)
}

// A testImport is a module that the tests import from elsewhere, with one name that they take from it, if any.
type testImport struct{ module, name string }

func (i testImport) top() string { return strings.Split(i.module, ".")[0] }

func (i testImport) last() string { return i.module[strings.LastIndexByte(i.module, '.')+1:] }

func (t testFiles) imports() (all []testImport) {
	own := lists.Flat(t.code(), func(f source.File) []string {
		return strings.Split("tests/"+strings.TrimSuffix(f.Path, ".py"), "/")
	})
	for _, f := range t.code() {
		code := source.Python.Code(f.Data)
		for _, match := range importLine().FindAllStringSubmatch(code, -1) {
			for item := range strings.SplitSeq(strings.Trim(match[2], "()"), ",") {
				words := strings.Fields(item)
				if len(words) > 0 && match[1] != "" {
					all = append(all, testImport{match[1], words[0]})
				} else if len(words) > 0 {
					all = append(all, testImport{module: words[0]})
					for _, used := range t.uses(words[len(words)-1]) {
						all = append(all, testImport{words[0], used.name})
					}
				}
			}
		}
	}
	return lists.Without(all, func(i testImport) bool { return slices.Contains(own, i.top()) })
}

// uses are the names that the tests look up in a module.
func (t testFiles) uses(module string) (all []testImport) {
	use := regexp.MustCompile(`\b` + regexp.QuoteMeta(module) + `\.([\pL\pN_]+)`)
	for _, f := range t.code() {
		for _, match := range use.FindAllStringSubmatch(source.Python.Code(f.Data), -1) {
			all = append(all, testImport{module, match[1]})
		}
	}
	return all
}

// guessed marks a file of an outline whose names need not all be the student's to define.
const guessed = "# umpire has guessed these names\n"

// outline stands in for a solution. It defines what the tests take from modules that are nowhere to be found.
func (t testFiles) outline(ctx context.Context, python *interpreter) (files []source.File) {
	imports := t.imports()
	absent := python.lacks(ctx, lists.Set(lists.Map(imports, testImport.top)))
	imports = lists.Where(imports, func(i testImport) bool {
		_, known := libraries[i.top()]
		return !known && slices.Contains(absent, i.top())
	})
	for _, i := range imports { // from src import roman
		if uses := t.uses(i.name); i.name == strings.ToLower(i.name) && len(uses) > 0 &&
			sourceFolder().MatchString(i.module) {
			imports = append(lists.Without(imports, func(other testImport) bool { return other == i }), uses...)
		}
	}
	for _, f := range t.code() {
		for _, match := range namedFile().FindAllSubmatch(f.Data, -1) {
			imports = append(imports, testImport{module: string(match[1])})
		}
	}
	for _, module := range lists.Set(lists.Map(imports, testImport.last)) {
		f := source.File{Path: module + ".py"}
		for _, i := range lists.Where(imports, func(i testImport) bool { return i.last() == module && i.name != "" }) {
			names := []string{i.name}
			if i.name == "*" {
				names, f.Data = lists.Flat(t.code(), calledNames), append(f.Data, guessed...)
			}
			for _, name := range names {
				f.Data = append(f.Data, "def "+name+"():\n"...)
			}
		}
		files = append(files, f)
	}
	return files
}

var calledName = text.Pattern(`[^.\pL\pN_]([\pL_][\pL\pN_]*)\(`)

func calledNames(f source.File) []string {
	return lists.Map(calledName().FindAllSubmatch(f.Data, -1), func(match [][]byte) string { return string(match[1]) })
}
