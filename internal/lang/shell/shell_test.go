package shell

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/internal/text"
)

var pieces = []string{
	"a", "-", " ", "'", `"`, `\`, "%", "%s", "$(touch x)", "`", "*", "~", "#", ";", "=", "!", ":", "{a,b}",
	"\n", "\r\n",
	"\r", "\t", "1", "\x01", "\x7f", "\xff", "é", "\u202e", "  ", "$ ./program", "exit status 1", unended, inHex,
}

var (
	words = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(p []string) string {
		return strings.Join(p, "")
	})
	contents = rapid.OneOf(rapid.SliceOf(rapid.Byte()), rapid.Map(words, func(s string) []byte { return []byte(s) }))
)

func drawCase(t *rapid.T) (c Case) {
	for range rapid.IntRange(0, 3).Draw(t, "files") {
		folder := rapid.SampledFrom([]string{"", "-d/", "a b/c/"}).Draw(t, "folder")
		_ = c.Write(folder+words.Draw(t, "name")+"f", contents.Draw(t, "content"))
	}
	if err := c.Run(rapid.SliceOfN(words, 0, 3).Draw(t, "args"), contents.Draw(t, "stdin")); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestLinesAreReadBackAndCanBeSeen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCase(t)
		lines := c.Lines(Program)
		again, err := Parse([]byte(lines))
		if diff := cmp.Diff(c, again, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%s\n%v\n%s", lines, err, diff)
		}
		if text.Safe(lines) != lines || len(text.Lines(lines)) != len(c) {
			t.Fatalf("%q is not one visible line for each step", lines)
		}
	})
}

func TestAShellDoesWhatTheLinesMean(t *testing.T) {
	bash, root := testenv.Need(t, "bash"), t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		c := drawCase(t)
		dir, _ := os.MkdirTemp(root, "")
		shell := exec.Command(bash, "-c", `show() { for a; do printf '%s\0' "$a"; done; cat; }`+"\n"+c.Lines("show"))
		shell.Dir = dir
		got, err := shell.Output()
		run := c[len(c)-1]
		want := strings.Join(append(run.Args, string(run.Data)), "\x00")
		if err != nil || string(got) != want {
			t.Fatalf("%s\nthe program got %q, want %q (%v)", c.Lines(Program), got, want, err)
		}
		for name, data := range finalFiles(c) {
			if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("%q holds %q, want %q (%v)", name, got, data, err)
			}
		}
	})
}

func finalFiles(c Case) map[string][]byte {
	files := map[string][]byte{}
	for _, s := range c {
		if !s.IsRun() && !s.IsFolder() {
			files[s.Name] = s.Data
		}
	}
	return files
}

func TestLinesAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"# a comment\n\n./program a\\ b \"c d\" ''":   "./program 'a b' 'c d' ''\n",
		"echo one  two > f; ./program f":              "printf 'one two\\n' > f\n./program f\n",
		"echo -n x | ./program":                       "printf 'x' | ./program\n",
		`printf '%s\n' a b > ./f; ./program < f`:      "printf 'a\\nb\\n' > f\nprintf 'a\\nb\\n' | ./program\n",
		"cat > f <<'END'\n$x \\\nEND\n./program":      "printf '$x \\134\\n' > f\n./program\n",
		"./program <<END\n1\nEND\n./program <<< word": "printf '1\\n' | ./program\nprintf 'word\\n' | ./program\n",
		"mkdir -p d; touch d/e; ./program </dev/null": "mkdir -p d/\nprintf '' > d/e\n./program < /dev/null\n",
		"echo x > f; touch ./f; ./program":            "printf 'x\\n' > f\n./program\n",
		"mkdir -p d/; ./program; mkdir -p d/":         "mkdir -p d/\n./program\nmkdir -p d/\n",
	} {
		if c, err := Parse([]byte(written)); err != nil || c.Lines(Program) != want {
			t.Errorf("%q became %q, %v; want %q", written, c.Lines(Program), err, want)
		}
	}
}

func TestWhatOnlyAShellCouldDoIsRefused(t *testing.T) {
	for written, want := range map[string]string{
		"./program\nrm -rf x":                      "line 2: this is not one of the lines",
		"./program $(id)":                          "line 1: a shell would replace",
		"./program \"$HOME\"":                      "a shell would replace",
		"./program *.txt":                          "a shell would replace",
		"./program ~":                              "a shell would replace",
		"./program <<END\n`id`\nEND":               "quote its end mark",
		"./program a && ./program b":               "not one of the lines",
		"./program | sort":                         "not one of the lines",
		"./program > out":                          "not one of the lines",
		"./program 2>&1":                           "not one of the lines",
		"X=1 ./program":                            "not one of the lines",
		"./program < /etc/passwd":                  "is not written just before",
		"echo a > f; ./program f; ./program < f":   "is not written just before",
		"echo a > ../f; ./program":                 "is no name of a file in the program's folder",
		"echo a > /f; ./program":                   "is no name of a file in the program's folder",
		"echo a > d/../../f; ./program":            "is no name of a file in the program's folder",
		"echo a > program; ./program":              "would overwrite the program",
		"echo a > f; echo b > f/g; ./program":      "both a file and a folder",
		"echo a > f":                               "nothing runs the program",
		"./program\n./program 'a":                  "line 2: reached EOF",
		strings.Repeat("./program\n", 201):         "at most 200 files and runs",
		"./program " + strings.Repeat("a", 70_000): "at most 64 KiB",
		strings.Repeat("$(", 4<<20):                "nested too deeply",
	} {
		if _, err := Parse([]byte(written)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %q", written, err, want)
		}
	}
}

func TestNoOutputCanPassForOurWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCase(t)
		run := Run{Stdout: contents.Draw(t, "stdout"), Stderr: contents.Draw(t, "stderr")}
		run.Exit, run.Threw = rapid.IntRange(0, 255).Draw(t, "exit"), words.Draw(t, "exception")
		want := Transcript{Runs: []Run{run}, Changes: []Change{
			{Name: "a" + words.Draw(t, "file"), Kind: File, Data: contents.Draw(t, "data"), Changed: run.Exit%2 == 0},
			{Name: "b" + words.Draw(t, "b"), Kind: rapid.SampledFrom([]Kind{Link, Removed, Folder}).Draw(t, "kind")},
		}}
		got, err := Read(c, want.Bytes(c))
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatalf("%s\n%v\n%s", want.Bytes(c), err, diff)
		}
	})
}

func TestOurOwnLinesMayBeLongAndHoldOurWords(t *testing.T) {
	c, long := Case{{Args: []string{"255", "in", "hex"}}}, strings.Repeat("\xff", 4000)
	want := Transcript{
		Runs:    []Run{{Stdout: []byte("0xff\n"), Threw: long}},
		Changes: []Change{{Name: long, Kind: Folder}},
	}
	if got, err := Read(c, want.Bytes(c)); err != nil || !cmp.Equal(want, got) {
		t.Errorf("got %.40q, %v", got.Bytes(c), err)
	}
}
