package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const maxReceipt = 1 << 20

var (
	blackboardEntry = regexp.MustCompile(`^(?P<who>.+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<upload>.+))$`)
	// The label is left open, since it may be translated.
	receiptName = regexp.MustCompile(`\A\s*[^:\n]*:[ \t]*(?P<name>.*?) *\((?P<user>[^()\n]+)\)[ \t]*(?:\n|\z)`)
	receiptFile = regexp.MustCompile(`(?m)^\s*Original filename: (.+)\n\s*Filename: (.+)$`)
)

func blackboard(nodes []*node) *class {
	c := newClass("blackboard")
	for _, n := range nodes {
		if m := match(n.name, blackboardEntry); m != nil {
			p := part{node: n, as: m["upload"], attempt: m["day"] + " " + strings.ReplaceAll(m["time"], "-", ":")}
			if p.as == "" {
				p.as, p.noFile = n.name, "Blackboard's receipt, with any text entry"
			}
			c.give(c.student(m["who"], "", ""), p)
		}
	}
	// Each key is the assignment's title, an underscore and the user name. Both may hold underscores.
	var titles []string
	for _, s := range c.students {
		s.keepLatest()
		if i := slices.IndexFunc(s.parts, func(p part) bool { return p.noFile != "" }); i >= 0 {
			readReceipt(s, s.parts[i].text(maxReceipt))
		}
		if title := strings.TrimSuffix(s.key, s.ID); s.ID != "" && !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
		s.keepFiles()
	}
	titles = append(titles, commonTitle(c.students))
	for _, s := range c.students {
		title := titles[slices.IndexFunc(titles, func(title string) bool { return strings.HasPrefix(s.key, title) })]
		s.ID = cmp.Or(s.ID, s.key[len(title):], s.key)
	}
	return c
}

func readReceipt(s *student, receipt string) {
	if m := match(receipt, receiptName); m != nil {
		if s.Name = m["name"]; strings.HasSuffix(s.key, "_"+m["user"]) {
			s.ID = m["user"]
		}
	}
	// The student's own text comes before the list, and may imitate it.
	at := strings.LastIndex(receipt, "\nFiles:")
	if at < 0 {
		return
	}
	originals := map[string]string{}
	for _, m := range receiptFile.FindAllStringSubmatch(receipt[at:], -1) {
		if parts := split(strings.TrimSpace(m[1])); len(parts) > 0 && parts[len(parts)-1] != ".." {
			originals[strings.TrimSpace(m[2])] = parts[len(parts)-1]
		}
	}
	for i, p := range s.parts {
		s.parts[i].as = cmp.Or(originals[p.name], p.as)
	}
}

// commonTitle returns the longest start of all keys that ends in an underscore.
func commonTitle(students []*student) string {
	if len(students) == 0 {
		return ""
	}
	title := students[0].key
	for _, s := range students {
		for !strings.HasPrefix(s.key, title) {
			title = title[:len(title)-1]
		}
	}
	return title[:strings.LastIndexByte(title, '_')+1]
}
