package explain

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// workshop returns nil if the program has none for a rule.
func (s *Submission) workshop(r *Rule) *lang.Workshop {
	if s.Request.Tree == nil {
		return nil
	}
	return s.Program.Info().Workshop(r.Route.Starts)
}

// filesOf returns the files that the student has written or changed, as they were built.
func (s *Submission) filesOf(w *lang.Workshop) []*shape.File {
	if s.files == nil {
		s.files = map[*lang.Workshop][]*shape.File{}
	}
	if _, known := s.files[w]; !known {
		own := lists.Where(w.Sources, func(f source.File) bool { return s.own(f.Path) != nil })
		s.files[w] = lists.Map(own, func(f source.File) *shape.File { return shape.Read(w.Language, f) })
	}
	return s.files[w]
}

// own returns the student's file of a path or a base name. It is nil if there is none, or if it could be several.
func (s *Submission) own(name string) *source.File {
	if s.Request.Tree == nil {
		return nil
	}
	found := lists.Where(s.Request.Tree.Files, func(f source.File) bool {
		return f.Path == name || path.Base(f.Path) == name
	})
	found = lists.Prefer(found, func(f source.File) bool {
		for _, w := range s.Program.Info().Workshops {
			if slices.Contains(source.Paths(w.Sources), f.Path) {
				return true
			}
		}
		return false
	})
	if len(found) != 1 || s.Request.Untouched(found[0]) || source.Of(found[0].Path) == nil {
		return nil
	}
	return &found[0]
}

func lineOf(code string, line int) string {
	if lines := strings.Split(text.NormalizeNewlines(code), "\n"); 0 < line && line <= len(lines) {
		return strings.TrimSpace(lines[line-1])
	}
	return ""
}

// add gives a failure a place, unless that is not a line of the student's.
func (s *Submission) add(r *Rule, p result.Place) {
	const longest = 300
	if f := s.own(p.File); f != nil && lineOf(string(f.Data), p.Line) != "" {
		p.File, p.Source = f.Path, text.Clip(text.Valid([]byte(lineOf(string(f.Data), p.Line))), longest)
		p.Message, p.Edit = text.Clip(p.Message, 2*longest), text.Clip(text.Valid([]byte(p.Edit)), 2*longest)
		r.Told.Places = append(r.Told.Places, p)
	}
}

// place tells of a repair first, since that is nearest to the mistake.
func (x *Explainer) place(ctx context.Context, s *Submission, failed []*Rule) {
	var workshops []*lang.Workshop
	for _, r := range failed {
		if w := s.workshop(r); w != nil && !slices.Contains(workshops, w) {
			workshops = append(workshops, w)
			if !s.Brief {
				x.search(ctx, s, w)
			}
		}
		p := result.Place{File: r.stop.file, Line: r.stop.line, Evidence: result.Stopped}
		switch {
		case r.stop.what == leaks:
			p.Evidence, p.Message = result.Warning, "This line "+leaks+"."
		case r.stop.checked:
			p.Message = "A check of the running program stopped it here: this line " + r.stop.what + "."
		case r.stop.what == "":
			p.Message = "The program stopped here."
		default:
			p.Message = "The program stopped here, with " + strings.TrimSuffix(r.stop.what, ".") + "."
		}
		s.add(r, p)
	}
	for _, w := range lists.Where(workshops, func(w *lang.Workshop) bool { return w.Warnings != nil }) {
		s.warn(w, w.Warnings(ctx), lists.Where(failed, func(r *Rule) bool { return s.workshop(r) == w }))
	}
}

// warn adds the warnings on code that a proof can run. Beside a repair, only one on the same line can be the reason.
func (s *Submission) warn(w *lang.Workshop, warnings []lang.Remark, failed []*Rule) {
	const most = 2
	files := s.filesOf(w)
	for _, r := range lists.Without(failed, func(r *Rule) bool { return r.cause.Whole && r.cause.Alike }) {
		reaches, lines := r.reach(files), []int{}
		for _, warning := range warnings {
			at := slices.IndexFunc(files, func(f *shape.File) bool { return f.Path == warning.File })
			if at < 0 || len(lines) == most || slices.Contains(lines, warning.Line) {
				continue
			}
			runs := slices.ContainsFunc(files[at].Functions, func(fn *shape.Function) bool {
				return reaches(files[at], fn) && files[at].Line(fn.From) <= warning.Line &&
					warning.Line <= files[at].Line(fn.To-1)
			})
			if runs && (r.mendedBy == "" || slices.ContainsFunc(r.Told.Places, func(p result.Place) bool {
				return p.File == warning.File && p.Line == warning.Line
			})) {
				lines = append(lines, warning.Line)
				s.add(r, result.Place{
					File: warning.File, Line: warning.Line, Evidence: result.Warning,
					Message: "The compiler warns of this line: " + warning.Text + ".",
				})
			}
		}
	}
}

var word = text.Pattern(`[\pL_$][\pL\pN_$]*`)

// unnamed are the functions that a language calls without naming them.
var unnamed = text.Pattern(`^(|__?\w+_|toString|equals|hashCode|compareTo|compare|iterator|hasNext|next|\W+)$`)

// reach tells, by their names, which functions the proof can run.
func (r *Rule) reach(files []*shape.File) func(*shape.File, *shape.Function) bool {
	words := map[string]bool{}
	for _, w := range word().FindAllString(string(r.Proof.Input), -1) {
		words[w] = true
	}
	reaches := func(f *shape.File, fn *shape.Function) bool {
		// In Java a file is a class, and classes often have methods of one name.
		inFile := f.Language != source.Java || words[source.Stem(f.Path)]
		return inFile && (fn == nil || words[fn.Name] || unnamed().MatchString(fn.Name))
	}
	for size := 0; size < len(words); {
		size = len(words)
		for _, f := range files {
			code := f.Tokens
			if f.Language != source.Java || !reaches(f, nil) {
				code = nil
			}
			for _, fn := range f.Functions {
				if fn.Name != "" && reaches(f, fn) {
					code = slices.Concat(code, f.Tokens[fn.From:fn.To])
				}
			}
			for _, t := range code {
				words[t.Text] = true
			}
		}
	}
	reached := slices.ContainsFunc(files, func(f *shape.File) bool {
		return slices.ContainsFunc(f.Functions, func(fn *shape.Function) bool {
			return fn.Name != "" && reaches(f, fn)
		})
	})
	if r.Route.Dialect == nil || !reached {
		return func(*shape.File, *shape.Function) bool { return true }
	}
	return reaches
}
