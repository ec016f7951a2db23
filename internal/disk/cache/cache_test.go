//go:build linux

package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// isolate points the cache and its fallback at new folders that others can reach.
func isolate(t *testing.T) (home, temp string) {
	base, err := os.MkdirTemp("/tmp", "umpire-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(base) })
	home, temp = filepath.Join(base, "home"), filepath.Join(base, "temp")
	if err := errors.Join(os.Chmod(base, 0o755), os.Mkdir(home, 0o755), os.Mkdir(temp, 0o755), os.Chmod(home, 0o755),
		os.Chmod(temp, 0o755)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("TMPDIR", temp)
	return home, temp
}

func TestDirAvoidsAFolderThatOthersCanWrite(t *testing.T) {
	home, temp := isolate(t)
	if dir, err := Dir("x"); err != nil || dir != filepath.Join(home, "umpire", "x") {
		t.Fatalf("got %s, %v", dir, err)
	}
	if err := os.Chmod(filepath.Join(home, "umpire"), 0o777); err != nil {
		t.Fatal(err)
	}
	if dir, err := Dir("x"); err != nil || !strings.HasPrefix(dir, temp) {
		t.Errorf("got %s, %v; want a folder in %s", dir, err, temp)
	}
}

func TestEntryAppearsWholeAndOnce(t *testing.T) {
	isolate(t)
	failure := errors.New("no")
	if _, err := Entry("x", "e", func(dir string) error {
		return errors.Join(os.WriteFile(filepath.Join(dir, "f"), []byte("half"), 0o600), failure)
	}); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	seen := make([]string, 8)
	var racers sync.WaitGroup
	for i := range seen {
		racers.Go(func() {
			dir, err := Entry("x", "e", func(dir string) error {
				return os.WriteFile(filepath.Join(dir, "f"), []byte(strconv.Itoa(i)), 0o600)
			})
			data, readErr := os.ReadFile(filepath.Join(dir, "f"))
			if err != nil || readErr != nil {
				t.Error(err, readErr)
			}
			seen[i] = string(data)
		})
	}
	racers.Wait()
	for _, s := range seen {
		if s != seen[0] || s == "half" {
			t.Fatalf("the racers saw %q", seen)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	isolate(t)
	const content = "the whole of it"
	for name, damage := range map[string]func(path string) error{
		"cut":     func(path string) error { return os.Truncate(path, 6) },
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"deleted": os.Remove,
		"overwritten": func(path string) error {
			data, err := os.ReadFile(path)
			return errors.Join(err, os.WriteFile(path, make([]byte, len(data)), 0o644))
		},
	} {
		fills := 0
		entry := func() string {
			dir, err := Entry("x", name, func(dir string) error {
				fills++
				return errors.Join(
					os.WriteFile(filepath.Join(dir, "f"), []byte(content), 0o600),
					os.WriteFile(filepath.Join(dir, "other"), nil, 0o600))
			})
			if err != nil {
				t.Fatal(err)
			}
			return filepath.Join(dir, "f")
		}
		if err := damage(entry()); err != nil {
			t.Fatal(err)
		}
		entry()
		if data, _ := os.ReadFile(entry()); string(data) != content || fills != 2 {
			t.Errorf("%s: the entry holds %q after %d fills", name, data, fills)
		}

		values, got := OpenValues(name), ""
		values.Put("key", content)
		if !values.Get("key", &got) || got != content {
			t.Errorf("read %q", got)
		}
		if err := damage(filepath.Join(values.dir, digest("key"))); err != nil {
			t.Fatal(err)
		}
		if values.Get("key", &got) {
			t.Errorf("%s: read %q", name, got)
		}
	}
}
