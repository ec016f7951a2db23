package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"

	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/version"
)

// unusedFor is how long values outlive their last use. Each edit of an assignment makes new ones.
const unusedFor = 14 * 24 * time.Hour

// Values keep what an assignment's own programs did, from one run to the next. Trouble with
// the disk only makes them forget.
type Values struct{ dir string }

// OpenValues returns the values for a key, which names all that they depend on
// besides this build of umpire.
func OpenValues(key string) Values {
	parent, err := Dir("faults")
	if err != nil {
		return Values{}
	}
	dir, now := filepath.Join(parent, digest(version.Build()+key)), time.Now()
	if os.Chtimes(dir, now, now) == nil {
		return Values{dir}
	}
	prune(parent)
	// The outputs of faults are close to the answers, so they are not for a sandbox's user.
	if os.MkdirAll(dir, 0o700) != nil {
		return Values{}
	}
	return Values{dir}
}

func digest(key string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(key))) }

func prune(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, e := range entries {
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(filepath.Join(parent, e.Name()))
		}
	}
}

// Get reads what was put under a key, and reports whether that is there and undamaged.
func (v Values) Get(key string, into any) bool {
	content, err := os.ReadFile(filepath.Join(v.dir, digest(key)))
	if v.dir == "" || err != nil || len(content) < crc32.Size {
		return false
	}
	data := content[crc32.Size:]
	return bytes.HasPrefix(content, seal(key, data)) && gob.NewDecoder(bytes.NewReader(data)).Decode(into) == nil
}

// Put keeps a value, in a file that only this user can read.
func (v Values) Put(key string, value any) {
	var data bytes.Buffer
	if v.dir != "" && gob.NewEncoder(&data).Encode(value) == nil {
		_ = disk.WriteFile(filepath.Join(v.dir, digest(key)), append(seal(key, data.Bytes()), data.Bytes()...), 0o600)
	}
}

// seal covers the key too, so that neither another file's content nor zeros can pass.
func seal(key string, data []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE([]byte(key)), crc32.IEEETable, data))
}
