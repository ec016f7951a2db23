package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"
)

// noWait keeps a named pipe from blocking us in open.
const noWait = unix.O_NONBLOCK

var errNotRoot = errors.New("this level needs root, with the right to change to other users: run as root")

// systemPaths are the patterns of what every box can read.
func systemPaths() []string {
	return []string{
		"/bin", "/lib", "/lib32", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec",
		"/usr/include", "/usr/share/zoneinfo", "/usr/share/javazi*",
		"/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/alternatives", "/etc/java", "/etc/java-*", "/etc/python3*",
		"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom",
	}
}

// An exposure is a path that a box can read, or one that is hidden inside such a path.
type exposure struct {
	Real           string            // without links
	Links          map[string]string // those on the way to it, with their targets
	Folder, Device bool
	Hidden         bool
}

func expose(path string) (exposure, error) {
	const maxHops = 40
	e := exposure{Real: "/", Links: map[string]string{}, Folder: true}
	for rest, hops := strings.Split(path, "/"), 0; len(rest) > 0; {
		next := filepath.Join(e.Real, rest[0])
		rest = rest[1:]
		info, err := os.Lstat(next)
		if err != nil {
			return e, err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			e.Real, e.Folder, e.Device = next, info.IsDir(), info.Mode()&fs.ModeCharDevice != 0
			continue
		}
		target, err := os.Readlink(next)
		hops++
		if err != nil || hops > maxHops {
			return e, fmt.Errorf("cannot follow the link %s", next)
		}
		if filepath.IsAbs(target) {
			e.Real = "/"
		}
		e.Links[next], rest = target, append(strings.Split(target, "/"), rest...)
	}
	return e, nil
}

func makePlan(c Config, users userRange) (plan, error) {
	p := plan{Config: c, Temp: tempFor(c.Level), NoSeccomp: c.noSeccomp}
	p.Tag = tag(p.Temp)
	if c.Level != User {
		p.ABI = max(0, landlockABI()-c.olderABI)
	}
	switch {
	case c.Level == User && users.count == 0:
		return p, errNotRoot
	case c.Level != User && auditArch() == 0:
		return p, fmt.Errorf("this level does not support %s: use an amd64 or arm64 machine", runtime.GOARCH)
	case c.Level == Landlock && p.ABI == 0:
		return p, errors.New("this level needs Landlock: use Linux 5.13 or later with landlock in its lsm= option, " +
			"and Docker 23 or later if any")
	}
	for _, pattern := range systemPaths() {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			if e, err := expose(path); err == nil {
				p.Exposed = append(p.Exposed, e)
			}
		}
	}
	for _, path := range c.Read {
		if err := p.share(path); err != nil {
			return p, fmt.Errorf("cannot share %s with the sandbox: %w", path, err)
		}
	}
	if c.Level == User {
		return p, nil
	}
	err := p.conceal()
	return p, err
}

func (p *plan) share(path string) error {
	e, err := expose(path)
	if err != nil {
		return err
	}
	if within(p.Temp, e.Real) {
		return errors.New("it holds the folders of other boxes; move what is needed to a folder of its own")
	}
	p.Exposed = append(p.Exposed, e)
	if p.Config.Level != User {
		return nil
	}
	if !Reachable(User, path) {
		return errors.New("at level user it must be readable by all users; move it, or install it for all")
	}
	if dir, group := builtFolder(e.Real); dir != "" {
		p.Groups = append(p.Groups, group)
		return openInside(dir)
	}
	return nil
}

func within(path, dir string) bool {
	return dir == "/" || path == dir || strings.HasPrefix(path, dir+"/")
}
