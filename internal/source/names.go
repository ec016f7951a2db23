package source

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

const copyWord = `(?:copy|kopie|copie|copia|cópia|kopia|backup)`

var (
	// repeatSuffix is what Canvas, a browser or the Finder adds to a name that is taken.
	repeatSuffix = text.Pattern(`(?i)(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| ?\(\d+\)| \d+|` +
		`\[\d+\])$`)
	backupMark = text.Pattern(`(?i)^copy (?:\(\d+\) )?of |(?: - | )` + copyWord + `$| ?\((?:another )?` +
		copyWord + `\)$`)
	lmsPrefixes = []func() *regexp.Regexp{
		// Blackboard, whose word before the time is translated.
		text.Pattern(`^.+_[^_]+_\d{4}(?:-\d\d){5}_`),
		// Moodle.
		text.Pattern(`^.+_assignsubmission_file_`),
		// Brightspace, whose separators vary.
		text.Pattern(`^\d+-\d+[ _-].*\d{4}.*?[ _]\d{1,2}[:_.h]?\d\d(?:[\pZ_]?[AP]M)?(?: ?[-–] ?|_)`),
		// Canvas: an assignment, a group whose name ends in a number, and a quiz.
		text.Pattern(`^(?:(?:LATE_)?anon_[0-9A-Za-z]+|[\pL\pN_]*?_\d+)_\d+_`),
		text.Pattern(`^[\pL\pN_]*?_\d+_\d+_\d+_`),
		text.Pattern(`^[\pL\pN_]*?\d_question_\d+_\d+_`),
	}
	cppSigns = text.Pattern(`std::|using namespace|<iostream>`)
)

// A guess is a base name that a file may once have had.
type guess struct {
	name string
	// backup says that what was taken off marks the file as a spare copy.
	backup bool
}

// guesses lists the names that a source file may have had, the least changed first. The first
// only mends the extension.
func guesses(f File) []guess {
	stem, extension := splitSource(f.Path)
	if path.Ext(f.Path) == ".C" && cppSigns().Match(f.Data) {
		extension = ".cpp"
	}
	stems := []string{stem}
	for _, prefix := range lmsPrefixes {
		if at := prefix().FindStringIndex(stem); at != nil {
			stems = append(stems, stem[at[1]:])
		}
	}
	slices.SortStableFunc(stems, func(a, b string) int { return len(b) - len(a) })
	var all []guess
	for _, stem := range stems {
		for backup := false; stem != ""; {
			all = append(all, guess{stem + extension, backup})
			shorter := repeatSuffix().ReplaceAllString(stem, "")
			if shorter == stem {
				shorter, backup = backupMark().ReplaceAllString(stem, ""), true
			}
			if shorter == stem {
				break
			}
			stem = shorter
		}
	}
	return all
}

// formerNames lists the base name of a source file, and those that it may have had.
func formerNames(f File) []string {
	names := []string{path.Base(f.Path)}
	for _, g := range guesses(f) {
		if !g.backup {
			names = append(names, g.name)
		}
	}
	return names
}

// A claim is a file's claim to the path that it is thought to have had.
type claim struct {
	file   *File
	backup bool
	// rename says that the file is to take the path if it is free.
	rename bool
	// mended is the file's own path with a proper extension.
	mended string
}

