package intake

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

const timeLayout = "2006-01-02 15:04:05"

// A class is one reading of a folder: whose each of its nodes is.
type class struct {
	layout   string
	students []*student
	unused   []result.Unused
	byKey    map[string]*student
	// claimed are the nodes that the layout knows.
	claimed map[*node]bool
	// strays and links are unused, though each may be a student's work.
	strays, links []string
	warnings      []string
}

// A student's ID is the one wished for, until assignIDs has made it safe and unique.
type student struct {
	result.Student
	// key tells this student from every other, whoever else is in the class.
	key string
	// spareID is taken if another student wishes for the same ID.
	spareID string
	parts   []part
	// times are those of the uploads, the latest first, in a layout that gives them.
	times   []string
	unused  []result.Unused
	refusal error
}

// A part is a node that a student handed in.
type part struct {
	*node
	// as is its name in the submission. It is empty for a folder that is the submission's top.
	as string
	// attempt orders the attempts of one student.
	attempt string
	// noFile says what the part is, if it is not an uploaded file.
	noFile string
}

func newClass(layout string) *class {
	return &class{layout: layout, byKey: map[string]*student{}, claimed: map[*node]bool{}}
}

func (c *class) student(key, id, name string) *student {
	if c.byKey[key] == nil {
		c.byKey[key] = &student{key: key, Student: result.Student{ID: id, Name: name}}
		c.students = append(c.students, c.byKey[key])
	}
	return c.byKey[key]
}

func (c *class) give(s *student, p part) {
	c.claimed[p.node] = true
	s.parts = append(s.parts, p)
}

func (c *class) leave(n *node, why string) {
	c.claimed[n] = true
	c.unused = append(c.unused, result.Unused{Path: n.path, Why: why})
}

// drop moves to the unused list the parts for which why gives a reason.
func (s *student) drop(why func(part) string) {
	var kept []part
	for _, p := range s.parts {
		if reason := why(p); reason != "" {
			s.unused = append(s.unused, result.Unused{Path: p.path, Why: reason})
		} else {
			kept = append(kept, p)
		}
	}
	s.parts = kept
}

// attempts lists the student's attempts, the latest last.
func (s *student) attempts() []string {
	return lists.Set(lists.Map(s.parts, func(p part) string { return p.attempt }))
}

// orderByTime is for layouts whose attempts are times, and may each hold a part of the work.
func (s *student) orderByTime() {
	s.times = s.attempts()
	slices.Reverse(s.times)
	s.Submitted = s.times[0]
}

// keepFiles leaves out what is not an uploaded file, or refuses a student who has nothing else.
func (s *student) keepFiles() {
	if !slices.ContainsFunc(s.parts, func(p part) bool { return p.noFile == "" }) {
		s.refusal = noFilesError(s.parts[0].noFile)
		return
	}
	s.drop(func(p part) string {
		if p.noFile == "" {
			return ""
		}
		return p.noFile + "; the uploaded files count"
	})
}
