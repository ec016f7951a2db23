package source

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

var browserSuffix = text.Pattern(` ?\(\d+\)\.`)

// An Upload is what a student handed in at one time.
type Upload struct {
	Time    string
	Entries []Entry
}

// A layer is an upload that has been read and tidied.
type layer struct {
	time string
	tree *Tree
	// packed says that it came as an archive or a folder, which is how a whole program is handed in.
	packed  bool
	sources []*outline
	// replaced says that a later archive seems to be a new version of it.
	replaced bool
	// open are its files of which no later upload has a version, and taken those that count.
	open, taken []File
}

// Overlay makes one submission of several uploads, of which the newest comes first. The newest
// version of each file counts. An older file that a later upload seems to replace under another
// name is left out. Used has the times of the uploads that the outcome depends on.
func Overlay(uploads []Upload) (tree *Tree, used map[string]bool, err error) {
	var l loader
	layers, err := l.readLayers(uploads)
	if err != nil {
		return nil, nil, err
	}
	l.setStraysAside(layers)
	for i, u := range layers {
		u.replaced = slices.ContainsFunc(layers[:i], u.isReplacedBy)
	}
	moves := findOpenFiles(layers)
	chooseFiles(layers)
	used = map[string]bool{}
	var files []File
	var guessed []guessedFile
	for i, u := range layers {
		if len(u.taken) > 0 {
			used[u.time] = true
			files = append(files, u.taken...)
			guessed = append(guessed, u.tree.guessed...)
			l.repairs = append(l.repairs, u.tree.Repairs...)
		}
		if i > 0 {
			l.noteLayer(u)
		}
	}
	l.noteUnused(layers)
	wanted := demandOf(files)
	for i, f := range files {
		for _, to := range moves[f.Path] {
			// A name that differs in case goes by what the program asks for.
			wants, name, former := wanted.wants(f), path.Base(f.Path), path.Base(to.path)
			fits := used[to.time]
			if name != former && wants(name) != wants(former) {
				fits = wants(former)
			}
			if fits && !slices.ContainsFunc(files, func(f File) bool { return f.Path == to.path }) {
				l.note("Put %s in the place of the earlier %s.", f.Path, to.path)
				files[i].Path = to.path
				break
			}
		}
	}
	if tree, err = FromFiles(files); err != nil {
		return nil, nil, err
	}
	tree.Repairs, tree.guessed = append(l.repairs, tree.Repairs...), guessed
	return tree, used, nil
}

// readLayers passes over an upload that is empty. One that is refused may be the student's
// latest work, and is passed over only if a later one has source code.
func (l *loader) readLayers(uploads []Upload) ([]*layer, error) {
	var layers []*layer
	var empty error
	hasSource := false
	for _, upload := range uploads {
		tree, err := FromEntries(upload.Entries)
		switch {
		case errors.Is(err, ErrEmpty):
			l.note("Passed over the upload of %s, which holds nothing to judge.", upload.Time)
			empty = err
		case err != nil && !hasSource:
			return nil, err
		case err != nil:
			l.note("Passed over the earlier upload of %s: %s.", upload.Time, err.Error())
		default:
			u := &layer{time: upload.Time, tree: tree}
			u.packed = slices.ContainsFunc(upload.Entries, func(e Entry) bool {
				return IsArchive(e.Path) || strings.Contains(e.Path, "/")
			})
			layers = append(layers, u)
			hasSource = hasSource || len(Code(tree.Files)) > 0
		}
	}
	if len(layers) == 0 {
		return nil, empty
	}
	// A script that is uploaded by itself may still be no part of the program.
	isSource := sourceTest(lists.Flat(layers, func(u *layer) []File { return u.tree.Files }))
	for _, u := range layers {
		u.sources = outlines(lists.Where(u.tree.Files, func(f File) bool { return isSource(f.Path) }))
	}
	return layers, nil
}

func outlines(files []File) []*outline {
	return lists.Where(lists.Map(files, outlineOf), func(o *outline) bool { return o != nil })
}

// outline returns nil for a file that is not source code.
func (u *layer) outline(f File) *outline {
	if i := slices.IndexFunc(u.sources, func(o *outline) bool { return o.Path == f.Path }); i >= 0 {
		return u.sources[i]
	}
	return nil
}

func starts(o *outline) bool { return o.starts }

func (u *layer) isReplacedBy(later *layer) bool {
	if !later.packed {
		return false
	}
	if slices.ContainsFunc(u.sources, starts) {
		return slices.ContainsFunc(later.sources, starts)
	}
	return slices.ContainsFunc(later.sources, func(o *outline) bool { return len(u.named(o.names)) > 0 })
}

// named returns the paths of the files that have one of the base names. A source's case does not count.
func (u *layer) named(names []string) []string {
	return Paths(lists.Where(u.tree.Files, func(f File) bool {
		name := path.Base(f.Path)
		plain := browserSuffix().ReplaceAllString(name, ".")
		return slices.ContainsFunc(names, func(n string) bool {
			return n == name || n == plain || IsSource(name) && strings.EqualFold(n, plain)
		})
	}))
}

// A place is where an earlier upload has a file.
type place struct{ time, path string }

// findOpenFiles also returns the places of files that were uploaded again under another path: a
// mended helper (1).py belongs where the zip before it had src/helper.py.
func findOpenFiles(layers []*layer) map[string][]place {
	moves := map[string][]place{}
	var later []File
	for _, u := range layers {
		closed := map[string]bool{}
		for _, f := range later {
			names := []string{path.Base(f.Path)}
			if IsSource(f.Path) {
				names = formerNames(f)
			}
			closed[f.Path] = true
			if same := u.named(names); len(same) == 1 {
				closed[same[0]] = true
				if !strings.Contains(f.Path, "/") {
					moves[f.Path] = append(moves[f.Path], place{u.time, same[0]})
				}
			}
		}
		u.open = lists.Without(u.tree.Files, func(f File) bool { return closed[f.Path] })
		later = append(later, u.open...)
	}
	return moves
}

// chooseFiles takes all of the newest upload with source code, and then whatever goes with it.
func chooseFiles(layers []*layer) {
	p := programOf(nil)
	from := map[*outline]*layer{}
	for _, u := range layers {
		first := len(p.files) == 0
		for _, f := range u.open {
			o := u.outline(f)
			switch {
			case o != nil && !first:
				p.spare, from[o] = append(p.spare, o), u
				continue
			case o != nil:
				p.add(o)
			case u.packed && u.replaced:
				continue
			}
			u.taken = append(u.taken, f)
		}
	}
	for {
		i := slices.IndexFunc(p.spare, p.needs)
		if i < 0 {
			i = slices.IndexFunc(p.spare, func(o *outline) bool { return !from[o].replaced && p.accepts(o) })
		}
		if i < 0 {
			return
		}
		o := p.spare[i]
		p.spare = slices.Delete(p.spare, i, i+1)
		p.add(o)
		from[o].taken = append(from[o].taken, o.File)
	}
}

func (l *loader) noteLayer(u *layer) {
	counted := Paths(u.taken)
	taken, left := lists.Split(Paths(u.open), func(name string) bool { return slices.Contains(counted, name) })
	if len(taken) > 0 {
		const overlaid = "Overlaid the uploads, the newest file winning, and took %s from the earlier one of %s."
		l.note(overlaid, strings.Join(taken, ", "), u.time)
	}
	if len(left) > 0 {
		const replaced = "Left out %s from the earlier upload of %s, which a later one seems to replace."
		l.note(replaced, strings.Join(left, ", "), u.time)
	}
}