// restoreNames undoes what an LMS, a browser or a file manager did to the names of source files.
func (l *loader) restoreNames() {
	l.renamed = map[string]string{}
	taken := map[string]bool{}
	for _, f := range l.files {
		for name := f.Path; name != "."; name = path.Dir(name) {
			taken[name] = true
		}
	}
	rename := func(f *File, to string) {
		if !taken[to] && len(path.Base(to)) <= maxNameBytes {
			l.note("Renamed %s to %s.", f.Path, path.Base(to))
			l.renamed[to] = f.Path
			f.Path, taken[to] = to, true
		}
	}
	claims := l.claims(taken)
	for _, target := range slices.Sorted(maps.Keys(claims)) {
		rivals := claims[target]
		best := bestClaim(target, rivals)
		if best != nil && best.rename {
			rename(best.file, target)
		}
		for _, c := range rivals {
			switch other := best != nil && c.file != best.file; {
			case other && bytes.Equal(c.file.Data, best.file.Data):
				l.note("Left out %s, an identical copy of %s.", c.file.Path, path.Base(best.file.Path))
				c.file.Path = ""
			case other && c.backup && len(bytes.TrimSpace(best.file.Data)) > 0:
				l.note("Left out %s, a backup that differs from %s.", c.file.Path, path.Base(best.file.Path))
				c.file.Path = ""
			case c.file.Path != target:
				rename(c.file, c.mended)
			}
		}
	}
	l.sweep()
}

func (l *loader) claims(taken map[string]bool) map[string][]claim {
	demand := demandOf(l.files)
	claims := map[string][]claim{}
	for i, f := range l.files {
		if !l.isSource(f.Path) {
			continue
		}
		dir, all := path.Dir(f.Path), guesses(f)
		c := claim{file: &l.files[i], mended: path.Join(dir, all[0].name)}
		chosen := all[len(all)-1]
		if len(all) > 1 || c.mended != f.Path {
			wants := demand.wants(f)
			wanted := slices.IndexFunc(all, func(g guess) bool { return wants(g.name) })
			beside := slices.IndexFunc(all[1:], func(g guess) bool { return taken[path.Join(dir, g.name)] })
			switch {
			case wants(path.Base(f.Path)):
				chosen = guess{name: path.Base(f.Path)}
			case wanted >= 0:
				chosen, c.rename = all[wanted], true
			case byClass(f.Path): // No class has such a name, so nothing is lost.
				c.rename = true
			case beside >= 0:
				chosen = all[1+beside]
			}
		}
		c.backup = chosen.backup
		target := path.Join(dir, chosen.name)
		claims[target] = append(claims[target], c)
	}
	return claims
}

// bestClaim returns the file that has the path, or else the only version that claims it. Backups
// count only if there is nothing else. It returns nil rather than guess.
func bestClaim(target string, rivals []claim) *claim {
	if i := slices.IndexFunc(rivals, func(c claim) bool { return c.file.Path == target }); i >= 0 {
		return &rivals[i]
	}
	rivals = lists.Prefer(rivals, func(c claim) bool { return !c.backup })
	if slices.ContainsFunc(rivals, func(c claim) bool { return !bytes.Equal(c.file.Data, rivals[0].file.Data) }) {
		return nil
	}
	return &rivals[0]
}

// dropCaseCopies keeps one of identical source files whose paths differ only in case.
func (l *loader) dropCaseCopies() {
	groups := map[string][]*File{}
	for i, f := range l.files {
		if l.isSource(f.Path) {
			key := strings.ToLower(f.Path)
			groups[key] = append(groups[key], &l.files[i])
		}
	}
	maps.DeleteFunc(groups, func(_ string, group []*File) bool { return len(group) == 1 })
	if len(groups) == 0 {
		return
	}
	demand := demandOf(l.files)
	wanted := func(f *File) bool { return demand.wants(*f)(path.Base(f.Path)) }
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		group := groups[key]
		keep := group[max(0, slices.IndexFunc(group, wanted))]
		for _, f := range group {
			if f != keep && bytes.Equal(f.Data, keep.Data) && (byClass(f.Path) || !wanted(f)) {
				l.note("Left out %s, an identical copy of %s.", f.Path, keep.Path)
				f.Path = ""
			}
		}
	}
	l.sweep()
}

// sweep removes the files whose paths have been cleared.
func (l *loader) sweep() {
	l.files = slices.DeleteFunc(l.files, func(f File) bool { return f.Path == "" })
}
