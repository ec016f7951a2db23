package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// sumsFile lists an entry's files as they were written. The sums reveal accidents, not forgery.
const sumsFile = ".sums"

// Entry returns the folder name inside Dir(sub). If it is not there yet, or its files have
// changed in any way, fill writes its contents into an empty folder, which then appears whole
// or not at all. When processes race, the first one's files stay, with their modification times.
// Each call reads all of the files.
func Entry(sub, name string, fill func(dir string) error) (string, error) {
	parent, err := Dir(sub)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(parent, name)
	if intact(dir) {
		return dir, nil
	}
	work, err := os.MkdirTemp(parent, ".draft-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	draft := filepath.Join(work, "new")
	if err := os.Mkdir(draft, 0o700); err != nil {
		return "", err
	}
	if err := fill(draft); err != nil {
		return "", err
	}
	if err := publish(draft); err != nil {
		return "", err
	}
	if os.Rename(draft, dir) == nil || intact(dir) {
		return dir, nil
	}
	_ = os.Rename(dir, filepath.Join(work, "damaged")) // unless a rival has just done so
	if err := os.Rename(draft, dir); err != nil && !intact(dir) {
		return "", fmt.Errorf("the cache is damaged; remove %s: %w", dir, err)
	}
	return dir, nil
}

// publish opens the files to a sandbox's user, and records their sums.
func publish(dir string) error {
	err := filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
		if err != nil {
			return err
		}
		if info.Mode().Perm()&0o100 != 0 {
			return os.Chmod(path, 0o755)
		}
		return os.Chmod(path, 0o644)
	})
	if err != nil {
		return err
	}
	list, err := sums(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, sumsFile), list, 0o600)
}

func intact(dir string) bool {
	recorded, readErr := os.ReadFile(filepath.Join(dir, sumsFile))
	found, err := sums(dir)
	return readErr == nil && err == nil && bytes.Equal(recorded, found)
}

func sums(dir string) (list []byte, err error) {
	err = filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil || path == filepath.Join(dir, sumsFile) {
			return err
		}
		list = fmt.Appendf(list, "%q %v", path[len(dir):], info.Mode())
		if info.Mode().IsRegular() {
			sum, err := checksum(path)
			if err != nil {
				return err
			}
			list = fmt.Appendf(list, " %d %08x", info.Size(), sum)
		}
		list = append(list, '\n')
		return nil
	})
	return list, err
}

func checksum(path string) (uint32, error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	hash := crc32.NewIEEE()
	_, err = io.Copy(hash, f)
	return hash.Sum32(), err
}

// Write keeps data in a file that only this user can read, whole or not at all.
func Write(path string, data []byte) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(append(seal(path, data), data...))
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// Read returns what Write kept. It reports false if the file is missing or damaged.
func Read(path string) ([]byte, bool) {
	content, err := os.ReadFile(path)
	if err != nil || len(content) < crc32.Size {
		return nil, false
	}
	data := content[crc32.Size:]
	return data, bytes.HasPrefix(content, seal(path, data))
}

// seal covers the name too, so that neither another file's content nor zeros can pass.
func seal(path string, data []byte) []byte {
	name := crc32.ChecksumIEEE([]byte(filepath.Base(path)))
	return binary.BigEndian.AppendUint32(nil, crc32.Update(name, crc32.IEEETable, data))
}
