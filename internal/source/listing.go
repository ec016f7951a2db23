package source

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// IsSource reports whether a file's name is that of a source file in a language with a toolchain.
func IsSource(name string) bool { return languageOf(name) != nil }

// IsArchive reports whether a file's name is that of an archive, readable or not.
func IsArchive(name string) bool { return archiveName().MatchString(name) }

// IsToolFolder reports whether a folder of this name belongs to a tool, such as .git.
func IsToolFolder(name string) bool {
	return clutterFolder(name) != "" || among(name, editorFolders) || among(name, venvFolders)
}

// Stem returns a file's base name without its extension, which may be .tar.gz or .java.txt.
func Stem(name string) string {
	name = path.Base(name)
	if stem, extension := splitSource(name); extension != "" {
		return stem
	}
	if at := archiveName().FindStringIndex(name); at != nil {
		return name[:at[0]]
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// Uses reports whether the source file f imports or includes other, or needs its Java class.
func Uses(f, other File) bool {
	base := path.Base(other.Path)
	if !byClass(f.Path) {
		return slices.Contains(references(f), base)
	}
	return declaredTypes(other)[base] && !declaredTypes(f)[base] &&
		slices.Contains(identifier().FindAllString(string(f.Data), -1), Stem(base))
}

// Open streams the entry, unless it is refused. For a file on disk, the reader is an io.ReaderAt.
func (e Entry) Open() (io.ReadCloser, error) {
	if e.Err != nil {
		return nil, e.Err
	}
	return e.open()
}

func folderEntry(name string) Entry {
	e := newEntry(name, 0, 0, openBytes(nil))
	e.Folder = true
	return e
}

// isPlainFolder spares the folders that are to be named as clutter or refused.
func isPlainFolder(e Entry) bool { return e.Folder && e.Err == nil && clutterFolder(e.Path) == "" }

// ListFolder lists the files under dir without reading them, and follows no link. A folder is
// listed only if it is empty, is clutter or cannot be read. It passes over the paths in skip.
func ListFolder(dir string, skip ...string) ([]Entry, error) {
	var w walker
	for _, name := range skip {
		if info, err := os.Stat(name); err == nil {
			w.skip = append(w.skip, info)
		}
	}
	err := w.walk(dir, "")
	return w.entries, err
}

type walker struct {
	skip    []fs.FileInfo
	entries []Entry
}

func (w *walker) walk(dir, prefix string) error {
	children, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if len(children) == 0 && prefix != "" {
		w.entries = append(w.entries, folderEntry(prefix))
	}
	for _, child := range children {
		name, onDisk := path.Join(prefix, child.Name()), filepath.Join(dir, child.Name())
		info, err := child.Info()
		switch {
		case errors.Is(err, fs.ErrNotExist): // It went while the folder was being listed.
		case err != nil:
			e := newEntry(name, 0, 0, nil)
			e.Err = err
			w.entries = append(w.entries, e)
		case slices.ContainsFunc(w.skip, func(skipped fs.FileInfo) bool { return os.SameFile(skipped, info) }):
		case info.IsDir():
			e := folderEntry(name)
			// A student's path is shorter than the class's, so it is too early to tell that it is too long.
			if isPlainFolder(e) || e.isTooLong() && clutterFolder(e.Path) == "" {
				e.Err = w.walk(onDisk, name)
				if e.Err == nil {
					continue
				}
			}
			w.entries = append(w.entries, e)
		default:
			w.entries = append(w.entries, diskEntry(name, onDisk, info))
		}
	}
	return nil
}

func diskEntry(name, onDisk string, info fs.FileInfo) Entry {
	e := newEntry(name, info.Mode(), info.Size(), func() (io.ReadCloser, error) { return os.Open(onDisk) })
	e.target = func() string {
		target, _ := os.Readlink(onDisk)
		return target
	}
	return e
}

// Fingerprint stands for what FromEntries would make of the entries, at far less cost: it goes by
// names, sizes and checksums, which a zip has stored. Times, order and clutter do not count.
func Fingerprint(entries []Entry) string {
	var l loader
	entries = l.dropClutter(rechecked(entries))
	archives, plain := lists.Split(entries, func(e Entry) bool { return IsArchive(e.Path) || len(entries) == 1 })
	lines := lists.Map(entries, func(e Entry) string { return fmt.Sprintf("%q %d %t", e.Path, e.Size, e.Err == nil) })
	// What is left out, or refused for its size, is not read here either.
	plain = l.dropBulk(plain)
	if l.admit(plain) == nil {
		for _, e := range slices.Concat(plain, archives) {
			lines = append(lines, fmt.Sprintf("%q %s", e.Path, e.checksum()))
		}
	}
	slices.Sort(lines)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))
}

func (e Entry) checksum() string {
	if e.IsLink() {
		return e.linkTarget()
	}
	if e.zipped && !e.isTooLong() {
		return fmt.Sprint(e.crc)
	}
	r, err := e.Open()
	if err != nil {
		return "unreadable"
	}
	defer r.Close()
	sum := crc32.NewIEEE()
	if inPlace, ok := r.(io.ReaderAt); ok && e.Size > MaxArchiveMemory {
		// Only a zip can be this large and still be read, and its list has the checksums.
		inside, _ := ListZip(e.Path, inPlace, e.Size)
		for _, file := range inside {
			fmt.Fprintf(sum, "%q %d %d", file.Raw, file.Size, file.crc)
		}
	} else if _, err := io.CopyBuffer(sum, io.LimitReader(r, MaxArchiveMemory),
		make([]byte, min(e.Size+1, 32<<10))); err != nil {
		return "unreadable"
	}
	return fmt.Sprint(sum.Sum32())
}
