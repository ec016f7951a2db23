package importer

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

const classroomFile = ".github/classroom/autograding.json"

//go:embed classroom.star
var classroomJudges []byte

// A classroomTest is an item of autograding.json.
type classroomTest struct {
	Name, Setup, Run, Input, Output, Comparison string
	// Timeout is in minutes. Both may be numbers, numbers in quotes, or null.
	Timeout, Points any

	place           string
	minutes, points float64
}

// compares reports whether the output counts. The exit status always does.
func (t classroomTest) compares() bool { return t.Input != "" || t.Output != "" }

func (m *Import) readClassroom(name string) error {
	listed, err := m.readClassroomFile(name)
	if err != nil {
		return err
	}
	scored := slices.ContainsFunc(listed, func(t classroomTest) bool { return t.points > 0 })
	if !scored {
		m.omit("the points", "No test has any, so each is worth one.")
	}
	tests, errs, built := make([]shellTest, len(listed)), make([]error, len(listed)), map[string]string{}
	var telling []shellTest
	for i, t := range listed {
		if !scored {
			t.points = 1
		}
		if tests[i], errs[i] = m.translate(t, built); errs[i] == nil && t.compares() {
			telling = append(telling, tests[i])
		}
	}
	p := m.chooseProgram(telling)
	var minutes []float64
	for i, t := range tests {
		switch {
		case errs[i] != nil:
			m.omit(t.place, sentence(errs[i]))
		case t.start == "" && p.isBuiltBy(t.build):
			t.rule.Compiles, t.rule.Observe = true, nil
			m.manifest.Rules = append(m.manifest.Rules, t.rule)
		case !listed[i].compares() && t.identity() != p.identity():
			m.omit(t.place, string(errNoProgram))
		default:
			m.addTest(t, p)
			minutes = lists.Add(minutes, cmp.Or(listed[i].minutes, 1))
		}
	}
	m.setClassroomLimits(minutes)
	all := lists.Sum(tests, func(t shellTest) float64 { return t.rule.Points })
	if kept := lists.Sum(m.manifest.Rules, func(r rule) float64 { return r.Points }); kept != all {
		m.omit(fmt.Sprintf("%g of the %g points", all-kept, all), "They belong to the tests that are listed here.")
	}
	m.add(".", source.File{Path: "checks.star", Data: classroomJudges})
	if name == classroomFile {
		m.omitRest(".", unnamed)
	}
	return nil
}

func (m *Import) setClassroomLimits(minutes []float64) {
	if len(minutes) == 0 {
		return
	}
	m.manifest.Limits.Time, m.manifest.Limits.Memory = seconds(60*slices.Max(minutes)), "2GiB"
	if len(minutes) > 1 {
		m.omit("the shorter timeouts", "An assignment has one time limit, which is "+m.manifest.Limits.Time+".")
	}
}

func (m *Import) readClassroomFile(name string) (tests []classroomTest, _ error) {
	content, err := m.text(name)
	if err != nil {
		return nil, err
	}
	lineAt := func(offset int) int { return 1 + strings.Count(content[:max(offset, 0)], "\n") }
	var file struct{ Tests []json.RawMessage }
	err = json.Unmarshal([]byte(content), &file)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, m.errorf(name, lineAt(int(bad.Offset)-1), "%w; write JSON, with straight quotes, no comments "+
			"and no comma before a closing bracket", err)
	} else if err != nil || len(file.Tests) == 0 {
		return nil, m.errorf(name, 1, `there is no list of tests; write {"tests": [{"name": ..., "run": ...}]}`)
	}
	at := 0
	for _, raw := range file.Tests {
		at += max(strings.Index(content[at:], string(raw)), 0)
		t, key, err := m.readClassroomTest(raw)
		if err != nil {
			return nil, m.errorf(name, lineAt(at+max(bytes.Index(raw, []byte(`"`+key+`"`)), 0)), "%w", err)
		}
		t.place = fmt.Sprintf("the test %q (line %d)", t.Name, lineAt(at))
		tests, at = append(tests, t), at+len(raw)
	}
	return tests, nil
}

