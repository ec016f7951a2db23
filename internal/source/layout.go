package source

import (
	"bytes"
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// mergeDuplicates needs the files sorted.
func (l *loader) mergeDuplicates() error {
	paths := map[string]bool{}
	for i, f := range l.files {
		if paths[f.Path] {
			if !bytes.Equal(f.Data, l.files[i-1].Data) {
				return refuse(f.Path, "is there twice, with different contents; make a new zip with only the right one")
			}
			l.note("Left out a second, identical entry for %s.", f.Path)
			l.files[i].Path = ""
		}
		paths[f.Path] = true
	}
	l.sweep()
	for _, f := range l.files {
		for dir := path.Dir(f.Path); dir != "."; dir = path.Dir(dir) {
			if paths[dir] {
				return refuse(dir, "is both a file and a folder; rename one of them")
			}
		}
	}
	return nil
}

// dropBuildCopies leaves out sources in build folders whose originals are in the same project.
func (l *loader) dropBuildCopies() {
	originals, folders := map[string][]File{}, map[string][]*File{}
	var order []string
	for i, f := range l.files {
		switch dir := buildFolder(f.Path); {
		case !l.isSource(f.Path):
		case dir == "":
			originals[path.Base(f.Path)] = append(originals[path.Base(f.Path)], f)
		default:
			if folders[dir] == nil {
				order = append(order, dir)
			}
			folders[dir] = append(folders[dir], &l.files[i])
		}
	}
	packages := map[string]string{}
	packageIn := func(f File) string {
		if _, known := packages[f.Path]; !known {
			packages[f.Path] = packageOf(f)
		}
		return packages[f.Path]
	}
	for _, dir := range order {
		hasOriginal := func(f *File, identical bool) bool {
			return slices.ContainsFunc(originals[path.Base(f.Path)], func(o File) bool {
				return within(o.Path, path.Dir(dir)) && packageIn(o) == packageIn(*f) &&
					(!identical || bytes.Equal(o.Data, f.Data))
			})
		}
		// Outside Java, a name says little: bin/tool.py may well be the program that imports
		// lib/tool.py. So a differing file is a stale copy only in a folder that holds nothing but copies.
		onlyCopies := !among(path.Base(dir), "bin") &&
			!slices.ContainsFunc(folders[dir], func(f *File) bool { return !hasOriginal(f, false) })
		for _, f := range folders[dir] {
			switch {
			case hasOriginal(f, true) && (onlyCopies || len(f.Data) > 0):
				l.skip("copies of sources in " + path.Base(dir))
			case hasOriginal(f, false) && (onlyCopies || byClass(f.Path)):
				l.note("Left out %s, a differing copy among build output.", f.Path)
			default:
				continue
			}
			f.Path = ""
		}
	}
	l.sweep()
}

func within(name, dir string) bool { return dir == "." || strings.HasPrefix(name, dir+"/") }

// dropArchiveCopies makes one copy of an archive and the same files lying beside it.
func (l *loader) dropArchiveCopies() {
	if len(l.archives) == 0 {
		return
	}
	// A source is known by its content, since an LMS renames loose files but not zipped ones.
	type identity struct {
		name string
		sum  [sha256.Size]byte
	}
	identities := make([]identity, len(l.files))
	for i, f := range l.files {
		_, extension := splitSource(f.Path)
		identities[i] = identity{extension, sha256.Sum256(f.Data)}
		if identities[i].name == "" || len(f.Data) == 0 {
			identities[i].name = path.Base(f.Path)
		}
	}
	anySource := func(side []int) bool {
		return slices.ContainsFunc(side, func(i int) bool { return l.isSource(l.files[i].Path) })
	}
	// dropRepeats drops the files of one side that the other has, if it has all their sources.
	dropRepeats := func(side, other []int) bool {
		has := map[identity]bool{}
		for _, i := range other {
			has[identities[i]] = true
		}
		repeats, own := lists.Split(side, func(i int) bool { return has[identities[i]] })
		if len(repeats) == 0 || anySource(own) || len(own) > 0 && !anySource(repeats) {
			return false
		}
		for _, i := range repeats {
			l.files[i].Path = ""
		}
		return true
	}
	for _, archive := range l.archives {
		var inside, outside []int
		for i, f := range l.files {
			if within(f.Path, archive) {
				inside = append(inside, i)
			} else if f.Path != "" {
				outside = append(outside, i)
			}
		}
		switch name := path.Base(archive); {
		case dropRepeats(inside, outside):
			l.note("Left out the files in %s that are also beside it.", name)
		case dropRepeats(outside, inside):
			l.note("Left out the files beside %s that are also in it.", name)
		case len(outside) > 0 || len(l.archives) > 1 && archive != l.archives[len(l.archives)-1]:
			l.note("Unpacked %s.", name)
		}
	}
	l.sweep()
}

// unwrap removes the folders that hold everything, down to one that the program names.
func (l *loader) unwrap() {
	removed, shown := "", ""
	for len(l.files) > 0 {
		top, _, _ := strings.Cut(l.files[0].Path, "/")
		if slices.ContainsFunc(l.files, func(f File) bool { return !within(f.Path, top) }) {
			break
		}
		removed = path.Join(removed, top)
		if !slices.Contains(l.archives, removed) {
			if l.namesFolder(top) {
				break
			}
			shown = path.Join(shown, top)
		}
		l.wrapper = removed
		for i := range l.files {
			l.files[i].Path = l.files[i].Path[len(top)+1:]
		}
	}
	if shown != "" {
		l.note("Removed the wrapping folder %s.", shown)
	}
}

// namesFolder reports whether the top folder is a package, or part of an include's path.
func (l *loader) namesFolder(top string) bool {
	repeatsTop := func(f File) bool { return f.Path == top+"/"+top+".py" || within(f.Path, top+"/"+top) }
	// In calc/calc.py or calc/calc/, the name means the inner one.
	if slices.ContainsFunc(l.files, repeatsTop) {
		return false
	}
	return slices.ContainsFunc(l.files, func(f File) bool {
		in := languageOf(f.Path)
		return in != nil && in.namesFolder != nil && in.namesFolder(f, top)
	})
}
