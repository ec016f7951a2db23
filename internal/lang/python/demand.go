package python

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// This file says what an assignment takes from a library, and from which of its files.

// A demand is what the assignment may take from a submission.
type demand struct {
	// names are all that the solution defines, and wanted those that the assignment mentions.
	names, wanted []string
	// roots are the names, and the submission's other definitions that the assignment mentions.
	roots []string
	// classes are the wanted names that are no functions, and finished the classes that students get as they are.
	classes, finished []string
	// ofSolution says that the files at hand are the solution's, whose survey is worth keeping.
	ofSolution bool
}

func demandOf(r lang.Request) demand {
	n := r.Needs
	d := demand{names: source.Python.Defines(n.Solution)}
	d.ofSolution = slices.EqualFunc(r.Tree.Files, n.Solution, func(a, b source.File) bool {
		return a.Path == b.Path && bytes.Equal(a.Data, b.Data)
	})
	d.wanted, d.roots = lists.Prefer(d.names, func(name string) bool { return n.Words[name] }), slices.Clone(d.names)
	solved := definitions(n.Solution...)
	d.classes = lists.Without(d.wanted, func(name string) bool { return strings.HasPrefix(solved[name], "def") })
	for name := range definitions(r.Tree.Files...) {
		if n.Words[name] {
			d.roots = append(d.roots, name)
		}
	}
	for name, code := range definitions(r.Provided...) {
		if strings.HasPrefix(code, "class") && (solved[name] == "" || solved[name] == code) {
			d.finished = append(d.finished, name)
		}
	}
	d.roots, d.finished = lists.Set(d.roots), lists.Set(d.finished)
	return d
}

// definitions returns the tokens of each function and class at the top level, without comments and docstrings.
func definitions(files ...source.File) map[string]string {
	found := map[string]string{}
	for _, f := range lists.Where(files, func(f source.File) bool { return source.Python.Claims(f.Path) }) {
		var words []string
		end := func() {
			if len(words) > 1 && (words[0] == "def" || words[0] == "class") {
				found[words[1]] = strings.Join(words, " ")
			}
			words = words[:0]
		}
		for t := range source.Python.Lex(string(f.Data)) {
			if t.Kind == source.Word && t.Start > 0 && f.Data[t.Start-1] == '\n' {
				end()
			}
			if t.Kind != source.Comment && !strings.HasPrefix(t.Text, `"""`) {
				words = append(words, t.Text)
			}
		}
		end()
	}
	return found
}

// binds reports whether a file's top level gives a name a value, as far as can be told of a broken one.
func (m *module) binds(name string) bool {
	return slices.Contains(m.Functions, name) ||
		slices.ContainsFunc(m.Statements, func(s statement) bool { return slices.Contains(s.Binds, name) })
}

// works reports whether a file has more for a name than a stub, or the starter code's version.
func (m *module) works(name string, starter map[string]string) bool {
	real := m.Error != "" ||
		slices.ContainsFunc(m.Statements, func(s statement) bool { return !s.Stub && slices.Contains(s.Binds, name) })
	return m.binds(name) && real && (starter[name] == "" || starter[name] != definitions(m.File)[name])
}

// numbered matches what a browser adds to the name of a second download.
var numbered = text.Pattern(` ?\(\d+\)`)

func (m *module) hasNamesake(files []source.File) bool {
	return slices.ContainsFunc(files, func(f source.File) bool {
		return strings.EqualFold(path.Base(f.Path), numbered().ReplaceAllString(path.Base(m.Path), ""))
	})
}

// chooseHome returns the file whose definition of a name is to be judged, or nil.
func (all modules) chooseHome(name string, r lang.Request, d demand) (*module, error) {
	candidates := lists.Where(all.sorted(), func(m *module) bool { return m.binds(name) })
	if len(candidates) < 2 {
		return append(candidates, nil)[0], nil
	}
	starter := definitions(r.Provided...)
	done := func(m *module) int {
		return len(lists.Where(d.wanted, func(name string) bool { return m.works(name, starter) }))
	}
	candidates = lists.Prefer(candidates,
		func(m *module) bool { return slices.Contains(r.Fixed, m.Path) },
		func(m *module) bool { return !m.Provided && !r.Untouched(m.File) },
		func(m *module) bool { return m.works(name, starter) },
		func(m *module) bool { return slices.Contains(m.Functions, name) },
		func(m *module) bool { return !lang.IsBackup(m.Path) },
		func(m *module) bool { return lang.Central(m.Source) || m.hasNamesake(r.Needs.Solution) })
	candidates = lists.Prefer(lists.Highest(candidates, done),
		func(m *module) bool { return m.hasNamesake(r.Needs.Solution) })
	sources := lists.Map(candidates, func(m *module) lang.Source { return m.Source })
	chosen, err := lang.Choose(sources, "the one that defines "+name, lang.Top,
		func(s lang.Source) bool { return !bytes.Contains(s.Data, []byte(source.CellBreak)) })
	// It makes no difference which is taken if they agree, or if nothing asks for the name alone.
	differs := func(m *module) bool { return definitions(m.File)[name] != definitions(candidates[0].File)[name] }
	defining := lists.Where(r.Needs.Solution, func(f source.File) bool { return definitions(f)[name] != "" })
	if err != nil && (!slices.Contains(d.wanted, name) || len(defining) > 1 && len(r.Needs.Tests) > 0 ||
		!slices.ContainsFunc(candidates, differs) && slices.Contains(d.finished, name)) {
		return candidates[0], nil
	}
	return all[chosen.Path], err
}

// passedOver tells of the student's other files that have work of their own under a name.
func (all modules) passedOver(home *module, name string, r lang.Request) (repairs []string) {
	for _, m := range all.sorted() {
		if m != home && !m.Provided && slices.Contains(m.Functions, name) &&
			m.works(name, definitions(r.Provided...)) &&
			definitions(m.File)[name] != definitions(home.File)[name] {
			repairs = append(repairs, fmt.Sprintf("Took %s from %s, and not from %s.", name, home.Path, m.Path))
		}
	}
	return repairs
}
