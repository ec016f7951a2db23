package build

import (
	"fmt"
	"path"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// Adopt puts the student's work where a provided program looks for it. Wanted are the paths that the program
// imports. It changes nothing unless just one of them is not filled, and just one file can be meant.
func Adopt(r lang.Request, sources []lang.Source, wanted []string) (_ []lang.Source, repairs []string) {
	filled := func(name string) bool {
		return slices.ContainsFunc(sources, func(s lang.Source) bool {
			return s.Path == name && (lang.Own(s) || slices.Contains(r.Fixed, name))
		})
	}
	exists := func(name string) bool { return slices.Contains(source.Paths(lang.Files(sources)), name) }
	open := lists.Prefer(lists.Without(lists.Set(wanted), filled), func(name string) bool { return !exists(name) })
	if len(open) != 1 {
		return sources, nil
	}
	to := open[0]
	namesake := func(s lang.Source) bool { return path.Base(s.Path) == path.Base(to) }
	own := lists.Prefer(lists.Where(sources, lang.Own), namesake, lang.Central)
	if len(own) != 1 || slices.Contains(wanted, own[0].Path) {
		return sources, nil
	}
	for _, stub := range sources {
		if stub.Path == to && !source.Resembles(own[0].File, stub.File) {
			return sources, nil
		}
	}
	rest := lists.Without(sources, func(s lang.Source) bool { return s.Path == to || s.Path == own[0].Path })
	repair := fmt.Sprintf("Renamed %s to %s, where the assignment's program looks for it.", own[0].Path, to)
	return append(rest, lang.Source{File: source.File{Path: to, Data: own[0].Data}}), []string{repair}
}

// Drivers returns the provided files that are meant to call the submission: the fixed main, or else
// those that read the input where no file of the student's does.
func Drivers(r lang.Request, sources []lang.Source) []lang.Source {
	reads := func(s lang.Source) bool { return source.ReadsInput(s.File) }
	own, provided := lists.Split(sources, lang.Own)
	switch {
	case r.FixesMain():
		return lists.Where(provided, func(s lang.Source) bool { return s.Path == r.Main })
	case slices.ContainsFunc(own, reads):
		return nil
	}
	return lists.Where(provided, reads)
}
