package cache

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/umpire/umpire/internal/disk"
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
	err = disk.Put(dir, func(draft string) error {
		if err := os.Mkdir(draft, 0o700); err != nil {
			return err
		}
		if err := fill(draft); err != nil {
			return err
		}
		discardIfDamaged(dir, draft+"-damaged")
		return publish(draft)
	})
	if err == nil || intact(dir) { // a rival may have been quicker
		return dir, nil
	}
	if errors.As(err, new(*os.LinkError)) {
		err = fmt.Errorf("the cache is damaged; remove %s: %w", dir, err)
	}
	return "", err
}

// discardIfDamaged moves a folder aside before it removes it, so that nobody finds it half gone.
func discardIfDamaged(dir, aside string) {
	if _, err := os.Lstat(dir); err == nil && !intact(dir) && os.Rename(dir, aside) == nil {
		_ = os.RemoveAll(aside) // if it stays, it only takes room
	}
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
	err = filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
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
