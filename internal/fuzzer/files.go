package fuzzer

import (
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
)

// A File is an input on disk.
type File struct {
	Path string
	Data []byte
}

// ReadInputs reads a file, or those in a folder, byte for byte. It passes over hidden ones and, unless deep,
// over folders.
func ReadInputs(path string, deep bool) (files []File, _ error) {
	const mostFiles, mostBytes = 20 * maxEntries, 4 * maxCorpusSize
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file or folder %s", path)
	} else if err != nil {
		return nil, err
	} else if info.IsDir() { // which may be a link
		path = filepath.Clean(path) + string(filepath.Separator)
	}
	total := 0
	return files, filepath.WalkDir(path, func(name string, d fs.DirEntry, err error) error {
		hidden := name != path && err == nil && (strings.HasPrefix(d.Name(), ".") || d.Name() == "__MACOSX")
		if err == nil && d.IsDir() && name != path && (hidden || !deep) {
			return fs.SkipDir
		} else if info, _ := os.Stat(name); err != nil || hidden || info == nil || !info.Mode().IsRegular() {
			return err
		}
		data, err := disk.ReadAtMost(name, mutate.MaxInput+1)
		files, total = append(files, File{name, data}), total+len(data)
		switch {
		case len(data) > mutate.MaxInput:
			return fmt.Errorf("%s is larger than 1 MiB; take it out, or cut it down, as small inputs find more", name)
		case len(files) > mostFiles || total > mostBytes:
			return fmt.Errorf("%s has over 100,000 files or 256 MiB; name a folder with a few small examples", path)
		}
		return err
	})
}

// Examples returns the contents of files, each once and the smallest first.
func Examples(files []File) (all [][]byte) {
	for _, f := range files {
		all = append(all, f.Data)
	}
	slices.SortFunc(all, func(a, b []byte) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return slices.Compare(a, b)
	})
	return slices.CompactFunc(all, slices.Equal)
}

// A Shelf is a folder in which a corpus is saved, with the names that libFuzzer would give its files.
// Nothing there is changed or removed.
type Shelf struct {
	Dir string
	// Files counts what it holds, once Keep has been called.
	Files int
	size  int64
}

// Keep adds an input, unless the folder has it or is full.
func (s *Shelf) Keep(input []byte) error {
	if s.Files == 0 {
		if err := os.MkdirAll(s.Dir, 0o777); err != nil {
			return err
		}
		old, _ := os.ReadDir(s.Dir) // writing tells what is wrong
		for _, d := range old {
			if info, err := d.Info(); err == nil {
				s.Files, s.size = s.Files+1, s.size+info.Size()
			}
		}
	}
	path := filepath.Join(s.Dir, fmt.Sprintf("%x", sha1.Sum(input)))
	if _, err := os.Lstat(path); err == nil || s.Files >= maxEntries || s.size+int64(len(input)) > maxCorpusSize {
		return nil
	}
	s.Files, s.size = s.Files+1, s.size+int64(len(input))
	return disk.WriteFile(path, input, 0o666)
}
