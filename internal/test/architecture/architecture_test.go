// Package architecture_test holds the module to the design in docs/architecture.md.
package architecture_test

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/umpire/umpire/internal/test/testenv"
)

const module = "github.com/umpire/umpire/"

// layers are from the lowest up. A name also covers the packages below its folder, unless they are listed.
var layers = []string{
	"ref gen builtin/tabletennis/generate lists text version disk choice/dice test/testenv test/rapidtest",
	"result report class/folder class/marks",
	"conformance choice compare proc sandbox",
	"source syntax lang",
	"script structure form",
	"assignment builtin spec",
	"grade fuzzer",
	"audit class",
	"cli cmd test fuzz conformance/assignment",
}

const reportLayer = 1

// name is a package's path without the module and "internal/".
func name(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, module), "internal/")
}

// under reports whether a package is, or lies below, one of the folders.
func under(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		return strings.HasPrefix(name(path)+"/", folder+"/")
	})
}

func layer(pkg string) int {
	for folder := name(pkg); folder != "."; folder = path.Dir(folder) {
		for i, names := range layers {
			if slices.Contains(strings.Fields(names), folder) {
				return i
			}
		}
	}
	return -1
}

// languageOf returns the folder of the language that a package belongs to, or "". Every folder
// below lang is a language's unless it is listed here, so that a new one is held to the rules.
func languageOf(pkg string) string {
	rest, below := strings.CutPrefix(name(pkg), "lang/")
	shared := under(pkg, "lang/all", "lang/build", "lang/shell", "lang/snippet", "lang/suite", "lang/trace",
		"lang/wire")
	if !below || !strings.HasPrefix(pkg, module) || shared {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "/")
	return folder
}

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	t.Helper()
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | mode, Dir: testenv.Path()}, patterns...)
	if err != nil || len(all) == 0 || packages.PrintErrors(all) > 0 {
		t.Fatalf("cannot load the module: %v", err)
	}
	return all
}

// mayKnowAssignments are the packages that are about particular assignments.
func mayKnowAssignments(path string) bool {
	return under(path, "ref", "gen/tournament", "builtin", "spec", "cli/demo", "test", "fuzz")
}

// assembles reports whether a package puts the toolchains and the built-in assignments together with the rest.
func assembles(path string) bool {
	return name(path) == "cli" || name(path) == "conformance/assignment"
}

func TestImportsPointDownward(t *testing.T) {
	for _, p := range load(t, packages.NeedImports, "./...") {
		if layer(p.PkgPath) < 0 {
			t.Errorf("%s is in no layer; add it here and to docs/architecture.md", p.PkgPath)
		}
		for path := range p.Imports {
			ours, standard := strings.HasPrefix(path, module), !strings.Contains(strings.Split(path, "/")[0], ".")
			var why string
			switch {
			case under(p.PkgPath, "ref") && !standard:
				why = "a reference uses the standard library alone"
			case path == "pgregory.net/rapid" && !under(p.PkgPath, "test/rapidtest", "gen/rapidgen"):
				why = "rapid registers flags, so it is for tests"
			case !ours:
			case layer(path) > layer(p.PkgPath):
				why = "it is in a higher layer"
			case layer(p.PkgPath) == reportLayer && layer(path) != reportLayer && !under(path, "text", "lists", "disk"):
				why = "reports read results and nothing else"
			case mayKnowAssignments(path) && !mayKnowAssignments(p.PkgPath) && !assembles(p.PkgPath):
				why = "the engine knows no assignment"
			case languageOf(path) != "" && languageOf(path) != languageOf(p.PkgPath) && name(p.PkgPath) != "lang/all":
				why = "only lang/all imports a language"
			case name(path) == "lang/all" && !assembles(p.PkgPath):
				why = "all but the ways into umpire are handed their toolchains"
			}
			if why != "" {
				t.Errorf("%s must not import %s: %s", p.PkgPath, path, why)
			}
		}
	}
}

