package pages

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// A difference shows contextRows on each side of the fault, and folds up to foldedRows more.
const (
	contextRows = 4
	foldedRows  = 60
	// A fold takes room itself, so it pays only from this many rows on.
	fewestFolded = 3
)

// A difference is the expected output beside the program's.
type difference struct {
	Before, Open, After         []row
	DroppedBefore, DroppedAfter int
	// Muted says that lines other than the faulty one differ.
	Muted, HasFault bool
	// Calls says that the program's side was not printed, but is what its functions gave.
	Calls bool
}

// A row is two lines side by side. Its Kind is "same", "other" or "fault".
type row struct {
	Kind      string
	Want, Got side
}

// A side is one line of a row. Our words are Instead, so that no output can pass for them.
type side struct {
	Number  int
	Pieces  []piece
	Instead string
}

// A piece is visible text, which is Marked if the other side lacks it.
type piece struct {
	Text   string
	Marked bool
}

// compare sets f's outputs side by side. Exact says that its Want and Got are among the rows.
func compare(f *result.Failure) (d *difference, exact bool) {
	o := outputs{text.Lines(unixLines(f.Expected)), text.Lines(unixLines(f.Output))}
	pairs, fault, exact := o.locate(f)
	focus := fault
	if fault == none {
		focus = max(slices.IndexFunc(pairs, func(p pair) bool { return !o.same(p) }), 0)
	}
	from, to := focus-contextRows, focus+contextRows+1
	if from < fewestFolded {
		from = 0
	}
	if len(pairs)-to < fewestFolded {
		to = len(pairs)
	}
	first, last := max(from-foldedRows, 0), min(to+foldedRows, len(pairs))

	d = &difference{DroppedBefore: first, DroppedAfter: len(pairs) - last, HasFault: fault != none}
	var rows []row
	for i := first; i < last; i++ {
		p := pairs[i]
		r := row{Kind: "same", Want: plainSide(o.want, p.want), Got: plainSide(o.got, p.got)}
		switch {
		case i == fault && exact:
			r = faultRow(f.Want, f.Got, p)
		case i == fault:
			r.Kind = "fault"
		case !o.same(p):
			r.Kind, d.Muted = "other", true
		}
		rows = append(rows, r)
	}
	d.Before, d.Open, d.After = rows[:from-first], rows[from-first:to-first], rows[to-first:]
	return d, exact
}

func plainSide(lines []string, at int) side {
	if at == none {
		return side{}
	}
	return side{Number: at + 1, Pieces: []piece{{Text: text.Visible(text.Clip(lines[at], maxLineBytes))}}}
}

// wordPattern splits a line into words, numbers, spelled bytes and single other characters. Marking
// these whole is easier to read than marking the digits that two numbers do not happen to share.
var wordPattern = text.Pattern(`(?s)\\x[89A-F][0-9A-F]|[\pL\pM]+|\pN+|.`)

// faultRow marks what differs between a Failure's Want and Got.
func faultRow(want, got string, at pair) row {
	wantText, gotText := lineText(want), lineText(got)
	if max(len(wantText), len(gotText)) > maxLineBytes {
		wantText, gotText = report.Window(wantText, gotText)
	}
	wantWords, gotWords := wordPattern().FindAllString(wantText, -1), wordPattern().FindAllString(gotText, -1)
	wantMarks, gotMarks := make([]bool, len(wantWords)), make([]bool, len(gotWords))
	for _, d := range lcs.DiffLines(wantWords, gotWords) {
		for i := d.Start; i < d.End; i++ {
			wantMarks[i] = true
		}
		for i := d.ReplStart; i < d.ReplEnd; i++ {
			gotMarks[i] = true
		}
	}
	return row{
		Kind: "fault",
		Want: side{Number: at.want + 1, Pieces: pieces(wantWords, wantMarks), Instead: instead(want)},
		Got:  side{Number: at.got + 1, Pieces: pieces(gotWords, gotMarks), Instead: instead(got)},
	}
}

// pieces joins neighbouring words that are marked alike. Spaces at the edge of a mark or at
// the end of the line are made visible.
func pieces(words []string, marked []bool) []piece {
	var all []piece
	for start := 0; start < len(words); {
		end := start
		for end < len(words) && marked[end] == marked[start] {
			end++
		}
		run := strings.Join(words[start:end], "")
		body := strings.TrimRight(run, " ")
		shown := text.Visible(body) + run[len(body):]
		switch {
		case marked[start]:
			body = strings.TrimLeft(run, " ")
			shown = strings.Repeat(text.SpaceMark, len(run)-len(body)) + text.Visible(body)
		case end == len(words):
			shown = text.Visible(run)
		}
		all = append(all, piece{shown, marked[start]})
		start = end
	}
	return all
}

func instead(line string) string {
	switch line {
	case "":
		return "no line"
	case "\n":
		return "a blank line"
	}
	return ""
}
