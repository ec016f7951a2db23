package submission

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Read reads a file or a folder.
func Read(path string) (*Tree, error) {
	if data, err := os.ReadFile(path); err == nil {
		return FromFiles([]File{{filepath.Base(path), data}})
	}
	return FromFS(os.DirFS(path))
}

// FromFiles makes a tree of files that are already in memory.
func FromFiles(files []File) (*Tree, error) {
	return &Tree{Files: slices.SortedFunc(slices.Values(files), byPath)}, nil
}

// FromFS reads all of fsys.
func FromFS(fsys fs.FS) (*Tree, error) {
	var files []File
	err := fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		files = append(files, File{name, data})
		return err
	})
	if err != nil {
		return nil, err
	}
	return FromFiles(files)
}
