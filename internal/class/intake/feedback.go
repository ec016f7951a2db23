package intake

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// FeedbackName is the entry of a zip under which the LMS of a layout gives a page to a student, or "" if there
// is none. For an LMS that takes no such zip, it is the student's name.
func FeedbackName(layout string, s result.Student) string {
	// These systems split a name at its underscores.
	plain := strings.Trim(strings.ReplaceAll(text.FileName(text.Squeeze(s.Name)), "_", " "), ".~ ")
	isNumber := func(s string) bool { return strings.Trim(s, "0123456789") == "" }
	id, _, _ := strings.Cut(s.ID, "-") // which has a tag if two students shared it
	switch {
	case layout != "canvas" && layout != "moodle" && layout != "brightspace":
		if s.Name == "" || s.Name == s.ID {
			return s.ID + ".html"
		}
		return text.FileName(s.Name) + " (" + s.ID + ").html"
	case s.Absent:
		return ""
	case layout == "moodle" && isNumber(s.ID):
		return cmp.Or(plain, "Participant") + "_" + s.ID + "_assignsubmission_file/feedback.html"
	}
	for _, entry := range s.Entries {
		name := path.Base(entry)
		// Canvas goes by the first two numbers: the user, and one of their files.
		file := regexp.MustCompile(regexp.QuoteMeta(id) + `_(?:question_\d+_)?(\d+)_`).FindStringSubmatch(name)
		if layout == "canvas" && file != nil {
			if plain = strings.ToLower(strings.NewReplacer(" ", "", ",", "").Replace(plain)); isNumber(plain) {
				plain = "student" + plain
			}
			return plain + "_" + id + "_" + file[1] + "_feedback.html"
		}
		if m := matchBrightspace(name); layout == "brightspace" && m != nil {
			return m["user"] + "-" + m["assignment"] + " - " + text.FileName(s.Name) + " - feedback.html"
		}
	}
	return ""
}
