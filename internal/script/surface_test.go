package script_test

import (
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestBuiltinsAreThosePromised(t *testing.T) {
	var names []string
	for name, value := range script.Builtins(nil) {
		names = append(names, name)
		if module, ok := value.(starlark.HasAttrs); ok && value.Type() == "module" {
			for _, member := range module.AttrNames() {
				names = append(names, name+"."+member)
			}
		}
	}
	// The g of a calls rule has every method, and can tell them only as an argument.
	s, err := load(`def f(g): g.new("A", " ".join(dir(g)))`)
	if err != nil {
		t.Fatal(err)
	}
	generator, _ := calls.Form.Generator(s.Function("f"))
	snippet, _ := choice.Draw(1, "", 0, generator)
	for method := range strings.FieldsSeq(strings.Split(string(snippet), `"`)[1]) {
		names = append(names, "g."+method)
	}
	testenv.Promised(t, "starlark", names)
}
