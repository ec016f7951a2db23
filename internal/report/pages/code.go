package pages

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// How much of a student's code a page shows. What has a note is always among it.
const (
	mostCodeLines = 5000
	maxCodeBytes  = 2000
)

// A codeFile is a source file, cut after each line that has something below it.
type codeFile struct {
	Path, Anchor   string
	Folded         bool
	Lines, Dropped int
	Stretches      []stretch

	colours string
	text    []string
	below   map[int]*stretch
}

// A stretch is some lines, and what is said of the last.
type stretch struct {
	Lines    template.HTML
	Notes    []note
	Comments []comment
}

// A note is a place, a deduction or a compiler's error, at its line.
type note struct{ Title, Anchor, Words, Edit string }

// The Anchor of a place or a deduction is that of its line in the code, if the page has it.
type (
	place struct {
		result.Place
		Anchor string
	}
	deduction struct {
		result.Deduction
		Anchor   string
		Comments []comment
	}
)

// A comment can be edited if it has a Desk.
type comment struct {
	result.Comment
	Desk *deskView
	// Placed says that it stands at its line.
	Placed bool
}

// addCode shows the student's files, and puts each place, deduction and comment where it belongs.
func (v *feedbackView) addCode(s result.Standing) {
	if s.Code != nil {
		for _, f := range s.Code.Files {
			if f.Text == "" {
				v.Others = append(v.Others, f.Path)
				continue
			}
			v.Files = append(v.Files, codeFile{
				Path: f.Path, Anchor: "file-" + strconv.Itoa(len(v.Files)+1), Folded: f.Starter,
				colours: f.Colours, text: text.Lines(f.Text), below: map[int]*stretch{},
			})
		}
	}
	compilers := []string{v.Compiler}
	for _, f := range v.Failures {
		for i, p := range f.Places {
			f.Places[i].Anchor = v.note(p.File, p.Line, p.Source,
				note{strings.Join(f.IDs, ", "), f.Anchor, p.Message, p.Edit})
		}
		if f.Proof != nil {
			compilers = append(compilers, f.Proof.Compiler)
		}
	}
	for _, p := range lists.Flat(compilers, report.ErrorPlaces) {
		v.note(p.File, p.Line, "", note{Title: "The compiler",
			Words: strings.TrimSpace("points to this line. " + p.Message)})
	}
	for i, d := range v.Deductions {
		title := d.Rule + lists.Either(d.Points > 0, ", "+signed(-d.Points), "")
		v.Deductions[i].Anchor = v.note(d.File, d.Line, "", note{Title: title, Anchor: "deductions", Words: d.Message})
	}
	for _, c := range s.Mark.Comments {
		v.addComment(comment{Comment: c, Desk: v.Desk})
	}
	room := mostCodeLines
	for i := range v.Files {
		room -= v.Files[i].write(room)
	}
}

// at returns what stands below a line, and the line's anchor. It is nil if the page has no such line, or if the line
// is not the one that is quoted.
func (v *feedbackView) at(path string, line int, quoted string) (*stretch, string) {
	i := slices.IndexFunc(v.Files, func(f codeFile) bool { return f.Path == path })
	if i < 0 || line < 1 || line > len(v.Files[i].text) {
		return nil, ""
	}
	f := &v.Files[i]
	if start, _, _ := strings.Cut(quoted, "…"); !strings.Contains(f.text[line-1], strings.TrimSpace(start)) {
		return nil, ""
	}
	if f.Folded = false; f.below[line] == nil {
		f.below[line] = &stretch{}
	}
	return f.below[line], fmt.Sprintf("%s-%d", f.Anchor, line)
}

func (v *feedbackView) note(path string, line int, quoted string, n note) (anchor string) {
	below, anchor := v.at(path, line, quoted)
	if below != nil {
		below.Notes = lists.Add(below.Notes, n)
	}
	return anchor
}

func (v *feedbackView) addComment(c comment) {
	failure := slices.IndexFunc(v.Failures, func(f *finding) bool { return slices.Contains(f.IDs, c.Rule) })
	breach := slices.IndexFunc(v.Deductions, func(d deduction) bool { return d.Rule == c.Rule })
	var below *stretch
	if !c.Outdated {
		below, _ = v.at(c.File, c.Line, "")
	}
	switch c.Placed = below != nil; {
	case c.Placed:
		below.Comments = append(below.Comments, c)
	case failure >= 0:
		v.Failures[failure].Comments = append(v.Failures[failure].Comments, c)
	case breach >= 0:
		v.Deductions[breach].Comments = append(v.Deductions[breach].Comments, c)
	default:
		v.Comments = append(v.Comments, c)
	}
}

// write makes the stretches, of at most so many lines besides those with notes, and returns how many it shows.
func (f *codeFile) write(room int) (shown int) {
	var html strings.Builder
	runs := colourRuns{rest: f.colours}
	for i, line := range f.text {
		below, coloured := f.below[i+1], runs.colour(line)
		if shown >= room && below == nil {
			continue
		}
		shown++
		class := lists.Either(below != nil && len(below.Notes) > 0, ` class="at"`, "")
		fmt.Fprintf(&html, `<div id="%s-%d"%s><span class="n">%[2]d</span><code>%[4]s</code></div>`+"\n",
			f.Anchor, i+1, class, coloured)
		if below != nil {
			below.Lines = template.HTML(html.String()) // colour has escaped what is the student's
			f.Stretches = append(f.Stretches, *below)
			html.Reset()
		}
	}
	f.Stretches = append(f.Stretches, stretch{Lines: template.HTML(html.String())})
	f.Lines, f.Dropped = len(f.text), len(f.text)-shown
	return shown
}

// colourRuns reads the Colours of a result.CodeFile. Where they end or make no sense, the text is plain.
type colourRuns struct {
	rest string
	kind byte
	left int
}

// next returns the kind of what comes next, and how many bytes of at most so many have it.
func (r *colourRuns) next(most int) (kind byte, size int) {
	for r.left <= 0 {
		if r.rest == "" || !strings.Contains("kdcsvfp", r.rest[:1]) {
			return 'p', most
		}
		after := strings.TrimLeft(r.rest[1:], "0123456789")
		r.left, _ = strconv.Atoi(r.rest[1 : len(r.rest)-len(after)])
		r.kind, r.rest = r.rest[0], after
	}
	return r.kind, min(r.left, most)
}

// colour returns the next line as HTML.
func (r *colourRuns) colour(line string) string {
	var html strings.Builder
	for rest := line + "\n"; rest != ""; {
		kind, size := r.next(len(rest))
		piece := template.HTMLEscapeString(source(strings.TrimSuffix(rest[:size], "\n")))
		if r.left, rest = r.left-size, rest[size:]; kind != 'p' && piece != "" {
			piece = `<span class="` + string(kind) + `">` + piece + "</span>"
		}
		html.WriteString(piece)
	}
	if len(line) > maxCodeBytes {
		return template.HTMLEscapeString(source(text.Clip(line, maxCodeBytes)))
	}
	return html.String()
}
