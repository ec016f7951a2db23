package architecture_test

import (
	"fmt"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/umpire/umpire/internal/test/testenv"
)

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
				lines = append(lines,
					fmt.Sprintf("field %s.%s %s", object.Name(), field.Name(), types.TypeString(field.Type(), short)))
			}
		}
	}
	for method := range named.Methods() {
		lines = append(lines, declarations(method)...)
	}
	return lines
}
