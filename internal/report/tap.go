package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// maxTAPBytes keeps a quoted value, at up to five bytes for each, below the length at which
// the pattern that prove reads it with gives up.
const maxTAPBytes = 6000

func tapReport(r *result.Result) string {
	all := entries(r)
	var out strings.Builder
	// Readers of version 14 take 13, while Debian 12's prove fails a stream that says 14.
	fmt.Fprintf(&out, "TAP version 13\n1..%d\n", len(all))
	for i, e := range all {
		out.WriteString(tapPoint(i+1, e))
		if e.state != passed {
			out.WriteString(tapDiagnostics(e))
		}
	}
	var verdict page
	verdict.verdict(r)
	return out.String() + "# " + verdict.String()
}

func tapPoint(number int, e *entry) string {
	status, suffix := "ok", ""
	switch {
	case e.state == knownFailure:
		status, suffix = "not ok", " # TODO known failure"
	case e.state.unjudged() && e.blocks:
		status, suffix = "not ok", " (not judged)" // A harness would count a skip as a pass.
	case e.state.unjudged():
		suffix = " # SKIP not judged"
	case e.state == untried:
		suffix = " # SKIP not tried"
	case e.blocks:
		status = "not ok"
	}
	name := strings.NewReplacer(`\`, `\\`, "#", `\#`).Replace(e.testName())
	return fmt.Sprintf("%s %d - %s%s\n", status, number, name, suffix)
}

// tapDiagnostics writes a YAML block. Many harnesses read only a subset of YAML, so it keeps
// to one double-quoted scalar a line, whose escapes include all of Go's.
func tapDiagnostics(e *entry) string {
	var out strings.Builder
	add := func(key, value string) {
		if value != "" {
			quoted := strconv.Quote(text.Valid([]byte(text.Clip(value, maxTAPBytes))))
			fmt.Fprintf(&out, "  %s: %s\n", key, disarm(quoted, `\x5b`))
		}
	}
	add("message", e.summary())
	add("status", strings.ToLower(e.state.String()))
	add("rule", e.rule.Text)
	f := e.evidence
	if e.pointsElsewhere() {
		add("same_as", e.lead.name)
		f = Evidence{}
	}
	if problem := cmp.Or(f.Compiler, e.problem); problem != e.summary() {
		add("problem", problem)
	}
	add("kind", f.Kind)
	add("cause", f.Cause)
	if len(f.Places) > 0 {
		out.WriteString("  places:\n")
	}
	for _, place := range f.Places {
		fmt.Fprintf(&out, "    - line: %d\n", place.Line)
		add("    file", place.File)
		add("    source", place.Source)
		add("    message", place.Message)
	}
	add("input", text.Clip(f.Input, maxProseBytes))
	add("about", f.About)
	add("file", e.deduction.File)
	if line := max(f.Line, e.deduction.Line); line > 0 {
		fmt.Fprintf(&out, "  line: %d\n", line)
	}
	add("want", f.Want)
	add("got", f.Got)
	add("difference", f.Caption())
	if f.Cause != "" {
		add("explanation", f.Explanation) // otherwise it is the message
	}
	add("hint", f.Diagnosis)
	add("stderr", text.Clip(f.Stderr, maxProseBytes))
	add("rerun", f.Rerun)
	return "  ---\n" + out.String() + "  ...\n"
}
