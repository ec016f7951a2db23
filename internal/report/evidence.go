package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// The kinds of failure that reports treat apart.
const (
	kindWrongOutput = "wrong-output"
	kindUnbuilt     = "unbuilt"
	kindMissing     = "missing"
)

// Evidence is a failure as every report and page shows it: without the edits, which are for the
// instructor, and without what would mislead or be said twice.
type Evidence struct {
	result.Failure
	// Ran is false if the code that the rule needs is missing or does not compile.
	Ran bool
	// Compiler has the compiler's words, if those are why.
	Compiler string
	// Calls says that the input is calls of functions, and Output is umpire's account of them.
	Calls bool
	// Withheld says that the rule is hidden, and ForStudent has taken its example away.
	Withheld bool

	silent bool
	ending string
}

var (
	// compilerQuote is how the explanation of an impossible call leads up to a compiler's words.
	compilerQuote = text.Pattern(`^(.*(?:does not compile|cannot compile this)):\n`)
	// callResult is the comment that follows a call in an account of calls.
	callResult = text.Pattern(` (?://| #) (?:returns|is|prints|throws|raises|leaves|sets|impossible:|stops:) `)
	// symptom is a clause with which a comparison says only that there is a difference.
	symptom = text.Pattern(`^(?:without its prompts, )?(?:the program printed (?:nothing|no answer)|` +
		`the output (?:ends too early|goes on after it should end|lacks something that this rule looks for)|` +
		`(?:numbers may|this rule allows a number to) be off by .*|` +
		`an answer is missing|this answer is one too many|` +
		`it printed .*, but printing is not returning)$`)
)

// EvidenceOf reads the failure of one rule, whatever else is told along with it.
func EvidenceOf(rule result.Rule) Evidence {
	e := Evidence{Failure: withoutEdits(*cmp.Or(rule.Failure, &result.Failure{}))}
	if rule.Status == result.Note || rule.Known {
		e.Cause, e.Places = "", nil
	}
	e.Places = onceEach(BestFirst(e.Places))
	if e.Withheld = rule.Hidden && e.Explanation == withheld; !e.Withheld {
		e.silent, e.ending = silence(e.Failure)
	}
	e.Ran = e.Kind != kindUnbuilt && e.Kind != kindMissing
	if e.Kind == kindUnbuilt {
		e.Compiler, e.Stderr = e.Stderr, ""
	} else if m := compilerQuote().FindStringSubmatch(e.Explanation); m != nil && e.Kind == kindMissing {
		e.Explanation, e.Compiler = m[1], e.Explanation[len(m[0]):]
	}
	e.Calls = tellsOfCalls(e.Input, e.Output) || tellsOfCalls(e.Input, e.Expected)
	if e.Calls && saysItAll(e.Failure) {
		e.Want, e.Got = "", ""
	}
	if e.Cause != "" {
		e.leaveToCause()
	}
	return e
}

// onceEach makes one place of those that name the same line.
func onceEach(places []result.Place) (once []result.Place) {
	for _, p := range places {
		sameLine := func(q result.Place) bool { return q.File == p.File && q.Line == p.Line }
		if at := slices.IndexFunc(once, sameLine); at >= 0 {
			once[at].Message += " " + p.Message
		} else {
			once = append(once, p)
		}
	}
	return once
}

func withoutEdits(f result.Failure) result.Failure {
	f.Places = slices.Clone(f.Places)
	for i := range f.Places {
		f.Places[i].Edit = ""
	}
	return f
}

// tellsOfCalls recognises an account of calls, which repeats each with its result in a comment.
func tellsOfCalls(input, output string) bool {
	first, _, _ := strings.Cut(output, "\n")
	return first != "" && strings.Contains(input, callIn(first)) && callResult().MatchString(output)
}

func callIn(told string) string {
	if at := callResult().FindStringIndex(told); at != nil {
		return told[:at[0]]
	}
	return told
}

// saysItAll reports whether a call has no two values to set side by side, only its explanation's words again.
func saysItAll(f result.Failure) bool {
	ourWords := slices.Contains([]string{"no change", "no exception", "nothing"}, f.Got)
	return f.Explanation != "" && (ourWords || f.Want == "" && strings.Contains(f.Explanation, f.Got))
}

// leaveToCause drops the words that the cause repeats or corrects, such as "the program printed
// nothing" of a program whose output was lost in a crash.
func (e *Evidence) leaveToCause() {
	said := func(words string) bool {
		return strings.Contains(strings.ToLower(e.Cause), strings.ToLower(strings.TrimSuffix(words, ".")))
	}
	// Where nothing else shows what went wrong, a silence must still be told.
	untold := e.silent && e.Kind == kindWrongOutput && e.Want == "" && !said("nothing")
	clauses := lists.Without(strings.Split(e.Explanation, "; "), func(clause string) bool {
		return symptom().MatchString(clause) && !untold || said(clause)
	})
	e.Explanation = strings.Join(clauses, "; ")
	if said(e.Diagnosis) {
		e.Diagnosis = ""
	}
}

// HasExample reports whether the input is of any use to the reader.
func (e Evidence) HasExample() bool {
	return !e.Withheld && (e.Ran || e.Kind == kindMissing && e.Compiler == "")
}

// Caption names the first characters in which Want and Got differ. It is empty if anyone can tell them apart.
func (e Evidence) Caption() string {
	if !bothHaveText(e.Want, e.Got) {
		return ""
	}
	d := differ(e.Want, e.Got)
	// A value has no line to end, and 15 for 1 needs no remark.
	if e.Calls && (d.want == "" || d.got == "") && unmistakable(firstCharacter(d.want+d.got)) {
		return ""
	}
	return d.caption()
}

// step is the line of the input that holds the faulty call, or 0 if that is unknown or needs no saying.
func (e Evidence) step() int {
	steps, told := text.Lines(e.Input), text.Lines(e.Output)
	if len(steps) < 2 || e.Line < 1 || e.Line > min(len(steps), len(told)) {
		return 0
	}
	if !strings.HasPrefix(steps[e.Line-1], callIn(told[e.Line-1])) {
		return 0
	}
	return e.Line
}
