package intake

import (
	"maps"

	"github.com/umpire/umpire/internal/text"
)

const canvasTail = `_(?:(?P<file>\d+)_(?P<upload>.+)|(?P<entry>text|link)\.html)$`

var (
	canvasAnonymous = text.Pattern(`^(?:(?P<late>LATE|late)_)?(?P<name>anon)_(?P<user>[0-9A-Za-z]+)` + canvasTail)
	canvasNamed     = text.Pattern(`^(?P<name>.*?)(?:_(?P<late>LATE|late))?_(?P<user>\d+)` + canvasTail)
	canvasQuiz      = text.Pattern(`^(?P<name>(?:[^_]|_+[^_\d])*?)_?(?P<user>\d+)_question_\d+` + canvasTail)
	// canvasNumbered is a second reading of some names that canvasNamed matches.
	canvasNumbered = text.Pattern(`^(?P<name>(?:[^_]|_+[^_\d])*_\d+)_(?P<user>[1-9]\d*)` + canvasTail)
)

// canvasFields are the named groups of one of those patterns.
type canvasFields = map[string]string

// readCanvasNames returns the fields of each node that has a name of Canvas's. Three numbers in a
// row can be read in two ways: the first ends a group's name in team_1_4101_90001_main.py, and
// the last begins a file's name in doejane_4101_90001_2_main.py.
func (c *class) readCanvasNames(nodes []*node) map[*node]canvasFields {
	fields, numbered := map[*node]canvasFields{}, map[*node]canvasFields{}
	for _, n := range nodes {
		m := match(n.name, canvasQuiz(), canvasNamed())
		anonymous := match(n.name, canvasAnonymous())
		if anonymous != nil && (m == nil || m["name"] != "anon" || m["late"] == "") {
			fields[n] = anonymous
		} else if m != nil {
			fields[n] = m
			if second := match(n.name, canvasNumbered()); second != nil && second["name"] == m["name"]+"_"+m["user"] {
				numbered[n] = second
			}
		}
	}
	var guessed []string
	chosen := maps.Clone(fields)
	for _, n := range nodes {
		if numbered[n] == nil {
			continue
		}
		isGroup, sure := endsInNumber(n, fields, numbered)
		if !sure {
			guessed = append(guessed, n.path)
		}
		if isGroup {
			chosen[n] = numbered[n]
		}
	}
	if len(guessed) > 0 {
		c.warn("It is a guess which number is Canvas's user id in %s; check the ids before you import the marks.",
			some(guessed))
	}
	return chosen
}

// endsInNumber chooses between the two readings of n by the rest of the download.
func endsInNumber(n *node, plain, numbered map[*node]canvasFields) (isGroup, sure bool) {
	first, second := plain[n], numbered[n]
	if second["entry"] != "" {
		return true, true
	}
	// Canvas has far more files than users, and its ids have no leading zeros.
	if compareNumbers(second["file"], second["user"]) < 0 || second["file"][0] == '0' {
		return false, true
	}
	votes, series := 0, false
	for other, m := range plain {
		switch sameName := m["name"] == first["name"]; {
		case sameName && m["user"] == first["user"] && m["file"] != first["file"]:
			return false, true // A user's two files have two ids.
		case numbered[other] == nil:
			votes += lengthGap(m, first) - lengthGap(m, second)
		case sameName && (m["user"] != first["user"] || numbered[other]["file"] != second["file"]):
			series = true // As team_1 and team_2, or as two files of team_1.
		}
	}
	if votes != 0 {
		return votes > 0, true
	}
	isSmall := len(first["user"]) <= 2
	return series || isSmall, series
}

// lengthGap says how unlike the ids of two entries are. Those of one download have much the same length.
func lengthGap(a, b canvasFields) (gap int) {
	for _, id := range []string{"user", "file"} {
		if a[id] != "" {
			gap += max(len(a[id]), len(b[id])) - min(len(a[id]), len(b[id]))
		}
	}
	return gap
}
