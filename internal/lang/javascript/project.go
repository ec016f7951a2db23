package javascript

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A project is the files of one submission, and what they ask of each other.
type project struct {
	modules []*module
	data    []source.File
	entry   *module
	repairs []string
}

// A module is one source file.
type module struct {
	lang.Source
	// code is the text without its comments.
	code    string
	imports []importing
	// kind is what it is run as, and parses has the kinds that it could be.
	kind   string
	parses map[string]bool
}

// An importing is a require or an import of a name that is written out.
type importing struct {
	name string
	// at is the string that holds the name.
	at source.Token
	// eager says that it stands in no block or function, and so is always reached.
	eager bool
}

func (i importing) relative() bool { return strings.HasPrefix(i.name, ".") }

func readModule(s lang.Source) *module {
	m := &module{Source: s}
	var code strings.Builder
	var last, beforeLast string
	depth, lazyUntil := 0, 0
	whole := string(s.Data)
	for t := range source.JavaScript.Lex(whole) {
		if t.Kind == source.Comment {
			continue
		}
		code.WriteString(t.Text + " ")
		switch t.Text {
		case "{":
			depth++
		case "}":
			depth--
		case "if", "else", "?", "&", "|", ">": // the rest of the line may never run
			if t.Start >= lazyUntil {
				line, _, _ := strings.Cut(whole[t.Start:], "\n")
				lazyUntil = t.Start + len(line)
			}
		}
		static := last == "from" || last == "import"
		called := last == "(" && (beforeLast == "require" || beforeLast == "import")
		if t.Kind == source.Quoted && len(t.Text) > 2 && (static || called) {
			name := strings.ReplaceAll(t.Text[1:len(t.Text)-1], `\\`, "/")
			eager := static || beforeLast == "require" && depth == 0 && t.Start > lazyUntil
			m.imports = append(m.imports, importing{name, t, eager})
		}
		beforeLast, last = last, t.Text
	}
	m.code = code.String()
	return m
}

func newProject(r lang.Request) (*project, error) {
	sources, data := lang.Sources(r, source.JavaScript.Claims)
	if len(sources) == 0 {
		return nil, errors.New("the submission has no .js file")
	}
	p := &project{data: data, modules: lists.Map(sources, readModule)}
	if drivers := build.Drivers(r, sources); len(drivers) == 1 {
		sources, p.repairs = build.Adopt(r, sources, p.wantedBy(p.module(drivers[0].Path)))
		p.modules = lists.Map(sources, readModule)
	}
	entry, err := p.chooseEntry(r, sources)
	if err != nil {
		return nil, err
	}
	p.entry = p.module(entry.Path)
	for _, m := range p.reach(p.entry, false) {
		p.mendImports(m)
	}
	return p, nil
}

func (p *project) module(name string) *module {
	if at := slices.IndexFunc(p.modules, func(m *module) bool { return m.Path == name }); at >= 0 {
		return p.modules[at]
	}
	return nil
}

// resolve returns the file that a path means from a folder, or "". Like Windows and macOS, it ignores case.
func (p *project) resolve(dir, name string) string {
	paths := append(lists.Map(p.modules, func(m *module) string { return m.Path }), source.Paths(p.data)...)
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, ending := range []string{"", ".js", ".json", "/index.js"} {
			wanted := path.Clean(path.Join(dir, name) + ending)
			if at := slices.IndexFunc(paths, func(have string) bool { return same(have, wanted) }); at >= 0 {
				return paths[at]
			}
		}
	}
	return ""
}

// wantedBy returns the paths of the source files that m imports, whether they are there or not.
func (p *project) wantedBy(m *module) (paths []string) {
	for _, i := range lists.Where(m.imports, importing.relative) {
		name := p.resolve(path.Dir(m.Path), i.name)
		if name == "" {
			name = path.Join(path.Dir(m.Path), i.name)
		}
		if path.Ext(name) == "" {
			name += ".js"
		}
		if source.JavaScript.Claims(name) {
			paths = append(paths, name)
		}
	}
	return paths
}

