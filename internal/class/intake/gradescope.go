package intake

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const (
	maxMetadata = 1 << 30
	// maxRecord bounds what is kept of one submission's record.
	maxRecord = 16 << 10
)

var (
	exportFolder     = text.Pattern(`^assignment_\d+_export`)
	submissionFolder = text.Pattern(`^submission_(?P<number>\d+)$`)
	recordStart      = text.Pattern(`^["']?submission_(\d+)["']?:`)
	wantedKey        = text.Pattern(`^["']?:(submitters|created_at)["']?:`)
)

type record struct {
	Submitters []struct {
		ID    string `yaml:":sid"`
		Name  string `yaml:":name"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
	Created string `yaml:":created_at"`
}

func gradescope(dir *node, nodes []*node) *class {
	c := newClass("gradescope")
	records := map[string]record{}
	isMetadata := func(n *node) bool { return n.name == "submission_metadata.yml" && !n.folder }
	if i := slices.IndexFunc(nodes, isMetadata); i >= 0 {
		why := "Gradescope's list of the submissions, read for the students' names"
		if err := readMetadata(nodes[i], records); err != nil {
			why = "Gradescope's list of the submissions; names are missing because " + err.Error()
			c.warn("Students' names are missing from submission_metadata.yml, because %s; export it again.", err)
		}
		c.leave(nodes[i], why)
	} else if !exportFolder().MatchString(dir.name) {
		return nil
	}
	folders := map[string]*node{}
	for _, n := range nodes {
		if m := match(n.name, submissionFolder()); m != nil && folders[m["number"]] == nil {
			folders[m["number"]] = n
			if _, listed := records[m["number"]]; !listed {
				records[m["number"]] = record{}
			}
		}
	}
	// Numbers grow with time, so a student's latest submission comes first.
	latest := map[string]*student{}
	for _, number := range slices.Backward(slices.SortedFunc(maps.Keys(records), compareNumbers)) {
		s := c.submitter(number, records[number], latest)
		if n := folders[number]; n != nil {
			c.give(s, part{node: n, attempt: number})
		} else if s.ID == number {
			s.refusal = fmt.Errorf("the folder submission_%s is in the metadata but not in the export; "+
				"export the submissions again", show(number))
		}
	}
	for _, s := range c.students {
		s.drop(func(p part) string {
			if p.attempt == s.ID {
				return ""
			}
			return "an earlier attempt; submission_" + s.ID + " counts"
		})
	}
	return c
}

// submitter returns whose a submission is. Latest has the people of the later ones, since a person
// who hands in alone and then in a group must not get two marks.
func (c *class) submitter(number string, r record, latest map[string]*student) *student {
	var members []result.Member
	var names, emails []string
	var later *student
	for _, person := range r.Submitters {
		if s := latest[personKey(result.Member(person))]; s != nil {
			later = s
			continue
		}
		members, names = append(members, result.Member(person)), append(names, person.Name)
		if person.Email != "" {
			emails = append(emails, person.Email)
		}
	}
	if later != nil && len(members) == 0 {
		return later
	}
	s := c.student(number, number, strings.Join(names, ", "))
	s.Members, s.Email, s.Submitted = members, strings.Join(emails, ", "), localTime(r.Created)
	for _, m := range members {
		if m.ID != "" || m.Email != "" { // A name alone may be two people's.
			latest[personKey(m)] = s
		}
	}
	if later != nil {
		const split = "submission_%s counts only for %s, since the rest of that group has a later submission."
		c.warn(split, show(number), show(s.Name))
	}
	return s
}

func personKey(m result.Member) string { return m.Name + "\n" + cmp.Or(m.Email, m.ID) }

// readMetadata parses only the submitters and the time of each record, one record at a time. The
// rest is every test's output for every attempt, which can be huge and is not always valid YAML.
func readMetadata(n *node, records map[string]record) error {
	if n.entries[0].Size > maxMetadata {
		return errors.New("it is larger than 1 GiB")
	}
	file, err := n.entries[0].Open()
	if err != nil {
		return err
	}
	defer file.Close()
	var (
		number, kept string
		indent       int
		wanted       bool
		problem      error
	)
	finish := func() {
		if number == "" {
			return
		}
		var r record
		if err := yaml.Unmarshal([]byte(kept), &r); err != nil || len(r.Submitters) == 0 {
			problem = cmp.Or(problem, fmt.Errorf("the submitters of submission_%s cannot be read", show(number)))
		}
		records[number] = r
	}
	lines := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxRecord)
	for continued := false; ; {
		data, more, err := lines.ReadLine()
		if err != nil {
			finish()
			if errors.Is(err, io.EOF) {
				return problem
			}
			return errors.New("it is damaged")
		}
		line, tail := string(data), continued
		continued = more
		content := strings.TrimLeft(line, " ")
		depth := len(line) - len(content)
		if tail || content == "" || content[0] == '#' {
			continue
		}
		if m := recordStart().FindStringSubmatch(line); m != nil {
			finish()
			number, kept, indent, wanted = m[1], line[len(m[0]):]+"\n", 0, false
			continue
		}
		indent = cmp.Or(indent, depth)
		if depth < indent || depth == indent && content[0] != '-' {
			wanted = depth == indent && wantedKey().MatchString(content)
		}
		if wanted && len(kept)+len(line) < maxRecord {
			kept += line + "\n"
		}
	}
}
