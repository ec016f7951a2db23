// Package disk writes files and folders whole or not at all, so that a run may be killed
// at any moment, or share a folder with other runs. It also reads files up to a limit.
package disk

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// DraftPrefix starts the name of whatever is still being written. Only a killed run leaves one behind.
const DraftPrefix = ".partial-"

// Put has fill make a file or a folder at a draft path, and then gives that its real path.
// It replaces a file, but fails rather than replace a folder that holds anything.
func Put(path string, fill func(draft string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), DraftPrefix+rand.Text())
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// WriteFile is os.WriteFile through Put.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return Put(path, func(draft string) error { return os.WriteFile(draft, data, mode) })
}

// ErrChanged says that someone else has written a file since it was read.
var ErrChanged = errors.New("it has just been changed by another program")

// Swap is WriteFile for a file that cannot be made again: it waits until the data is on the disk, keeps the
// file's permissions and any link to it, and gives up unless the file still holds was, which is nil for no file.
func Swap(path string, was, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return Put(path, func(draft string) error {
		f, err := os.Create(draft)
		if err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil {
			_ = f.Chmod(info.Mode().Perm()) // some file systems have none
		}
		_, err = f.Write(data)
		if err = cmp.Or(err, f.Sync(), f.Close()); err != nil {
			return err
		}
		now, err := os.ReadFile(path)
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case err != nil && !missing:
			return err
		case missing != (was == nil) || !bytes.Equal(now, was):
			return ErrChanged
		}
		return nil
	})
}

// ReadAtMost is os.ReadFile that stops after limit bytes.
func ReadAtMost(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var content bytes.Buffer
	if info, err := f.Stat(); err == nil {
		content.Grow(int(min(info.Size(), limit)) + bytes.MinRead) // so that it is read in one piece
	}
	_, err = content.ReadFrom(io.LimitReader(f, limit))
	return content.Bytes(), err
}
