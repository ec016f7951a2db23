package golang

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A job is one build of Go sources.
type job struct {
	*installation
	request lang.Request
	files   []*goFile
	data    []source.File
	bench   *build.Workbench
	dir     string // of the sources

	// module is the path in go.mod, which lies in moduleDir, and language its version.
	module, moduleDir, language string
	// asked is the version in go.mod if that is newer than the compiler.
	asked string

	// config tells the compiler and the linker where the compiled packages are.
	config   string
	compiled map[string]bool // by folder; false while it is being compiled
	repairs  []string
}

func (j *job) where(holds func(*goFile) bool) []*goFile {
	return lists.Where(j.files, holds)
}

func (j *job) chooseEntry() (*goFile, error) {
	driver := j.yieldToDriver()
	mains := j.where(func(f *goFile) bool { return f.hasMain })
	if len(mains) == 0 {
		// The compiler may know why: perhaps main is lost in a syntax error.
		mains = j.where(func(f *goFile) bool { return f.pkg == "main" })
		if len(mains) == 0 {
			return nil, &lang.UnbuiltError{Words: "no Go file has package main and a function main"}
		}
		return mains[0], nil
	}
	file := func(s lang.Source) *goFile { return j.where(func(f *goFile) bool { return f.Path == s.Path })[0] }
	chosen, err := j.request.ChooseMain(sourcesOf(mains), func(s lang.Source) bool { return j.drives(file(s)) },
		func(s lang.Source) bool { return file(s) == driver },
		func(s lang.Source) bool { return file(s).pkg == "main" || file(s).pkg == "" },
		lang.Central,
		func(s lang.Source) bool { return j.readsInput(file(s)) },
		lang.Own,
		func(s lang.Source) bool { return lang.InPlace(s) && j.readsInput(file(s)) },
		func(s lang.Source) bool { return lang.NamedMain(s.Path) },
	)
	if err != nil {
		return nil, err
	}
	return file(chosen), nil
}

// drives reports whether a provided file needs one of the submission, or another package.
func (j *job) drives(entry *goFile) bool {
	needed, _ := neededGoFiles([]*goFile{entry}, j.beside(entry))
	return entry.Provided && slices.ContainsFunc(needed, func(f *goFile) bool {
		return !f.Provided || slices.ContainsFunc(f.imports, func(name string) bool { return !j.isStandard(name) })
	})
}

// readsInput takes any use of another package of the submission for a possible read.
func (j *job) readsInput(entry *goFile) bool {
	needed, err := neededGoFiles([]*goFile{entry}, j.beside(entry))
	return err != nil || slices.ContainsFunc(needed, func(f *goFile) bool {
		return goReader().Match(f.Data) ||
			slices.ContainsFunc(f.imports, func(name string) bool { return !j.isStandard(name) })
	})
}

// beside returns the files that may be in one package with the entry point.
func (j *job) beside(entry *goFile) []*goFile {
	return j.where(func(f *goFile) bool {
		return f != entry && !f.hasMain && (path.Dir(f.Path) == path.Dir(entry.Path) || f.Provided && f.pkg == "main" ||
			entry.Provided && f.pkg == "main")
	})
}

var (
	moduleLine = text.Pattern(`(?m)^\W*module\s+"?([^\s"]+)`)
	goLine     = text.Pattern(`(?m)^\s*go\s+(1\.\d+)`)
)

func (j *job) readModule(entry *goFile) {
	for _, f := range j.data {
		dir := path.Dir(f.Path)
		if path.Base(f.Path) != "go.mod" || !build.Within(entry.Path, dir) ||
			j.moduleDir != "" && !build.Within(dir, j.moduleDir) {
			continue
		}
		j.moduleDir = dir
		if m := moduleLine().FindSubmatch(f.Data); m != nil {
			j.module = string(m[1])
		}
		if m := goLine().FindSubmatch(f.Data); m != nil {
			j.language = "go" + string(m[1])
		}
	}
	if version.Compare(j.language, j.GOVERSION) > 0 {
		j.repairs = append(j.repairs,
			fmt.Sprintf("Built with %s, though go.mod asks for %s.", j.String(), j.language[2:]))
		j.asked, j.language = j.language, ""
	}
}

