package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// maxReasonBytes bounds what the class page keeps of one reason.
const maxReasonBytes = 1000

// An Index collects the class page. It keeps a summary of each student and of each of their
// mistakes, so that it stays small however much the programs printed.
type Index struct {
	class     *result.Class
	people    []*person
	columns   []column
	toConfirm []largeDeduction
	// slips are the failures of rules, and breaches those of structure rules.
	slips, breaches []*slip
	// votes are the failures of the voters, who pass the samples. Sampled says that there are any samples.
	votes   []vote
	voters  int
	sampled bool
	// Students who share a reason are listed under it once.
	unmarked, partly, pending, repairs reasons
	versions, sandboxes, toolchains    []string
	// skips are the rules that were left out, and built counts the programs that they could have been applied to.
	skips reasons
	built int
	// groups is worked out when it is first needed.
	groups []*Group
}

// A person is a student's row of the grid.
type person struct {
	ID, Name, Email, Submitted string
	// Namesake says that another student has this name, so that it needs the ID beside it.
	Namesake                bool
	Late, Unbuilt, Adjusted bool
	Missing, Given          bool
	Absent, Unlisted        bool
	Reviewed, Provisional   bool
	Copy, Outdated          bool
	Points, Max             float64
	Deductions              int
	Deducted                float64
	// statuses follow the columns known when the student was added. A rule not tried is nil.
	statuses []*status
	// codeless says that the folder has a result without its code.
	codeless         bool
	upload, likeness string
	comments         []result.Comment
}

// A column is a rule that some student's result has.
type column struct {
	ID, Text string
	Failed   int
}

// A reason is something to tell the instructor about some students.
type reason struct {
	Text     string
	Students []*person
}

type reasons []reason

func (rs *reasons) add(why string, who *person) {
	why = text.Clip(strings.TrimSpace(text.NormalizeNewlines(why)), maxReasonBytes)
	i := slices.IndexFunc(*rs, func(r reason) bool { return r.Text == why })
	if i < 0 {
		i, *rs = len(*rs), append(*rs, reason{Text: strings.Clone(why)})
	}
	(*rs)[i].Students = lists.Add((*rs)[i].Students, who)
}

// NewIndex starts the page of a class.
func NewIndex(class *result.Class) *Index { return &Index{class: class} }

// Add puts a student on the page.
func (x *Index) Add(s result.Standing) {
	who := &person{
		ID: s.ID, Name: nameOf(s.Student), Email: s.Email, Submitted: s.Submitted, Late: s.Late,
		Missing: s.Result == nil, Given: s.Mark.Given, Points: s.Mark.Points, Max: s.Mark.Max,
		Adjusted: len(s.Mark.Steps) > 0, Absent: s.Absent, Unlisted: s.Unlisted, Reviewed: s.Reviewed,
		Provisional: s.Mark.Given && len(s.Mark.Pending) > 0, codeless: s.Result != nil && s.Code == nil,
		upload: s.Upload, comments: s.Mark.Comments, Outdated: s.Mark.HasOutdated(),
	}
	x.people, x.groups = append(x.people, who), nil
	if s.Absent {
		return
	} else if s.Code != nil && s.Code.Likeness != "" && s.Result != nil {
		// A library's names are taken for the student's own, so only equal results show that nothing else differs.
		statuses := lists.Map(s.Result.Rules, func(r result.Rule) string { return r.Status })
		who.likeness = fmt.Sprint(s.Code.Likeness, statuses)
	}
	for _, entry := range s.Mark.Pending {
		x.pending.add(entry, who)
	}
	whys := whyUnjudged(s)
	list := &x.partly
	if !who.Given {
		list = &x.unmarked
		if len(whys) == 0 {
			whys = []string{cmp.Or(strings.Join(s.Mark.Pending, "\n"), "No rule was judged.")}
		}
	}
	for _, why := range whys {
		list.add(why, who)
	}
	if s.Result != nil {
		x.addResult(who, s.Result)
		x.addIfLarge(who, s)
	}
}

func (x *Index) addResult(who *person, r *result.Result) {
	who.Unbuilt = r.Verdict == result.Unbuilt
	who.Deductions, who.Deducted = len(r.Deductions), -result.Cost(r.Deductions)
	x.versions, x.sandboxes = appendNew(x.versions, r.Version), appendNew(x.sandboxes, r.Sandbox)
	x.toolchains = appendNew(x.toolchains, r.Toolchain)
	for _, repair := range r.Repairs {
		x.repairs.add(repair, who)
	}
	x.slips = append(x.slips, slipsOf(who, r)...)
	x.addDeductions(who, r.Deductions)
	x.addVotes(who, r)
	if who.Unbuilt {
		return // No rule was tried.
	}
	if r.Problem == "" {
		x.built++
		for _, why := range unapplied(r) {
			x.skips.add(why, who)
		}
	}
	untried := untriedIn(report.Findings(r))
	for _, rule := range r.Rules {
		i := slices.IndexFunc(x.columns, func(c column) bool { return c.ID == rule.ID })
		if i < 0 {
			i, x.columns = len(x.columns), append(x.columns, column{ID: rule.ID, Text: rule.Text})
		}
		who.statuses = append(who.statuses, make([]*status, len(x.columns)-len(who.statuses))...)
		who.statuses[i] = new(statusOf(rule, untried))
		if rule.Status == result.Fail {
			x.columns[i].Failed++
		}
	}
}

