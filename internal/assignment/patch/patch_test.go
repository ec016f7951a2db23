package patch

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/source"
)

func TestApply(t *testing.T) {
	const code = "def f(x):\r\n\tif x:\r\n\t\treturn  1\r\n\treturn 2\r\n"
	for _, c := range []struct {
		edit        Edit
		want, error string
	}{
		{edit: Edit{Old: "return 1", New: "return 3"}, want: "def f(x):\n\tif x:\n\t\treturn 3\n\treturn 2\n"},
		{
			edit: Edit{File: "a.py", Old: "  if x:\n    return 1\n", New: "  x += 1\n  if x:\n  \treturn 1\n"},
			want: "def f(x):\n\tx += 1\n\tif x:\n\t\treturn 1\n\treturn 2\n",
		},
		{edit: Edit{Old: "return", New: "yield"}, error: "src/a.py:3, src/a.py:4"},
		{edit: Edit{Old: "return 9", New: ""}, error: "is not in the solution"},
		{edit: Edit{File: "b.py", Old: "if", New: ""}, error: "use one of: src/a.py"},
		{edit: Edit{Old: "if x", New: "if x"}, error: "the same as old"},
	} {
		tree := &source.Tree{Files: []source.File{{Path: "src/a.py", Data: []byte(code)}}}
		got, err := c.edit.Apply(tree)
		switch {
		case string(tree.Files[0].Data) != code:
			t.Errorf("%q changed the original", c.edit)
		case err != nil && (c.error == "" || !strings.Contains(err.Error(), c.error)):
			t.Errorf("%q: %v", c.edit, err)
		case err == nil && string(got.Files[0].Data) != c.want:
			t.Errorf("%q gave %q", c.edit, got.Files[0].Data)
		}
	}
}
