package audit

import (
	"fmt"
	"io"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// Write shows each problem, and then a line for each part.
func (r *Report) Write(w io.Writer, color bool) error {
	paint := func(code, s string) string {
		if !color {
			return s
		}
		return "\x1b[" + code + "m" + s + "\x1b[0m"
	}
	const red, green, yellow, faint = "1;31", "32", "33", "2"
	var b strings.Builder
	for _, p := range r.Parts {
		for _, remark := range p.Remarks {
			fmt.Fprintf(&b, "%s %s: %s\n\n", paint(yellow, "note"), p.Name, indented(remark))
		}
		for _, problem := range p.Problems {
			fmt.Fprintf(&b, "%s %s: %s\n\n", paint(red, "FAIL"), p.Name, indented(problem))
		}
	}
	for _, p := range r.Parts {
		mark := paint(green, "ok  ")
		if p.Skipped {
			mark = paint(faint, "skip")
		} else if len(p.Problems) > 0 {
			mark = paint(red, "FAIL")
		}
		fmt.Fprintf(&b, "%s  %-10s  %s\n", mark, p.Name, text.Safe(p.Summary))
	}
	verdict := "passes the audit"
	if n := r.Problems(); n > 0 {
		verdict = "fails the audit, with " + text.Count(n, "problem")
	}
	fmt.Fprintf(&b, "\n%s %s\n", text.Safe(r.Assignment), verdict)
	_, err := io.WriteString(w, b.String())
	return err
}

func indented(s string) string {
	lines := strings.Split(text.Safe(strings.TrimSpace(s)), "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = "    " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}
