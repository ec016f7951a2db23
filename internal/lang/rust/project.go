package rust

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A project is the files of one submission, and the choice of the one that has main.
type project struct {
	sources []lang.Source
	data    []source.File
	entry   lang.Source
	cargo   cargo
	driven  bool
	repairs []string
}

var (
	moduleLine = text.Pattern(`\bmod\s+(\w+)\s*[;{]`)
	// firstName matches what starts a path, and so may be a crate.
	firstName = text.Pattern(`(?:^|[^:.\w])([a-z]\w*)\s*::|\bextern\s+crate\s+(\w+)`)
	// lastName matches what a use may have brought in, such as the io of std::io.
	lastName = text.Pattern(`(?:::|[{,]|\bas)\s*(\w+)\s*[;,}]|::(\w+)::\{\s*self|(\w+)::<`)
	anyName  = text.Pattern(`(\w+)`)
	aside    = text.Pattern(`(^|/)(examples|benches|target|vendor)/|(^|/)build\.rs$`)
)

// builtIn are the names that start a path in any program.
const builtIn = "std core alloc crate self super str char bool f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 " +
	"u128 usize"

func code(s lang.Source) string { return source.Rust.Code(s.Data) }

func newProject(r lang.Request) (*project, error) {
	p := &project{}
	p.sources, p.data = lang.Sources(r, source.Rust.Claims)
	if drivers := build.Drivers(r, p.sources); len(drivers) == 1 {
		p.sources, p.repairs = build.Adopt(r, p.sources, p.wantedBy(drivers[0], true))
	}
	// A provided file that calls nothing of the student's is a skeleton.
	candidates := lists.Where(p.sources, func(s lang.Source) bool {
		return p.drives(s) || slices.Contains(r.Fixed, s.Path)
	})
	if len(candidates) == 0 {
		return nil, errors.New("the submission has no .rs file")
	}
	var err error
	if p.entry, err = p.chooseEntry(r, candidates); err != nil {
		return nil, err
	}
	p.cargo, p.driven = cargoOf(p.data, p.entry.Path), p.entry.Provided && p.drives(p.entry)
	for wanted, s := range p.crate(p.entry) {
		if wanted != s.Path {
			p.repairs = append(p.repairs, fmt.Sprintf("Took %s for %s.", s.Path, wanted))
			s.Path = wanted
			p.sources = append(p.sources, s)
		}
	}
	slices.Sort(p.repairs)
	return p, nil
}

func (p *project) chooseEntry(r lang.Request, candidates []lang.Source) (lang.Source, error) {
	candidates = lists.Prefer(candidates, func(s lang.Source) bool { return source.Rust.Starts(s.Data) })
	isModule, reading := map[string]bool{}, map[string]bool{}
	for _, root := range candidates {
		for _, s := range p.crate(root) {
			isModule[s.Path] = isModule[s.Path] || s.Path != root.Path && lang.Central(root)
			reading[root.Path] = reading[root.Path] || strings.Contains(code(s), "stdin")
		}
	}
	return r.ChooseMain(candidates, p.drives,
		func(s lang.Source) bool { return !aside().MatchString(s.Path) },
		func(s lang.Source) bool { return !isModule[s.Path] },
		func(s lang.Source) bool { return reading[s.Path] || strings.Contains(code(s), "args") },
		lang.Central,
		func(s lang.Source) bool { return cargoOf(p.data, s.Path).runs(s.Path) },
		func(s lang.Source) bool { return reading[s.Path] },
		lang.Own,
		func(s lang.Source) bool { return lang.NamedMain(s.Path) },
		lang.InPlace,
	)
}

// find ignores case if it must, as Windows and macOS do.
func (p *project) find(name string) (lang.Source, bool) {
	alike := lists.Where(p.sources, func(s lang.Source) bool { return strings.EqualFold(s.Path, name) })
	if len(alike) == 0 {
		return lang.Source{}, false
	}
	return lists.Prefer(alike, func(s lang.Source) bool { return s.Path == name })[0], true
}

// wantedBy returns the paths of the modules that a file declares, whether they are there or not.
func (p *project) wantedBy(s lang.Source, isRoot bool) (paths []string) {
	dir := strings.TrimSuffix(s.Path, ".rs")
	if isRoot || path.Base(dir) == "mod" {
		dir = path.Dir(dir)
	}
	for _, match := range moduleLine().FindAllStringSubmatch(code(s), -1) {
		name := path.Join(dir, match[1], "mod.rs")
		if _, inFolder := p.find(name); !inFolder {
			name = path.Dir(name) + ".rs"
		}
		if strings.HasSuffix(match[0], ";") {
			paths = append(paths, name)
		}
	}
	return paths
}

// modules returns a crate's files, by the paths under which the compiler will look for them.
func (p *project) modules(root lang.Source) map[string]lang.Source {
	files := map[string]lang.Source{}
	lists.Reach(root.Path, func(name string) []string {
		s, ok := p.find(name)
		if !ok {
			return nil
		}
		files[name] = s
		s.Path = name
		return p.wantedBy(s, name == root.Path)
	})
	return files
}

// crate is modules with those of the library that the program uses.
func (p *project) crate(root lang.Source) map[string]lang.Source {
	files := p.modules(root)
	if library, name := p.libraryOf(root); name != "" {
		maps.Copy(files, p.modules(library))
	}
	return files
}

func (p *project) drives(root lang.Source) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.crate(root))), lang.Own)
}

// libraryOf returns the lib.rs that a program uses, and the name by which it does. That is "" if it uses none.
func (p *project) libraryOf(root lang.Source) (library lang.Source, name string) {
	c := cargoOf(p.data, root.Path)
	library, ok := p.find(path.Join(c.dir, cmp.Or(c.Lib.Path, "src/lib.rs")))
	for dir := path.Dir(root.Path); !ok; dir = path.Dir(dir) {
		if library, ok = p.find(path.Join(dir, "lib.rs")); !ok && dir == "." {
			return library, ""
		}
	}
	files := p.modules(root)
	var whole string
	for _, file := range slices.Sorted(maps.Keys(files)) {
		whole += code(files[file])
	}
	names := func(pattern *regexp.Regexp) []string {
		return lists.Map(pattern.FindAllStringSubmatch(whole, -1), func(m []string) string {
			return strings.Join(m[1:], "")
		})
	}
	if name = crateName(cmp.Or(c.Lib.Name, c.text("name"))); name != "" {
		if !slices.Contains(names(anyName()), name) {
			return library, ""
		}
		return library, name
	}
	// Without Cargo.toml, the name is the first that nothing else explains.
	known := slices.Concat(strings.Fields(builtIn+" "+wellKnown), names(moduleLine()), names(lastName()))
	unknown := lists.Without(names(firstName()), func(name string) bool { return slices.Contains(known, name) })
	if _, isModule := files[library.Path]; isModule || len(unknown) == 0 {
		return library, ""
	}
	return library, unknown[0]
}
