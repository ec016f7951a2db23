package marks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// A matcher finds the rows of a worksheet that belong to a student. Its maps give indexes of rows.
type matcher struct {
	*worksheet
	group                                   int
	byParticipant, byGroup, byName, byLogin map[string][]int
}

// match returns the entry for each row of the worksheet, and the people who got no row. A row that
// two people fit gets neither.
func (w *worksheet) match(entries []entry, fromMoodle bool) (owners []*entry, unmatched []string) {
	m := w.index()
	claims := make([]int, len(w.rows))
	for _, e := range entries {
		for _, person := range e.people() {
			for _, r := range m.rowsOf(person, fromMoodle) {
				claims[r]++
			}
		}
	}
	owners = make([]*entry, len(w.rows))
	for i, e := range entries {
		for _, person := range e.people() {
			matched := false
			for _, r := range m.rowsOf(person, fromMoodle) {
				if claims[r] == 1 {
					owners[r], matched = &entries[i], true
				}
			}
			if !matched && len(e.Members) > 1 {
				unmatched = append(unmatched, cmp.Or(person.Name, person.ID)+" of "+e.ID)
			} else if !matched {
				unmatched = append(unmatched, e.ID)
			}
		}
	}
	return owners, unmatched
}

// nameColumn is the second column in a language other than English.
func (w *worksheet) nameColumn() int {
	if w.guessed {
		return 1
	}
	return w.header.find("fullname")
}

func (w *worksheet) index() matcher {
	group := w.header.find("group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupp", "grupa", "ryhmä", "группа")
	m := matcher{w, group, map[string][]int{}, map[string][]int{}, map[string][]int{}, map[string][]int{}}
	name, idNumber := w.nameColumn(), w.header.find("idnumber")
	for i, r := range w.rows {
		add := func(to map[string][]int, key string) {
			if key != "" && !slices.Contains(to[key][max(0, len(to[key])-1):], i) {
				to[key] = append(to[key], i)
			}
		}
		add(m.byParticipant, participant(r.cell(w.identifier)))
		add(m.byGroup, key(r.cell(group)))
		add(m.byName, key(r.cell(name)))
		add(m.byLogin, fold(r.cell(idNumber)))
		for _, cell := range r.cells[:min(len(r.cells), max(w.grade, w.header.find("emailaddress")+1))] {
			if login, _, ok := strings.Cut(fold(cell), "@"); ok {
				add(m.byLogin, fold(cell))
				add(m.byLogin, login)
			}
		}
	}
	return m
}

func (m matcher) rowsOf(e result.Member, fromMoodle bool) []int {
	// A group's number is no participant's, though it may look like one.
	if rows := m.byGroup[key(e.Name)]; rows != nil && fromMoodle {
		return m.oneGroup(rows, e.Name)
	}
	if rows := m.byParticipant[e.ID]; rows != nil &&
		(m.bearsName(m.rows[rows[0]], e.Name) || fromMoodle && m.isNameless(m.rows[rows[0]], e)) {
		return rows
	}
	// Other numbers for the same names mean the worksheet of another assignment.
	if fromMoodle {
		return nil
	}
	for _, rows := range [][]int{m.byLogin[fold(e.Email)], m.byLogin[fold(e.ID)], m.byName[key(cmp.Or(e.Name, e.ID))]} {
		if len(rows) == 1 {
			return rows
		}
	}
	return nil
}

// oneGroup keeps apart groups whose names differ only in their signs, such as 1-12 and 11-2.
func (m matcher) oneGroup(rows []int, name string) []int {
	groupOf := func(r int) string { return fold(strings.ReplaceAll(m.rows[r].cell(m.group), "_", " ")) }
	if !slices.ContainsFunc(rows, func(r int) bool { return groupOf(r) != groupOf(rows[0]) }) {
		return rows
	}
	return lists.Where(rows, func(r int) bool { return groupOf(r) == fold(name) })
}

// bearsName asks for no more than one word in common, as sites reorder names and add logins.
// Under blind marking that word is the one for "Participant".
func (m matcher) bearsName(r row, name string) bool {
	known := append(words(r.cell(m.nameColumn())), words(strings.TrimRight(r.cell(m.identifier), "0123456789"))...)
	known = append(known, key(r.cell(m.nameColumn())))
	return slices.ContainsFunc(append(words(name), key(name)), func(word string) bool {
		return word != "" && !allDigits(word) && slices.Contains(known, word)
	})
}

func (m matcher) isNameless(r row, e result.Member) bool {
	// A name saved in an encoding that lacks its letters is all question marks.
	return key(r.cell(m.nameColumn())) == "" || e.Name == "" || e.Name == e.ID
}
