package golang

import (
	"bytes"
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"go/version"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var (
	standardPath = text.Pattern(`^[a-z][a-z0-9]*(/[a-z0-9]+)*$`)
	privatePath  = text.Pattern(`(^|/)(internal|vendor|testdata|cmd|builtin|cgo|js)(/|$)`)
	goWord       = text.Pattern(`[\pL_][\pL\pN_]*`)
	goMain       = text.Pattern(`(?m)^\s*func\s+main\s*\(`)
	goReader     = text.Pattern(`\.Stdin\b|\bfmt\.Scan`)
)

// A goFile is a source file, and as much of its outline as can be read.
type goFile struct {
	lang.Source
	pkg     string
	hasMain bool
	imports []string
	// declares has its package-level names, and methods those of its methods as "Type.Name".
	declares, methods []string
	uses              map[string]bool
}

// readGoFiles leaves out tests, and files for other systems, as the go command does.
func readGoFiles(sources []lang.Source, goVersion string) []*goFile {
	target := gobuild.Default
	target.CgoEnabled, target.ReleaseTags = false, nil
	for minor := 1; version.Compare("go1."+strconv.Itoa(minor), goVersion) <= 0; minor++ {
		target.ReleaseTags = append(target.ReleaseTags, "go1."+strconv.Itoa(minor))
	}
	var files, excluded []*goFile
	for _, s := range sources {
		target.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(s.Data)), nil }
		if matches, err := target.MatchFile("", path.Base(s.Path)); (matches || err != nil) &&
			!strings.HasSuffix(s.Path, "_test.go") {
			files = append(files, outline(s))
		} else {
			excluded = append(excluded, outline(s))
		}
	}
	if hasMain := func(f *goFile) bool { return f.hasMain }; !slices.ContainsFunc(files, hasMain) {
		// "go run FILE" runs a file whatever its constraints.
		files = append(files, slices.DeleteFunc(excluded, func(f *goFile) bool { return !f.hasMain })...)
	}
	return files
}

func outline(s lang.Source) *goFile {
	f := &goFile{Source: s, uses: map[string]bool{}}
	// What is wrong with a file is for the compiler to say.
	tree, err := parser.ParseFile(token.NewFileSet(), s.Path, s.Data, parser.SkipObjectResolution)
	if err != nil {
		f.hasMain = goMain().Match(s.Data)
		for _, word := range goWord().FindAll(s.Data, -1) {
			f.uses[string(word)] = true
		}
	}
	f.pkg = tree.Name.Name
	ast.Inspect(tree, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok {
			f.uses[name.Name] = true
		}
		return true
	})
	for _, declaration := range tree.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			f.addFunction(d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				f.addSpec(spec)
			}
		}
	}
	return f
}

func (f *goFile) addFunction(d *ast.FuncDecl) {
	switch {
	case d.Recv != nil && len(d.Recv.List) > 0:
		for n := range ast.Preorder(d.Recv.List[0].Type) {
			if receiver, ok := n.(*ast.Ident); ok {
				f.methods = append(f.methods, receiver.Name+"."+d.Name.Name)
				return
			}
		}
	case d.Name.Name == "main":
		f.hasMain = true
	case d.Name.Name != "init":
		f.declares = append(f.declares, d.Name.Name)
	}
}

func (f *goFile) addSpec(spec ast.Spec) {
	switch s := spec.(type) {
	case *ast.ImportSpec:
		if name, err := strconv.Unquote(s.Path.Value); err == nil {
			f.imports = append(f.imports, name)
		}
	case *ast.TypeSpec:
		f.declares = append(f.declares, s.Name.Name)
	case *ast.ValueSpec:
		for _, name := range s.Names {
			if name.Name != "_" {
				f.declares = append(f.declares, name.Name)
			}
		}
	}
}

// neededGoFiles returns the first files, and those of the rest that declare what they
// use: a name, or a method of one of their types.
func neededGoFiles(first, rest []*goFile) ([]*goFile, error) {
	found := slices.Clone(first)
	for grown := true; grown; {
		grown = false
		for _, f := range rest {
			for _, name := range slices.Concat(f.declares, f.methods) {
				declares := func(f *goFile) bool {
					return slices.Contains(f.declares, name) || slices.Contains(f.methods, name)
				}
				owner, _, _ := strings.Cut(name, ".")
				usesOwner := func(f *goFile) bool { return f.uses[owner] }
				if slices.ContainsFunc(found, declares) || !slices.ContainsFunc(found, usesOwner) {
					continue
				}
				rivals := lists.Where(rest, declares)
				chosen, err := lang.Choose(sourcesOf(rivals), "the one that declares "+name,
					lang.Own, lang.Central, lang.Top)
				if err != nil {
					return nil, err
				}
				at := slices.IndexFunc(rivals, func(f *goFile) bool { return f.Path == chosen.Path })
				found, grown = append(found, rivals[at]), true
			}
		}
	}
	return found, nil
}

func sourcesOf(files []*goFile) []lang.Source {
	return lists.Map(files, func(f *goFile) lang.Source { return f.Source })
}

var (
	embedLine    = text.Pattern(`(?m)^[ \t]*//go:embed[ \t]+(.*)`)
	embedPattern = text.Pattern("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")
)

func (f *goFile) embedPatterns() (patterns []string) {
	for _, line := range embedLine().FindAllSubmatch(f.Data, -1) {
		for _, pattern := range embedPattern().FindAllString(string(line[1]), -1) {
			if unquoted, err := strconv.Unquote(pattern); err == nil {
				pattern = unquoted
			}
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// embeds reports whether a pattern covers a file, both being relative to the package.
func embeds(pattern, file string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for name := file; name != "."; name = path.Dir(name) {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
		if base := path.Base(name); !all && (base[0] == '.' || base[0] == '_') {
			return false
		}
	}
	return false
}

// yieldToDriver returns the provided program if the main of any file gave way to it.
func (j *job) yieldToDriver() (chosen *goFile) {
	for _, driver := range j.where(func(f *goFile) bool { return f.Provided && f.hasMain }) {
		helpers := j.where(func(f *goFile) bool { return !f.Provided && !f.hasMain && f.pkg == "main" })
		declared := lists.Flat(append(helpers, driver), func(f *goFile) []string { return f.declares })
		needed := func(name string) bool {
			called := regexp.MustCompile(`[^.\w]` + regexp.QuoteMeta(name) + `[({]`)
			return !slices.Contains(declared, name) && called.MatchString(source.Go.Code(driver.Data))
		}
		clashes := func(name string) bool { return slices.Contains(driver.declares, name) }
		for _, f := range j.where(func(f *goFile) bool { return !f.Provided && f.hasMain }) {
			if slices.ContainsFunc(f.declares, needed) && !slices.ContainsFunc(f.declares, clashes) {
				text, repair := build.WithoutMain(source.Go, f.File, driver.Path)
				f.Data, f.hasMain, chosen = text, false, driver
				j.repairs = append(j.repairs, repair)
			}
		}
	}
	return chosen
}
