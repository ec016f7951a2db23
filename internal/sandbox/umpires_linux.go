package sandbox

import (
	"debug/buildinfo"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/lists"
)

// Every umpire holds the solutions of the built-in assignments, so no box may have one.

const ownExecutable = "/proc/self/exe"

// installedUmpires are this executable, those in PATH, and those in the system's folders.
var installedUmpires = sync.OnceValue(func() (found []string) {
	places := append(systemPaths(), ownExecutable, "/usr/local/bin")
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		places = append(places, filepath.Join(dir, "umpire"))
	}
	for _, place := range places {
		if place, err := realPath(place); err == nil {
			found = append(found, umpiresAt(place)...)
		}
	}
	return lists.Set(found)
})

var searched sync.Map // what umpiresAt has found, by path

// umpiresAt finds this program, in any version and under any name, at a path without links.
// To be quick, it enters only the folders where programs are installed, unless this
// executable is known to have a hard link somewhere.
func umpiresAt(place string) []string {
	if found, ok := searched.Load(place); ok {
		return found.([]string)
	}
	var own unix.Stat_t
	linked := unix.Stat(ownExecutable, &own) == nil && own.Nlink > 1
	var found []string
	_ = filepath.WalkDir(place, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // What we cannot read, no box can.
		}
		name := entry.Name()
		telling := strings.HasPrefix(name, "umpire")
		switch {
		case entry.IsDir() && path != place && name != "bin" && !telling && !linked:
			return fs.SkipDir
		case entry.Type().IsRegular() && isUmpire(path):
			found = append(found, path)
		case entry.Type() == fs.ModeSymlink && telling:
			if target, err := realPath(path); err == nil && isUmpire(target) {
				found = append(found, target)
			}
		}
		return nil
	})
	if len(found) > 0 {
		found = withAliases(found)
	}
	searched.Store(place, found)
	return found
}

func isUmpire(path string) bool {
	const leastSize = 2 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() < leastSize {
		return false
	}
	if sameFile(path, ownExecutable) {
		return true
	}
	ours, known := debug.ReadBuildInfo()
	theirs, err := buildinfo.ReadFile(path)
	return known && err == nil && theirs.Path == ours.Path
}
