package python

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var (
	//go:embed tests.py
	testsSource []byte
	//go:embed tests_imports.py
	testsImportsSource []byte
)

// loadTime is for the libraries that the tests import.
const loadTime = 10 * time.Second

// A testPlan tells tests_imports.py what lies in the working folder.
type testPlan struct {
	Folders []string
	// Shown has what the student calls each file, and Trimmed what is run of it when it is imported.
	Shown, Trimmed map[string]string
	// Modules are the solution's, by the last part of their names. The tests look for them in Packages too.
	Modules  map[string]standIn
	Packages []string
	// Lacking words the want of each name that the tests may ask for.
	Lacking map[string]string
}

// A standIn is the student's file that takes the place of one of the solution's.
type standIn struct {
	File, Name string
	// Elsewhere gives the module of each definition that the student keeps in another file.
	Elsewhere map[string]string
	// Wanted are the names of the solution's file that the assignment mentions.
	Wanted []string
}

// offerTests adds the entry that runs the assignment's unit tests, through tests.py.
func (s stage) offerTests(x *lang.Extended) {
	tests := testFiles(s.request.Needs.Tests)
	if len(tests) == 0 {
		return
	}
	files := s.testFolder(tests)
	runner := &suite.Runner{Pool: sandbox.NewPool(s.config, files), Limits: s.request.Limits.OrDefault(), Load: loadTime}
	runner.Driver = func(ctx context.Context, file string) ([]string, error) {
		argv := []string{s.python.Executable, filepath.Join(s.tools, "tests.py"), file, "unittest"}
		if tests.wantPytest(file) {
			argv[3] = pytest
			if slices.Contains(s.python.lacks(ctx, tests.libraries()), pytest) {
				return nil, missingForTests(s.python, pytest)
			}
		}
		in, out := sandbox.ServerPaths()
		return append(argv, in, out), nil
	}
	runner.Excuse = func(ctx context.Context, message string) error {
		first, _, _ := strings.Cut(message, "\n")
		for _, name := range s.python.lacks(ctx, tests.libraries()) {
			if first == "ModuleNotFoundError: No module named '"+name+"'" {
				return missingForTests(s.python, name)
			}
		}
		return s.excuse(ctx, conformance.Outcome{Exit: 1, Stderr: []byte(first)})
	}
	// The tests are only in the boxes of this pool, where no other entry can read them.
	err := build.Install(s.tools, source.File{Path: "tests.py", Data: testsSource},
		source.File{Path: "umpire_imports.py", Data: testsImportsSource})
	x.Ends = append(x.Ends, runner.Pool.Close)
	x.Openers[lang.Tests] = func(context.Context, lang.Entry) (lang.Runners, error) {
		return lang.Runners{Fresh: runner}, err
	}
}

// aside keeps the student's files out of the folder of the tests.
func aside(name string) string {
	if strings.EqualFold(strings.Split(name, "/")[0], suite.Folder) {
		return "own_" + name
	}
	return name
}

