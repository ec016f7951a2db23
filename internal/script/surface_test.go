package script_test

import (
	"regexp"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/form/runs"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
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
	// Each form gives g methods of its own, which a script can tell only as an argument.
	python, _, _ := calls.For([]source.File{{Path: "a.py"}}, nil)
	for method, f := range map[string]*form.Form{"new": calls.Form, "call": python, "run": runs.Form} {
		s, err := load(`def f(g): g.` + method + `("A", "<" + " ".join(dir(g)) + ">")`)
		if err != nil {
			t.Fatal(err)
		}
		generator, _ := f.Generator(s.Function("f"))
		written, _ := choice.Draw(1, "", 0, generator)
		for method := range strings.FieldsSeq(regexp.MustCompile(`<(.*)>`).FindStringSubmatch(string(written))[1]) {
			names = append(names, "g."+method)
		}
	}
	testenv.Promised(t, "starlark", names)
}
