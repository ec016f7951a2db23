package script_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/script"
)

func load(source string) (*script.Script, error) {
	files := map[string]string{"checks.star": source, "lib.star": "WORD = 'ä'", "loop.star": "load('checks.star', 'f')"}
	return script.Load(script.Folder{Dir: "hw", Settings: map[string]string{"mode": "x"},
		Read: func(name string) (string, error) {
			if content, ok := files[name]; ok {
				return content, nil
			}
			return "", fs.ErrNotExist
		}}, "checks.star")
}

// generate returns the input that f makes, or else the error.
func generate(source string) (result string) {
	defer func() {
		if p := recover(); p != nil {
			result = fmt.Sprint(p)
		}
	}()
	s, err := load(source)
	if err != nil {
		return err.Error()
	}
	generator, err := s.Function("f").Generator()
	if err != nil {
		return err.Error()
	}
	input, _ := choice.Draw(1, "", 0, generator)
	return string(input)
}

func TestWhatAGeneratorMayReturn(t *testing.T) {
	for expression, want := range map[string]string{
		`7`: "7\n", `""`: "", `"a\n"`: "a\n", `[2, ["a", 1.5], ""]`: "2\na 1.5\n\n",
		`format("%5.2f|%03d|%s|%%", 2, 7, [1])`:            " 2.00|007|[1]|%\n",
		`[number(" 12"), number("1e2"), number("nan")]`:    "12\n100.0\nNone\n",
		`number("9007199254740993") % 10`:                  "3\n",
		`"%d-%s" % (2 * 3, "ab" * 2) + "{}".format(7 % 4)`: "6-abab3\n",
		`len(chars("säde")) + sum([1, 2])`:                 "7\n",
		`g.pick(WORD) + settings["mode"]`:                  "äx\n",
		`re.findall(r"(\d)=(\d)", "1=2, 3=4")`:             "1 2\n3 4\n",
		`[re.search("b(.)", "abc"), re.search("x", "")]`:   "bc c\nNone\n",
		`re.sub(" +", "-", "a  b")`:                        "a-b\n",
		`g.list(2, 2, lambda h: h.int(4, 4))`:              "4\n4\n",
	} {
		if got := generate("load('lib.star', 'WORD')\ndef f(g): return " + expression); got != want {
			t.Errorf("%s: got %q, want %q", expression, got, want)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for source, want := range map[string]string{
		"def f(g):\n  return 1 // 0":                           ":2: in f: floored division by zero",
		"def f(g):\n  return g.int(2, 1)":                      ":2: in f: g.int(2, 1): the lower bound comes first",
		"def f(g):\n  return g.inr(1, 2)":                      "did you mean .int?",
		"def f(g):\n  pass":                                    ":1: f returned None",
		"\ndef f():\n  pass":                                   ":2: f has the wrong parameters; write def f(g)",
		"def f(g):\n  return f\"{g}\"":                         "there are no f-strings",
		"def f(g):\n  return formt(1)":                         ":2:10: undefined: formt",
		"def f(g):\n  while True: pass":                        "look for an endless loop",
		"def f(g):\n  return f(g)":                             ":2: in f: ",
		"def f(g):\n  return list(range(1 << 40))":             ":2: in f: range: over",
		"def f(g):\n  return [0] * 1000000000":                 ":2: in f: this would take over 1 GiB",
		"def f(g):\n  x = 1000000000\n  x *= (1,)":             ":3: in f: this would take over 1 GiB",
		"def f(g):\n  x = 'a' * 99999\n  x.replace('a', x)":    ":3: in f: this would take over 1 GiB",
		"def f(g):\n  x = 'a' * 99999\n  x.join([''] * 99999)": ":3: in f: this would take over 1 GiB",
		"def f(g):\n  x = 'a' * 99999\n  re.sub('a', x, x)":    ":3: in f: this would take over 1 GiB",
		"def f(g):\n  x = 'a' * 99999\n  str([x] * 99999)":     ":3: in f: this would take over 1 GiB",
		"def f(g):\n  x = 'a' * 99999\n  '%s' % ([x] * 99999)": ":3: in f: this would take over 1 GiB",
		"def f(g):\n  return ['a' * 99999] * 99999":            ":1: f returned over 1 GiB",
		"def f(g):\n  wrong('no')": ":2: in f: this finds the output wrong, " +
			"but nothing is done",
		"def f(g):\n  return 'a' * 'b'":                        ":2: in f: unknown binary op: string * string",
		"def f(g):\n  return format('%d', 1.5)":                "%d cannot take a float",
		"seen = []\ndef f(g):\n  seen.append(1)":               ":3: in f: append: cannot append to frozen list",
		"load('loop.star', 'x')\ndef f(g): pass":               "load one another",
		"load('../secret.star', 'x')":                          "inside the assignment's folder",
		"\nx = " + strings.Repeat("(", 1<<20):                  ":2: brackets are nested",
		"def f(g):\n  return g.list(1, 2, lambda:\n  [][0])\n": ":3: in lambda: ",
	} {
		if got := generate(source); !strings.Contains(got, want) || !strings.Contains(got, "checks.star:") {
			t.Errorf("%.60q:\n got %.300s\nwant %s", source, got, want)
		}
	}
}

func TestScriptedInputsShrinkToTheMinimum(t *testing.T) {
	s, err := load("def f(g):\n  xs = g.list(0, 30, lambda: g.int(0, 1000))\n  return [len(xs), xs]")
	if err != nil {
		t.Fatal(err)
	}
	generator, _ := s.Function("f").Generator()
	fails := func(input []byte) bool {
		for field := range strings.FieldsSeq(string(input)) {
			if len(field) >= 3 {
				return true
			}
		}
		return false
	}
	for index := range 20 {
		if input, record := choice.Draw(1, "", index, generator); fails(input) {
			if small, _ := choice.Shrink(record, generator, 400, fails); string(small) != "1\n100\n" {
				t.Errorf("%q shrank to %q", input, small)
			}
			return
		}
	}
	t.Error("no input failed")
}

func TestJudges(t *testing.T) {
	s, err := load(`
def alone(input, output):
    if output != input: return note("differs", want = 1, got = output, line = 2)
def compared(input, output, expected):
    if output != expected: return wrong("not " + expected)
def vague(input, output): return False`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, output, want string
		solutionRuns       int
	}{
		{"alone", "in\r\n", "<nil> <nil>", 0},
		{"alone", "x", "&{ 2 1 x differs true} <nil>", 0},
		{"compared", "x", "&{ 0   not out false} <nil>", 1},
		{"vague", "x", "vague returned a bool", 0},
	} {
		judge, _ := s.Function(c.name).Judge(script.Text())
		runs := 0
		m, err := judge(t.Context(), []byte("in\n"), []byte(c.output), func() ([]byte, error) {
			runs++
			return []byte("out"), nil
		})
		if got := fmt.Sprint(m, err); !strings.Contains(got, c.want) || runs != c.solutionRuns {
			t.Errorf("%s: got %s after %d runs of the solution, want %s", c.name, got, runs, c.want)
		}
	}
}
