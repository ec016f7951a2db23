// Package result is the stored verdict on one submission. Its JSON is a contract:
// fields may be added, never renamed or removed.
package result

import "time"

// Format is the version of the JSON that this release writes.
const Format = 1

// Verdicts speak of behaviour alone. Pass, Fail and NotJudged are also statuses of a rule.
const (
	Pass      = "pass"
	Fail      = "fail"
	Unbuilt   = "unbuilt"
	NotJudged = "not-judged"
	Note      = "note"
)

// NoSamples is the verdict on the samples of an assignment that has none.
const NoSamples = "none"

// Result is everything that a report needs.
type Result struct {
	Format     int     `json:"format"`
	Assignment string  `json:"assignment"`
	Submission string  `json:"submission"`
	Seed       uint64  `json:"seed"`
	Cases      int     `json:"cases"`
	Verdict    string  `json:"verdict"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	// Problem holds the compiler's words for Unbuilt, or the cause and cure for NotJudged.
	Problem string `json:"problem,omitempty"`
	// Cause is as in a Failure, for a submission that is Unbuilt.
	Cause string `json:"cause,omitempty"`
	// Unclear says that the problem lies in the files handed in, so that judging them again cannot help.
	Unclear    bool        `json:"unclear,omitempty"`
	Rules      []Rule      `json:"rules"`
	Deductions []Deduction `json:"deductions"`
	// Samples is Pass or Fail for the handout's examples alone, or NoSamples. It is empty unless all rules were run.
	Samples string `json:"samples,omitempty"`
	// Settings are the assignment's settings as they were in force.
	Settings map[string]string `json:"settings,omitempty"`
	Version  string            `json:"version"`
	// Toolchain and Sandbox say how the submission was built and run.
	Toolchain string `json:"toolchain,omitempty"`
	Sandbox   string `json:"sandbox,omitempty"`
	// Fresh says that source code was judged with a new process for each case.
	Fresh bool `json:"fresh,omitempty"`
	// Repairs say what was changed or left out to make the submission build.
	Repairs []string `json:"repairs,omitempty"`
	// The hashes cover the files of each.
	AssignmentHash string `json:"assignment_hash,omitempty"`
	SubmissionHash string `json:"submission_hash,omitempty"`
	// Run and Upload tie a result to its Class and Student.
	Run    string `json:"run,omitempty"`
	Upload string `json:"upload,omitempty"`
	// Conditions stands for all that decides the verdicts besides the submission: the machine too, but no points.
	Conditions string `json:"conditions,omitempty"`
}

// Rule is the verdict on one rule of the assignment.
type Rule struct {
	ID        string  `json:"id"`
	Text      string  `json:"text"`
	Status    string  `json:"status"`
	Cases     int     `json:"cases"`
	Points    float64 `json:"points"`
	MaxPoints float64 `json:"max_points"`
	// Known marks a rule on the list of known failures: failing is expected, and passing is an error.
	Known bool `json:"known_failure,omitempty"`
	// Hidden says that students must not see the Failure or the Problem, which can hold an input and its answer.
	Hidden  bool     `json:"hidden,omitempty"`
	Failure *Failure `json:"failure,omitempty"`
	// Problem says why the rule is not judged, if there is no Failure to show.
	Problem string `json:"problem,omitempty"`
	// Elapsed is how long its cases took. It is not stored, so that equal work gives equal files.
	Elapsed time.Duration `json:"-"`
}

// Failure is the proof of a failure, a note or a flaky run.
type Failure struct {
	Kind  string `json:"kind"`
	Input string `json:"input"`
	// About says what the input is and how to try it, unless it is what one types to the program.
	About string `json:"about,omitempty"`
	// Paste, if set, is the same case as the lines that build and run this program in a shell.
	Paste string `json:"paste,omitempty"`
	// Typed says that Output and Expected read like a terminal, with each line of Input where it was typed.
	Typed bool `json:"typed,omitempty"`
	// Line counts the program's output from 1; 0 if no one line is at fault.
	Line int `json:"line"`
	// Want and Got are that line. Empty means that there is none; a blank line is "\n".
	Want        string `json:"want"`
	Got         string `json:"got"`
	Explanation string `json:"explanation"`
	Diagnosis   string `json:"diagnosis"`
	// Cause is what was observed. Its first sentence is the same for all programs with this kind of cause.
	Cause  string  `json:"cause,omitempty"`
	Places []Place `json:"places,omitempty"`
	// Group is equal for the programs that fail this rule in the same way, and empty if that cannot be told.
	Group string `json:"group,omitempty"`
	// SameAs is the id of an earlier rule whose failure has been shown to be the same mistake.
	SameAs string `json:"same_as,omitempty"`
	// Expected is the reference's whole output, where the rule has one to show.
	Expected string `json:"expected,omitempty"`
	// Output and Stderr are what the program printed, cut to a bounded size.
	Output     string `json:"output,omitempty"`
	Stderr     string `json:"stderr,omitempty"`
	Rerun      string `json:"rerun,omitempty"`
	ShrinkRuns int    `json:"shrink_runs"`
}

// The evidence for a Place.
const (
	// Stopped says that the program crashed there, or that a sanitizer ended it there.
	Stopped = "stopped"
	// Warning says that the compiler doubts the line.
	Warning = "warning"
	// Repair says that the rule passes after one small edit there.
	Repair = "repair"
)

// A Place is a line of the student's own code that has to do with a failure.
type Place struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Evidence string `json:"evidence"`
	// Source is that line, without its indentation.
	Source string `json:"source"`
	// Message says in a whole sentence what is known of the line.
	Message string `json:"message"`
	// Edit describes the repair. It can give the solution away, so only the instructor may see it.
	Edit string `json:"edit,omitempty"`
}

// Deduction is one breach of a structure rule.
type Deduction struct {
	Rule    string  `json:"rule"`
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Points  float64 `json:"points"`
	Message string  `json:"message"`
	// Text is what the rule demands.
	Text string `json:"text,omitempty"`
	// Source is the student's code round that line.
	Source []SourceLine `json:"source,omitempty"`
}

// A SourceLine is a line of a submission.
type SourceLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// ExitStatus is 0 if the submission conforms, 1 if it does not, and 2 if that could not be told.
func (r *Result) ExitStatus() int {
	if r.Verdict == Unbuilt || len(r.Deductions) > 0 {
		return 1
	}
	unjudged := r.Verdict == NotJudged
	for _, rule := range r.Rules {
		switch {
		case rule.Status == NotJudged:
			unjudged = unjudged || rule.MaxPoints > 0
		case rule.Known != (rule.Status == Fail):
			return 1
		}
	}
	if unjudged {
		return 2
	}
	return 0
}
