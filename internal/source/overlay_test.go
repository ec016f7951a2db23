package source

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func overlay(t *testing.T, oldestFirst []layout) (*Tree, error) {
	var uploads []Upload
	for i := range oldestFirst {
		at := len(oldestFirst) - 1 - i
		packed := zipOf(t, oldestFirst[at])
		entries, err := ListZip("upload", strings.NewReader(packed), int64(len(packed)))
		must(t, err)
		uploads = append(uploads, Upload{Time: fmt.Sprint("day ", at+1), Entries: entries})
	}
	tree, _, err := Overlay(uploads)
	return tree, err
}

func TestOverlay(t *testing.T) {
	const (
		app      = "import util\nutil.go()\n"
		util     = "def go():\n    print(1)\n"
		selfTest = util + "if __name__ == '__main__':\n    go()\n"
		script   = "import random\nprint(random.random())\n"
		cMain    = "int twice(int);\nint main(void) { return twice(1); }\n"
		cTwice   = "int twice(int n) {\n  if (n) { return 2 * n; }\n}\n"
		cWhole   = cTwice + "int main(void) { return twice(1); }\n"
		reader   = "print(input())\n"
		cReader  = "int main(void) { return getchar(); }\n"
		class    = "public class %s { %s }\n"
		javaMain = "public static void main(String[] a) { new Deck(); /* was Main */ }"
	)
	java := func(name, body string) string { return fmt.Sprintf(class, name, body) }
	zipped := func(l layout) layout { return layout{"work.zip": zipOf(t, l)} }
	for _, test := range []struct {
		name    string
		uploads []layout
		want    layout
		repair  string
	}{
		{
			"a file at a time", []layout{{"util.py": util}, {"app.py": app}},
			layout{"app.py": app, "util.py": util}, "took util.py from the earlier one of day 1",
		},
		{
			"a mended helper with a self-test", []layout{{"app.py": app, "util.py": ""}, {"util.py": selfTest}},
			layout{"app.py": app, "util.py": selfTest}, "took app.py",
		},
		{
			"a helper that the browser renamed",
			[]layout{{"app.py": app, "util (1).py": "x = 1"}, {"util (2).py": util}},
			layout{"app.py": app, "util.py": util}, "took app.py",
		},
		{
			"a helper mended after a zip",
			[]layout{zipped(layout{"a.txt": "", "src/app.py": app, "src/util.py": ""}), {"util.py": util}},
			layout{"a.txt": "", "src/app.py": app, "src/util.py": util}, "in the place of the earlier src/util.py",
		},
		{
			"a report and tests come last", []layout{{"a.py": script}, {"test_a.py": "print(2)"}, {"report.pdf": "x"}},
			layout{"a.py": script, "test_a.py": "print(2)", "report.pdf": "x"}, "took a.py",
		},
		{
			"an empty last upload", []layout{{"a.py": script}, {"A.class": "x"}},
			layout{"a.py": script}, "nothing to judge",
		},
		{"a damaged first one", []layout{{"a.zip": "PK\x03\x04"}, {"a.py": script}}, layout{"a.py": script}, "damaged"},
		{
			"a renamed program", []layout{{"main.py": app + "#", "util.py": util}, {"lab.py": app}},
			layout{"lab.py": app, "util.py": util}, "Left out main.py",
		},
		{
			"an unfinished first try", []layout{{"main.py": ""}, {"a.py": "print(1)"}, {"b.py": script}},
			layout{"b.py": script}, "Left out main.py",
		},
		{
			"a name that hid a library", []layout{{"random.py": script}, {"dice.py": script}},
			layout{"dice.py": script}, "Left out random.py",
		},
		{
			"another language", []layout{{"a.py": app, "util.py": util}, {"a.c": cWhole}},
			layout{"a.c": cWhole}, "a.py, util.py",
		},
		{
			"a new zip",
			[]layout{zipped(layout{"main.py": app, "util.py": util, "in.txt": ""}), zipped(layout{"a.py": script})},
			layout{"a.py": script}, "Left out in.txt, main.py, util.py",
		},
		{
			"notes come last", []layout{{"lab.py": reader}, zipped(layout{"notes.py": script})},
			layout{"lab.py": reader, "notes.py": script}, "No other file of the submission uses notes.py",
		},
		{
			"notes in another language", []layout{{"lab.c": cReader}, {"notes.py": script}},
			layout{"lab.c": cReader}, "Left out notes.py",
		},
		{
			"a new program that reads", []layout{{"lab.c": cReader}, {"b.py": reader}},
			layout{"b.py": reader}, "Left out lab.c",
		},
		{
			"another case", []layout{{"app.py": app}, {"util.py": util + "#"}, {"Util.py": util}},
			layout{"app.py": app, "util.py": util}, "Put Util.py in the place of the earlier util.py",
		},
		{
			"a mended helper that nothing imports", []layout{{"app.py": app, "util.py": util}, {"new.py": util}},
			layout{"app.py": app, "util.py": util, "new.py": util}, "No other file of the submission uses new.py",
		},
		{"C in parts", []layout{{"m.c": cMain}, {"t.c": cTwice}}, layout{"m.c": cMain, "t.c": cTwice}, "took m.c"},
		{
			"C made one file", []layout{{"m.c": cMain, "t.c": cTwice}, {"m.c": cWhole}},
			layout{"m.c": cWhole}, "Left out t.c",
		},
		{
			"a renamed C helper", []layout{{"m.c": cMain, "t.c": cTwice + "//"}, {"twice.c": cTwice}},
			layout{"m.c": cMain, "twice.c": cTwice}, "Left out t.c",
		},
		{
			"a renamed Java program",
			[]layout{
				{"Main.java": java("Main", javaMain), "Deck.java": java("Deck", "")},
				{"Lab.java": java("Lab", javaMain)},
			},
			layout{"Lab.java": java("Lab", javaMain), "Deck.java": java("Deck", "")}, "Left out Main.java",
		},
		{
			"classes that only the assignment calls", []layout{{"A.java": java("A", "")}, {"B.java": java("B", "")}},
			layout{"A.java": java("A", ""), "B.java": java("B", "")}, "took A.java",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			tree, err := overlay(t, test.uploads)
			must(t, err)
			if diff := cmp.Diff(test.want, layoutOf(tree)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if !strings.Contains(strings.Join(tree.Repairs, "\n"), test.repair) {
				t.Errorf("want %q among %q", test.repair, tree.Repairs)
			}
		})
	}
}

func TestAnEarlierUploadDoesNotStandInForADamagedOne(t *testing.T) {
	if tree, err := overlay(t, []layout{{"a.py": "print(1)"}, {"a.zip": "PK\x03\x04"}}); err == nil {
		t.Errorf("got %q", layoutOf(tree))
	}
}