// testFolder lays out the program whole, so that the tests can also start it, and the tests beside it.
func (s stage) testFolder(tests testFiles) map[string][]byte {
	files := map[string][]byte{}
	p := testPlan{
		Folders: lists.Add(lists.Map(s.folders, aside), "."), Shown: map[string]string{}, Trimmed: map[string]string{},
		Modules: map[string]standIn{}, Lacking: map[string]string{},
	}
	for name, data := range s.files {
		files[aside(name)] = data
	}
	sources, _ := lang.Sources(s.request, source.Python.Claims)
	for _, f := range sources {
		files[aside(f.Path)], p.Shown[aside(f.Path)] = f.Data, f.Path
	}
	for name, m := range s.placed {
		files[aside(name)], p.Shown[aside(name)] = []byte(cmp.Or(m.Repaired, string(m.Data))), m.Path
		p.Trimmed[aside(name)] = string(s.files[name])
	}
	copies := map[string]string{}
	for _, f := range testFiles(s.request.Needs.Solution).code() {
		in := s.standInFor(f, sources)
		if s.isScript(f) {
			delete(p.Trimmed, in.File)
			s.forgetTrimming(p.Shown[in.File])
		}
		if stem := source.Stem(strings.TrimSuffix(f.Path, "/__init__.py")); in.File != "" {
			p.Modules[stem], copies[aside(f.Path)] = in, in.File
		}
	}
	for name, original := range copies {
		if files[name] == nil {
			files[name], p.Shown[name] = files[original], p.Shown[original]
			if trimmed, ok := p.Trimmed[original]; ok {
				p.Trimmed[name] = trimmed
			}
		}
	}
	for _, i := range tests.imports() {
		parts := strings.Split(i.module+"."+i.name, ".")
		for n := slices.IndexFunc(parts, func(part string) bool { return p.Modules[part].File != "" }); n > 0; n-- {
			p.Packages = lists.Add(p.Packages, strings.Join(parts[:n], "."))
		}
	}
	for _, name := range demandOf(s.request).names {
		p.Lacking[name] = caller{stage: s}.lacking(snippet.Step{}, []string{"-", name})
	}
	files[suite.Folder+"/pytest.ini"] = []byte("[pytest]\n")
	for _, f := range tests {
		files[path.Join(suite.Folder, f.Path)] = f.Data
		if source.Of(f.Path) == nil && !strings.HasPrefix(f.Path, librariesFolder) {
			files[aside(f.Path)] = f.Data
		}
	}
	// A file of the student's gives way to a folder of the same name.
	for name := range files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			delete(files, dir)
		}
	}
	files[suite.Folder+"/.plan.json"], _ = json.Marshal(p) // texts always encode
	return files
}

// standInFor takes the file with most of the same definitions, or else that of the same name, or else the likeliest.
func (s stage) standInFor(f source.File, sources []lang.Source) standIn {
	names := source.Python.Defines([]source.File{f})
	wanted := lists.Where(names, func(name string) bool { return s.request.Needs.Words[name] && !s.isScript(f) })
	count := func(o offer) int {
		return len(lists.Where(wanted, func(name string) bool { return s.homes[name].module == o.module }))
	}
	namesake := func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(f.Path)) }
	best := lists.Prefer(lists.Highest(s.offers, count), func(o offer) bool { return namesake(o.Path) },
		func(o offer) bool { return !o.Provided }, func(o offer) bool { return o.Acts })
	in := standIn{Elsewhere: map[string]string{}, Wanted: wanted}
	at := slices.IndexFunc(sources, func(own lang.Source) bool { return namesake(own.Path) })
	if at >= 0 && (len(best) == 0 || count(best[0]) == 0 && !namesake(best[0].Path)) {
		in.File = aside(sources[at].Path)
		in.Name = strings.ReplaceAll(strings.TrimSuffix(in.File, ".py"), "/", ".")
	} else if len(best) > 0 {
		for _, name := range slices.Sorted(maps.Keys(s.placed)) {
			if s.placed[name] == best[0].module && (in.File == "" || source.Stem(name) == best[0].name) {
				in.File, in.Name = aside(name), best[0].name
			}
		}
		for _, name := range names {
			if home := s.homes[name]; home.module != nil && home.module != best[0].module {
				in.Elsewhere[name] = home.name
			}
		}
	}
	return in
}

var (
	definition = text.Pattern(`(?m)^(?:async def|def|class)[ \t]+([\pL\pN_]+)`)
	talks      = text.Pattern(`\b(print|input)\(|\A\z`)
)

// isScript reports whether a file of the solution is only there to be run. Then so is the student's,
// even when the tests import it.
func (s stage) isScript(f source.File) bool {
	isUsed := func(match [][]byte) bool { return s.request.Needs.Words[string(match[1])] }
	return talks().Match(f.Data) && path.Base(f.Path) != "__init__.py" &&
		!slices.ContainsFunc(definition().FindAllSubmatch(f.Data, -1), isUsed)
}

// forgetTrimming takes back what was said of a file that is run whole after all.
func (s stage) forgetTrimming(file string) {
	said := regexp.MustCompile(`^(Did not run|Left out) lines? .* of ` + regexp.QuoteMeta(file) + `, which `)
	s.repairs = lists.Without(s.repairs, said.MatchString)
}
