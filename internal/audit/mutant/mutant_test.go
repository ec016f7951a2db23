package mutant

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/assignment/patch"
	"github.com/umpire/umpire/internal/source"
)

func TestOnlyCodeChanges(t *testing.T) {
	for _, c := range []struct{ file, source, want string }{
		{
			"A.java", "import a.*; /* 1 < 2 */ s = \"3 > \\\" 4\" + c; // 5\nt = \"\"\"\n6\"\"\"; x = '7' - y;\n" +
				"x = '7' - y;", "-:+ -:+",
		},
		{"a.c", "#include <a.h>\nchar *s = p->q1; x <<= 0x10; y = -2.5f;", "-: 2.5f:3.5f 2.5f:1.5f"},
		{"a.cpp", `auto s = R"(1 " 2)"; cout << (a <= b);`, "<=:< <=:>"},
		{"a.go", "s := `1\n2`; v := <-c; ok = !true", "!: true:false"},
		{"a.py", "'''1\n2''' # 3\nx = a // b if not c else 0", "//:* not: 0:1 0:(-1)"},
		{
			"a.js", "import * as a from 'a';\nf = (s) => /1+/.test(`2 ${s}`) === !b; n = 5n",
			"===:!== !: 5n:6n 5n:4n",
		},
		{
			"a.rs", "use a::*;\nfn f<'a>(v: &'a Vec<Vec<u8>>) -> bool { g!(|| v.0); for _ in a..=3u8 {} a<b }\n" +
				"#[cfg(test)]\nmod tests {\n    const A: u8 = 1;\n}\n",
			"..=:.. 3u8:4u8 3u8:2u8 <:<= <:>=",
		},
		{"a.txt", "1 < 2", ""},
	} {
		tree := &source.Tree{Files: []source.File{{Path: c.file, Data: []byte(c.source)}}}
		var got []string
		for _, m := range All(tree, nil) {
			got = append(got, m.Old+":"+m.New)
			before, after := m.Excerpt()
			if edited, err := (patch.Edit{Old: before, New: after}).Apply(tree); err != nil || !m.Is(edited) {
				t.Errorf("%s: the excerpt %q does not give the mutant back: %v", c.file, before, err)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.file, got, c.want)
		}
		if len(All(tree, tree.Files)) > 0 {
			t.Errorf("%s: a provided file has mutants", c.file)
		}
	}
}
