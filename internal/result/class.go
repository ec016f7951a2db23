package result

import (
	"math"
	"slices"
	"strings"
)

// A Class is what a folder of results was graded from. With the results and the
// adjustments, it is all that marks and pages are made of. Its JSON is a contract too.
type Class struct {
	Format     int     `json:"format"`
	Assignment string  `json:"assignment"`
	Title      string  `json:"title"`
	MaxScore   float64 `json:"max_score"`
	Policy     Policy  `json:"policy"`
	Seed       uint64  `json:"seed"`
	Cases      int     `json:"cases"`
	// Run stands for all that decides a result besides the submission and the machine. A result
	// with another Run is left from an earlier one, and does not count.
	Run string `json:"run"`
	// Identity is nil in a class that the first release stored.
	Identity *Identity `json:"identity,omitempty"`
	// Check has the assignment and the flags with which `umpire check` judges as this run did. The assignment is
	// an absolute path, or else a built-in one's name. An earlier release did not store this.
	Check []string `json:"check,omitempty"`
	// CanvasMax, if not 0, is the maximum that the marks for Canvas are scaled to.
	CanvasMax float64 `json:"canvas_max,omitempty"`
	// Warnings are for the instructor, about the download and the assignment.
	Warnings []string `json:"warnings,omitempty"`
	// JudgingWarnings came up while submissions were judged, and last as long as their results.
	JudgingWarnings []string `json:"judging_warnings,omitempty"`
	// Layout is "folder", "canvas", "moodle", "blackboard", "brightspace", "github" or "gradescope".
	Layout   string    `json:"layout"`
	Shards   int       `json:"shards"`
	Students []Student `json:"students"`
	Unused   []Unused  `json:"unused"`
}

// AllWarnings lists the warnings of both sorts.
func (c *Class) AllWarnings() []string { return slices.Concat(c.Warnings, c.JudgingWarnings) }

