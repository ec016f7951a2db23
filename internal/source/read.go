package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// ErrEmpty is wrapped by the error for a submission in which nothing is left to judge.
var ErrEmpty = errors.New("the submission is empty")

// Read reads a file, a folder or an archive. The name itself may be a link; none under it is followed.
func Read(name string) (*Tree, error) {
	info, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; give a source file, a folder or a zip", show(name), fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return new(loader).readFS(folder(name))
	}
	open := func() (io.ReadCloser, error) { return os.Open(name) }
	return FromEntries([]Entry{newEntry(filepath.Base(name), info.Mode(), info.Size(), open)})
}

// FromFiles tidies files that are already in memory, and unpacks the archives among them.
func FromFiles(files []File) (*Tree, error) {
	entry := func(f File) Entry { return newEntry(f.Path, 0, int64(len(f.Data)), openBytes(f.Data)) }
	return FromEntries(lists.Map(files, entry))
}

// FromFS reads and tidies all of fsys, which is a part of an assignment. It refuses any link,
// since nobody would see the repair.
func FromFS(fsys fs.FS) (*Tree, error) { return (&loader{refuseLinks: true}).readFS(fsys) }

func (l *loader) readFS(fsys fs.FS) (*Tree, error) {
	var entries []Entry
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if d.IsDir() {
			if label := clutterFolder(decodeName(name)); label != "" {
				l.skip(label)
				return fs.SkipDir
			}
			if e := newEntry(name, 0, 0, nil); e.Err != nil {
				return e.Err
			}
			return l.list(name, 1)
		}
		if len(entries) == MaxEntries {
			return l.list(name, len(entries)+1)
		}
		info, err := d.Info()
		if err != nil {
			return err
		}
		e := newEntry(name, info.Mode(), info.Size(), func() (io.ReadCloser, error) { return fsys.Open(name) })
		if dir, onDisk := fsys.(folder); onDisk {
			e = diskEntry(name, filepath.Join(string(dir), name), info)
		}
		entries = append(entries, e)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l.tree(entries)
}

// FromEntries reads and tidies entries from ListZip or ListFolder, such as one student's share of a class's
// download. It reads no clutter.
func FromEntries(entries []Entry) (*Tree, error) { return new(loader).tree(rechecked(entries)) }

// rechecked returns the files among the entries, whose paths the caller may have changed.
func rechecked(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	for i, e := range entries {
		if e.Err == nil || e.IsLink() || e.isTooLong() {
			checked := newEntry(e.Path, e.mode, e.Size, e.open)
			entries[i].Path, entries[i].Err = checked.Path, checked.Err
		}
	}
	return slices.DeleteFunc(entries, isPlainFolder)
}

// A folder is os.DirFS without its refusal of names that are not UTF-8.
type folder string

func (f folder) Open(name string) (fs.File, error) {
	return os.Open(filepath.Join(string(f), filepath.FromSlash(path.Clean("/"+name))))
}
