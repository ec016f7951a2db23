package marks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const (
	// mostTried is how many columns of a roster are tried for ids and names that no heading announces.
	mostTried = 12
	maxName   = 400
)

// Attendance is what is left to tell of comparing the roster with the submissions.
type attendance struct {
	// sameIDs says that the absent students have ids of the kind that the download has.
	sameIDs  bool
	warnings []string
}

// A rollCall finds the row of each person who has handed something in.
type rollCall struct {
	*roster
	people []*attendee
	// claimed says of each row whether someone has it, or may have.
	claimed []bool
	// own is the column that has the download's ids, or -1.
	own int
	// named has the rows by the keys of their names.
	named map[string][]int
}

type attendee struct {
	result.Member
	of    *result.Student
	found bool
}

func (b *Book) readRoster() error {
	content, err := readOptional(b.dir, RosterName)
	if content == nil || err != nil {
		return err
	}
	r, err := readRoster(b.dir.Path(RosterName), content)
	if err != nil {
		return err
	}
	students := slices.Clone(b.class.Students)
	c := &rollCall{roster: r, claimed: make([]bool, len(r.rows))}
	for i := range students {
		for _, person := range (&entry{Student: students[i]}).people() {
			c.people = append(c.people, &attendee{Member: person, of: &students[i]})
		}
	}
	c.guessColumns()
	c.byID(b.class.Layout == "canvas")
	doubtful := c.byName(b.class.Layout != "folder")
	if len(students) > 0 && !slices.ContainsFunc(c.people, func(p *attendee) bool { return p.found }) {
		b.attendance.warnings = []string{"the roster is not used, as it fits none of the submissions; give --roster " +
			"a list that has the ids, e-mail addresses or names of the download, or delete " + RosterName}
		return nil
	}
	for _, p := range c.people {
		p.of.Unlisted = p.of.Unlisted || !p.found
	}
	b.class.Students = append(students, c.absent(students)...)
	b.attendance = attendance{c.own >= 0, warn(nil, "cannot tell which of %s on the roster handed in nothing, as "+
		"they share a name; give --roster a list with the ids or e-mail addresses of the download", doubtful)}
	return nil
}

// idKeys are the forms in which an id is compared. An address stands for its login too.
func idKeys(id string) []string {
	id = fold(plainID(id))
	login, _, _ := strings.Cut(id, "@")
	return lists.Without(lists.Set([]string{cmp.Or(wholeNumber(id), id), login}), func(s string) bool {
		return s == ""
	})
}

func (p *attendee) nameKey() string { return strings.Join(nameWords(cmp.Or(p.Name, p.ID)), "") }

// index lists the rows that have each key.
func (c *rollCall) index(keys func(row) []string) map[string][]int {
	rows := map[string][]int{}
	for i, r := range c.rows {
		for _, key := range lists.Set(keys(r)) {
			rows[key] = append(rows[key], i)
		}
	}
	return rows
}

// fit counts the people who have just one row in an index.
func (c *rollCall) fit(rows map[string][]int, keys func(*attendee) []string) int {
	return len(lists.Where(c.people, func(p *attendee) bool {
		return slices.ContainsFunc(keys(p), func(key string) bool { return len(c.rowsOf(p, key, rows)) == 1 })
	}))
}

// guessColumns goes by what the columns hold, for headings that we do not know. It takes half of the class to tell.
func (c *rollCall) guessColumns() {
	width := min(max(c.header.width(), c.rows[0].width()), mostTried)
	enough := (min(len(c.people), len(c.rows)) + 1) / 2
	named, best := c.nameColumns != nil, enough-1
	for column := 0; column < width && !named; column++ {
		for _, columns := range [][]int{{column}, {column, column + 1}} {
			rows := c.index(func(r row) []string { return nameKeys(strings.Join(lists.Map(columns, r.cell), " ")) })
			if n := c.fit(rows, func(p *attendee) []string { return []string{p.nameKey()} }); n > best {
				best, c.nameColumns = n, columns
			}
		}
	}
	c.named = c.index(func(r row) []string { return nameKeys(c.name(r)) })
	c.own, best = -1, enough-1
	for _, column := range lists.Add(slices.Clone(c.idColumns), []int{0, 1, 2, 3, 4, 5, 6, 7}...) {
		rows := c.index(func(r row) []string { return idKeys(r.cell(column)) })
		if n := c.fit(rows, func(p *attendee) []string { return idKeys(p.ID) }); n > max(best, 0) {
			c.own, best = column, n
		}
	}
	if c.own >= 0 {
		c.idColumns = lists.Add([]int{c.own}, c.idColumns...)
	}
}

