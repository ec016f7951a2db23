package fuzzer

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/text"
)

// A Report is the result of a Run.
type Report struct {
	// Valid, Invalid and Mutated count the cases that ran.
	Valid, Invalid, Mutated int
	// Findings are in the order of their first cases.
	Findings []Finding
	// CutShort says that the search ended early because too many cases ran into a limit.
	CutShort bool
}

// Cases is the number of cases that ran.
func (r Report) Cases() int { return r.Valid + r.Invalid + r.Mutated }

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
	return fmt.Sprintf("%s in %s (%s valid, %s invalid, %s mutated).",
		found, text.Count(r.Cases(), "case"), humanize.Comma(int64(r.Valid)), humanize.Comma(int64(r.Invalid)),
		humanize.Comma(int64(r.Mutated)))
}
