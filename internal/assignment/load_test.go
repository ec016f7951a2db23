package assignment_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
)

const (
	header = "format = 1\nbuiltin = \"table-tennis\"\n"
	rule   = "[[rule]]\nid = \"a\"\ntext = \"Å.\"\ngenerate = \"any\"\njudge = \"bands\"\n"
)

func load(manifest string) (*assignment.Assignment, error) {
	return assignment.Load(fstest.MapFS{"assignment.toml": {Data: []byte(manifest)}}, "hw",
		assignment.Options{Kits: builtin.Kits()})
}

func TestEveryBuiltinLoads(t *testing.T) {
	for _, name := range builtin.Names() {
		a, err := builtin.Open(name, assignment.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if readme, err := a.Readme(); err != nil || readme == "" || a.MaxScore() == 0 || a.Valid == nil {
			t.Errorf("%s lacks a README, points or a generator (%v)", name, err)
		}
	}
}

func TestMistakesNameTheLineAndTheCure(t *testing.T) {
	for _, c := range []struct{ manifest, want string }{
		{"", "assignment.toml:1: this umpire reads format 1; write `format = 1`"},
		{"\nformat = 2\nnovelty = 1\n", "assignment.toml:2: this umpire reads format 1"},
		{header, "add a [[rule]]"},
		{header + "titel = \"x\"\n" + rule, `:3: unknown key "titel"; did you mean "title"?`},
		{header + rule + rule + "pionts = 1\n", `:13: unknown key "pionts"; did you mean "points"?`},
		{header + rule + "title = \"x\"\n", ":8: unknown key \"title\" in this table; move it above"},
		{header + "[[rules]]\nid = \"a\"\n", `:3: unknown key "rules"; did you mean "rule"?`},
		{header + rule + "points = \"2\"\n", ":8: points must be a number, without quotes"},
		{header + rule + "points = -1\n", ":8: points must be from 0"},
		{header + rule + "points = nan\n", ":8: points must be from 0"},
		{header + rule + "points = 1\nnote = true\n", ":8: a note costs nothing"},
		{header + rule + "weight = 0\n", ":8: weight must be from 1"},
		{header + rule + "samples = true\n", ":8: there are no samples"},
		{header + rule + rule, `:9: there is already a rule "a"`},
		{header + "title = “x”\n" + rule, "use straight quotes"},
		{header + "title\u00a0= \"x\"\n" + rule, ":3: this line has a no-break space"},
		{header + "input = \"pace\"\n" + rule, `:3: unknown input "pace"; did you mean "paced"?`},
		{header + "[limits]\ntime = \"2\"\n" + rule, ":4: time must be positive and have a unit"},
		{header + "limits.memory = \"256\"\n" + rule, ":3: memory must be a size from 64 MiB"},
		{header + strings.Replace(rule, `"bands"`, `"band"`, 1), `:7: unknown judge "band"; did you mean "bands"?`},
		{header + "x = " + strings.Repeat("[", 1<<20), "assignment.toml:3"},
		{strings.Repeat("#", 17<<20), "over the limit of 16 MiB"},
	} {
		if _, err := load(c.manifest); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200q\n got: %.300v\nwant: %s", c.manifest, err, c.want)
		}
	}
}

func TestManifestAsEditorsSaveIt(t *testing.T) {
	clean := header + "[limits]\ntime = \"2s\"\n" + rule
	utf16 := "\xff\xfe"
	for _, r := range clean {
		utf16 += string([]byte{byte(r), 0})
	}
	for name, saved := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"Latin-1":      strings.ReplaceAll(clean, "Å", "\xc5"),
		"UTF-16":       utf16,
	} {
		a, err := load(saved)
		if err != nil || a.Rules[0].Text != "Å." || a.Limits.Time != 2*time.Second {
			t.Errorf("%s: got %+v, %v", name, a, err)
		}
	}
}

func TestAStoredCopyOfTableTennisStaysPiped(t *testing.T) {
	const rule = "[[rule]]\nid = \"all\"\ntext = \"t\"\ngenerate = \"any\"\n"
	for input, want := range map[string]bool{"": true, `input = "paced"`: false} {
		manifest := "format = 1\nbuiltin = \"table-tennis\"\n" + input + "\n" + rule
		a, err := assignment.Load(fstest.MapFS{"assignment.toml": {Data: []byte(manifest)}}, "copy",
			assignment.Options{Kits: builtin.Kits()})
		if err != nil || a.Piped != want {
			t.Errorf("with %q: error %v, want piped to be %v", input, err, want)
		}
	}
}

func TestAToleranceOfZeroComparesByValue(t *testing.T) {
	for tolerance, want := range map[string]bool{"": false, "tolerance = 0": true} {
		a, err := assignment.Load(fstest.MapFS{
			"assignment.toml": {
				Data: []byte("format = 1\n[[rule]]\nid = \"a\"\ntext = \"t\"\nsamples = true\n" + tolerance),
			},
			"samples/1.in":  {},
			"samples/1.out": {},
		}, "hw", assignment.Options{Kits: builtin.Kits()})
		if err != nil {
			t.Fatal(err)
		}
		if got := a.Rules[0].Comparison.Equal("0.00", "-0.0"); got != want {
			t.Errorf("with %q: 0.00 equals -0.0: %v", tolerance, got)
		}
	}
}
