package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Change is a way in which scratch differs from what was Put.
type Change struct {
	// Name has forward slashes.
	Name string
	// Type is 0 for a regular file, whose content is Data.
	Type    fs.FileMode
	Data    []byte
	Removed bool
}

// Arrange makes changes that last until scratch is next reset. With reset, it does that first.
func (b *Box) Arrange(ctx context.Context, reset bool, changes []Change) error {
	_, err := b.backend.call(ctx, request{Op: opArrange, Keep: !reset, Changes: changes})
	return err
}

// Changes returns what has changed below a folder of scratch, sorted by name. It follows no link.
// If the files hold more than most bytes together, the error is ErrTooLarge.
func (b *Box) Changes(ctx context.Context, dir string, most int) ([]Change, error) {
	r, err := b.backend.call(ctx, request{Op: opChanges, Name: dir, Most: most})
	return r.Changes, err
}

// ErrTooLarge is an error of Changes.
var ErrTooLarge = errors.New("the files are too large")

func (s *scratch) arrange(keep bool, changes []Change) (err error) {
	if !keep {
		err = s.reset()
	}
	for _, c := range changes {
		if err == nil {
			if err = s.change(c); err != nil {
				err = fmt.Errorf("cannot write %q in the sandbox: %w", c.Name, cmp.Or(s.room(tally{}), err))
			}
		}
	}
	return err
}

// change replaces whatever an earlier run has left in the way.
func (s *scratch) change(c Change) error {
	name := filepath.FromSlash(c.Name)
	if !filepath.IsLocal(name) {
		return errors.New("the name must be relative and stay inside the folder")
	}
	if parent := path.Dir(c.Name); parent != "." && !c.Removed {
		if err := s.change(Change{Name: parent, Type: fs.ModeDir}); err != nil {
			return err
		}
	}
	info, err := s.root.Lstat(name)
	if errors.Is(err, fs.ErrPermission) {
		s.unlock(".")
		info, err = s.root.Lstat(name)
	}
	switch {
	case err == nil && info.IsDir() && c.Type.IsDir():
		s.unlock(name)
		return nil
	case err == nil:
		err = removeAll(s.root, name)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	}
	switch {
	case err != nil || c.Removed:
		return err
	case c.Type.IsDir():
		err = s.root.Mkdir(name, 0o700)
	default:
		err = s.root.WriteFile(name, c.Data, 0o600)
	}
	return cmp.Or(err, s.give(name))
}

func (s *scratch) changes(dir string, most int) ([]Change, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &collector{scratch: s, room: int64(most), seen: map[string]bool{}}
	dir = filepath.Clean(dir)
	if info, err := s.root.Lstat(dir); dir == "." || err == nil && info.IsDir() {
		if err := c.walk(dir); err != nil {
			return nil, err
		}
	}
	for name := range s.seeds {
		if !c.seen[name] && (dir == "." || strings.HasPrefix(name, dir+string(filepath.Separator))) {
			c.found = append(c.found, Change{Name: filepath.ToSlash(name), Removed: true})
		}
	}
	slices.SortFunc(c.found, func(a, b Change) int { return cmp.Compare(a.Name, b.Name) })
	return c.found, nil
}

type collector struct {
	*scratch
	room  int64
	seen  map[string]bool
	found []Change
}

func (c *collector) walk(dir string) error {
	c.unlock(dir)
	entries, err := c.list(dir)
	if len(c.seen)+len(entries) > maxEntries+len(c.seeds) || strings.Count(dir, string(filepath.Separator)) > maxDepth {
		return ErrTooLarge
	}
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		c.seen[name] = true
		if err == nil {
			err = c.take(name)
		}
	}
	return err
}

func (c *collector) take(name string) error {
	info, err := c.root.Lstat(name)
	if err != nil {
		return err
	}
	change := Change{Name: filepath.ToSlash(name), Type: info.Mode().Type()}
	if !c.isIntact(name, info) {
		if info.Mode().IsRegular() {
			if c.room -= info.Size(); c.room < 0 {
				return ErrTooLarge
			}
			if info.Mode()&0o400 == 0 {
				c.unlock(name)
			}
			change.Data, err = c.read(name, info.Size())
		}
		c.found = append(c.found, change)
	}
	if info.IsDir() {
		return c.walk(name)
	}
	return err
}
