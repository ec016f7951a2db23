package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The versions of Landlock that added what we use.
const (
	abiRefer    = 2
	abiTruncate = 3
	abiScopes   = 6
)

const (
	mayRead = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	mayList = unix.LANDLOCK_ACCESS_FS_READ_DIR
)

// landlockABI is 0 without Landlock.
func landlockABI() int {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(abi)
}

// restrictFiles confines the calling thread alone, which go-landlock does not offer.
// What an older Landlock cannot stop is left to the seccomp policy.
func restrictFiles(p plan, scratch string) error {
	attr := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1} // all of version 1
	if p.ABI >= abiRefer {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if p.ABI >= abiTruncate {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if p.ABI >= abiScopes {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)),
		unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(ruleset))

	write := attr.Handled_access_fs &^ (unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK)
	err := allow(ruleset, scratch, write)
	if p.Config.Level == Namespaces { // where all that exists may be read
		err = errors.Join(err, allow(ruleset, "/", mayRead|mayList))
	}
	all := layers(p.Exposed)
	for _, e := range all {
		switch {
		case e.Device:
			err = errors.Join(err, allow(ruleset, e.Real, mayRead|unix.LANDLOCK_ACCESS_FS_WRITE_FILE))
		case p.Config.Level == Landlock && !e.Hidden:
			err = errors.Join(err, allowAround(ruleset, e, all))
		}
	}
	if err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// allowAround lets a path be read but for the layers that are hidden in it. Landlock
// can only allow, so a folder with such a layer is allowed entry by entry.
func allowAround(ruleset uintptr, e exposure, layers []exposure) error {
	if !e.Folder {
		return allow(ruleset, e.Real, mayRead)
	}
	inside := func(other exposure) bool { return other.Hidden && within(other.Real, e.Real) }
	if !slices.ContainsFunc(layers, inside) {
		return allow(ruleset, e.Real, mayRead|mayList)
	}
	entries, err := os.ReadDir(e.Real)
	// The right to list holds all the way down, but Python imports from no folder without it.
	folderInside := func(other exposure) bool { return other.Folder && inside(other) }
	if !slices.ContainsFunc(layers, folderInside) || strings.Contains(e.Real, "/python3") {
		err = errors.Join(err, allow(ruleset, e.Real, mayList))
	}
	for _, entry := range entries {
		child := exposure{Real: filepath.Join(e.Real, entry.Name()), Folder: entry.IsDir()}
		isLayer := slices.ContainsFunc(layers, func(l exposure) bool { return l.Real == child.Real })
		if isLayer || entry.Type() == fs.ModeSymlink {
			continue
		}
		if childErr := allowAround(ruleset, child, layers); !errors.Is(childErr, fs.ErrNotExist) { // it may have gone
			err = errors.Join(err, childErr)
		}
	}
	return err
}

func allow(ruleset uintptr, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	defer unix.Close(fd)
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return fmt.Errorf("%s: %w", path, errno)
	}
	return nil
}