func (j *job) standardImports() (names []string) {
	names = lists.Flat(j.files, func(f *goFile) []string { return f.imports })
	return slices.DeleteFunc(lists.Set(names), func(name string) bool { return !j.isStandard(name) })
}

// folderOf finds the package that an import means. Without a go.mod that says, it is
// the folder whose path ends most like it.
func (j *job) folderOf(name string, from *goFile) (folder string, ok bool) {
	libraries := j.where(func(f *goFile) bool { return f.pkg != "main" })
	folders := lists.Map(libraries, func(f *goFile) string { return path.Dir(f.Path) })
	slices.SortStableFunc(folders, func(a, b string) int { return len(a) - len(b) }) // a copy lies deeper
	if rest, inModule := strings.CutPrefix(name+"/", j.module+"/"); inModule &&
		slices.Contains(folders, path.Join(j.moduleDir, rest)) {
		return path.Join(j.moduleDir, rest), true
	}
	if strings.HasPrefix(name, ".") {
		folder = path.Join(path.Dir(from.Path), name)
		return folder, slices.Contains(folders, folder)
	}
	for tail, more := name, true; more; _, tail, more = strings.Cut(tail, "/") {
		endsInTail := func(dir string) bool { return strings.HasSuffix("/"+dir, "/"+tail) }
		if at := slices.IndexFunc(folders, endsInTail); at >= 0 {
			return folders[at], true
		}
	}
	return ".", j.module == "" && slices.Contains(folders, ".") && path.Dir(from.Path) != "."
}

func (j *job) build(ctx context.Context, entry *goFile, config string) (*build.Binary, error) {
	j.config, j.compiled = config, map[string]bool{}
	isOtherMain := func(f *goFile) bool { return f.hasMain && f != entry && f.pkg == "main" && !f.Provided }
	for _, f := range j.where(isOtherMain) {
		j.repairs = append(j.repairs, build.SecondMain(f.Path, entry.Path))
	}
	archive, err := j.compilePackage(ctx, "main", []*goFile{entry}, j.beside(entry))
	if err == nil {
		err = j.bench.Put("importcfg", []byte(j.config))
	}
	if err != nil {
		return nil, err
	}
	argv := []string{
		j.tool("link"), "-o", build.ExecutableName(), "-importcfg", "importcfg", "-buildmode=exe", "-s", "-w", archive,
	}
	if _, err := j.bench.Compile(ctx, proc.Spec{Argv: argv}); err != nil {
		return nil, err
	}
	b := &build.Binary{Entry: entry.Path, Repairs: j.repairs, Driven: j.drives(entry)}
	files := source.Paths(lang.Files(sourcesOf(append(j.beside(entry), entry))))
	b.ByHand = text.ShellQuote(append([]string{"go", "build", "-o", "program"}, lists.Set(files)...)...)
	b.Code, err = j.bench.Fetch(build.ExecutableName())
	return b, err
}

// compilePackage compiles all the files if it can, and otherwise those that the first need.
func (j *job) compilePackage(ctx context.Context, name string, first, rest []*goFile) (archive string, err error) {
	all := slices.Concat(first, rest)
	archive, err = j.compileFiles(ctx, name, all)
	if err == nil || ctx.Err() != nil {
		return archive, err
	}
	needed, doubt := neededGoFiles(first, rest)
	if doubt != nil {
		return "", doubt
	}
	if len(needed) == len(all) {
		return "", err
	}
	for _, f := range all {
		if slices.Contains(needed, f) {
			continue
		}
		if goInit().Match(f.Data) && lang.Central(f.Source) {
			return "", err // it acts though nothing refers to it
		}
		j.repairs = append(j.repairs,
			fmt.Sprintf("Left out %s, which is not needed: its package does not compile as it stands.", f.Path))
	}
	return j.compileFiles(ctx, name, needed)
}

var goInit = text.Pattern(`(?m)^func init\(`)

