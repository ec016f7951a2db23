package fuzzer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/text"
)

// A Report is the result of a Run.
type Report struct {
	// Valid, Invalid and Mutated count the cases that ran.
	Valid, Invalid, Mutated, Examples int
	// Edges counts those that a traced program took, and LastEdge the cases up to the last that took a new one.
	Edges, LastEdge int
	// Accepted says that the program ended with status 0 on some sample, example or valid input.
	Accepted bool
	// Findings are in the order of their first cases.
	Findings []Finding
	// CutShort says that the search ended early because too many cases ran into a limit.
	CutShort bool
}

// Cases is the number of cases that ran.
func (r Report) Cases() int { return r.Valid + r.Invalid + r.Mutated + r.Examples }

// Confirmed reports whether any finding is.
func (r Report) Confirmed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Confirmed })
}

// Summary is the report's totals in a sentence.
func (r Report) Summary() string {
	found := "Nothing found"
	if len(r.Findings) > 0 {
		found = text.Count(len(r.Findings), "finding")
	}
	count := func(n int) string { return humanize.Comma(int64(n)) }
	sorts := []string{count(r.Valid) + " valid", count(r.Invalid) + " invalid", count(r.Mutated) + " mutated"}
	if r.Examples > 0 && r.Valid+r.Invalid == 0 {
		sorts = sorts[2:]
	}
	if r.Examples > 0 {
		sorts = slices.Insert(sorts, 0, text.Count(r.Examples, "example"))
	}
	return fmt.Sprintf("%s in %s (%s).", found, text.Count(r.Cases(), "case"), strings.Join(sorts, ", "))
}