// HasFolder reports whether the assignment is known to be a folder of the instructor's, whose files a cure may name.
func (c *Class) HasFolder() bool { return len(c.Check) > 0 && strings.ContainsAny(c.Check[0], `/\`) }

// An Identity tells an edited, renamed or moved assignment from another. All but Rules are hashes.
type Identity struct {
	Place string `json:"place"`
	// Rules are their ids.
	Rules []string `json:"rules"`
	// Solution has an item for each file.
	Solution []string `json:"solution,omitempty"`
	// Samples has an item for each, or else one for the rules' texts and the script together.
	Samples []string `json:"samples"`
}

// A Student is whoever handed in one submission, which may be a group.
type Student struct {
	// ID is the folder's name or the LMS's id. It is unique in any letter case, and safe as a file name.
	ID    string `json:"id"`
	Name  string `json:"name"`
	Email string `json:"email,omitempty"`
	// Members are the people behind a group's submission, where the download names them.
	Members []Member `json:"members,omitempty"`
	// Late is the LMS's mark. It costs nothing until the adjustments say how late.
	Late bool `json:"late,omitempty"`
	// Submitted is "2006-01-02 15:04:05" as the download has it, if it does.
	Submitted string `json:"submitted,omitempty"`
	// Entries are the files or folders of the download that were judged.
	Entries []string `json:"entries,omitempty"`
	// Shard counts from 1.
	Shard int `json:"shard"`
	// Upload changes whenever the submission does. A result with another Upload does not count.
	Upload string `json:"upload"`
	// Absent is someone on the roster of whom the download has nothing. Unlisted is the other way round.
	Absent, Unlisted bool `json:"-"`
}

// A Member is one person of a group, who gets a gradebook row of their own.
type Member struct {
	// ID is Gradescope's student id or the GitHub login. It may be empty.
	ID    string `json:"id"`
	Name  string `json:"name"`
	Email string `json:"email,omitempty"`
}

// Unused is an entry of the download that was not judged.
type Unused struct {
	Path string `json:"path"`
	// Student is the ID of its owner, if it has one.
	Student string `json:"student,omitempty"`
	Why     string `json:"why"`
}

// A Standing is all that is known of one student.
type Standing struct {
	Student
	// Result is nil if there is none that counts; Missing then says why, with the cure.
	Result  *Result
	Missing string
	// Code is nil if none is kept of this upload.
	Code *Code
	Mark Mark
	// Reviewed says that the instructor has ticked off this upload.
	Reviewed bool
	// HandSet is the score that the instructor has put in place of the result's, if any.
	HandSet *float64
}

// A Mark is what goes into the gradebook.
type Mark struct {
	// Given is false while the score is unknown or only a lower bound. Points is then no mark, and not a zero.
	Given       bool
	Points, Max float64
	// WhyNot says in one line why no mark is given.
	WhyNot string
	// Steps lead from the result's score to Points, and are empty if the two are the same.
	Steps []Step
	// Comment is the instructor's on the whole work, and Comments are those that stand beside it.
	Comment  string
	Comments []Comment
	// Pending tells the instructor what is still to be entered.
	Pending []string
}

// HasOutdated reports whether any of the Comments is.
func (m Mark) HasOutdated() bool {
	return slices.ContainsFunc(m.Comments, func(c Comment) bool { return c.Outdated })
}

// A Comment is the instructor's, for one student. It is on a line, on a rule that was failed, or on neither.
type Comment struct {
	Text   string
	Points float64
	Rule   string
	File   string
	Line   int
	// Source is what stood on that line when the comment was written.
	Source string
	// Outdated says that the line has changed since, or that the rule no longer fails.
	Outdated bool
	// Key is the same for all students who have this comment, and changes when it is edited.
	Key string
}

// UnbuiltRule stands for the Rule of a comment on code that does not compile. No id has a space.
const UnbuiltRule = "does not compile"

// A Step is one adjustment, such as "3 hours late" and -7.5.
type Step struct {
	Reason string
	Points float64
}

// A Policy is how an assignment turns scores into marks.
type Policy struct {
	// Manual is how many points the instructor enters by hand, on top of the score.
	Manual float64 `json:"manual,omitempty"`
	// Late is in order of hours. Only the last band that is reached applies.
	Late []LateBand `json:"late,omitempty"`
}

// A LateBand is the penalty for work that is over Hours late.
type LateBand struct {
	Hours float64 `json:"hours"`
	// Inclusive takes in work that is exactly Hours late.
	Inclusive bool `json:"inclusive,omitempty"`
	// Percent of the mark and Points are lost once, or for every PerHours begun since the deadline.
	Percent  float64 `json:"percent,omitempty"`
	Points   float64 `json:"points,omitempty"`
	PerHours float64 `json:"per_hours,omitempty"`
	// RoundDown makes what is left a whole number.
	RoundDown bool `json:"round_down,omitempty"`
}

// AfterLateness returns what is left of a mark for work that is so many hours late.
func (p Policy) AfterLateness(mark, hours float64) float64 {
	var band LateBand
	for _, b := range p.Late {
		if hours > 0 && (hours > b.Hours || b.Inclusive && hours == b.Hours) {
			band = b
		}
	}
	times := 1.0
	if band.PerHours > 0 {
		times = max(1, math.Ceil(Round(hours/band.PerHours)))
	}
	left := Round(max(0, mark-times*(mark*band.Percent/100+band.Points)))
	if band.RoundDown {
		return math.Floor(left)
	}
	return left
}

// Published is what the instructor was last told of a class. No mark depends on it.
type Published struct {
	Format int `json:"format"`
	// The keys are students' ids. A student without a mark has nil.
	Marks   map[string]*float64 `json:"marks"`
	Uploads map[string]Scored   `json:"uploads"`
}

// Scored is a student's upload, and the score that was set by hand, if any.
type Scored struct {
	Upload string   `json:"upload"`
	Score  *float64 `json:"score,omitempty"`
	// ScoreFor is the upload that the student had when the score was set.
	ScoreFor string `json:"score_for,omitempty"`
}
