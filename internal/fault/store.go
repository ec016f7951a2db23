package fault

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/internal/cache"
	"github.com/umpire/umpire/internal/version"
)

// unusedFor is how long a store outlives its last use. Each edit of an assignment makes a new one.
const unusedFor = 14 * 24 * time.Hour

// A Store keeps what an assignment's own programs did between runs. Trouble with the disk only makes it forget.
type Store struct{ dir string }

// OpenStore returns the store for a key, which names all that its values depend on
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

// Get reads what was put under a key, and reports whether that is there and undamaged.
func (s Store) Get(key string, into any) bool {
	if s.dir == "" {
		return false
	}
	content, whole := cache.Read(filepath.Join(s.dir, digest(key)))
	return whole && gob.NewDecoder(bytes.NewReader(content)).Decode(into) == nil
}

// Put keeps a value, whole or not at all.
func (s Store) Put(key string, value any) {
	var encoded bytes.Buffer
	if s.dir != "" && gob.NewEncoder(&encoded).Encode(value) == nil {
		_ = cache.Write(filepath.Join(s.dir, digest(key)), encoded.Bytes())
	}
}
