package python

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A library is a submission whose functions are used, and whose files are only imported. The files of its
// plan are those that are needed, without the student's own trials: see trim.go.
type library struct {
	*plan
	// offers are the files that define what the assignment asks for, the likeliest first.
	offers []offer
	// folders belong at the start of the module path.
	folders []string
	// homes gives the offer that defines each of the solution's names, and each name of a provided file in use.
	homes map[string]offer
	// placed are the files in use, by their keys in files.
	placed map[string]*module
	// failures say why the statement that was to define a name has been left out.
	failures map[string]string
}

// An offer is a file with the name by which it is imported, which need not be the student's.
type offer struct {
	*module
	name string
}

// library chooses the files to import. If none has a wanted name, the student is to hear of near misses in all.
func (all modules) library(python *interpreter, r lang.Request) (*library, error) {
	d, homes := demandOf(r), map[string]*module{}
	var chosen []*module
	var repairs []string
	for _, m := range all {
		m.seeks = true
	}
	given := lists.Where(source.Python.Defines(r.Provided), func(name string) bool { return r.Needs.Words[name] })
	for _, name := range slices.Concat(d.wanted, given, d.names) {
		home, err := all.chooseHome(name, r, d)
		if err != nil {
			return nil, err
		} else if home != nil && (slices.Contains(d.wanted, name) || slices.Contains(given, name) ||
			slices.Contains(chosen, home) || lang.Central(home.Source) && home.Error == "") {
			homes[name], chosen = home, lists.Add(chosen, home)
			if slices.Contains(d.wanted, name) {
				repairs = lists.Add(repairs, all.passedOver(home, name, r)...)
			}
		}
	}
	// Unit tests import files by name, and several may define the same function.
	for _, m := range all.sorted() {
		if len(r.Needs.Tests) > 0 && m.Error == "" && lang.Central(m.Source) && m.hasNamesake(r.Needs.Solution) {
			chosen = lists.Add(chosen, m)
		}
	}
	if !slices.ContainsFunc(chosen, func(m *module) bool { return !m.Provided }) {
		own := lists.Where(all.sorted(), func(m *module) bool { return !m.Provided })
		chosen = append(chosen, lists.Prefer(own, func(m *module) bool { return lang.Central(m.Source) })...)
	}
	l := &library{
		plan:  &plan{python: python, files: map[string][]byte{}, repairs: repairs},
		homes: map[string]offer{}, placed: map[string]*module{}, failures: map[string]string{},
	}
	// A file that does not compile costs only the rules that need it, if there are others.
	sound, broken := lists.Split(chosen, func(m *module) bool { return refusal(python, all.closure(m, true)) == nil })
	for _, m := range broken {
		why := refusal(python, all.closure(m, true))
		if lang.Unbuilt(why) == nil || !slices.ContainsFunc(sound, func(m *module) bool { return !m.Provided }) {
			l.refusal = why
			return l, nil
		}
		for _, name := range m.Functions {
			l.failures[name] = why.Error()
		}
	}
	for _, m := range sound {
		o := l.place(all, m)
		if r.Needs.Words["numpy"] && !m.NumPy && m == sound[0] {
			cure := missingLibrary(python, "numpy", "the assignment")
			l.wants = append(l.wants, want{words: "No module named 'numpy'", cure: cure})
		}
		for name, home := range homes {
			if home == m {
				l.homes[name] = o
			}
		}
	}
	return l, nil
}

// place adds a file, and those that it imports.
func (l *library) place(all modules, m *module) offer {
	needed, wrapper, relative := all.closure(m, false), "", false
	folders := []string{path.Dir(m.Path), "."}
	for _, user := range needed {
		l.wants = append(l.wants, all.wantsOf(l.python, m, user)...)
		for _, i := range user.Imports {
			link := all.follow(m, user, i)
			wrapper, relative = cmp.Or(wrapper, link.wrapper), relative || i.Level > 0 && user == m
			folders = append(folders, cmp.Or(link.root, "."))
		}
	}
	if relative && path.Dir(m.Path) == "." {
		wrapper = cmp.Or(wrapper, "submission")
	}
	file := path.Join(wrapper, m.Path)
	o := offer{m, source.Stem(m.Path)}
	imported := slices.ContainsFunc(all.sorted(), func(other *module) bool {
		return other != m && (lang.Central(other.Source) || other.Provided) &&
			slices.Contains(all.closure(other, false), m)
	})
	taken := slices.ContainsFunc(l.offers, func(other offer) bool { return other.name == o.name })
	switch {
	case relative:
		o.name = strings.ReplaceAll(strings.TrimSuffix(file, ".py"), "/", ".")
	case !snippet.IsPythonName(o.name) || strings.HasPrefix(o.name, "__") || taken || m.Shadows && !imported:
		o.name = fmt.Sprint("submission", len(l.offers)+1)
		file = path.Join(path.Dir(file), o.name+".py")
	}
	l.placed[file], l.offers = m, append(l.offers, o)
	for _, other := range needed[1:] {
		l.placed[path.Join(wrapper, other.Path)] = other
	}
	if wrapper != "" {
		folders = []string{".", path.Dir(file)}
	}
	l.folders = lists.Add(l.folders, folders...)
	return o
}
