package assignment

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestReplacementMistakesNameTheLine(t *testing.T) {
	const start = `format = 1
title = "Shop"
rule = [{ id = "a", text = "A.", samples = true }]
[java]
classes = ["Shop"]
[[java.replace]]
`
	for _, c := range []struct{ table, want string }{
		{
			"class = 'Shap'\nname = 'x'\nwith = '$original'", `:7: class "Shap" is not among [java] classes; ` +
				`did you mean "Shop"?`,
		},
		{"class = 'Shop'\nname = 'x()'\nwith = '$original'", ":8: name must be that of a method or a variable"},
		{"class = 'Shop'\nname = 'x'\nwith = '7'", ":9: with must be one line of Java that has $original once"},
		{"class = 'Shop'\nname = 'x'\nwith = \"f(\\n$original)\"", ":9: with must be one line"},
	} {
		files := fstest.MapFS{
			ManifestName: {Data: []byte(start + c.table)}, "harness/T.java": {Data: []byte("class T {}")},
			"samples/a.in": {}, "samples/a.out": {},
		}
		if _, err := Load(files, "shop", Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q\n got: %v\nwant: %s", c.table, err, c.want)
		}
	}
}
