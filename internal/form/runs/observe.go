package runs

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/text"
)

// What a rule can observe.
const (
	stdout  = "stdout"
	files   = "files"
	success = "success"
	exit    = "exit"
	stderr  = "stderr"
)

// An observer compares the parts of two transcripts that a rule lists.
type observer struct {
	compare.Options
	observed []string
}

func (o observer) sees(part string) bool { return slices.Contains(o.observed, part) }

func admitAnswer(input, output []byte) error {
	c, t, err := read(input, output)
	if err == nil && len(t.Runs) < len(c.Runs()) {
		return fmt.Errorf("it tells of %s, and the input has %d; `umpire ref` prints the whole answer",
			text.Count(len(t.Runs), "run"), len(c.Runs()))
	}
	return err
}

// show leaves out what is not observed, so that no difference there looks like a mistake.
func (o observer) show(input, output []byte) []byte {
	c, t, err := read(input, output)
	if err != nil || t.Plain || o.observed == nil {
		return output
	}
	for i := range t.Runs {
		run := &t.Runs[i]
		if !o.sees(stdout) {
			run.Stdout = nil
		}
		if !o.sees(stderr) {
			run.Stderr = nil
		}
		if !o.sees(exit) && !o.sees(success) {
			run.Exit = 0
		}
	}
	if !o.sees(files) {
		t.Changes = nil
	}
	return t.Bytes(c)
}

func (o observer) judge(input, output []byte, expected script.Expected) (*mismatch, error) {
	if o.observed == nil {
		return nil, nil
	}
	right, err := expected()
	if err != nil || bytes.Equal(right, output) {
		return nil, err
	}
	c, got, err := read(input, output)
	if err != nil {
		return nil, err
	}
	want, err := shell.Read(c, right)
	if err != nil || want.Plain {
		return o.data("the output", printed(want), printed(got)), err
	}
	got.Runs = append(got.Runs, make([]shell.Run, len(want.Runs))...)
	for i, run := range want.Runs {
		which := ""
		if len(want.Runs) > 1 {
			which = fmt.Sprint(" of run ", i+1)
		}
		if m := o.run(which, run, got.Runs[i]); m != nil {
			return m, nil
		}
	}
	if !o.sees(files) {
		return nil, nil
	}
	return o.folder(c, want, got), nil
}

func (o observer) run(which string, want, got shell.Run) (m *mismatch) {
	if o.sees(stdout) {
		m = o.data("the output"+which, want.Stdout, got.Stdout)
	}
	if m == nil && o.sees(stderr) {
		m = o.data("the error output"+which, want.Stderr, got.Stderr)
	}
	status := fmt.Sprintf("the exit status%s is %d, and should ", which, got.Exit)
	switch {
	case m != nil || want.Exit == got.Exit:
		return m
	case o.sees(exit) || o.sees(success) && want.Exit == 0:
		return &mismatch{Explanation: status + fmt.Sprint("be ", want.Exit)}
	case o.sees(success) && got.Exit == 0:
		return &mismatch{Explanation: status + "be any other number, to say that the program failed"}
	}
	return nil
}

// data compares text as the rule says, and anything else byte for byte.
func (o observer) data(what string, want, got []byte) *mismatch {
	if !shell.IsText(want) || !shell.IsText(got) {
		return firstByte(what, want, got)
	}
	d := o.Compare(string(want), string(got))
	if d == nil {
		return nil
	}
	m := &mismatch{Want: d.Want, Got: d.Got}
	switch rest, ofWhole := strings.CutPrefix(d.Explanation, "the output"); {
	case len(got) == 0:
		m.Explanation = what + " is empty"
	case len(want) == 0:
		m.Explanation = what + " should be empty"
	case ofWhole:
		m.Explanation = what + rest
	default:
		m.Explanation = strings.TrimSuffix(fmt.Sprintf("%s differs at line %d: %s", what, d.Line, d.Explanation), ": ")
	}
	return m
}

