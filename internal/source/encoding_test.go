package source

import (
	"strings"
	"testing"
)

func TestAGuessedEncodingIsToldAndCanBeBettered(t *testing.T) {
	// In Windows-1250 this is Czech, and in Windows-1252 it could be French.
	tree, err := FromFiles(layout{"p/main-1.java": "// Po\xe8et\r\n", "p/a.py": "# coding: cp936\n# \xba\xcd"}.files())
	must(t, err)
	better := tree.ReadLike([]byte("Počet: 3\n"))
	for _, c := range []struct {
		tree         *Tree
		java, repair string
	}{
		{tree, "// Poèet\n", "from Windows-1252, which is a guess"},
		{better, "// Počet\n", "from Windows-1250, which is a guess"},
	} {
		files, repairs := layoutOf(c.tree), strings.Join(c.tree.Repairs, "\n")
		if files["main.java"] != c.java || !strings.Contains(repairs, c.repair) {
			t.Errorf("want %q and %q, got %q and %q", c.java, c.repair, files, repairs)
		}
		if files["a.py"] != "# coding: utf-8\n# 和" || strings.Count(repairs, "guess") != 1 {
			t.Errorf("a declared encoding is no guess: %q and %q", files, repairs)
		}
	}
}
