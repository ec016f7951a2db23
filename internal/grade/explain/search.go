package explain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/repair"
	"github.com/umpire/umpire/internal/grade/repair/edit"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// search adds the places that only edited runs can show, to the rules of one workshop.
func (x *Explainer) search(ctx context.Context, s *Submission, w *lang.Workshop) {
	files := lists.Where(s.filesOf(w), func(f *shape.File) bool { return len(f.Functions) > 0 })
	rules := lists.Where(s.Rules, func(r *Rule) bool { return s.workshop(r) == w && r.repeats() })
	// An assignment that caps its cases has dear ones. A rule that fails like an earlier one needs no runs of its
	// own, and its proof has cost some.
	const leastRuns, runsOfProof = 300, 80
	runs := min(x.UsualCases+x.UsualCases/5, repair.MostRuns)
	search := repair.Search{Workshop: w, Level: x.Level, Seed: s.Seed, Files: files}
	clues := edit.Clues{Solution: x.solution()}
	var failed []*repair.Rule
	for i, r := range rules {
		rule := &repair.Rule{Entry: r.Route.Entry(), Check: r.Check, Proof: r.Proof, Runs: r.runs}
		if search.Rules = append(search.Rules, rule); r.Proof != nil {
			rule.Reaches, failed = r.reach(files), append(failed, rule)
			alike := func(first *Rule) bool { return first.Proof != nil && s.sameMistake(first, r) }
			if at := slices.IndexFunc(rules[:i], alike); at >= 0 {
				rule.Like, runs = search.Rules[at], runs-runsOfProof
			}
			rule.Unsafe = r.stop.checked && r.stop.what != leaks
			clues.Leaks = clues.Leaks || r.stop.what == leaks
			clues.Wrong = lists.Add(clues.Wrong, r.wrongTexts()...)
		}
	}
	if len(files) == 0 || len(failed) == 0 {
		return
	}
	search.Runs = max(runs, leastRuns)
	for _, e := range edit.All(files, clues) {
		// Building may have changed a line, which is then not the student's to mend.
		asWritten := lineOf(e.File.Text, e.Line) == lineOf(string(s.own(e.File.Path).Data), e.Line)
		reaches := func(r *repair.Rule) bool { return r.Reaches(e.File, e.Function) }
		if asWritten && slices.ContainsFunc(failed, reaches) {
			search.Edits = append(search.Edits, &e)
		}
	}
	findings := x.once(ctx, &search, rules)
	// An edit may only hard-code the answers of a narrow rule, if the function works no better elsewhere.
	isTrick := func(i int) bool {
		e := search.Edits[findings[i].Edit-1]
		for j, other := range rules {
			if rules[i].failsAlways() && other.failsAlways() && findings[j].Edit == 0 &&
				search.Rules[j].Reaches(e.File, e.Function) && !rules[i].cause.Related {
				return true
			}
		}
		return false
	}
	for i, found := range findings {
		if found.Edit > 0 && !isTrick(i) {
			s.addRepair(rules[i], search.Edits[found.Edit-1])
		}
		if f := files[found.File]; found.Loop > 0 {
			s.add(rules[i], result.Place{
				File: f.Path, Line: f.Line(found.Loop), Evidence: result.Stopped,
				Message: "The program keeps repeating this loop.",
			})
		}
	}
}

func (s *Submission) addRepair(r *Rule, e *edit.Edit) {
	p := result.Place{
		File: e.File.Path, Line: e.Line, Evidence: result.Repair,
		Message: "One small change at this line makes every case of this rule pass.",
	}
	if e.Beside.To > 0 {
		side := map[bool]string{true: "before", false: "after"}[e.Splices[0].Start == e.File.Start(e.Beside)]
		p.Message = "One short statement, added " + side + " this line, makes every case of this rule pass."
	}
	if s.Edits {
		p.Edit = e.String()
	}
	r.mendedBy = fmt.Sprintf("%p", e)
	s.add(r, p)
}

// wrongTexts returns a few wanted lines or texts, each with what the program gave instead.
func (r *Rule) wrongTexts() (pairs [][2]string) {
	const most, longest = 2, 300
	bare := func(s string) string {
		if r.Route.Dialect != nil && len(s) > 1 && (s[0] == '"' || s[0] == '\'') {
			if inside, err := strconv.Unquote(`"` + s[1:len(s)-1] + `"`); err == nil {
				return inside
			}
		}
		return s
	}
	for _, run := range append([]cases.Run{{Failure: r.Proof}}, r.runs...) {
		if f := run.Failure; f != nil && len(pairs) < most && f.Want != f.Got && len(f.Want)+len(f.Got) < longest {
			pairs = lists.Add(pairs, [2]string{bare(f.Want), bare(f.Got)})
		}
	}
	return pairs
}

type searched struct {
	sync.Mutex
	found []repair.Finding
}

// once spares the search for a program that differs from an earlier one only in comments, layout and the
// names of variables, and that fails alike.
func (x *Explainer) once(ctx context.Context, search *repair.Search, rules []*Rule) []repair.Finding {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, search.Seed, search.Runs, len(search.Edits))
	for _, r := range rules {
		if _, _ = fmt.Fprintln(sum, r.ID, r.Check.Cases); r.Proof != nil {
			_, _ = fmt.Fprintf(sum, "%q %q %q\n", r.Proof.Input, r.Proof.Kind, r.Told.Group)
		}
	}
	for _, f := range search.Files {
		_, _ = fmt.Fprintf(sum, "%q\n", essenceOf(f))
	}
	held, _ := x.searches.LoadOrStore(string(sum.Sum(nil)), &searched{})
	known := held.(*searched)
	known.Lock()
	defer known.Unlock()
	if known.found == nil {
		if found := search.Run(ctx); ctx.Err() == nil {
			known.found = found
		}
	}
	return known.found
}

var defines = text.Pattern(`(?m)^[ \t]*#[ \t]*(?:define|include)\b.*`)

// essenceOf returns the tokens of a file with its variables numbered, and where its statements end.
func essenceOf(f *shape.File) (essence []string) {
	variables := map[string]string{}
	for _, fn := range f.Functions {
		for _, v := range fn.Variables {
			if variables[v.Name] == "" {
				variables[v.Name] = "#" + strconv.Itoa(len(variables))
			}
		}
		for s := range fn.All() {
			essence = append(essence, strconv.Itoa(s.To))
		}
	}
	for i, t := range f.Tokens {
		if number := variables[t.Text]; number != "" && !f.Is(i-1, ". ->") && !f.Is(i+1, "(") {
			t.Text = number
		}
		essence = append(essence, t.Text)
	}
	// Macros are no tokens, and yet decide what the program does.
	return append(essence, defines().FindAllString(f.Text, -1)...)
}
