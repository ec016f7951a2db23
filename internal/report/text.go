package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

func textReport(r *result.Result, o Options) string {
	p := page{color: o.Color}
	p.overview(r)
	for _, lead := range leads(entries(r)) {
		p.finding(lead)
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

func (p *page) table(rules []*entry) {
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
	faults, others := remarks(r)
	gist, remarks := score(r), slices.Concat(faults, others)
	// "FAIL: 20 of 20 points" would seem to contradict itself.
	if r.ExitStatus() == 1 && Points(r.Score) == Points(r.MaxScore) {
		gist, remarks = strings.Join(faults, ", "), others
		if r.MaxScore > 0 {
			gist += ", at no cost to the mark"
		}
	}
	line := []span{word, {bold, " " + gist}}
	if len(remarks) > 0 {
		line = append(line, span{plain, " (" + strings.Join(remarks, ", ") + ")"})
	}
	p.line(line...)
}

// score never passes off points that were not judged as points lost.
func score(r *result.Result) string {
	unjudged := lists.Where(ruleEntries(r), func(e *entry) bool { return e.state.unjudged() })
	open := lists.Sum(unjudged, func(e *entry) float64 { return e.rule.MaxPoints })
	earned := Points(r.Score) + " of " + PointsInWords(r.MaxScore)
	switch {
	case r.Verdict == result.NotJudged && (open == 0 || r.Score == 0):
		return "no score"
	case open > 0:
		return earned + " so far, " + Points(open) + " not judged"
	}
	return earned
}

// remarks counts what makes the submission fail, and what else stands between it and a clean pass.
func remarks(r *result.Result) (faults, others []string) {
	if r.Verdict == result.Unbuilt {
		return []string{doesNotCompile}, nil
	}
	all := entries(r)
	count := func(to *[]string, s state, noun string) {
		if found := lists.Where(all, func(e *entry) bool { return e.state == s }); len(found) > 0 {
			*to = append(*to, text.Count(len(found), noun))
		}
	}
	count(&faults, failed, "failed rule")
	count(&faults, deducted, "deduction")
	count(&faults, nowPasses, "outdated known failure")
	count(&others, flaky, "flaky rule")
	count(&others, knownFailure, "known failure")
	count(&others, noted, "note")
	return faults, others
}
