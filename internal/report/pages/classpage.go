package pages

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// uprightColumns is how many rules fit across a wide screen with their names written across.
const uprightColumns = 9

type classView struct {
	frame
	Assignment string
	Class      *result.Class
	// Served is nil unless the page is under review.
	Served           *Served
	Alerts, Warnings []string
	Codeless         string
	ToConfirm        []largeDeduction
	Opinion          Opinion

	Marked, Full, Unmarked int
	ToReview               int
	Mean, Median, Max      float64
	Bars                   []bar

	NoMark, Partly, Pending, Repairs reasons
	Mistakes, Ungrouped              []*Group
	Columns                          []column
	Narrow, AnyDeductions            bool
	Rows                             []gridRow
	Late, Absent, Unlisted, Outdated []*person
	// Unscored are the absent without a mark.
	Unscored []*person
	Copies   [][]*person
	// States are those of the filter that anyone is in.
	States                          []state
	Unused                          []unusedEntry
	Versions, Sandboxes, Toolchains []string
}

type gridRow struct {
	Person   *person
	Statuses []*status
	// Facets are the values of the filter that keep the row, as in "status=late rule=bands".
	Facets string
}

// A state is something that the grid can be filtered by.
type state struct {
	Key, Words string
	of         func(*person) bool
}

var states = []state{
	{"unreviewed", "Still to review", func(p *person) bool { return !p.Reviewed && !p.Absent }},
	{"reviewed", "Reviewed", func(p *person) bool { return p.Reviewed }},
	{"unmarked", "No mark", func(p *person) bool { return !p.Given }},
	{"provisional", "Provisional mark", func(p *person) bool { return p.Provisional }},
	{"full", "Full marks", func(p *person) bool { return p.Given && p.Points >= p.Max }},
	{"unbuilt", "Does not compile", func(p *person) bool { return p.Unbuilt }},
	{"late", "Late", func(p *person) bool { return p.Late }},
	{"adjusted", "Adjusted", func(p *person) bool { return p.Adjusted }},
	{"outdated", "Outdated comment", func(p *person) bool { return p.Outdated }},
	{"copy", "Same as another", func(p *person) bool { return p.Copy }},
	{"absent", "Nothing handed in", func(p *person) bool { return p.Absent }},
	{"unlisted", "Not on the roster", func(p *person) bool { return p.Unlisted }},
}

type unusedEntry struct {
	result.Unused
	Owner *person
}

// Page returns the class page, index.html, with the students in the order of adding.
// It links to feedback/ID.html.
func (x *Index) Page(warnings []string) ([]byte, error) { return x.Review(warnings, nil) }

// Review is the class page with forms, unless served is nil.
func (x *Index) Review(warnings []string, served *Served) ([]byte, error) {
	_, skippedForSome := x.skipped()
	v := classView{
		Assignment: titleOf(x.class), Class: x.class, Warnings: warnings, ToConfirm: x.toConfirm, Served: served,
		NoMark: x.unmarked, Partly: slices.Concat(x.partly, skippedForSome), Pending: x.pending, Repairs: x.repairs,
		Columns: x.columns, Narrow: len(x.columns) > uprightColumns, Alerts: x.Alerts(), Codeless: x.Codeless(),
		Versions: x.versions, Sandboxes: x.sandboxes, Toolchains: x.toolchains, Opinion: x.Opinion(),
		Copies: x.Copies(),
	}
	v.frame = newFrame(v.Assignment+": the class", baseStyle+classStyle, classScript, served != nil)
	v.addFigures(x.people)
	v.Ungrouped, v.Mistakes = lists.Split(x.Mistakes(), func(g *Group) bool { return g.Ungrouped })
	for _, who := range slices.Concat(v.Copies...) {
		who.Copy = true
	}
	where := func(test func(*person) bool) []*person { return lists.Where(x.people, test) }
	v.Late, v.Absent = where(func(p *person) bool { return p.Late }), where(func(p *person) bool { return p.Absent })
	v.Unlisted = where(func(p *person) bool { return p.Unlisted })
	v.Outdated = where(func(p *person) bool { return p.Outdated })
	v.Unscored = where(func(p *person) bool { return p.Absent && !p.Given })
	v.Unmarked, v.ToReview = v.Unmarked-len(v.Unscored), len(where(states[0].of))
	v.States = lists.Where(states, func(s state) bool { return slices.ContainsFunc(x.people, s.of) })

	byID, byName := map[string]*person{}, map[string]*person{}
	for _, who := range x.people {
		if other := byName[who.Name]; other != nil {
			who.Namesake, other.Namesake = true, true
		}
		byID[who.ID], byName[who.Name] = who, who
		v.Rows = append(v.Rows, x.row(who))
		v.AnyDeductions = v.AnyDeductions || who.Deductions > 0
	}
	v.Unused = lists.Map(x.class.Unused, func(u result.Unused) unusedEntry { return unusedEntry{u, byID[u.Student]} })
	return render("class.html", v)
}

func (x *Index) row(who *person) gridRow {
	row := gridRow{Person: who, Statuses: make([]*status, len(x.columns))}
	copy(row.Statuses, who.statuses)
	facets := lists.Map(lists.Where(states, func(s state) bool { return s.of(who) }),
		func(s state) string { return "status=" + s.Key })
	for i, status := range who.statuses {
		if status != nil && status.Class == "fail" {
			facets = append(facets, "rule="+x.columns[i].ID)
		}
	}
	for _, g := range x.Mistakes() {
		if _, member := g.RuleOf[who.ID]; member {
			facets = append(facets, "group="+g.Key)
		}
	}
	row.Facets = strings.Join(facets, " ")
	return row
}

// addFigures counts only the marks that were given: a missing one is not a zero.
func (v *classView) addFigures(people []*person) {
	var marks []float64
	for _, who := range people {
		if !who.Given {
			continue
		}
		marks, v.Max = append(marks, who.Points), max(v.Max, who.Max)
		if who.Points >= who.Max {
			v.Full++
		}
	}
	v.Marked, v.Unmarked = len(marks), len(people)-len(marks)
	if len(marks) > 0 {
		slices.Sort(marks)
		v.Mean, v.Median, v.Bars = mean(marks), median(marks), histogram(marks, v.Max)
	}
}
