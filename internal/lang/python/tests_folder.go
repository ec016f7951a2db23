package python

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file lays out the folder in which unit tests run, and decides which of the student's files
// they get for each of the solution's.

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
	// Script is the file to start, if the student has split the solution's into a program and its functions.
	Script string
	// Elsewhere gives the module of each definition that the student keeps in another file.
	Elsewhere map[string]string
	// Wanted are the names of the solution's file that the assignment mentions.
	Wanted []string
}

// aside keeps the student's files out of the folder of the tests.
func aside(name string) string {
	if strings.EqualFold(strings.Split(name, "/")[0], suite.Folder) {
		return "own_" + name
	}
	return name
}

// testFolder has the program whole, so that the tests can also start it, and the tests beside it.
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
	s.addStandIns(&p, files, sources)
	for _, i := range tests.imports() {
		parts := strings.Split(i.module+"."+i.name, ".")
		for n := len(parts) - 1; n > 0; n-- {
			isModule := func(part string) bool { return p.Modules[part].File != "" }
			if slices.ContainsFunc(parts[n:], isModule) && parts[n] != parts[n-1] {
				p.Packages = lists.Add(p.Packages, strings.Join(parts[:n], "."))
			}
		}
	}
	for _, name := range demandOf(s.request).names {
		p.Lacking[name] = caller{stage: s}.lacking(snippet.Step{}, []string{"-", name})
	}
	files[suite.Folder+"/pytest.ini"] = []byte("[pytest]\n")
	files[suite.Folder+"/.plan.json"], _ = json.Marshal(p) // texts always encode
	for _, f := range tests {
		files[path.Join(suite.Folder, f.Path)] = f.Data
		if source.Of(f.Path) == nil && !strings.HasPrefix(f.Path, librariesFolder) {
			files[aside(f.Path)] = f.Data
		}
	}
	// A file gives way to a folder of the same name.
	for name := range files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			delete(files, dir)
		}
	}
	return files
}

// addStandIns also puts a copy of each under the name of the solution's file, if that is free.
func (s stage) addStandIns(p *testPlan, files map[string][]byte, sources []lang.Source) {
	scripts, modules := lists.Split(testFiles(s.request.Needs.Solution).code(), s.isScript)
	var imported []string
	for i, f := range slices.Concat(modules, scripts) {
		in, isScript := s.standInFor(f, sources), i >= len(modules)
		if isScript {
			in = scriptFor(f, sources, imported)
		}
		if in.File == "" {
			continue
		}
		shown, twin := p.Shown[in.File], aside(f.Path)
		switch trimmed, isTrimmed := p.Trimmed[in.File]; {
		case !isScript:
			imported = append(imported, shown)
			if script := scriptFor(f, sources, imported).File; source.Python.Starts(f.Data) &&
				!source.Python.Starts(files[in.File]) && source.Python.Starts(files[script]) {
				in.Script = script
			}
			if files[twin] == nil && isTrimmed {
				p.Trimmed[twin] = trimmed
			}
		case !slices.Contains(imported, shown):
			delete(p.Trimmed, in.File)
			s.forgetTrimming(shown)
		}
		if files[twin] == nil {
			started := cmp.Or(in.Script, in.File)
			files[twin], p.Shown[twin] = files[started], p.Shown[started]
			if isScript && path.Dir(twin) == path.Dir(in.File) {
				in = standingIn(twin)
			}
		}
		p.Modules[source.Stem(strings.TrimSuffix(f.Path, "/__init__.py"))] = in
		if !strings.Contains(in.Name, ".") {
			p.Folders = lists.Add(p.Folders, path.Dir(strings.TrimSuffix(in.File, "/__init__.py")))
		}
	}
}

func standingIn(file string) standIn {
	name := strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__")
	return standIn{File: file, Name: path.Base(name), Elsewhere: map[string]string{}}
}

func sameName(a, b string) bool {
	return strings.EqualFold(standingIn(a).Name, standingIn(b).Name)
}

// standInFor takes the file with most of the same definitions, or else that of the same name, or else the likeliest.
func (s stage) standInFor(f source.File, sources []lang.Source) (in standIn) {
	names := lists.Without(source.Python.Defines([]source.File{f}), definedTwice(s.request.Needs.Solution))
	wanted := lists.Where(names, func(name string) bool { return s.request.Needs.Words[name] })
	count := func(o offer) int {
		return len(lists.Where(wanted, func(name string) bool { return s.homes[name].module == o.module }))
	}
	isOther := func(o offer) bool {
		return slices.ContainsFunc(s.request.Needs.Solution, func(f source.File) bool {
			return sameName(o.Path, f.Path)
		})
	}
	best := lists.Prefer(lists.Highest(s.offers, count), func(o offer) bool { return sameName(o.Path, f.Path) },
		func(o offer) bool { return !o.Provided }, func(o offer) bool { return !isOther(o) })
	at := slices.IndexFunc(sources, func(own lang.Source) bool { return sameName(own.Path, f.Path) })
	switch {
	case at >= 0 && (len(best) == 0 || count(best[0]) == 0 && !sameName(best[0].Path, f.Path)):
		in = standingIn(aside(sources[at].Path))
	case len(best) == 0 || count(best[0]) == 0 && isOther(best[0]) && !sameName(best[0].Path, f.Path) &&
		len(wanted) == 0:
		return in
	default:
		for _, name := range slices.Sorted(maps.Keys(s.placed)) {
			if s.placed[name] == best[0].module && (in.File == "" || source.Stem(name) == best[0].name) {
				in = standingIn(aside(name))
			}
		}
		in.Name = strings.TrimSuffix(best[0].name, ".__init__")
	}
	for _, name := range names {
		if home := s.homes[name]; home.module != nil && home.name != in.Name && path.Base(home.Path) != "__init__.py" {
			in.Elsewhere[name] = home.name
		}
	}
	if !bytes.Contains(f.Data, []byte(guessed)) {
		in.Wanted = wanted
	}
	return in
}

// scriptFor takes the file of the same name, or else the likeliest to be a program. Imported are those with other jobs.
func scriptFor(f source.File, sources []lang.Source, imported []string) standIn {
	best := lists.Prefer(sources,
		func(s lang.Source) bool { return sameName(s.Path, f.Path) }, lang.Own, lang.Central,
		func(s lang.Source) bool { return source.Python.Starts(s.Data) },
		func(s lang.Source) bool { return !slices.Contains(imported, s.Path) },
		func(s lang.Source) bool { return lang.NamedMain(s.Path) }, lang.Top)
	return standingIn(aside(best[0].Path))
}

var talks = text.Pattern(`\b(print|input)\(|\A\z`)

// isScript reports whether a file of the solution is only there to be run. Then so is the student's,
// even when the tests import it.
func (s stage) isScript(f source.File) bool {
	isUsed := func(name string) bool { return s.request.Needs.Words[name] }
	return talks().Match(f.Data) && path.Base(f.Path) != "__init__.py" &&
		!slices.ContainsFunc(source.Python.Defines([]source.File{f}), isUsed)
}

// forgetTrimming takes back what was said of a file that is run whole after all.
func (s stage) forgetTrimming(file string) {
	said := regexp.MustCompile(`^(Did not run|Left out) lines? .* of ` + regexp.QuoteMeta(file) + `, which `)
	s.repairs = lists.Without(s.repairs, said.MatchString)
}
