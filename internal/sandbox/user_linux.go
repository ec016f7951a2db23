package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// A userRange holds the numbers that boxes use as users and groups. It is empty
// unless we are root and may become them.
type userRange struct{ first, count int }

func findUsers() userRange {
	const needed = 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID | 1<<unix.CAP_SETPCAP | 1<<unix.CAP_KILL |
		1<<unix.CAP_CHOWN | 1<<unix.CAP_FOWNER | 1<<unix.CAP_DAC_OVERRIDE
	if os.Geteuid() != 0 || capabilities()&needed != needed {
		return userRange{}
	}
	uids, gids := ownIDs("uid_map"), ownIDs("gid_map")
	// The first lies above all that systems give out; the second fits a rootless container.
	for _, r := range []userRange{{0x7100_0000, 1 << 24}, {20_000, 40_000}} {
		covers := func(m syscall.SysProcIDMap) bool { return m.HostID <= r.first && r.first+r.count-m.HostID <= m.Size }
		if slices.ContainsFunc(uids, covers) && slices.ContainsFunc(gids, covers) {
			return r
		}
	}
	return userRange{}
}

// ownIDs maps each user or group that exists here to itself.
func ownIDs(file string) []syscall.SysProcIDMap {
	table, err := os.ReadFile("/proc/self/" + file)
	if err != nil { // a kernel without user namespaces has them all
		table = []byte("0 0 2147483647")
	}
	var ids []syscall.SysProcIDMap
	for line := range strings.Lines(string(table)) {
		var first, outside, count int
		if _, err := fmt.Sscan(line, &first, &outside, &count); err == nil {
			ids = append(ids, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: count})
		}
	}
	return ids
}

// forAgent goes by the process number, so that boxes of different runs differ too.
func (r userRange) forAgent(pid int) int {
	if r.count == 0 {
		return sameUser
	}
	return r.first + pid%(r.count/2)
}

func (r userRange) forFolder() int { return r.first + r.count/2 + rand.IntN(r.count/2) }

func capabilities() uint32 {
	var data [2]unix.CapUserData
	_ = unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &data[0]) // none, on failure
	return data[0].Effective
}

func dropCapabilities() error {
	var none [2]unix.CapUserData
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
}

// keepReadAccess lets a box's own user read what root has shared with it, whatever
// the modes of the folders above. Mounts or Landlock still decide what that is.
func keepReadAccess() (ambient []uintptr, err error) {
	const noSetuidFixup = 1 << 2 // or access(2) would ignore the capability
	capability := uintptr(unix.CAP_DAC_READ_SEARCH)
	if capabilities()&(1<<capability) == 0 { // as in Docker
		capability = unix.CAP_DAC_OVERRIDE
	}
	return []uintptr{capability}, unix.Prctl(unix.PR_SET_SECUREBITS, noSetuidFixup, 0, 0, 0)
}

// Reachable reports whether a box that names path in Read could read it. At level
// User that takes a path open to all, or one in a TempDir.
func Reachable(l Level, path string) bool {
	path, err := filepath.Abs(path)
	if err != nil {
		return false
	}
	e, err := expose(path)
	if err != nil || l != User {
		return err == nil
	}
	if built, _ := builtFolder(e.Real); built != "" {
		return searchable(filepath.Dir(built))
	}
	for link := range e.Links {
		if !searchable(filepath.Dir(link)) {
			return false
		}
	}
	info, err := os.Stat(e.Real)
	return err == nil && info.Mode()&0o004 != 0 && searchable(filepath.Dir(e.Real)) && (!e.Folder || searchable(e.Real))
}

// searchable reports whether anyone may enter a folder.
func searchable(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode()&0o001 != 0 && (dir == "/" || searchable(filepath.Dir(dir)))
}

func tempFor(l Level) string {
	dir, err := realPath(os.TempDir())
	switch {
	case l == User && (err != nil || !searchable(dir)):
		return "/tmp"
	case err != nil:
		return os.TempDir() // for its user to report
	}
	return dir
}

// TempDir makes a folder that only the boxes that name it, or something in it, in
// Read can read. Fill it before they start. The caller removes it.
func TempDir(l Level) (string, error) {
	temp := tempFor(l)
	prefix := builtPrefix + tag(temp)
	if err := checkRoom(temp, defaultScratchSize, tally{}); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(temp, prefix)
	if err != nil || l != User {
		return dir, err
	}
	// It gets a group of its own, which those boxes join.
	err = errNotRoot
	if users := findUsers(); users.count > 0 {
		err = os.Chown(dir, 0, users.forFolder())
	}
	if err == nil {
		err = os.Chmod(dir, 0o750)
	}
	if err != nil {
		return "", errors.Join(err, os.Remove(dir))
	}
	return dir, nil
}

// builtFolder finds the TempDir of level User in which path lies.
func builtFolder(path string) (dir string, group uint32) {
	for dir = path; dir != "/"; dir = filepath.Dir(dir) {
		var stat unix.Stat_t
		if strings.HasPrefix(filepath.Base(dir), builtPrefix) && unix.Lstat(dir, &stat) == nil && stat.Uid == 0 &&
			stat.Gid != 0 {
			return dir, stat.Gid
		}
	}
	return "", 0
}

// openInside makes the content of a TempDir readable to whoever may enter it.
func openInside(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == dir || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		owner := info.Mode().Perm() & 0o700
		return os.Chmod(path, owner|(owner&0o500)>>3|(owner&0o500)>>6)
	})
}
