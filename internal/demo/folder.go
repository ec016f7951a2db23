package demo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/store"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// Submissions is the class's folder within the demo's.
const Submissions = "submissions"

// markerName tells the demo's folder from one that holds a real class.
const markerName = "about-this-demo.txt"

const about = `"umpire demo" wrote this folder. Open index.html.

The programs in submissions/ are model-written, with mistakes planted in some.
Mend one and run the demo again: your changes stay, and only that one is judged.
`

// An Absence is a language that this machine cannot build.
type Absence struct {
	Language string
	Programs int
	// Why includes the cure.
	Why error
}

// Buildable returns the part of the class that the languages can build, and what is left out.
func Buildable(ctx context.Context, languages []build.Language) (class []Program, absent []Absence) {
	class = Class()
	for _, language := range languages {
		itsOwn := func(p Program) bool { return p.language == language.Name() }
		if !slices.ContainsFunc(class, itsOwn) {
			continue
		}
		if _, err := language.Find(ctx); err != nil {
			before := len(class)
			class = slices.DeleteFunc(class, itsOwn)
			absent = append(absent, Absence{language.Name(), before - len(class), err})
		}
	}
	return class, absent
}

// Write puts a class into dir, which must be new, empty or an earlier demo's. A submission
// that is already there stays as it is, so that users can try their own changes.
func Write(dir store.Dir, class []Program) error {
	entries, err := os.ReadDir(string(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; give --out a new folder", err)
	}
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == markerName }) {
		return fmt.Errorf("%s holds files that are not the demo's; give --out a new folder", dir)
	}
	if err := dir.Write(markerName, []byte(about)); err != nil {
		return err
	}
	for _, p := range slices.Concat(Class(), StandIns()) {
		folder := filepath.Join(dir.Path(Submissions), p.ID)
		_, absent := os.Stat(folder)
		switch wanted := slices.ContainsFunc(class, func(q Program) bool { return q.ID == p.ID }); {
		case wanted && absent != nil:
			err = p.write(dir.Path(".draft"), folder)
		case !wanted && p.language == standInLanguage:
			err = os.RemoveAll(folder)
		default:
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// write makes the folder appear whole, as a later run will not look into it.
func (p Program) write(draft, folder string) error {
	tree, err := p.tree()
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(draft), tree.Write(draft), os.MkdirAll(filepath.Dir(folder), 0o777)); err != nil {
		return err
	}
	return os.Rename(draft, folder)
}