func firstByte(what string, want, got []byte) *mismatch {
	if bytes.Equal(want, got) {
		return nil
	}
	at := 0
	for at < min(len(want), len(got)) && want[at] == got[at] {
		at++
	}
	const width = 16
	from := at - at%width
	row := func(data []byte) string {
		if len(data) < from+width {
			return strings.TrimSpace(fmt.Sprintf("% x (end)", data[from:]))
		}
		return fmt.Sprintf("% x", data[from:from+width])
	}
	m, equal := &mismatch{Want: row(want), Got: row(got)}, text.Count(at, "byte")
	switch {
	case len(got) == 0:
		m.Explanation = fmt.Sprintf("%s is empty, and should begin with %02x", what, want[0])
	case len(want) == 0:
		m.Explanation = fmt.Sprintf("%s should be empty, and begins with %02x", what, got[0])
	case at == len(got):
		m.Explanation = fmt.Sprintf("%s ends after %s, where %02x should follow", what, equal, want[at])
	case at == len(want):
		m.Explanation = fmt.Sprintf("%s should end after %s, and goes on with %02x", what, equal, got[at])
	default:
		m.Explanation = fmt.Sprintf("byte %d of %s is %02x, and should be %02x", at+1, what, got[at], want[at])
	}
	m.Explanation += " (in hex)"
	return m
}

// final is what a folder holds in the end, but for the assignment's files that are as they were.
func final(c shell.Case, t shell.Transcript) map[string]shell.Change {
	all := map[string]shell.Change{}
	for _, s := range c {
		if s.IsFolder() {
			all[strings.TrimSuffix(s.Name, "/")] = shell.Change{Kind: shell.Folder}
		} else if !s.IsRun() {
			all[s.Name] = shell.Change{Kind: shell.File, Data: s.Data}
		}
	}
	for _, change := range t.Changes {
		all[change.Name] = change
	}
	return all
}

// incidental matches what a runtime makes by itself, which at home would be elsewhere or would not be noticed.
var incidental = text.Pattern(`^\.(cache|config|local|java|npm)(/|$)|(^|/)__pycache__(/|$)`)

var nouns = map[shell.Kind]string{
	shell.File: "a file", shell.Folder: "a folder", shell.Link: "a link", shell.Special: "a pipe or a device",
}

func (o observer) folder(c shell.Case, wanted, made shell.Transcript) *mismatch {
	want, got := final(c, wanted), final(c, made)
	stray := lists.Where(slices.Sorted(maps.Keys(got)), func(name string) bool {
		return want[name].Kind == "" && !incidental().MatchString(name)
	})
	var surplus string
	if removed, left := lists.Split(stray, func(n string) bool { return got[n].Kind == shell.Removed }); len(left) > 0 {
		surplus = "the program should not have written " + text.Some(left, 3, func(name string) string {
			return strings.TrimSuffix(strconv.Quote(name)+" ("+nouns[got[name].Kind]+")", " (a file)")
		})
	} else if len(removed) > 0 {
		surplus = "the program should not have removed " + text.Some(removed, 3, strconv.Quote)
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		w, g, quoted := want[name], got[name], strconv.Quote(name)
		var why string
		switch {
		case incidental().MatchString(name):
		case w.Kind == shell.File && g.Kind == shell.File:
			if m := o.data(quoted, w.Data, g.Data); m != nil {
				return m
			}
		case w.Kind == g.Kind:
		case w.Kind == shell.Removed:
			why = "the program should have removed " + quoted
		case g.Kind == shell.Removed:
			why = "the program should not have removed " + quoted
		case g.Kind == "":
			why = strings.TrimSuffix("the program did not write "+quoted+"; "+surplus, "; ")
		default:
			why = fmt.Sprintf("%s is %s, and should be %s", quoted, nouns[g.Kind], nouns[w.Kind])
		}
		if why != "" {
			return &mismatch{Explanation: why}
		}
	}
	if surplus == "" {
		return nil
	}
	return &mismatch{Explanation: surplus}
}
