package demo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/lang"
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

// Buildable returns the part of the class that the toolchains can build, and what is left out.
func Buildable(ctx context.Context, toolchains []lang.Toolchain) (class []Program, absent []Absence) {
	class = Class()
	for _, toolchain := range toolchains {
		name := toolchain.Language().Name
		itsOwn := func(p Program) bool { return p.language == name }
		if !slices.ContainsFunc(class, itsOwn) {
			continue
		}
		if _, err := toolchain.Find(ctx); err != nil {
			before := len(class)
			class = slices.DeleteFunc(class, itsOwn)
			absent = append(absent, Absence{name, before - len(class), err})
		}
	}
	return class, absent
}

// Write puts a class into dir, which must be new, empty or an earlier demo's. A submission
// that is already there stays as it is, so that users can try their own changes.
func Write(dir folder.Dir, class []Program) error {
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
		name := Submissions + "/" + p.ID
		switch wanted := slices.ContainsFunc(class, func(q Program) bool { return q.ID == p.ID }); {
		case wanted:
			err = dir.WriteFolder(name, p.write)
		case p.language == standInLanguage:
			err = os.RemoveAll(dir.Path(name))
		default:
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p Program) write(dir string) error {
	tree, err := p.tree()
	if err != nil {
		return err
	}
	return tree.Write(dir)
}
