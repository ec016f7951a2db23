package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/internal/proc"
)

const (
	sameUser   = -1 // in place of the number of a box's own user
	maxEntries = 10_000
	maxDepth   = 64
	// seedTime is every seed's modification time, so that even the quickest write shows.
	seedTime = 1_000_000_000

	defaultScratchSize = 64 << 20
	// These begin the names of our folders in the temporary folder.
	boxPrefix, builtPrefix = "umpire-box-", "umpire-built-"
)

// A scratch is the one folder that programs may write. They may be changing it at
// any time, so all access goes through root, which no link can lead out of.
type scratch struct {
	dir     string
	root    *os.Root
	limit   int64
	owner   int
	mounted bool // it is a file system, which ends with the box
	// resize, if set, moves the kernel's limits to a new allowance. It is called under mu.
	resize func(allowance int64) error

	mu    sync.Mutex
	seeds map[string]seed // by name, with their folders
}

type seed struct {
	data   []byte
	folder bool
	mode   fs.FileMode
}

// makeScratchFolder nests it in a folder of ours, so that a box's own user cannot
// move it or put a link in its place.
func makeScratchFolder(temp, tag string) (string, error) {
	outer, err := os.MkdirTemp(temp, boxPrefix+tag)
	if err != nil {
		return "", cmp.Or(checkRoom(temp, defaultScratchSize, tally{}), err)
	}
	dir := filepath.Join(outer, "scratch")
	return dir, errors.Join(os.Chmod(outer, 0o711), os.Mkdir(dir, 0o700))
}

// removeScratchFolder removes an empty one.
func removeScratchFolder(dir string) error {
	if err := os.Remove(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Remove(filepath.Dir(dir))
}

func openScratch(dir string, limit int64, owner int) (*scratch, error) {
	dir, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	s := &scratch{dir: dir, root: root, limit: limit, owner: owner, seeds: map[string]seed{}}
	return s, s.give(".")
}

func (s *scratch) give(name string) error {
	if s.owner == sameUser {
		return nil
	}
	return s.root.Lchown(name, s.owner, s.owner)
}

func (s *scratch) put(name string, data []byte) error {
	if !filepath.IsLocal(name) || filepath.Clean(name) == "." {
		return fmt.Errorf("cannot put %q in the sandbox: the name must be relative and stay inside the folder", name)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	name = filepath.Clean(name)
	err := removeAll(s.root, name)
	if err == nil && s.resize != nil {
		err = s.resize(s.limit + s.seeded() + int64(len(data)))
	}
	if err == nil {
		err = s.plant(name, seed{data: bytes.Clone(data)})
	}
	if err != nil {
		return fmt.Errorf("cannot put %q in the sandbox: %w", name, cmp.Or(s.room(tally{}), err))
	}
	return nil
}

// plant creates a seed, and the folders above it that are missing.
func (s *scratch) plant(name string, what seed) error {
	if parent := filepath.Dir(name); parent != "." {
		if err := s.plant(parent, seed{folder: true}); err != nil {
			return err
		}
	}
	if !what.folder {
		if err := s.create(name, what.data); err != nil {
			return err
		}
	} else if err := s.root.MkdirAll(name, 0o700); err != nil {
		return err
	}
	info, err := s.root.Lstat(name)
	if err != nil {
		return err
	}
	what.mode = info.Mode()
	s.seeds[name] = what
	return s.give(name)
}

func (s *scratch) create(name string, data []byte) error {
	defer proc.HoldStarts()()
	f, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close(), s.root.Chtimes(name, time.Time{}, time.Unix(seedTime, 0)))
}

func (s *scratch) fetch(name string) ([]byte, error) { return s.read(name, s.allowance()) }

// read returns a regular file of at most so many bytes.
func (s *scratch) read(name string, most int64) ([]byte, error) {
	missing := fmt.Errorf("the program left no regular file %q: %w", name, fs.ErrNotExist)
	if info, err := s.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, missing
	}
	f, err := s.root.OpenFile(name, os.O_RDONLY|noWait, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, missing
	}
	if info.Size() > most {
		return nil, fmt.Errorf("%q is larger than the scratch folder may be", name)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(f, data)
	return data, err
}

// list reads a folder, and opens it up first if the program has closed it.
func (s *scratch) list(dir string) ([]fs.DirEntry, error) {
	f, err := s.root.OpenFile(dir, os.O_RDONLY|noWait, 0)
	if errors.Is(err, fs.ErrPermission) {
		s.unlock(dir)
		f, err = s.root.OpenFile(dir, os.O_RDONLY|noWait, 0)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.ReadDir(-1)
}

func (s *scratch) unlock(dir string) {
	if dir == "." {
		_ = os.Chmod(s.dir, 0o700)
	} else {
		_ = s.root.Chmod(dir, 0o700)
	}
}

func (s *scratch) reset() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	intact := map[string]bool{}
	if info, err := os.Lstat(s.dir); err != nil || info.Mode().Perm() != 0o700 {
		s.unlock(".")
	}
	err := s.weed(".", intact)
	for name, what := range s.seeds {
		if err == nil && !intact[name] {
			err = s.plant(name, what)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot reset the scratch folder: %w", err)
	}
	return nil
}

// weed removes all but the seeds that are intact, and notes those.
func (s *scratch) weed(dir string, intact map[string]bool) error {
	entries, err := s.list(dir)
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		info, statErr := entry.Info()
		intact[name] = statErr == nil && s.isIntact(name, info)
		if !intact[name] {
			err = errors.Join(err, removeAll(s.root, name))
		} else if info.IsDir() {
			err = errors.Join(err, s.weed(name, intact))
		}
	}
	return err
}

// isIntact reports whether something is a seed, as it was planted.
func (s *scratch) isIntact(name string, info fs.FileInfo) bool {
	what, seeded := s.seeds[name]
	return seeded && info.Mode() == what.mode &&
		(what.folder || info.Size() == int64(len(what.data)) && info.ModTime().Unix() == seedTime)
}

// removeAll also removes folders that are closed to their owner.
func removeAll(parent *os.Root, name string) error {
	if parent.RemoveAll(name) == nil {
		return nil
	}
	_ = parent.Chmod(name, 0o700)
	if dir, err := parent.OpenRoot(name); err == nil {
		entries, _ := fs.ReadDir(dir.FS(), ".")
		for _, entry := range entries {
			_ = removeAll(dir, entry.Name()) // what stays is reported below
		}
		_ = dir.Close()
	}
	return parent.RemoveAll(name)
}

func (s *scratch) remove() error {
	if s.mounted {
		return s.root.Close()
	}
	s.seeds = nil
	return errors.Join(s.reset(), s.root.Close(), removeScratchFolder(s.dir))
}

// allowance is the limit plus the seeds, which are not of the program's making.
func (s *scratch) allowance() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.limit + s.seeded()
}

