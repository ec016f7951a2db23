// Package report presents a result to people and to CI systems. It reads results and nothing
// else. Any string in a result may come from a student, so each format keeps all of them inert.
package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// Options adjust a report.
type Options struct {
	// Color adds terminal colours to the text format.
	Color bool
	// Locate, if set, turns a file of the submission into a path that a CI system can open, or into ""
	// if there is none.
	Locate func(file string) string
}

// Formats lists the names that Write accepts.
func Formats() []string { return []string{"text", "json", "junit", "tap", "github"} }

// Write writes r in the named format.
func Write(w io.Writer, format string, r *result.Result, o Options) error {
	var report string
	var err error
	switch format {
	case "text":
		report = textReport(r, o)
	case "json":
		report, err = jsonReport(r)
	case "junit":
		report, err = junitReport(r, o)
	case "tap":
		report = tapReport(r)
	case "github":
		report = githubReport(r, o)
	default:
		return fmt.Errorf("unknown format %q: use one of %s", format, strings.Join(Formats(), ", "))
	}
	if err == nil {
		_, err = io.WriteString(w, report)
	}
	if err != nil {
		return fmt.Errorf("writing the %s report: %w", format, err)
	}
	return nil
}

// Points writes a score with at most two decimals: 6, 2.5, 0.33.
func Points(points float64) string {
	rounded := result.Hundredths(points)
	if rounded == 0 {
		return "0" // Not "-0".
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// logCommand opens a command that GitHub, Azure or TeamCity obeys anywhere in a line of a log.
var logCommand = text.Pattern(`(?i)(##(?:vso|teamcity)?)\[`)

// disarm breaks each log command in s by putting bracket, the format's own escape, for its "[".
func disarm(s, bracket string) string {
	return logCommand().ReplaceAllString(s, "${1}"+bracket)
}
