package intake

import (
	"cmp"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

var moodleEntry = text.Pattern(
	`^(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<type>[a-z0-9]+)(?:[_.](?P<upload>.*))?$`)

func moodle(nodes []*node) *class {
	c := newClass("moodle")
	for _, n := range nodes {
		m := match(n.name, moodleEntry())
		if m == nil {
			continue
		}
		// Moodle turns a name's underscores into spaces, so one that is left starts a site's addition.
		name, email, _ := strings.Cut(m["name"], "_")
		if !strings.Contains(email, "@") {
			name, email = strings.ReplaceAll(m["name"], "_", " "), ""
		}
		// The name is part of the key because a group may have the number of a participant.
		s := c.student(m["number"]+"/"+m["name"], cmp.Or(m["number"], name), name)
		s.Email = email
		p := part{node: n, as: m["upload"]}
		if !n.folder && (p.as == "" || strings.HasSuffix(n.name, m["type"]+"."+p.as)) {
			p.as = n.name
		}
		switch m["type"] {
		case "file":
		case "onlinetext":
			p.noFile = "a text entry"
		default:
			p.noFile = "an entry of the type " + m["type"]
		}
		c.give(s, p)
	}
	for _, s := range c.students {
		s.keepFiles()
	}
	return c
}
