package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

const maxReceipt = 1 << 20

var (
	// The word before the time is "attempt" in the site's language, and the receipt's labels are translated too.
	blackboardEntry = text.Pattern(`^(?P<who>.+?)_(?P<word>[^_]+)_` +
		`(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<upload>.+))$`)
	receiptName = text.Pattern(`\A\s*[^:：\n]*[:：][\pZ\t]*(?P<name>.*?)\pZ*` +
		`[(（](?P<user>[^()（）\n]+)[)）][ \t]*(?:\n|\z)`)
	receiptValue = text.Pattern(`[:：](?P<value>.*)`)
)

func blackboard(nodes []*node) *class {
	c := newClass("blackboard")
	words := map[string]string{}
	for _, n := range nodes {
		m := match(n.name, blackboardEntry())
		if m == nil || m["word"] != "attempt" && !strings.Contains(m["who"], "_") {
			continue
		}
		// In hw_1_alice_TIME and hw_1_bob_TIME the word is the student, and going by the rest would merge them.
		words[m["who"]] = cmp.Or(words[m["who"]], m["word"])
		if words[m["who"]] != m["word"] {
			return nil
		}
		p := part{node: n, as: m["upload"], attempt: m["day"] + " " + strings.ReplaceAll(m["time"], "-", ":")}
		if p.as == "" {
			p.as, p.noFile = n.name, "Blackboard's receipt, with any text entry"
		}
		c.give(c.student(m["who"], "", ""), p)
	}
	// Each key is the assignment's title, an underscore and the user name. Both may hold underscores.
	var titles []string
	for _, s := range c.students {
		s.orderByTime()
		for _, p := range s.parts {
			if p.noFile != "" {
				readReceipt(s, p.text(maxReceipt))
			}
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
	if m := match(receipt, receiptName()); m != nil {
		s.Name = m["name"]
		if strings.HasSuffix(s.key, "_"+m["user"]) {
			s.ID = m["user"]
		}
	}
	// A file's original name is on the line before its name in the download. The student's own
	// text may imitate that, but comes before the list.
	originals, before := map[string]string{}, ""
	for line := range strings.Lines(receipt) {
		value := strings.TrimSpace(match(line, receiptValue())["value"])
		if parts := split(before); len(parts) > 0 && parts[len(parts)-1] != ".." {
			originals[source.CleanName(value)] = parts[len(parts)-1]
		}
		before = value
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
