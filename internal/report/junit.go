package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"time"

	"github.com/umpire/umpire/internal/result"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     seconds     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    seconds       `xml:"time,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

func junitReport(r *result.Result, o Options) (string, error) {
	var verdict page
	verdict.verdict(r)
	suite := junitSuite{Name: label(r.Assignment), Output: verdict.lines[0]}
	class := suite.Name
	if r.Submission != "" {
		class += "." + label(r.Submission)
	}
	// GitLab drops all but the first of the tests that share a name.
	seen := map[string]int{}
	for _, e := range entries(r) {
		name := e.testName()
		seen[name]++
		if seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		file, line := cmp.Or(e.lead, e).site(o)
		suite.add(junitCase{Class: class, Name: name, Time: seconds(e.rule.Elapsed), File: file, Line: line}, e)
	}
	document, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	return xml.Header + disarm(string(document), "&#91;") + "\n", err
}

// add records a fault of the submission as a failure, and one of ours as an error.
func (s *junitSuite) add(c junitCase, e *entry) {
	problem := &junitProblem{Message: e.summary(), Details: e.summary()}
	if !e.pointsElsewhere() {
		problem.Details = details(e)
	}
	switch {
	case e.state == passed:
	case e.state == noted:
		c.Output = problem.Details
	case !e.blocks:
		c.Skipped = problem
		s.Skipped++
	case e.state.unjudged():
		c.Error = problem
		s.Errors++
	default:
		c.Failure = problem
		s.Failures++
	}
	s.Tests++
	s.Time += c.Time
	s.Cases = append(s.Cases, c)
}
