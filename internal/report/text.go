package report

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

func textReport(r *result.Result, o Options) string {
	p := page{color: o.Color}
	p.overview(r)
	for _, group := range findings(r) {
		p.finding(group)
		p.line()
	}
	p.verdict(r)
	return p.String()
}

// overview writes what was checked, and the table of rules.
func (p *page) overview(r *result.Result) {
	title := []span{{bold, label(r.Assignment)}}
	if r.Submission != "" {
		title = append(title, span{plain, ": " + label(r.Submission)})
	}
	if r.Cases > 0 {
		title = append(title, span{faint, fmt.Sprintf(" (%s, seed %d)", text.Count(r.Cases, "case"), r.Seed)})
	}
	p.line(title...)
	if r.Toolchain != "" {
		p.field("built", span{plain, label(r.Toolchain)}, span{faint, " (sandbox: " + label(r.Sandbox) + ")"})
	}
	for _, repair := range r.Repairs {
		p.fields("repair", wrap(label(repair)))
	}
	p.line()
	if rules := ruleEntries(r); len(rules) > 0 {
		p.table(rules)
		p.line()
	}
}

func (p *page) table(rules []entry) {
	rows := [][4]span{{{faint, "rule"}, {faint, "status"}, {faint, "points"}, {faint, "cases"}}}
	for _, e := range rules {
		earned := Points(e.rule.Points)
		if e.state.unjudged() {
			earned = "?"
		}
		rows = append(rows, [4]span{
			{plain, label(e.name)},
			{e.state.style(), e.state.String()},
			{plain, earned + "/" + Points(e.rule.MaxPoints)},
			{plain, humanize.Comma(int64(e.rule.Cases))},
		})
	}
	var widths [4]int
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], width(cell.text))
		}
	}
	for _, row := range rows {
		for i, pad := range []func(string, int) string{padRight, padRight, padLeft, padLeft} {
			row[i].text = "  " + pad(row[i].text, widths[i])
		}
		p.line(row[:]...)
	}
}

// verdict writes the last line. Its first word agrees with the exit status.
func (p *page) verdict(r *result.Result) {
	word := [...]span{{green, "PASS:"}, {red, "FAIL:"}, {yellow, "NOT JUDGED:"}}[r.ExitStatus()]
	line := []span{word, {bold, " " + score(r)}}
	if remarks := remarks(r); len(remarks) > 0 {
		line = append(line, span{plain, " (" + strings.Join(remarks, ", ") + ")"})
	}
	p.line(line...)
}

// score never passes off points that were not judged as points lost.
func score(r *result.Result) string {
	unjudged := lists.Where(ruleEntries(r), func(e entry) bool { return e.state.unjudged() })
	open := lists.Sum(unjudged, func(e entry) float64 { return e.rule.MaxPoints })
	earned := Points(r.Score) + " of " + PointsInWords(r.MaxScore)
	switch {
	case r.Verdict == result.NotJudged && (open == 0 || r.Score == 0):
		return "no score"
	case open > 0:
		return earned + " so far, " + Points(open) + " not judged"
	}
	return earned
}

// remarks counts what stands between the submission and a clean pass.
func remarks(r *result.Result) []string {
	if r.Verdict == result.Unbuilt {
		return []string{doesNotCompile}
	}
	all := entries(r)
	var remarks []string
	for _, kind := range []struct {
		state state
		noun  string
	}{
		{failed, "failed rule"}, {deducted, "deduction"}, {nowPasses, "outdated known failure"},
		{flaky, "flaky rule"}, {knownFailure, "known failure"}, {noted, "note"},
	} {
		found := lists.Where(all, func(e entry) bool { return e.state == kind.state })
		if len(found) > 0 {
			remarks = append(remarks, text.Count(len(found), kind.noun))
		}
	}
	return remarks
}
