package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/result"
)

// githubReport is the text report with each finding as an annotation, which the log shows too.
func githubReport(r *result.Result, o Options) string {
	var p page
	p.overview(r)
	for _, lead := range leads(entries(r)) {
		p.lines = append(p.lines, annotation(r, lead, o))
	}
	p.verdict(r)
	return p.String()
}

func annotation(r *result.Result, lead *entry, o Options) string {
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	var properties string
	if file, line := lead.site(o); file != "" {
		properties = "file=" + property.Replace(file) + ","
		if line > 0 {
			properties += fmt.Sprintf("line=%d,", line)
		}
	}
	properties += "title=" + property.Replace(label(r.Assignment)+": "+names(lead))
	body := message.Replace(strings.TrimSuffix(details(lead), "\n"))
	return disarm(fmt.Sprintf("::%s %s::%s", annotationLevel(lead), properties, body), `\[`)
}

func annotationLevel(lead *entry) string {
	if slices.ContainsFunc(lead.group(), func(e *entry) bool { return e.blocks }) {
		return "error"
	}
	if lead.state == noted || lead.state == untried {
		return "notice"
	}
	return "warning"
}
