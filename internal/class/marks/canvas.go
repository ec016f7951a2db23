package marks

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/umpire/umpire/internal/result"
)

// ForCanvas reports whether a class gets canvas.csv.
func ForCanvas(c *result.Class) bool {
	return !slices.Contains([]string{"moodle", "blackboard", "brightspace"}, c.Layout)
}

// canvas returns the gradebook import, or nil for a download from another LMS.
func (b *Book) canvas() (content []byte, warnings []string) {
	if !ForCanvas(b.class) {
		if b.class.CanvasMax > 0 {
			warnings = append(warnings, "--max-mark is for Canvas, and does nothing for this LMS's download")
		}
		return nil, warnings
	}
	// Canvas skips a column headed like one of its totals, and takes a final "(2)" for an assignment's id.
	title := regexp.MustCompile(`(Current|Final) (Score|Points|Grade)`).ReplaceAllString(cmp.Or(b.class.Title,
		b.class.Assignment), "$1-$2")
	title = regexp.MustCompile(`\((\d+)\)$`).ReplaceAllString(title, "$1")
	maximum := cmp.Or(b.class.CanvasMax, result.Hundredths(maxMark(b.class)))
	rows := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", title},
		{"Points Possible", "", "", "", "", format(maximum)},
	}
	namesakes := map[string]int{}
	for _, e := range b.entries {
		for _, person := range e.people() {
			namesakes[key(cmp.Or(person.Name, person.ID))]++
		}
	}
	var anonymous []string
	for _, e := range b.entries {
		// Canvas has no column for comments, but matches nobody by section.
		section, mark, foreign := e.whyEmpty(), "", e.Absent && !b.attendance.sameIDs
		if e.mark.Given {
			section, mark = "", format(e.outOf(maximum, b.class))
		} else if foreign {
			continue // Canvas might match the row with someone who has a mark, and erase that
		}
		for _, person := range e.people() {
			name, id, sisID, login := cmp.Or(person.Name, person.ID), "", "", ""
			switch {
			case b.class.Layout == "gradescope" && len(e.Members) > 0:
				sisID, login = person.ID, person.Email
			case b.class.Layout != "canvas" || foreign:
				// A folder's number is no Canvas id, and could be that of somebody else.
				login = cmp.Or(person.Email, person.ID)
			case allDigits(e.ID) && e.Name != "anon": // an anonymous code may be all digits
				id = e.ID
			default:
				anonymous = append(anonymous, e.ID)
			}
			// Canvas falls back on the name, which must then be one student's.
			if id == "" && namesakes[key(name)] > 1 {
				name += " (" + cmp.Or(person.ID, e.ID) + ")"
			}
			rows = append(rows, []string{name, id, sisID, login, section, mark})
		}
	}
	warnings = warn(nil, canvasName+" has no Canvas id for %s; match them by hand when you import it", anonymous)
	return encode(rows, ','), warn(warnings, "the names of %s look like groups', and Canvas's download names only "+
		"one member of each; after importing "+canvasName+", check that the other members have the mark",
		b.canvasGroups())
}

// canvasGroups guesses from the names, as a download does not say that it is of groups.
func (b *Book) canvasGroups() (groups []string) {
	groupName := regexp.MustCompile(`\d|^(team|group|grupp|equipe|équipe|equipo|grupo)`)
	for _, e := range b.entries {
		if b.class.Layout == "canvas" && !e.Absent && groupName.MatchString(e.Name) {
			groups = append(groups, e.Name)
		}
	}
	return groups
}
