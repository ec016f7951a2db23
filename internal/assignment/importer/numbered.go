package importer

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

//go:embed numbered.star
var numberedJudges []byte

// resultsFolder is where the tests' own runner keeps what it compares.
const resultsFolder = "tests-out"

// startedAbove reports whether the tests in dir, which is called base, are run from the folder that holds it.
func startedAbove(dir, base string) bool {
	folder := &original{FS: os.DirFS(dir), seen: map[string]bool{}}
	return base == "tests" || slices.ContainsFunc(folder.list("."), func(name string) bool {
		if path.Ext(name) != ".run" {
			return false
		}
		commands, _ := folder.text(name) // an error is told when the test is read
		return strings.Contains(commands, base+"/")
	})
}

// readNumbered reads tests such as tests/1.run, with 1.out, 1.err and 1.rc beside it.
// What else there is below whole is listed.
func (m *Import) readNumbered(folder, whole string) error {
	first, err := m.text(path.Join(folder, "pre"))
	if err != nil {
		return err
	}
	var tests []shellTest
	for n := 1; m.exists(path.Join(folder, fmt.Sprint(n, ".run"))); n++ {
		stem := path.Join(folder, strconv.Itoa(n))
		t, err := m.readNumberedTest(stem, first)
		if isUnfit(err) {
			m.omit(t.place, sentence(err))
		} else if err != nil {
			return err
		} else {
			tests = append(tests, t)
		}
		for _, ending := range []string{".out", ".err", ".rc"} {
			m.see(stem + ending)
		}
	}
	p := m.chooseProgram(tests)
	for _, t := range tests {
		m.addTest(t, p)
	}
	m.add(".", source.File{Path: "checks.star", Data: numberedJudges})
	m.manifest.Limits.Time, m.manifest.Limits.Output = guessedTime, "16MiB"
	m.omit("the order of the tests", "Each test now starts in a new folder, and sees no file that an earlier one "+
		"left. It has "+guessedTime+" and 512 MiB, since the tests state no limits.")
	m.omitRest(whole, func(name string) string {
		if path.Ext(name) == ".run" {
			return "The tests count from 1 to the first gap, so this one was never run."
		}
		return unnamed(name)
	})
	return nil
}

// cleansUp matches commands that only remove files.
var cleansUp = text.Pattern(`^(?:\s*(?:#.*|(?:rm|rmdir) [^\n;&|]*)(?:$|[\n;]))*\s*$`)

func (m *Import) readNumberedTest(stem, first string) (t shellTest, _ error) {
	t.place = stem + ".run"
	var errs [5]error
	var run, pre, post, about, status string
	run, errs[0] = m.text(t.place)
	pre, errs[1] = m.text(stem + ".pre")
	post, errs[2] = m.text(stem + ".post")
	about, errs[3] = m.text(stem + ".desc")
	status, errs[4] = m.text(stem + ".rc")
	if err := cmp.Or(errs[:]...); err != nil {
		return t, err
	}
	if missing := lists.Without([]string{stem + ".out", stem + ".err", stem + ".rc"}, m.exists); len(missing) > 0 {
		return t, m.errorf(t.place, 0, "the test has no %s; add it, empty if nothing is printed, or with 0 for success",
			path.Base(missing[0]))
	}
	exit, err := strconv.ParseUint(strings.TrimSpace(status), 10, 8)
	if err != nil {
		return t, m.errorf(stem+".rc", 1, "%.40q is no exit status; write a number from 0 to 255", status)
	}
	t.want.Exit = int(exit)
	t.want.Stdout, errs[0] = m.read(stem + ".out")
	t.want.Stderr, errs[1] = m.read(stem + ".err")
	t.script, errs[2] = m.readScript(first+"\n"+pre, run)
	_, crash := proc.Crashed(t.want.Exit, nil)
	switch err := cmp.Or(errs[:]...); {
	case err != nil:
		return t, err
	case t.start == "":
		return t, errNoProgram
	case crash:
		return t, unfit("The exit status is that of a crash, which always fails here.")
	case strings.Contains(run+post, resultsFolder):
		return t, unfit("The test uses " + resultsFolder + "/, a folder of the original test runner that umpire lacks.")
	case !cleansUp().MatchString(post):
		m.omit(stem+".post", "Nothing is run after a test.")
	}
	if bytes.Contains(t.want.Stdout, []byte("\r\n")) {
		m.omit("the CRLF in "+stem+".out", "umpire takes CRLF and LF in a text for the same.")
	}
	n := path.Base(stem)
	t.rule = rule{
		ID: "test-" + n, Points: 1, Text: cmp.Or(text.Squeeze(about), "The program passes test "+n+"."),
		Observe: &[]string{"stdout", "stderr", "exit"}, Compare: "exact", Judge: "exactly",
	}
	if len(t.steps.Runs()) > 1 {
		// Nothing says which of the runs prints what, so only the judge can compare.
		t.rule.Observe, t.rule.Compare = &[]string{}, ""
	}
	return t, nil
}

const errNoProgram = unfit("It starts no program that umpire can tell is the student's. " +
	"Unit tests and test scripts are not imported.")
