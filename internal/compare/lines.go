// Package compare finds where two outputs differ.
package compare

import "strings"

// A Difference is one line of each output, in the form of conformance.Mismatch.
type Difference struct {
	Line        int
	Want, Got   string
	Explanation string
}

// Lines splits an output. CRLF and a missing final newline make no difference,
// since they come from the platform and not from the program's logic.
func Lines(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(output, "\r\n", "\n"), "\n"), "\n")
}

// Shown is line i (from 0) as a Difference holds it.
func Shown(lines []string, i int) string {
	switch {
	case i < 0 || i >= len(lines):
		return ""
	case lines[i] == "":
		return "\n"
	}
	return lines[i]
}

// Exact returns the first line that differs, or nil.
func Exact(want, got string) *Difference { return Options{Mode: Exactly}.Compare(want, got) }