// reach returns m and the modules that it may load, or only those that it surely does.
func (p *project) reach(m *module, surely bool) []*module {
	return lists.Reach(m, func(user *module) (used []*module) {
		for _, i := range lists.Where(user.imports, importing.relative) {
			if to := p.module(p.resolve(path.Dir(user.Path), i.name)); to != nil && (i.eager || !surely) {
				used = append(used, to)
			}
		}
		return used
	})
}

func (p *project) drives(s lang.Source) bool {
	return slices.ContainsFunc(p.reach(p.module(s.Path), false), func(m *module) bool { return !m.Provided })
}

// mendImports rewrites the paths that work only on Windows or macOS.
func (p *project) mendImports(m *module) {
	dir := path.Dir(m.Path)
	for _, i := range slices.Backward(lists.Where(m.imports, importing.relative)) {
		file := p.resolve(dir, i.name)
		exact := strings.HasPrefix(file, path.Join(dir, i.name)) || path.Join(dir, i.name) == "."
		if file == "" || exact && !strings.Contains(i.at.Text, `\`) {
			continue
		}
		mended := fmt.Sprintf("%q", "./"+strings.Repeat("../", strings.Count(m.Path, "/"))+file)
		m.Data = slices.Concat(m.Data[:i.at.Start], []byte(mended), m.Data[i.at.End():])
		p.repairs = lists.Add(p.repairs, fmt.Sprintf("Took %s for %s, which %s imports.", file, i.at.Text, m.Path))
	}
}

var (
	inputWord = text.Pattern(`\bstdin\b|\bread(?:File)?(?:Sync)? ?\( ?0\b|readline-sync|prompt-sync`)
	mainGuard = text.Pattern(`require \. main|import \. meta \. main|module \. parent`)
	mainName  = text.Pattern(`(?i)(^|/)(main|index|app|cli)\.\w+$`)
)

func (m *module) reads() bool { return inputWord().MatchString(m.code) }

func (p *project) chooseEntry(r lang.Request, sources []lang.Source) (lang.Source, error) {
	users, reading := map[string][]*module{}, map[string]bool{}
	for _, m := range p.modules {
		reached := p.reach(m, false)
		reading[m.Path] = slices.ContainsFunc(reached, (*module).reads)
		for _, used := range reached[1:] {
			if lang.Central(m.Source) && p.drives(m.Source) {
				users[used.Path] = append(users[used.Path], m)
			}
		}
	}
	starts := func(s lang.Source) bool { return source.JavaScript.Starts(s.Data) }
	named := func(s lang.Source) bool { return mainName().MatchString(s.Path) }
	// A program that checks whether it was started expects to be imported too, as by a benchmark.
	guarded := func(s lang.Source) bool {
		m := p.module(s.Path)
		return mainGuard().MatchString(m.code) && m.reads() && !slices.ContainsFunc(users[s.Path], (*module).reads)
	}
	// A provided file that calls nothing of the student's is a skeleton.
	candidates := lists.Where(sources, func(s lang.Source) bool {
		return p.drives(s) || slices.Contains(r.Fixed, s.Path)
	})
	if len(candidates) == 0 {
		return lang.Source{}, errors.New("the submission has no .js file")
	}
	return r.ChooseMain(candidates, p.drives,
		func(s lang.Source) bool { return reading[s.Path] },
		lang.Central,
		func(s lang.Source) bool { return len(users[s.Path]) == 0 || starts(s) && (named(s) || guarded(s)) },
		starts, p.namedBy(manifest.started), p.namedBy(manifest.offered), lang.Own,
		func(s lang.Source) bool { return lang.NamedMain(s.Path) && lang.InPlace(s) },
		func(s lang.Source) bool { return named(s) && lang.InPlace(s) },
		guarded, lang.InPlace,
	)
}