// readClassroomTest also returns the key that an error is about.
func (m *Import) readClassroomTest(raw []byte) (t classroomTest, key string, err error) {
	var keys map[string]any
	if json.Unmarshal(raw, &keys) != nil {
		return t, "", errors.New(`this is no test; write {"name": ..., "run": ...}`)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(raw, &t)); ok {
		key = strings.ToLower(bad.Field)
		return t, key, fmt.Errorf("%s must be text; put it in double quotes", key)
	}
	modes := []string{"included", "exact", "regex"}
	t.Comparison = cmp.Or(t.Comparison, modes[0])
	var timed, scored bool
	t.minutes, timed = amount(t.Timeout)
	t.points, scored = amount(t.Points)
	switch {
	case strings.TrimSpace(t.Run) == "":
		return t, "run", errors.New(`the test has no command; add one like "run": "python3 main.py"`)
	case !slices.Contains(modes, t.Comparison):
		return t, "comparison", fmt.Errorf("unknown comparison %q; %s", t.Comparison, text.OneOf(t.Comparison, modes))
	case !timed:
		return t, "timeout", errors.New("this is no timeout; write a number of minutes, like 1")
	case !scored:
		return t, "points", errors.New("these are no points; write a number from 0 up, like 5")
	}
	known := []string{"name", "setup", "run", "input", "output", "comparison", "timeout", "points"}
	maps.DeleteFunc(keys, func(key string, _ any) bool { return slices.Contains(known, strings.ToLower(key)) })
	m.omitKeys("a test", "", keys)
	return t, "", nil
}

func amount(written any) (float64, bool) {
	if written == nil || written == "" {
		return 0, true
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(written)), 64)
	return n, err == nil && plausible(n)
}

var testFile = text.Pattern(`(^|[^a-zA-Z])[tT]est|Test`)

// translate has in built the last build for each start, since all tests ran in one folder.
func (m *Import) translate(t classroomTest, built map[string]string) (s shellTest, err error) {
	s.place, s.want.Stdout = t.place, []byte(t.Output)
	s.rule = rule{ID: m.name("rule", t.Name), Points: t.points, Observe: &[]string{"success"}}
	s.rule.Text = cmp.Or(text.Squeeze(t.Name), "The program passes this test.")
	if s.script, err = m.readScript(t.Setup, t.Run); err != nil {
		return s, err
	}
	if s.start == "" {
		if s.build == "" || len(s.lines) > 0 || t.compares() || testFile().MatchString(s.build) {
			return s, errNoProgram
		}
		built[""] = s.build
		return s, nil
	}
	s.build = cmp.Or(s.build, built[s.start], built[""])
	built[s.start], built[""] = s.build, s.build
	started, last := path.Clean(s.start[strings.LastIndexByte(s.start, ' ')+1:]), &s.steps[len(s.steps)-1]
	switch {
	case t.Input == "" && testFile().MatchString(started) && (m.exists(started) || s.build == ""):
		return s, errNoProgram
	case len(s.steps.Runs()) > 1:
		return s, unfit("It runs the program more than once. Make a test of each run.")
	case last.Data == nil && t.Input != "":
		last.Data = []byte(t.Input)
	}
	if t.compares() {
		s.rule.Judge = t.Comparison
	}
	if t.Comparison == "regex" {
		s.want.Stdout, err = fromJavaScript(t.Output)
	}
	return s, err
}

// special matches the parts of a pattern that JavaScript and Go may read differently.
var special = text.Pattern(`(?s)\\u[[:xdigit:]]{4}|\\x\{|\\.|\[\^?\]|\[:\^?[a-z]+:\]|\(\?[^:<]`)

// fromJavaScript returns a pattern that means the same to the judge.
func fromJavaScript(pattern string) (_ []byte, err error) {
	unknown := func(part string) error {
		return unfit(fmt.Sprintf("The pattern has `%s`, which umpire's patterns lack or read otherwise. "+
			"Write a judge in its place.", part))
	}
	ours := special().ReplaceAllStringFunc(pattern, func(part string) string {
		switch {
		case part == "[^]":
			return `[\s\S]`
		case strings.HasPrefix(part, `\u`) && len(part) > 2:
			return `\x{` + part[2:] + `}`
		case len(part) != 2 || part[0] != '\\' || strings.ContainsAny(part, "aApPQEzC123456789"):
			err = unknown(part)
		}
		return part
	})
	if _, bad := regexp.Compile(ours); bad != nil && err == nil {
		err = unknown(strings.Trim(bad.Error()[strings.IndexByte(bad.Error(), '`')+1:], "`"))
	}
	return []byte(ours), err
}
