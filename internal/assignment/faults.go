package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/assignment/patch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// EquivalentsFile lists the mutants that no rule can catch.
const EquivalentsFile = "faults/equivalent.toml"

// WrongFolder has a folder for each whole program that is known to be wrong.
const WrongFolder = "faults/wrong"

// A Fault is a planted mistake.
type Fault struct {
	Name string
	// Rule is the id of the rule or the structure rule that must catch it.
	Rule string
	Hint string
	Patch
}

// An Equivalent is a mutant that is no mistake.
type Equivalent struct {
	Reason string
	Patch
}

// A Patch is the solution with some edits.
type Patch struct {
	// Place is the file and line that declare it.
	Place string
	// Tree is nil if the edits or the rule do not fit the assignment, and Err then says why. That fails
	// the audit and not the loading, so that mending a solution never stops the grading.
	Tree *source.Tree
	Err  error
}

// faultFile is faults/NAME.toml as written. Its keys are permanent.
type faultFile struct {
	Rule  string      `toml:"rule"`
	Hint  string      `toml:"hint"`
	Edits []editTable `toml:"edit"`
}

type editTable struct {
	File string  `toml:"file"`
	Old  string  `toml:"old"`
	New  *string `toml:"new"`
}

type equivalentsFile struct {
	Mutants []struct {
		File   string  `toml:"file"`
		Old    string  `toml:"old"`
		New    *string `toml:"new"`
		Reason string  `toml:"reason"`
	} `toml:"mutant"`
}

func (l *loader) readFaults() error {
	files, err := fs.Glob(l.files, "faults/[^.]*.toml")
	if err != nil {
		return err
	}
	for _, name := range files {
		if name == EquivalentsFile {
			continue
		}
		content, err := readText(l.files, name)
		if err != nil {
			return fmt.Errorf("%s: %w", l.a.Dir, err)
		}
		f, err := l.readFault(name, content)
		if err != nil {
			return err
		}
		l.a.Faults = append(l.a.Faults, f)
	}
	return nil
}

func (l *loader) readFault(name, content string) (Fault, error) {
	var file faultFile
	d, err := decode(filepath.Join(l.a.Dir, name), content, &file)
	f := Fault{Name: strings.TrimSuffix(path.Base(name), ".toml"), Rule: file.Rule, Hint: text.Squeeze(file.Hint)}
	switch {
	case err != nil:
		return f, err
	case f.Rule == "":
		return f, d.errorf("rule", `a fault needs rule = "the id of the rule that catches it"`)
	case f.Hint == "":
		return f, d.errorf("hint", `a fault needs hint = "a sentence that tells the student what went wrong"`)
	case len(file.Edits) == 0:
		return f, d.errorf("edit", "a fault needs an [[edit]] table with old and new")
	}
	f.Patch = Patch{Place: d.place("rule"), Tree: l.a.Solution}
	if ids := l.ruleIDs(); !slices.Contains(ids, f.Rule) {
		f.Tree, f.Err = nil, d.errorf("rule", "there is no rule %q; %s", f.Rule, text.OneOf(f.Rule, ids))
	}
	for i, e := range file.Edits {
		if err := f.edit(d, fmt.Sprintf("edit.%d", i), e); err != nil {
			return f, err
		}
	}
	return f, nil
}

func (l *loader) ruleIDs() []string {
	return slices.Concat(
		lists.Map(l.Rules, func(r ruleTable) string { return r.ID }),
		lists.Map(l.Structure, func(r structureTable) string { return r.ID }),
	)
}

func (d *document) place(key string) string {
	return fmt.Sprintf("%s:%d", d.path, max(d.lines[key], 1))
}

// edit applies the table at key. Its error is for a malformed table.
func (p *Patch) edit(d *document, key string, e editTable) error {
	switch {
	case strings.TrimSpace(e.Old) == "":
		return d.errorf(key+".old", "old must be the text of the solution that is to change")
	case e.New == nil:
		return d.errorf(key, `new is missing; write new = "" to delete the old text`)
	case p.Err != nil:
	case p.Tree == nil:
		p.Err = d.errorf(key, "there is no solution to change; put its source code in solution/")
	default:
		var err error
		if p.Tree, err = (patch.Edit{File: e.File, Old: e.Old, New: *e.New}).Apply(p.Tree); err != nil {
			p.Err = d.errorf(key+".old", "%w", err)
		}
	}
	return nil
}

// Equivalents reads EquivalentsFile, which only the audit needs.
func (a *Assignment) Equivalents() ([]Equivalent, error) {
	content, err := readText(a.Files, EquivalentsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", a.Dir, err)
	}
	var file equivalentsFile
	d, err := decode(filepath.Join(a.Dir, EquivalentsFile), content, &file)
	if err != nil {
		return nil, err
	}
	var all []Equivalent
	for i, m := range file.Mutants {
		key := fmt.Sprintf("mutant.%d", i)
		e := Equivalent{Reason: strings.TrimSpace(m.Reason), Patch: Patch{Place: d.place(key), Tree: a.Solution}}
		if e.Reason == "" {
			return nil, d.errorf(key+".reason",
				`a mutant needs reason = "why no valid input can tell it from the solution"`)
		}
		if err := e.edit(d, key, editTable{m.File, m.Old, m.New}); err != nil {
			return nil, err
		}
		all = append(all, e)
	}
	return all, nil
}

// WrongPrograms reads WrongFolder, which only the audit needs. They have no hints, since nobody
// has said what their mistakes are.
func (a *Assignment) WrongPrograms() ([]Patch, error) {
	folders, err := fs.Glob(a.Files, WrongFolder+"/[^.]*")
	if err != nil {
		return nil, err
	}
	var all []Patch
	for _, folder := range folders {
		files, err := readFolder(a.Files, folder)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; give each wrong program a folder of its own", a.Dir, err)
		} else if files != nil {
			all = append(all, Patch{Place: filepath.Join(a.Dir, folder), Tree: &source.Tree{Files: files}})
		}
	}
	return all, nil
}
