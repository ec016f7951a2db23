package pages

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// uprightColumns is how many rules fit across a wide screen with their names written across.
const uprightColumns = 9

type classView struct {
	frame
	Assignment string
	Class      *result.Class
	Warnings   []string
	ToConfirm  []largeDeduction
	Opinion    Opinion

	Marked, Full, Unmarked int
	Mean, Median, Max      float64
	Bars                   []bar

	NoMark, Partly, Pending, Repairs reasons
	Mistakes, Ungrouped              []*group
	Columns                          []column
	Narrow, AnyDeductions            bool
	Rows                             []gridRow
	Late                             []*person
	Unused                           []unusedEntry
	Versions, Sandboxes, Toolchains  []string
}

type gridRow struct {
	Person   *person
	Statuses []*status
}

type unusedEntry struct {
	result.Unused
	Owner *person
}

// Page returns the class page, index.html, with the students in the order of adding.
// It links to feedback/ID.html.
func (x *Index) Page(warnings []string) ([]byte, error) {
	v := classView{
		Assignment: titleOf(x.class), Class: x.class, Warnings: warnings, ToConfirm: x.toConfirm,
		NoMark: x.unmarked, Partly: x.partly, Pending: x.pending, Repairs: x.repairs,
		Columns: x.columns, Narrow: len(x.columns) > uprightColumns,
		Versions: x.versions, Sandboxes: x.sandboxes, Toolchains: x.toolchains, Opinion: x.Opinion(),
	}
	v.frame = newFrame(v.Assignment+": the class", baseStyle+classStyle, classScript)
	v.addFigures(x.people)
	v.Mistakes, v.Ungrouped = x.mistakes()

	byID, byName := map[string]*person{}, map[string]*person{}
	for _, who := range x.people {
		if other := byName[who.Name]; other != nil {
			who.Namesake, other.Namesake = true, true
		}
		byID[who.ID], byName[who.Name] = who, who
		row := gridRow{who, make([]*status, len(x.columns))}
		copy(row.Statuses, who.statuses)
		v.Rows = append(v.Rows, row)
		v.AnyDeductions = v.AnyDeductions || who.Deductions > 0
		if who.Late {
			v.Late = append(v.Late, who)
		}
	}
	v.Unused = lists.Map(x.class.Unused, func(u result.Unused) unusedEntry { return unusedEntry{u, byID[u.Student]} })
	return render("class.html", v)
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
