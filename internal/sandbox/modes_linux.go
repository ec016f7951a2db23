package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Level User hides a path by taking away the permissions of other users. Each run that
// needs it closed holds a shared lock on it, and whoever finds no lock gives them back.

// closuresFolder tells every run what has been closed, also by a run that was killed.
const closuresFolder = "/run/umpire"

const othersBits fs.FileMode = 0o007

// A closure is a path that has been closed, with the mode that it had.
type closure struct {
	Path  string
	Inode uint64
	Mode  fs.FileMode

	note string // its file in closuresFolder
}

// closeModes closes paths without links.
func closeModes(paths []string) (restore func() error, err error) {
	var held []*os.File
	var closed []closure
	restore = sync.OnceValue(func() (err error) {
		for _, f := range held {
			_ = f.Close()
		}
		for _, c := range append(closed, notedClosures()...) {
			err = errors.Join(err, c.reopen())
		}
		return err
	})
	for _, path := range paths {
		f, err := os.OpenFile(path, os.O_RDONLY|noWait, 0)
		if err == nil {
			held = append(held, f)
			closed, err = closeMode(f, closed)
		}
		if errors.Is(err, unix.EROFS) && !Reachable(User, path) {
			continue // a folder above it is closed
		}
		if err != nil {
			return nil, errors.Join(fmt.Errorf("cannot close %s to the sandbox: %w", path, err), restore())
		}
	}
	return restore, nil
}

// closeMode locks f, and adds it to closed if it was open to others.
func closeMode(f *os.File, closed []closure) ([]closure, error) {
	// Another run holds the whole lock only while it gives the mode back.
	for tries := 0; errors.Is(unix.Flock(int(f.Fd()), unix.LOCK_SH|unix.LOCK_NB), unix.EWOULDBLOCK); tries++ {
		if tries == 3000 {
			return closed, errors.New("another program keeps it locked with flock; end that program")
		}
		time.Sleep(10 * time.Millisecond)
	}
	info, err := f.Stat()
	switch {
	case err != nil:
		return closed, err
	case f.Name() == "/" || info.Mode()&fs.ModeSticky != 0:
		return closed, errors.New("the whole machine uses it; move the files to a folder of their own")
	case info.Mode()&othersBits == 0:
		return closed, nil
	}
	c := closure{Path: f.Name(), Inode: inode(info), Mode: info.Mode()}
	c.write()
	if err = f.Chmod(c.Mode &^ othersBits); err != nil {
		err = fmt.Errorf("%w; run chmod o-rwx on it, or move it to a folder that root can change", err)
	}
	return append(closed, c), err
}

// write notes the closure for other runs. If that fails, only this run can undo it.
func (c *closure) write() {
	_ = os.Mkdir(closuresFolder, 0o700)
	if f, err := os.CreateTemp(closuresFolder, "closed-"); err == nil {
		c.note = f.Name()
		_, _ = json.NewEncoder(f).Encode(c), f.Close()
	}
}

func notedClosures() (all []closure) {
	notes, _ := os.ReadDir(closuresFolder) // there may be none
	for _, note := range notes {
		c := closure{note: filepath.Join(closuresFolder, note.Name())}
		if data, err := os.ReadFile(c.note); err == nil && json.Unmarshal(data, &c) == nil {
			all = append(all, c)
		}
	}
	return all
}

// reopen gives the mode back, unless a run still needs the path closed. It leaves
// alone a path that has been replaced or given another mode since.
func (c closure) reopen() error {
	if f, err := os.OpenFile(c.Path, os.O_RDONLY|noWait, 0); err == nil {
		defer f.Close()
		if errors.Is(unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
			return nil
		}
		if info, err := f.Stat(); err == nil && inode(info) == c.Inode && info.Mode() == c.Mode&^othersBits {
			if err := f.Chmod(c.Mode); err != nil {
				return err
			}
		}
	}
	_ = os.Remove(c.note) // another run may have been quicker
	return nil
}

func inode(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }
