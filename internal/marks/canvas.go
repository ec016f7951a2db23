package marks

import (
	"cmp"
	"regexp"
	"slices"
)

// canvas returns the gradebook import, or nil for a download from another LMS.
func (b *Book) canvas() (content []byte, warnings []string) {
	if slices.Contains([]string{"moodle", "blackboard", "brightspace"}, b.class.Layout) {
		return nil, nil
	}
	// Canvas skips a column headed like one of its totals, and takes a final "(2)" for an assignment's id.
	title := regexp.MustCompile(`(Current|Final) (Score|Points|Grade)`).ReplaceAllString(cmp.Or(b.class.Title, b.class.Assignment), "$1-$2")
	title = regexp.MustCompile(`\((\d+)\)$`).ReplaceAllString(title, "$1")
	rows := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", title},
		{"Points Possible", "", "", "", "", format(maxMark(b.class))},
	}
	namesakes := map[string]int{}
	for _, e := range b.entries {
		namesakes[key(cmp.Or(e.Name, e.ID))]++
	}
	var anonymous []string
	for _, e := range b.entries {
		name, id, login := cmp.Or(e.Name, e.ID), "", ""
		switch {
		case b.class.Layout != "canvas":
			// A folder's number is no Canvas id, and could be that of somebody else.
			login = cmp.Or(e.Email, e.ID)
		case allDigits(e.ID) && e.Name != "anon": // an anonymous code may be all digits
			id = e.ID
		default:
			anonymous = append(anonymous, e.ID)
		}
		// Canvas falls back on the name, which must then be one student's.
		if id == "" && namesakes[key(name)] > 1 {
			name += " (" + e.ID + ")"
		}
		// Canvas has no column for comments, but matches nobody by section.
		section := ""
		if !e.mark.Given {
			section = "not judged: " + e.unjudged
		}
		rows = append(rows, []string{name, id, "", login, section, formatIf(e.mark.Given, e.mark.Points)})
	}
	return encode(rows, ','), warn(nil, canvasName+" has no Canvas id for %s; match them by hand when you import it", anonymous)
}
