package fault

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/internal/cache"
	"github.com/umpire/umpire/internal/version"
)

// unusedFor is how long a store outlives its last use. Each edit of an assignment makes a new one.
const unusedFor = 14 * 24 * time.Hour

// A Store keeps behaviours between runs. Trouble with the disk only makes it forget.
type Store struct{ dir string }

// OpenStore returns the store for a key, which names all that its behaviours depend on
// besides this build of the kit.
func OpenStore(key string) Store {
	parent, err := cache.Dir("faults")
	if err != nil {
		return Store{}
	}
	dir, now := filepath.Join(parent, digest(thisBuild()+key)), time.Now()
	if os.Chtimes(dir, now, now) == nil {
		return Store{dir}
	}
	prune(parent)
	// The outputs of faults are close to the answers, so they are not for a sandbox's user.
	if os.MkdirAll(dir, 0o700) != nil {
		return Store{}
	}
	return Store{dir}
}

func digest(key string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(key))) }

// thisBuild also tells apart two builds from a working copy, which have one version.
func thisBuild() string {
	self, _ := os.Executable() // if that fails, so does Stat
	info, err := os.Stat(self)
	if err != nil {
		return version.String()
	}
	return fmt.Sprint(version.String(), info.Size(), info.ModTime().UnixNano())
}

func prune(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(parent, e.Name()))
		}
	}
}

// Get returns what was put under a key, or nil.
func (s Store) Get(key string) []Behaviour {
	if s.dir == "" {
		return nil
	}
	var kept []Behaviour
	content, err := os.ReadFile(filepath.Join(s.dir, digest(key)))
	if err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&kept) != nil {
		return nil
	}
	return kept
}

// Put keeps behaviours, whole or not at all.
func (s Store) Put(key string, behaviours []Behaviour) {
	if s.dir == "" {
		return
	}
	draft, err := os.CreateTemp(s.dir, ".draft-")
	if err != nil {
		return
	}
	if errors.Join(gob.NewEncoder(draft).Encode(behaviours), draft.Close()) != nil ||
		os.Rename(draft.Name(), filepath.Join(s.dir, digest(key))) != nil {
		_ = os.Remove(draft.Name())
	}
}
