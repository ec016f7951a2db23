// Package cache finds the folder where compiled helpers are kept between runs, and
// notices when one of them has been damaged.
package cache

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// Dir creates and returns the folder sub of the cache, with links resolved.
//
// The cache is in the user's cache folder, or in the temporary folder if that
// cannot be written. Root's sandboxes run as another user, so root's cache is always
// where other users can read it: keep nothing secret in it.
func Dir(sub string) (string, error) {
	var roots []string
	if home, err := os.UserCacheDir(); err == nil {
		roots = append(roots, filepath.Join(home, "umpire"))
	}
	name := "umpire-cache-" + strconv.Itoa(os.Geteuid())
	roots = append(roots, filepath.Join(os.TempDir(), name))
	if filepath.Separator == '/' && os.TempDir() != "/tmp" {
		roots = append(roots, filepath.Join("/tmp", name))
	}
	var failures []error
	for _, root := range roots {
		dir, err := prepare(root, sub)
		if err == nil {
			return dir, nil
		}
		failures = append(failures, err)
	}
	return "", fmt.Errorf("no folder can hold the cache; set XDG_CACHE_HOME to a writable one: %w",
		errors.Join(failures...))
}

func prepare(root, sub string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(root), 0o755); err != nil {
		return "", err
	}
	parent, err := filepath.EvalSymlinks(filepath.Dir(root))
	if err != nil {
		return "", err
	}
	if parent, err = filepath.Abs(parent); err != nil {
		return "", err
	}
	if os.Geteuid() == 0 {
		if err := openToOthers(parent); err != nil {
			return "", err
		}
	}
	root = filepath.Join(parent, filepath.Base(root))
	if err := os.Mkdir(root, 0o755); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	// What is cached gets executed, so nobody else may have had a hand in it.
	if err := ours(root); err != nil {
		return "", err
	}
	dir := filepath.Join(root, sub)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	// Whatever the umask is.
	for d := dir; len(d) >= len(root); d = filepath.Dir(d) {
		if err := os.Chmod(d, 0o755); err != nil {
			return "", err
		}
	}
	probe, err := os.MkdirTemp(dir, ".probe-")
	if err != nil {
		return "", err
	}
	return dir, os.Remove(probe)
}

func openToOthers(dir string) error {
	for ; ; dir = filepath.Dir(dir) {
		info, err := os.Stat(dir)
		if err != nil {
			return err
		}
		if info.Mode().Perm()&0o001 == 0 {
			return fmt.Errorf("%s is closed to the sandbox's user", dir)
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}
