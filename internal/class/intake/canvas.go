package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var canvasRepeat = text.Pattern(`-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)+)$`)

// match returns the named groups of the first pattern that matches, or nil.
func match(name string, patterns ...*regexp.Regexp) map[string]string {
	for _, pattern := range patterns {
		if found := pattern.FindStringSubmatch(name); found != nil {
			groups := map[string]string{}
			for i, group := range pattern.SubexpNames() {
				groups[group] = found[i]
			}
			return groups
		}
	}
	return nil
}

func canvas(nodes []*node) *class {
	c := newClass("canvas")
	late := map[*node]bool{}
	fields := c.readCanvasNames(nodes)
	for _, n := range nodes {
		m := fields[n]
		if m == nil {
			continue
		}
		p := part{
			node:    n,
			as:      m["upload"],
			attempt: m["file"],
			noFile:  map[string]string{"text": "a text entry", "link": "a URL entry"}[m["entry"]],
		}
		if p.noFile != "" {
			p.as = n.name
		}
		c.give(c.student(m["user"]+"/"+m["name"], m["user"], m["name"]), p)
		late[n] = m["late"] != ""
	}
	if !plausibleCanvas(c) {
		return nil
	}
	for _, s := range c.students {
		s.keepFiles()
		dropReplaced(s, late)
		s.Late = slices.ContainsFunc(s.parts, func(p part) bool { return late[p.node] })
	}
	return c
}

// plausibleCanvas tells a download from a folder of files such as hw_1_2024_alice.py, in which
// the numbers are not those of users and files, and going by them would merge students.
func plausibleCanvas(c *class) bool {
	users := map[string]int{}
	for _, s := range c.students {
		users[s.ID]++
	}
	doubtful := 0
	for _, s := range c.students {
		files, uploads := map[string]bool{}, map[string]bool{}
		doubt := users[s.ID] > 1
		for _, p := range s.parts {
			// A folder may be the zip beside it, unpacked.
			file := p.attempt + p.noFile
			if p.folder {
				file += "/"
			}
			doubt = doubt || files[file] || uploads[p.as] && len(c.students) == 1
			files[file], uploads[p.as] = true, true
		}
		if doubt {
			doubtful++
		}
	}
	if len(c.students) == 1 {
		// hw_1_1001_alice.py and hw_1_1002_bob.py, or one student's two files?
		var uploads []*node
		for _, p := range c.students[0].parts {
			uploads = append(uploads, &node{name: p.as, folder: p.folder, entries: p.entries, depth: p.depth})
		}
		if programs, others := sift(uploads); len(programs) > 1 && !isProject(programs, others) {
			return false
		}
	}
	return 2*doubtful < len(c.students)
}

// dropReplaced finds earlier attempts. Canvas leaves them out, but a second download unpacked
// over the first has them. File ids grow with time.
func dropReplaced(s *student, late map[*node]bool) {
	if s.refusal != nil || len(s.parts) > source.MaxFiles {
		return
	}
	slices.SortStableFunc(s.parts, func(a, b part) int { return compareNumbers(a.attempt, b.attempt) })
	// One attempt is late as a whole, so late files that follow all the others are a new one.
	firstLate := slices.IndexFunc(s.parts, func(p part) bool { return late[p.node] })
	if firstLate > 0 && !slices.ContainsFunc(s.parts[firstLate:], func(p part) bool { return !late[p.node] }) {
		s.drop(func(p part) string {
			if late[p.node] {
				return ""
			}
			return "an earlier attempt; the late one counts"
		})
	}
	// Only a Java file cannot have been named with a suffix on purpose: part-2.py does not replace part-1.py.
	original := func(p part) string { return canvasRepeat().ReplaceAllString(p.as, "$1") }
	latest := map[string]part{}
	for _, p := range s.parts {
		latest[p.as] = p
		if isProgram(p.as) {
			latest[original(p)] = p
		}
	}
	s.drop(func(p part) string {
		name := p.as
		if source.IsByClass(name) {
			name = original(p)
		}
		if later := latest[name]; later.attempt != p.attempt {
			return "an earlier attempt; " + later.name + " counts"
		}
		return ""
	})
}

func compareNumbers(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}
