package intake

import (
	"fmt"
	"path"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// lmsSigns are traces of an LMS in a name, looser than any layout and still unlike what people type.
var lmsSigns = text.Pattern(
	`_\d{3,}_\d{4,}_|_(?i:late)_\d{3,}_|\d_question_\d+_|` + // Canvas
		`(?i:assignsubmission)|_\d+_[^_]+_(file|onlinetext)(_|$)|` + // Moodle
		`_attempt_\d{4}|_\d{4}([-_.]\d\d){4,5}(_|\.txt$)|` + // Blackboard
		`^\d{3,}-\d{3,}( ?[-–—] |[ _-].*\d{4})|\d{4}.\d{3,4}.?[AP]M|` + // Brightspace
		`^submission_(\d{4,}|metadata\.yml)$`, // Gradescope
)

func (c *class) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

// warnOfLMSNames is for a plain folder, in which every entry is taken for a student of its own.
func (c *class) warnOfLMSNames(nodes []*node) {
	suspect := lists.Where(nodes, func(n *node) bool { return lmsSigns().MatchString(n.name) && !systemClutter(n) })
	names := lists.Map(suspect, func(n *node) string { return n.path })
	if len(names) > 0 {
		c.warn("This was read as a plain folder, with each entry a student, but some names look like an LMS's: %s. "+
			"If they are, the ids are wrong, and one student's files and attempts are marked separately. "+
			"Check the list of students, or give each student a sub-folder with the latest files.", some(names))
	}
}

// noteDoubt remembers an unused node that may be a student's work.
func (c *class) noteDoubt(n *node) {
	switch {
	case systemClutter(n), strings.HasPrefix(n.name, "."), isAbsolute(n):
	case n.isLink():
		if isProgram(n.name) || !among(path.Ext(n.name), ".md .txt .pdf .csv .html") {
			c.links = append(c.links, n.path)
		}
	case c.layout != "folder" && (notSubmission(n) == "" || lmsSigns().MatchString(n.name)):
		c.strays = append(c.strays, n.path)
	}
}

func (c *class) allWarnings() []string {
	if len(c.strays) > 0 {
		c.warn("What is not named like the rest of this %s download was not judged: %s. "+
			"If it is a student's work, name it like the rest.", c.layout, some(c.strays))
	}
	if len(c.links) > 0 {
		c.warn("Links among the submissions were left out: %s. "+
			"If one stands for a student, put a copy of the files in its place.", some(c.links))
	}
	return c.warnings
}

// some shows the first few of many names.
func some(names []string) string {
	return text.Some(names, 3, func(name string) string { return `"` + show(name) + `"` })
}
