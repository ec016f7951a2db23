package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// At writes a place as file:line, or as the file alone if no one line is meant.
func At(file string, line int) string {
	if line > 0 {
		return fmt.Sprintf("%s:%d", file, line)
	}
	return file
}

// BestFirst orders places by how likely each is to be the line to change.
func BestFirst(places []result.Place) []result.Place {
	rank := func(p result.Place) int {
		return slices.Index([]string{result.Warning, result.Stopped, result.Repair}, p.Evidence)
	}
	return slices.SortedStableFunc(slices.Values(places), func(a, b result.Place) int { return rank(b) - rank(a) })
}

// errorPlace is a line of a compiler's that says where an error is: Python's, Rust's, or any other's.
var errorPlace = text.Pattern(`^ *File "(.+)", line (\d+)|^ *--> (.+?):(\d+)|` +
	`^(?:\./)?([^\s:][^:]*\.\w+):(\d+)(?::\d+)?(?:$|: (\S.*))`)

// ErrorPlaces returns where a compiler has found errors, in its order.
func ErrorPlaces(words string) []result.Place {
	var places []result.Place
	for _, line := range text.Lines(text.NormalizeNewlines(words)) {
		m := errorPlace().FindStringSubmatch(line)
		if m == nil || strings.HasPrefix(line, "In file included from ") ||
			strings.HasPrefix(m[7], "warning") || strings.HasPrefix(m[7], "note") {
			continue
		}
		n, _ := strconv.Atoi(m[2] + m[4] + m[6]) // a number that is too large names no line
		places = append(places, result.Place{File: m[1] + m[3] + m[5], Line: n, Message: m[7]})
	}
	return places
}

// site is the file and line for a CI system to point at. The file is empty if it could find none.
func (e *entry) site(o Options) (file string, line int) {
	places := slices.Concat(e.evidence.Places, ErrorPlaces(e.evidence.Compiler))
	if e.state == deducted {
		places = []result.Place{{File: e.deduction.File, Line: e.deduction.Line}}
	}
	for _, p := range lists.Where(places, func(p result.Place) bool { return p.File != "" }) {
		if o.Locate != nil {
			p.File = o.Locate(p.File)
		}
		if p.File != "" {
			return label(p.File), p.Line
		}
	}
	return "", 0
}
