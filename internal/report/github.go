package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/result"
)

// githubReport is the text report with each finding as an annotation, which the log shows too.
func githubReport(r *result.Result) string {
	var p page
	p.overview(r)
	for _, group := range findings(r) {
		p.lines = append(p.lines, annotation(r, group))
	}
	p.verdict(r)
	return p.String()
}

func annotation(r *result.Result, group []entry) string {
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	var properties string
	if d := group[0].deduction; d.File != "" {
		properties = "file=" + property.Replace(label(d.File)) + ","
		if d.Line > 0 {
			properties += fmt.Sprintf("line=%d,", d.Line)
		}
	}
	properties += "title=" + property.Replace(label(r.Assignment)+": "+names(group))
	body := message.Replace(strings.TrimSuffix(details(group...), "\n"))
	return disarm(fmt.Sprintf("::%s %s::%s", annotationLevel(group), properties, body), `\[`)
}

func annotationLevel(group []entry) string {
	if slices.ContainsFunc(group, func(e entry) bool { return e.blocks }) {
		return "error"
	}
	if group[0].state == noted {
		return "notice"
	}
	return "warning"
}
