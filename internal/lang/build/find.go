package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

// Executables lists the programs of these names: those in PATH first, then those in
// the usual places. The first one may be of no use in a sandbox.
func Executables(names ...string) []string {
	var found []string
	for _, dir := range SearchPath() {
		for _, name := range names {
			if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && !slices.Contains(found, path) {
				found = append(found, path)
			}
		}
	}
	return found
}

// SearchPath lists the folders of PATH, and then the usual places.
func SearchPath() []string {
	usual := []string{"/usr/local/bin", "/usr/bin", "/opt/homebrew/bin", "/usr/local/go/bin"}
	dirs := append(filepath.SplitList(os.Getenv("PATH")), usual...)
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

// Installed lists every version of a tool, in the places of Executables and then in more.
// It leaves out second names within a folder, and the stand-ins of pyenv, ccache and the like.
func Installed(name *regexp.Regexp, more ...string) (programs []string) {
	seen := map[[2]string]bool{}
	for _, dir := range append(SearchPath(), more...) {
		dir, _ = filepath.EvalSymlinks(dir)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !name.MatchString(strings.TrimSuffix(entry.Name(), ".exe")) {
				continue
			}
			program := filepath.Join(dir, entry.Name())
			target, err := filepath.EvalSymlinks(program)
			standIn := filepath.Base(dir) == "shims" || strings.Contains(target, "ccache")
			if err == nil && !standIn && !seen[[2]string{dir, target}] {
				programs, seen[[2]string{dir, target}] = append(programs, program), true
			}
		}
	}
	return programs
}

// Ask runs an installed tool, never a submission, outside the sandbox, and returns its output.
func Ask(ctx context.Context, env []string, argv ...string) (string, error) {
	result, err := proc.Run(ctx, proc.Spec{
		Argv: argv, Env: append(os.Environ(), env...),
		Dir:    string(filepath.Separator), // away from any project's settings
		Limits: proc.Limits{Time: 10 * time.Minute},
	})
	if err == nil && (result.Exit != 0 || result.Abort != "") {
		err = errors.New(argv[0] + " failed: " + lang.Words(string(result.Stderr)+result.Detail))
	}
	return strings.TrimSpace(strings.ReplaceAll(string(result.Stdout), "\r\n", "\n")), err
}

// Reachable reports whether a box could read all the paths.
func Reachable(level sandbox.Level, paths ...string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool { return !sandbox.Reachable(level, path) })
}

// Stamp describes files and folders in a way that changes when one is replaced or gains an entry.
func Stamp(paths ...string) string {
	var stamp strings.Builder
	for _, path := range paths {
		// The path of what was not found is empty, which EvalSymlinks takes for the working folder.
		if info, err := os.Stat(path); err == nil {
			target, _ := filepath.EvalSymlinks(path)
			fmt.Fprintln(&stamp, target, info.Size(), info.ModTime().Unix())
		}
	}
	return stamp.String()
}

// Packages name one toolchain for each package manager.
type Packages struct{ Apt, Dnf, Pacman, Apk, Mac, Winget string }

// Missing returns the error that says how to install a toolchain on this machine.
// Mac is a whole command, since not everything there comes from Homebrew.
func Missing(what string, p Packages) *lang.MissingError {
	install := "sudo apt install " + p.Apt
	switch has := func(name string) bool { return len(Executables(name)) > 0 }; {
	case runtime.GOOS == "darwin":
		install = p.Mac
	case runtime.GOOS == "windows":
		install = "winget install " + p.Winget
	case has("apt"):
	case has("dnf"):
		install = "sudo dnf install " + p.Dnf
	case has("pacman"):
		install = "sudo pacman -S " + p.Pacman
	case has("apk"):
		install = "sudo apk add " + p.Apk
	}
	return &lang.MissingError{What: what, Install: install}
}

// A Once remembers the first success of a search. A failure is not kept, as it may
// stem from one caller's context.
type Once[T any] struct {
	mu    sync.Mutex
	found bool
	value T
}

// Get returns what find returned, or the zero value with its error.
func (m *Once[T]) Get(find func() (T, error)) (none T, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.found {
		value, err := find()
		if err != nil {
			return none, err
		}
		m.value, m.found = value, true
	}
	return m.value, nil
}