func (s *scratch) seeded() (total int64) {
	for _, what := range s.seeds {
		total += int64(len(what.data))
	}
	return total
}

type tally struct {
	bytes          int64
	entries, depth int
}

// room fails if the disk could refuse a program what its limit allows. A compiler's
// larger limit is far above its needs.
func (s *scratch) room(used tally) error {
	if s.mounted {
		return nil
	}
	return checkRoom(s.temp(), min(s.limit, defaultScratchSize), used)
}

func (s *scratch) temp() string { return filepath.Dir(filepath.Dir(s.dir)) }

// check holds scratch, with the deleted files that some processes keep open, to its limits.
func (s *scratch) check(pids []int) proc.Breach {
	t := tally{bytes: deletedBytes(pids, s.dir, s.owner)}
	s.count(".", 0, &t)
	return s.judge(t)
}

// checkAfterRun also looks at the disk. Only then is all that a program took of it in plain sight.
// A program's complaint proves nothing, but is a reason to look more closely.
func (s *scratch) checkAfterRun(stderr []byte) proc.Breach {
	var t tally
	s.count(".", 0, &t)
	b := cmp.Or(s.judge(t), proc.Breach{Err: s.room(t)})
	says := func(words string) bool { return bytes.Contains(stderr, []byte(words)) }
	if b == (proc.Breach{}) && !s.mounted && (says("space left on device") || says("quota exceeded")) {
		b.Err = tryRoom(s.temp(), s.limit-t.bytes)
	}
	return b
}

func (s *scratch) judge(t tally) proc.Breach {
	switch {
	case t.bytes > s.allowance():
		return proc.Breach{Abort: proc.Overlimit, Detail: "over " + humanize.IBytes(uint64(s.limit)) + " of files"}
	case t.entries > maxEntries:
		return proc.Breach{Abort: proc.Overlimit, Detail: fmt.Sprintf("over %d files", maxEntries)}
	case t.depth > maxDepth:
		return proc.Breach{Abort: proc.Overlimit, Detail: fmt.Sprintf("folders over %d deep", maxDepth)}
	}
	return proc.Breach{}
}

func (s *scratch) count(dir string, depth int, t *tally) {
	entries, _ := s.list(dir) // it may just have been removed
	t.entries, t.depth = t.entries+len(entries), max(t.depth, depth)
	for _, entry := range entries {
		if t.entries > maxEntries || t.depth > maxDepth {
			return
		}
		if entry.IsDir() {
			s.count(filepath.Join(dir, entry.Name()), depth+1, t)
		} else if info, err := entry.Info(); err == nil {
			t.bytes += info.Size()
		}
	}
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
