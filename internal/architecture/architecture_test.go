// Package architecture_test holds the module to the design in docs/architecture.md.
package architecture_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/umpire/umpire/internal/testenv"
)

const module = "github.com/umpire/umpire/"

// layers are from the lowest up. A name also covers the packages below its folder.
var layers = []string{
	"ref gen tournaments text version testenv rapidsource",
	"report marks store result",
	"conformance choice compare proc",
	"toolchain command submission sandbox cache",
	"assignment script calls structure fault builtin spec",
	"grade fuzzer memo",
	"classroom intake audit mutant",
	"cmd cli demo scaffold gradescope acceptance architecture fuzz",
}

const reportLayer = 1

func top(path string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, module), "internal/"), "/")
	return name
}

func layer(path string) int {
	return slices.IndexFunc(layers, func(names string) bool { return slices.Contains(strings.Fields(names), top(path)) })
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
	return slices.Contains(strings.Fields("ref tournaments builtin spec demo acceptance fuzz"), top(path)) || path == module+"gen/tournament"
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
			case top(p.PkgPath) == "ref" && !standard:
				why = "a reference uses the standard library alone"
			case path == "pgregory.net/rapid" && top(p.PkgPath) != "rapidsource":
				why = "rapid registers flags, so it is for tests"
			case !ours:
			case layer(path) > layer(p.PkgPath):
				why = "it is in a higher layer"
			case layer(p.PkgPath) == reportLayer && layer(path) != reportLayer && top(path) != "text":
				why = "reports read results and nothing else"
			case mayKnowAssignments(path) && !mayKnowAssignments(p.PkgPath) && top(p.PkgPath) != "assignment" && top(path) != "demo":
				why = "the engine knows no assignment"
			}
			if why != "" {
				t.Errorf("%s must not import %s: %s", p.PkgPath, path, why)
			}
		}
	}
}

func TestTheEngineNamesNoAssignment(t *testing.T) {
	name := regexp.MustCompile(`(?i)table.?tennis|land.?unter|game2048|Prog1|common-words|seismic|calculator`)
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
				if found := name.FindString(word); found != "" && filepath.Base(path) != "demo.go" {
					t.Errorf("%s names %s", path, found)
				}
				return true
			})
		}
	}
}

func TestExportedAPI(t *testing.T) {
	var public []string
	for _, p := range load(t, 0, "./...") {
		if p.Name != "main" && !strings.Contains(p.PkgPath, "/internal/") {
			public = append(public, p.PkgPath)
		}
	}
	var lines []string
	for _, p := range load(t, packages.NeedTypes, public...) {
		for _, name := range p.Types.Scope().Names() {
			for _, line := range declarations(p.Types.Scope().Lookup(name)) {
				lines = append(lines, strings.TrimPrefix(p.PkgPath, module)+": "+line)
			}
		}
	}
	testenv.Promised(t, "go", lines)
}

// declarations describes an object, and the fields and methods of a type, a line each.
func declarations(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	short := func(p *types.Package) string {
		if p == object.Pkg() {
			return ""
		}
		return p.Name()
	}
	lines := []string{types.ObjectString(object, short)}
	if constant, ok := object.(*types.Const); ok {
		lines[0] += " = " + constant.Val().String()
	}
	named, ok := object.Type().(*types.Named)
	if _, isType := object.(*types.TypeName); !ok || !isType {
		return lines
	}
	if structure, ok := named.Underlying().(*types.Struct); ok {
		lines[0] = "type " + object.Name() + " struct"
		for field := range structure.Fields() {
			if field.Exported() {
				lines = append(lines, fmt.Sprintf("field %s.%s %s", object.Name(), field.Name(), types.TypeString(field.Type(), short)))
			}
		}
	}
	for method := range named.Methods() {
		lines = append(lines, declarations(method)...)
	}
	return lines
}
