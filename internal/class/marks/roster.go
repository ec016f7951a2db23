package marks

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// Headings as LMSs and registrars write them, each reduced to its key. Those of ids are the best first.
var (
	idHeadings = strings.Fields(`id studentid studentnumber studentno studentnr idnumber sid orgdefinedid sisuserid
		userid matrikelnummer matrikelnr opiskelijanumero studentnummer matricule matrícula numéroétudiant 学号 学籍番号
		username user login loginid sisloginid netid uid githubusername rosteridentifier identifier benutzername
		anmeldename käyttäjätunnus tunnus usuario gebruikersnaam email emailaddress mail emailadresse sähköposti
		correo`)
	nameHeadings  = strings.Fields(`name fullname student studentname nimi nom naam namn vollständigername 姓名 氏名`)
	firstHeadings = strings.Fields(`firstname first givenname givennames forename forenames vorname etunimi etunimet
		prénom nombre nome voornaam förnamn`)
	lastHeadings = strings.Fields(`lastname last surname familyname nachname sukunimi apellido apellidos cognome
		sobrenome achternaam efternamn`)
	groupHeadings = strings.Fields(`group groups groupname team teamname gruppe groupe grupo groep grupp ryhmä`)
	roleHeadings  = strings.Fields(`role roles rolle rollen rôle rol rooli roolit`)
)

var (
	staffRoles = strings.Fields(`teacher instructor ta teachingassistant noneditingteacher observer designer grader
		manager lecturer tutor trainer trainerin dozent dozentin opettaja enseignant docente docent lärare`)
	leftStatuses = strings.Fields(`dropped withdrawn inactive suspended deleted cancelled waitlisted`)
)

// A roster is the list of a course's students, from an LMS or a registrar.
type roster struct {
	*sheet
	// idColumns may hold something that a submission is known by.
	idColumns []int
	// nameColumns make a name when they are joined.
	nameColumns []int
	group       int
}

// CheckRoster says what is wrong with a roster, if anything is.
func CheckRoster(name string, content []byte) error {
	_, err := readRoster(name, content)
	return err
}

// knownHeadings counts the cells that could be headings. A student's row may have one too, such as the role Student.
func knownHeadings(r row) int {
	known := slices.Concat(idHeadings, nameHeadings, firstHeadings, lastHeadings)
	return len(lists.Where(r.cells, func(cell string) bool { return slices.Contains(known, key(cell)) }))
}

func readRoster(path string, content []byte) (*roster, error) {
	s, err := readSheet(path, content, func(rows []row) int {
		// A title such as "Name: Programming 1" is narrower than the header.
		headers := lists.Where(rows, func(r row) bool { return knownHeadings(r) > 0 })
		headers = lists.Highest(lists.Highest(headers, knownHeadings), row.width)
		return slices.IndexFunc(rows, func(r row) bool { return len(headers) > 0 && r.line == headers[0].line })
	})
	if err == nil && s.header.cells == nil && len(s.titles) > 0 {
		s, err = readSheet(path, content, func(rows []row) int { return min(len(rows)-1, 0) })
	}
	if err != nil {
		return nil, err
	}
	// A first row that we do not know is a student, unless it lacks the digits or the address that the next has.
	hasID := func(r row) bool { return strings.ContainsAny(strings.Join(r.cells, ""), "@0123456789") }
	known := knownHeadings(s.header) > 0
	if known && len(s.rows) > 0 && s.header.find(roleHeadings...) < 0 {
		known = !hasID(s.header) || knownHeadings(s.header) > knownHeadings(s.rows[0])
	}
	if s.header.cells != nil && !known && (len(s.rows) == 0 || hasID(s.header) || !hasID(s.rows[0])) {
		s.header, s.rows = row{}, slices.Insert(s.rows, 0, s.header)
	}
	r := &roster{sheet: s, group: s.header.find(groupHeadings...)}
	r.findColumns()
	seen := map[string]bool{}
	r.rows = slices.DeleteFunc(r.rows, func(one row) bool {
		// Someone who is in two sections may have two rows.
		who := strings.Join(append(lists.Map(r.idColumns, one.cell), r.name(one)), "\n")
		again := seen[who] && len(r.idColumns) > 0
		seen[who] = true
		return again || !r.isStudent(one)
	})
	if len(r.rows) == 0 {
		return nil, s.errorf(s.header, "found no students; give a CSV file with a row for each, "+
			"under headings such as ID, Name and Email")
	}
	return r, nil
}

func (r *roster) findColumns() {
	for _, heading := range idHeadings {
		if column := r.header.find(heading); column >= 0 {
			r.idColumns = append(r.idColumns, column)
		}
	}
	first := r.header.find(firstHeadings...)
	whole, last := r.header.find(nameHeadings...), r.header.find(lastHeadings...)
	switch {
	case first >= 0 && last >= 0:
		r.nameColumns = []int{first, last}
	case first >= 0 && r.header.find("name", "nom", "nimi", "naam", "namn") >= 0: // which is then the surname
		r.nameColumns = []int{first, whole}
	case max(first, whole, last) >= 0:
		r.nameColumns = []int{lists.Either(whole >= 0, whole, max(first, last))}
	}
}

// isStudent passes over the staff, those who have left, and the rows that an LMS or a printout adds.
func (r *roster) isStudent(one row) bool {
	role, name := strings.TrimSuffix(key(one.cell(r.header.find(roleHeadings...))), "enrollment"), key(r.name(one))
	status := key(one.cell(r.header.find("status", "enrollmentstatus", "enrolmentstatus", "registrationstatus")))
	blank := name == "" && !slices.ContainsFunc(r.idColumns, func(column int) bool { return one.cell(column) != "" })
	isFooter := key(strings.Join(one.cells, "")) == "" || r.header.width() > 1 && one.width() == 1 &&
		strings.Contains(one.cell(0), " ") && strings.ContainsAny(one.cell(0), ":0123456789")
	return !slices.Contains(staffRoles, role) && !slices.Contains(leftStatuses, status) && !isFooter &&
		(!blank || r.idColumns == nil && r.nameColumns == nil) && !slices.Equal(one.cells, r.header.cells) &&
		!slices.Contains([]string{"pointspossible", "studenttest", "teststudent"}, name)
}

func (r *roster) name(one row) string {
	if r.header.width() == 1 && len(r.nameColumns) == 1 { // as in "Doe, Jane" without quotes
		return text.Squeeze(unguard(strings.Join(one.cells, " ")))
	}
	return text.Squeeze(unguard(strings.Join(lists.Map(r.nameColumns, one.cell), " ")))
}

func (r *roster) email(one row) string {
	return cmp.Or(lists.Map(one.cells, func(cell string) string {
		cell = trim(cell)
		return lists.Either(strings.Index(cell, "@") > 0 && !strings.ContainsFunc(cell, unicode.IsSpace), cell, "")
	})...)
}

// plainID removes what surrounds an id: a spreadsheet's wrapping, Brightspace's #, and Moodle's word for participant.
func plainID(cell string) string {
	cell = strings.TrimPrefix(unwrap(cell), "#")
	if strings.ContainsAny(cell, " /") {
		return cmp.Or(participant(cell), cell)
	}
	return cell
}