// compileImports compiles the submission's packages that a file imports. It leaves an
// import that is simply wrong for the compiler to report.
func (j *job) compileImports(ctx context.Context, f *goFile) (importMap string, err error) {
	for _, name := range f.imports {
		if j.isStandard(name) {
			continue
		}
		folder, ok := j.folderOf(name, f)
		host, _, _ := strings.Cut(name, "/")
		if foreign := strings.Contains(strings.TrimLeft(host, "."), ".") &&
			!strings.HasPrefix(name, j.module+"/"); !ok && (foreign || name == "C") {
			return "", fmt.Errorf("%s imports %q, but Go is built offline and without cgo; "+
				"run \"go mod vendor\" in the submission, or give --build and --run", f.Path, name)
		} else if !ok {
			continue
		}
		id := "submission/" + strings.Map(importable, folder)
		importMap += "importmap " + name + "=" + id + "\n"
		if finished, begun := j.compiled[folder]; finished {
			continue
		} else if begun {
			return "", &lang.UnbuiltError{
				Words: lang.Words(fmt.Sprintf("%s: import cycle not allowed: %s", f.Path, name)),
			}
		}
		j.compiled[folder] = false
		in := func(f *goFile) bool { return path.Dir(f.Path) == folder && f.pkg != "main" }
		first := j.where(func(f *goFile) bool { return in(f) && j.isUsedElsewhere(f) })
		archive, err := j.compilePackage(ctx, id, first,
			j.where(func(f *goFile) bool { return in(f) && !slices.Contains(first, f) }))
		delete(j.compiled, folder)
		if err != nil {
			return "", err
		}
		j.config, j.compiled[folder] = j.config+"packagefile "+id+"="+archive+"\n", true
	}
	return importMap, nil
}

func importable(r rune) rune {
	if r <= ' ' || r == '=' || r == '.' {
		return '_'
	}
	return r
}

// isUsedElsewhere is true of a file that declares nothing, too, since that may be a syntax error.
func (j *job) isUsedElsewhere(f *goFile) bool {
	return lang.Central(f.Source) && len(f.declares) == 0 || slices.ContainsFunc(j.files, func(other *goFile) bool {
		return path.Dir(other.Path) != path.Dir(f.Path) &&
			slices.ContainsFunc(f.declares, func(name string) bool { return other.uses[name] })
	})
}

func (j *job) compileFiles(ctx context.Context, name string, files []*goFile) (string, error) {
	if len(files) == 0 {
		return "", &lang.UnbuiltError{
			Words: lang.Words("package " + name + " does not compile, and declares nothing that is used"),
		}
	}
	scratch := func(name string) string { return filepath.Join(j.bench.Dir(), name) }
	argv := []string{
		j.tool("compile"), "-p", name, "-complete", "-pack", "-dwarf=false", "-trimpath", j.dir,
		"-o", scratch("package.a"), "-importcfg", scratch("importcfg"), "-embedcfg", scratch("embedcfg"),
	}
	if j.language != "" {
		argv = append(argv, "-lang="+j.language)
	}
	var importMap string
	byPath := func(a, b *goFile) int { return strings.Compare(a.Path, b.Path) }
	for _, f := range slices.SortedFunc(slices.Values(files), byPath) {
		more, err := j.compileImports(ctx, f)
		if err != nil {
			return "", err
		}
		importMap, argv = importMap+more, append(argv, filepath.Join(j.dir, filepath.FromSlash(f.Path)))
	}
	if err := j.bench.Put("importcfg", []byte(j.config+importMap)); err != nil {
		return "", err
	}
	if err := j.bench.Put("embedcfg", j.embedConfig(files)); err != nil {
		return "", err
	}
	if _, err := j.bench.Compile(ctx, proc.Spec{Argv: argv}); err != nil {
		return "", err
	}
	data, err := j.bench.Fetch("package.a")
	if err != nil {
		return "", err
	}
	dir, err := j.bench.Shelve("packages", source.File{Path: name + ".a", Data: data})
	return filepath.Join(dir, filepath.FromSlash(name)+".a"), err
}

// embedConfig offers the compiler only files of the submission.
func (j *job) embedConfig(files []*goFile) []byte {
	patterns, paths := map[string][]string{}, map[string]string{}
	for _, f := range files {
		for _, pattern := range f.embedPatterns() {
			for _, d := range j.data {
				name, below := strings.CutPrefix(d.Path, strings.TrimPrefix(path.Dir(f.Path)+"/", "./"))
				if below && embeds(pattern, name) && !slices.Contains(patterns[pattern], name) {
					patterns[pattern], paths[name] = append(patterns[pattern], name), filepath.Join(j.dir,
						filepath.FromSlash(d.Path))
				}
			}
		}
	}
	config, _ := json.Marshal(map[string]any{"Patterns": patterns, "Files": paths}) // strings always encode
	return config
}