// unapplied tells of the rules that a score leaves out, such as structure rules in another language.
func unapplied(r *result.Result) (whys []string) {
	byProblem := map[string][]string{}
	for _, rule := range r.Rules {
		if rule.Status == result.NotJudged && rule.Problem != "" && rule.MaxPoints == 0 {
			byProblem[rule.Problem] = append(byProblem[rule.Problem], rule.ID)
		}
	}
	for _, problem := range slices.Sorted(maps.Keys(byProblem)) {
		whys = append(whys, "Not applied, at no cost: "+strings.Join(byProblem[problem], ", ")+".\n"+problem)
	}
	return whys
}

// skipped splits the rules that were left out into those that nobody was held to, and the others.
func (x *Index) skipped() (forAll []string, forSome reasons) {
	all, forSome := lists.Split(x.skips, func(r reason) bool { return len(r.Students) == x.built })
	return lists.Map(all, func(r reason) string { return "A check was skipped for everyone. " + r.Text }), forSome
}

// Alerts are what the instructor must read before anything else. They are raw text.
func (x *Index) Alerts() []string {
	alerts, _ := x.skipped()
	// The trial of the assignment may have warned of the same, with the same cure.
	repeats := func(warning string) bool {
		return slices.ContainsFunc(alerts, func(alert string) bool {
			_, cure, _ := strings.Cut(alert, "\n")
			return strings.HasSuffix(warning, cure)
		})
	}
	return slices.Concat(alerts, lists.Without(x.class.AllWarnings(), repeats))
}

// Codeless tells how to get the code shown, if some results were stored without it.
func (x *Index) Codeless() string {
	n := len(lists.Where(x.people, func(p *person) bool { return p.codeless }))
	if n == 0 {
		return ""
	}
	return "The code of " + text.Count(n, "student") + " is not shown. " + codelessCure
}

const codelessCure = "An earlier release of umpire kept no code with the results. To get it shown, " +
	"run `umpire grade` again with the same download and --out folder; your adjustments and comments stay."

// Copies lists the sets of students whose programs are the same apart from names, comments and layout.
func (x *Index) Copies() [][]*person {
	var order []string
	sets := map[string][]*person{}
	for _, who := range lists.Where(x.people, func(p *person) bool { return p.likeness != "" }) {
		if sets[who.likeness] = append(sets[who.likeness], who); len(sets[who.likeness]) == 2 {
			order = append(order, who.likeness)
		}
	}
	return lists.Map(order, func(likeness string) []*person { return sets[likeness] })
}

// whyUnjudged gives the causes, with their cures, of whatever keeps a score from being final.
func whyUnjudged(s result.Standing) []string {
	r := s.Result
	switch {
	case r == nil:
		return []string{cmp.Or(s.Missing, "There is no result: run umpire grade again.")}
	case r.Final():
		return nil
	case r.Problem != "":
		return []string{r.Problem}
	}
	var whys []string
	for _, rule := range r.Rules {
		switch {
		case rule.Status != result.NotJudged || rule.MaxPoints == 0:
		case report.Flaky(rule):
			whys = append(whys, "Rule "+rule.ID+" failed once and not again. The evidence is on the student's page: "+
				"decide by hand.")
		default:
			whys = append(whys, "Rule "+rule.ID+": "+cmp.Or(rule.Problem, "not judged."))
		}
	}
	return whys
}

const (
	// largeShare of the maximum score, or more, is too much to take for the shape of code unseen.
	largeShare = 0.25
	// deductionsShown is for each student, whose own page has them all.
	deductionsShown = 3
)

// A largeDeduction is what structure rules have cost one student.
type largeDeduction struct {
	Of                   *person
	Lost, Score, Without float64
	Largest              []result.Deduction
	More                 int
}

// addIfLarge passes over a student whose score the instructor has set, and so has seen to.
func (x *Index) addIfLarge(who *person, s result.Standing) {
	r := s.Result
	d := largeDeduction{Of: who, Lost: result.Round(result.Cost(r.Deductions)), Score: r.Score}
	d.Without = lists.Sum(r.Rules, func(rule result.Rule) float64 { return rule.Points })
	if !who.Given || s.HandSet != nil || d.Lost == 0 || d.Lost < largeShare*r.MaxScore {
		return
	}
	costly := lists.Without(r.Deductions, func(d result.Deduction) bool { return d.Points == 0 })
	slices.SortStableFunc(costly, func(a, b result.Deduction) int { return cmp.Compare(b.Points, a.Points) })
	d.Largest = slices.Clone(costly[:min(len(costly), deductionsShown)])
	d.More = len(r.Deductions) - len(d.Largest)
	x.toConfirm = append(x.toConfirm, d)
}

// ToConfirm lists the ids of the students whose deductions head the page.
func (x *Index) ToConfirm() []string {
	return lists.Map(x.toConfirm, func(d largeDeduction) string { return d.Of.ID })
}
