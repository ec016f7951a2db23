package sandbox

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A run names its folders after a byte of the temporary folder that it keeps locked.
// The lock ends with the run however that ends, and is seen from other containers too.

var tags = struct {
	sync.Mutex
	byFolder map[string]string
}{byFolder: map[string]string{}}

// tag returns this run's part of the names in temp. The first call sweeps that folder.
func tag(temp string) string {
	tags.Lock()
	defer tags.Unlock()
	if tag, ok := tags.byFolder[temp]; ok {
		return tag
	}
	fd, err := unix.Open(temp, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	ours := unix.Flock_t{Type: unix.F_RDLCK, Start: rand.Int64N(1 << 48), Len: 1}
	if unix.FcntlFlock(uintptr(fd), unix.F_OFD_SETLK, &ours) != nil {
		_ = unix.Close(fd)
		return "" // such names are never swept
	}
	// Machines that share a folder do not see each other's locks on it.
	name, _ := os.Hostname()
	machine := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(name)))
	sweep(temp, machine, func(number int64) bool {
		lock := unix.Flock_t{Type: unix.F_WRLCK, Start: number, Len: 1}
		return unix.FcntlFlock(uintptr(fd), unix.F_OFD_GETLK, &lock) == nil && lock.Type == unix.F_UNLCK
	})
	tags.byFolder[temp] = fmt.Sprintf("%s%012x-", machine, ours.Start)
	return tags.byFolder[temp]
}

// sweep removes the folders that our user's dead runs have left.
func sweep(temp, machine string, dead func(number int64) bool) {
	root, err := os.OpenRoot(temp)
	if err != nil {
		return
	}
	defer root.Close()
	tagged := regexp.MustCompile(`^(?:` + builtPrefix + `|` + boxPrefix + `)` + machine + `([0-9a-f]{12})-\d+$`)
	entries, _ := fs.ReadDir(root.FS(), ".")
	for _, entry := range entries {
		match := tagged.FindStringSubmatch(entry.Name())
		if match == nil || !entry.IsDir() {
			continue
		}
		number, _ := strconv.ParseInt(match[1], 16, 64)
		info, err := entry.Info()
		if err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() && dead(number) {
			_ = removeAll(root, entry.Name()) // the next run tries again
		}
	}
}
