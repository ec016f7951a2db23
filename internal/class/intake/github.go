package intake

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const maxRoster = 8 << 20

var (
	cloneFolder = text.Pattern(`^(?P<slug>.+)-submissions(?:\.zip)?$`)
	timestamp   = text.Pattern(`^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)`)
)

// A repository is what the grades CSV says of one. A team's has several rows.
type repository struct {
	name, submitted string
	logins, people  []string
}

func github(dir *node, nodes, beside []*node) *class {
	c := newClass("github")
	var roster map[string]*repository
	for _, n := range slices.Concat(nodes, beside) {
		if roster == nil && n.hasExtension(".csv") {
			roster = readRoster(n.text(maxRoster))
			if roster != nil {
				c.leave(n, "GitHub Classroom's list of students, read for their names")
			}
		}
	}
	folderSlug := match(dir.name, cloneFolder())["slug"]
	slug := cmp.Or(slugOf(roster), folderSlug)
	candidates, _ := sift(nodes)
	known := 0
	for _, n := range candidates {
		s := c.add(n)
		repo := roster[strings.ToLower(s.ID)]
		// SLUG-submissions is the folder of the clones, not the clone of a student called submissions.
		if repo != nil || loginOf(s.ID, folderSlug, nil) != s.ID && !cloneFolder().MatchString(s.ID) {
			known++
		}
		delete(roster, strings.ToLower(s.ID))
		s.ID = loginOf(s.ID, slug, repo)
		s.Name = s.ID
		repo.describe(s)
	}
	if known == 0 || 2*known < len(candidates) {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(roster)) {
		repo := roster[key]
		s := c.student("missing/"+key, loginOf(repo.name, slug, repo), "")
		s.refusal = fmt.Errorf("the repository %s is in the grades CSV but not in the download; clone it",
			show(repo.name))
		repo.describe(s)
	}
	return c
}

// slugOf takes the slug from the first repository that is named after a login.
func slugOf(roster map[string]*repository) string {
	for _, key := range slices.Sorted(maps.Keys(roster)) {
		if repo := roster[key]; len(repo.logins) == 1 {
			if slug, ok := strings.CutSuffix(repo.name, "-"+repo.logins[0]); ok {
				return slug
			}
		}
	}
	return ""
}

// loginOf returns the login or team in a repository's name, or else the name.
func loginOf(name, slug string, repo *repository) string {
	if login, ok := strings.CutPrefix(name, slug+"-"); ok && slug != "" && login != "" {
		return login
	}
	if repo != nil && len(repo.logins) == 1 {
		return repo.logins[0]
	}
	return name
}

func (r *repository) describe(s *student) {
	if r == nil {
		return
	}
	s.Name, s.Submitted = strings.Join(r.people, ", "), r.submitted
	if len(r.people) == 1 && strings.Contains(s.Name, "@") {
		s.Email = s.Name
	}
	if len(r.people) == 1 {
		return
	}
	for i, person := range r.people {
		member := result.Member{ID: r.logins[i], Name: person}
		if strings.Contains(person, "@") {
			member.Email = person
		}
		s.Members = append(s.Members, member)
	}
}

// readRoster returns the repositories by their names in lower case, or nil for any other CSV.
func readRoster(content string) map[string]*repository {
	header, _, _ := strings.Cut(content, "\n")
	r := csv.NewReader(strings.NewReader(content))
	r.FieldsPerRecord, r.LazyQuotes = -1, true
	for _, separator := range ";\t" {
		if strings.Count(header, string(separator)) > strings.Count(header, string(r.Comma)) {
			r.Comma = separator
		}
	}
	columns, _ := r.Read()
	column := func(name string) int {
		return slices.IndexFunc(columns, func(c string) bool { return strings.EqualFold(strings.TrimSpace(c), name) })
	}
	if column("student_repository_name") < 0 {
		return nil
	}
	roster := map[string]*repository{}
	for row, err := r.Read(); err == nil; row, err = r.Read() {
		cell := func(name string) string {
			if i := column(name); i >= 0 && i < len(row) {
				return strings.TrimSpace(row[i])
			}
			return ""
		}
		name, login := cell("student_repository_name"), cell("github_username")
		if name == "" {
			continue
		}
		repo := cmp.Or(roster[strings.ToLower(name)], &repository{name: name})
		roster[strings.ToLower(name)] = repo
		repo.submitted = max(repo.submitted, localTime(cell("submission_timestamp")))
		if login != "" && !slices.Contains(repo.logins, login) {
			repo.logins = append(repo.logins, login)
			repo.people = append(repo.people, cmp.Or(cell("roster_identifier"), login))
		}
	}
	return roster
}

// localTime drops the fraction and the zone of a timestamp. It returns "" for anything else.
func localTime(s string) string {
	if m := timestamp().FindStringSubmatch(s); m != nil {
		return m[1] + " " + m[2]
	}
	return ""
}