func TestTheLoaderReachesNoLanguageAndNoKit(t *testing.T) {
	loader := load(t, packages.NeedImports|packages.NeedDeps, "./internal/assignment")
	for p := range packages.Postorder(loader) {
		if languageOf(p.PkgPath) != "" || strings.HasPrefix(p.PkgPath, module) && under(p.PkgPath, "builtin", "spec") {
			t.Errorf("loading an assignment depends on %s", p.PkgPath)
		}
	}
}

// A program or a toolchain is asked what it can do. Asserting its type, even to an interface, would
// tie the caller to the languages that there are today.
func TestNothingAssertsALanguagesType(t *testing.T) {
	isOfLang := func(typ types.Type) bool {
		if pointer, ok := typ.(*types.Pointer); ok {
			typ = pointer.Elem()
		}
		named, ok := types.Unalias(typ).(*types.Named)
		return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == module+"internal/lang"
	}
	for p, node := range typedNodes(t) {
		if assertion, ok := node.(*ast.TypeAssertExpr); ok && isOfLang(p.TypesInfo.TypeOf(assertion.X)) {
			t.Errorf("%s: add the ability to lang.Program or lang.Info instead", p.Fset.Position(node.Pos()))
		}
	}
}

// A pattern is compiled at its first use, which may be in a student's run that no test has.
func TestEveryPatternCompiles(t *testing.T) {
	found := 0
	for p, node := range typedNodes(t) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "text.Pattern" {
			found++
			expression := p.TypesInfo.Types[call.Args[0]].Value
			if expression == nil {
				t.Errorf("%s: the pattern is no constant; use regexp.MustCompile", p.Fset.Position(node.Pos()))
			} else if _, err := regexp.Compile(constant.StringVal(expression)); err != nil {
				t.Errorf("%s: %v", p.Fset.Position(node.Pos()), err)
			}
		}
	}
	if found == 0 {
		t.Error("no pattern was found")
	}
}

var typed []*packages.Package // loaded once, as it takes seconds

// typedNodes yields all of the syntax below internal/, with the package that knows its types.
func typedNodes(t *testing.T) iter.Seq2[*packages.Package, ast.Node] {
	if typed == nil {
		typed = load(t, packages.NeedSyntax|packages.NeedTypes|packages.NeedTypesInfo, "./internal/...")
	}
	return func(yield func(*packages.Package, ast.Node) bool) {
		for _, p := range typed {
			for _, file := range p.Syntax {
				for node := range ast.Preorder(file) {
					if !yield(p, node) {
						return
					}
				}
			}
		}
	}
}

func TestTheListingIsAMap(t *testing.T) {
	const most = 24
	folders, err := os.ReadDir(testenv.Path("internal"))
	if err != nil || len(folders) > most {
		t.Errorf("internal/ has %d folders (%v); put the new one below the one that it serves", len(folders), err)
	}
	page, err := os.ReadFile(testenv.Path("docs", "architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range load(t, 0, "./internal/...") {
		if !strings.Contains(string(page), "`"+name(p.PkgPath)+"`") && !under(p.PkgPath, "lang/java") {
			t.Errorf("docs/architecture.md does not say what %s is for", name(p.PkgPath))
		}
	}
}

func TestTheEngineNamesNoAssignment(t *testing.T) {
	names := regexp.MustCompile(`(?i)table.?tennis|land.?unter|game2048|Prog1|common-words|seismic|calculator`)
	for _, p := range load(t, packages.NeedFiles, "./...") {
		if mayKnowAssignments(p.PkgPath) {
			continue
		}
		for _, path := range p.GoFiles {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			ast.Inspect(file, func(node ast.Node) bool {
				var word string
				switch n := node.(type) {
				case *ast.KeyValueExpr:
					return fmt.Sprint(n.Key) != "Example" // of a command's help
				case *ast.Ident:
					word = n.Name
				case *ast.BasicLit:
					word = n.Value
				}
				if found := names.FindString(word); found != "" && filepath.Base(path) != "demo.go" {
					t.Errorf("%s names %s", path, found)
				}
				return true
			})
		}
	}
}