func (c *rollCall) byID(isCanvas bool) {
	rows := c.index(func(r row) []string {
		return lists.Flat(append(lists.Map(c.idColumns, r.cell), c.email(r)), idKeys)
	})
	own := c.index(func(r row) []string { return idKeys(r.cell(c.own)) })
	groups := c.index(func(r row) []string {
		return lists.Map(append(strings.Split(r.cell(c.group), ","), r.cell(c.group)), key)
	})
	for _, p := range c.people {
		var mine []int
		for _, key := range slices.Concat(idKeys(p.Email), idKeys(p.ID)) {
			if mine = c.rowsOf(p, key, rows); len(mine) != 1 {
				mine = own[key] // whatever the name, which may have changed
			}
			if len(mine) == 1 {
				break
			}
		}
		if len(mine) == 1 && slices.Equal(mine, own[p.ID]) && isCanvas && len(p.of.Members) == 0 {
			p.of.Name = cmp.Or(text.Clip(c.name(c.rows[mine[0]]), maxName), p.of.Name) // in place of doejane
		} else if len(mine) != 1 {
			mine = lists.Either(key(p.Name) != "", groups[key(p.Name)], nil)
		}
		for _, i := range mine {
			c.claimed[i], p.found = true, true
		}
	}
}

// rowsOf looks a key up. For a number the names must agree, as two systems may well give it to different people.
func (c *rollCall) rowsOf(p *attendee, key string, index map[string][]int) []int {
	shared := func(word string) bool { return len(word) > 1 && strings.Contains(p.nameKey(), word) }
	return lists.Where(index[key], func(i int) bool {
		listed, namesakes := nameWords(c.name(c.rows[i])), c.named[p.nameKey()]
		return !allDigits(key) || len(listed) == 0 || allDigits(p.nameKey()) || slices.Contains(namesakes, i) ||
			len(namesakes) == 0 && slices.ContainsFunc(listed, shared)
	})
}

// byName matches whoever is left, and returns the names of the rows that it cannot tell apart. With idsDecide,
// a roster that has the download's ids has said all there is to say.
func (c *rollCall) byName(idsDecide bool) (doubtful []string) {
	listed := lists.Map(c.rows, func(r row) []string { return nameWords(c.name(r)) })
	respelt := c.index(func(r row) []string {
		login, _, _ := strings.Cut(c.email(r), "@") // which may be jane.doe
		return lists.Map(nameKeys(cmp.Or(c.name(r), login)), singleVowels.Replace)
	})
	whole := func(p *attendee) []int { return c.named[p.nameKey()] }
	alike := func(p *attendee) []int {
		return lists.Set(lists.Flat(nameKeys(p.Name), func(key string) []int {
			return respelt[singleVowels.Replace(key)]
		}))
	}
	part := func(p *attendee) (fitting []int) {
		mine := nameWords(cmp.Or(p.Name, p.ID))
		for i, theirs := range listed {
			if isPartOf(mine, theirs) {
				fitting = append(fitting, i)
			}
		}
		return fitting
	}
	for _, rowsOf := range []func(*attendee) []int{whole, alike, part} {
		takers := map[int]int{}
		for _, p := range lists.Without(c.people, func(p *attendee) bool { return p.found }) {
			free := lists.Without(rowsOf(p), func(i int) bool {
				return c.claimed[i] || idsDecide && c.own >= 0 && c.rows[i].cell(c.own) != "" && p.ID != ""
			})
			for _, i := range free {
				p.found, takers[i] = true, cmp.Or(takers[i], len(free)+1)-1
			}
		}
		for i, lacking := range takers {
			if c.claimed[i] = true; lacking > 1 {
				doubtful = append(doubtful, c.name(c.rows[i]))
			}
		}
	}
	slices.Sort(doubtful)
	return doubtful
}

// absent makes a student of each row that nobody has, with an id that is no other's.
func (c *rollCall) absent(present []result.Student) (absent []result.Student) {
	taken := map[string]bool{}
	for _, s := range present {
		taken[text.FoldName(s.ID)] = true
	}
	for i, r := range c.rows {
		if c.claimed[i] {
			continue
		}
		s := result.Student{Name: text.Clip(c.name(r), maxName), Email: c.email(r), Absent: true}
		s.ID = plainID(cmp.Or(append(lists.Map(c.idColumns, r.cell), s.Email, s.Name, r.cell(0))...))
		// A folder is often named by the login of an address.
		login, _, isAddress := strings.Cut(s.ID, "@")
		if isAddress && c.own >= 0 && !strings.Contains(present[0].ID, "@") {
			s.ID = login
		}
		for s.ID = text.FileName(s.ID); taken[text.FoldName(s.ID)]; {
			s.ID += "-" + text.Tag(s.ID+s.Name)
		}
		taken[text.FoldName(s.ID)], s.Name = true, cmp.Or(s.Name, s.ID)
		absent = append(absent, s)
	}
	return absent
}
