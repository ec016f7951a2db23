package lang

import (
	"fmt"
	"path"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var backupFolder = text.Pattern(`(?i)(^|/)(old|backups?|bak|copy)([-_ \d][^/]*)?/`)

var backupName = text.Pattern(`(?i)(^|[-_ ./(])(old|backup|bak|orig|original|draft|copy)([-_ .)\d][^/]*)?\.\w+$`)

// IsBackup reports whether a file's name or folder marks it as an old copy.
func IsBackup(path string) bool {
	return backupFolder().MatchString(path) || backupName().MatchString(path)
}

// Untouched reports whether a file has the text of a provided one.
func (r Request) Untouched(f source.File) bool {
	return slices.ContainsFunc(r.Provided, func(p source.File) bool { return source.SameWords(p, f) })
}

// isStarter reports whether f is an untouched copy of a provided source. A language that goes by
// class has its own rules for those.
func (r Request) isStarter(f source.File) bool {
	named := slices.ContainsFunc(r.Provided, func(p source.File) bool { return sameSource(p.Path, f.Path) })
	return named && source.Of(f.Path) != nil && !source.IsByClass(f.Path) && r.Untouched(f)
}

// changedVersion returns the student's version of a starter file in another folder, or nil if there is none.
func (r Request) changedVersion(starter source.File) (*Source, error) {
	if !r.isStarter(starter) || slices.Contains(r.Fixed, starter.Path) {
		return nil, nil
	}
	var versions []Source
	for _, f := range r.Tree.Files {
		aside := Sideline(f.Path) || backupFolder().MatchString(f.Path)
		if sameSource(f.Path, starter.Path) && !aside && !r.Untouched(f) && source.Resembles(f, starter) {
			versions = append(versions, Source{File: f})
		}
	}
	if len(versions) == 0 {
		return nil, nil
	}
	version, err := Choose(versions, "the student's "+path.Base(starter.Path), Top)
	if err != nil {
		return nil, err
	}
	return &version, nil
}

// checkStarters returns an error if it is unclear which file is the student's version of a starter file.
func (r Request) checkStarters() error {
	for _, f := range r.Tree.Files {
		if _, err := r.changedVersion(f); err != nil {
			return err
		}
	}
	return nil
}

// preferChanged changes the tree so that no starter file hides the student's version of it.
func (r Request) preferChanged() {
	tree := r.Tree
	for _, starter := range slices.Clone(tree.Files) {
		version, _ := r.changedVersion(starter) // checkStarters reports it
		if version == nil {
			continue
		}
		const took = "Took %s in place of %s, which is the untouched starter file."
		tree.Repairs = append(tree.Repairs, fmt.Sprintf(took, version.Path, starter.Path))
		beside := func(f source.File) bool { return path.Dir(f.Path) == path.Dir(starter.Path) }
		usedThere := slices.ContainsFunc(tree.Files, func(f source.File) bool {
			return beside(f) && !r.Untouched(f) && !Sideline(f.Path) && source.DependsOn(f, starter)
		})
		tree.Files = slices.DeleteFunc(tree.Files, func(f source.File) bool {
			return f.Path == starter.Path || !usedThere && beside(f) && r.isStarter(f)
		})
		if usedThere {
			tree.Files = append(tree.Files, source.File{Path: starter.Path, Data: version.Data})
		}
	}
}

// dropStubs takes out of the tree the starter files that have work of the student's beside them.
// The provided ones then stand in, and the toolchains let those give way to that work.
func (r Request) dropStubs() {
	files := r.Tree.Files
	r.Tree.Files = lists.Without(files, func(starter source.File) bool {
		isWork := func(f source.File) bool {
			return path.Dir(f.Path) == "." && path.Ext(f.Path) == path.Ext(starter.Path) && !r.Untouched(f)
		}
		namesake := func(f source.File) bool { return f.Path != starter.Path && sameSource(f.Path, starter.Path) }
		return path.Dir(starter.Path) == "." && r.isStarter(starter) &&
			slices.ContainsFunc(files, isWork) && !slices.ContainsFunc(files, namesake)
	})
}
