package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/moby/sys/mountinfo"
)

// hidden holds the paths of each call of Hide that is in force. They bind the whole
// process, so that no toolchain can forget them.
var hidden struct {
	sync.Mutex
	lists []*[]string
}

// Hide closes files and folders, such as solutions, submissions and results, to every
// box that starts before restore is called. They must exist. At levels Namespaces and
// Landlock, a box can still read a path of its Read that lies inside a hidden folder.
func Hide(l Level, paths ...string) (restore func() error, err error) {
	if l == None {
		return func() error { return nil }, nil
	}
	places := make([]string, len(paths))
	for i, path := range paths {
		if places[i], err = realPath(path); err != nil {
			return nil, fmt.Errorf("cannot close %s to the sandbox: %w", path, err)
		}
	}
	if l == User {
		return closeModes(slices.Concat(places, installedUmpires()))
	}
	places = withAliases(places)
	hidden.Lock()
	defer hidden.Unlock()
	hidden.lists = append(hidden.lists, &places)
	return func() error {
		hidden.Lock()
		defer hidden.Unlock()
		hidden.lists = slices.DeleteFunc(hidden.lists, func(list *[]string) bool { return list == &places })
		return nil
	}, nil
}

// withAliases adds the other paths at which bind mounts show the same files and folders.
func withAliases(paths []string) []string {
	mounts, _ := mountinfo.GetMounts(nil) // without /proc no box starts
	all := slices.Clone(paths)
	for _, path := range paths {
		for _, holder := range mounts {
			if !within(path, holder.Mountpoint) {
				continue
			}
			onDisk := filepath.Join(holder.Root, strings.TrimPrefix(path, holder.Mountpoint))
			for _, m := range mounts {
				if m == holder || m.Major != holder.Major || m.Minor != holder.Minor || !within(onDisk, m.Root) {
					continue
				}
				if alias := filepath.Join(m.Mountpoint, strings.TrimPrefix(onDisk, m.Root)); sameFile(alias, path) {
					all = append(all, alias)
				}
			}
		}
	}
	return all
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return errors.Join(firstErr, secondErr) == nil && os.SameFile(first, second)
}

// conceal finds what must be cut out of the exposed folders.
func (p *plan) conceal() error {
	secrets := append(slices.Clone(installedUmpires()), p.Temp)
	for _, e := range p.Exposed {
		// What a student's code was built into is no umpire, whatever it claims.
		if !strings.HasPrefix(e.Real, filepath.Join(p.Temp, builtPrefix)) {
			secrets = append(secrets, umpiresAt(e.Real)...)
		}
	}
	hidden.Lock()
	for _, list := range hidden.lists {
		secrets = append(secrets, *list...)
	}
	hidden.Unlock()
	shared := p.Exposed
	for _, secret := range secrets {
		if slices.ContainsFunc(shared, func(e exposure) bool { return e.Real == secret }) {
			return fmt.Errorf("a program needs %s, but the sandbox never shares umpire, the assignment, "+
				"the submissions or the results; keep each of those apart from what programs need", secret)
		}
		if !slices.ContainsFunc(shared, func(e exposure) bool { return within(secret, e.Real) }) {
			continue
		}
		if info, err := os.Stat(secret); err == nil {
			p.Exposed = append(p.Exposed, exposure{Real: secret, Folder: info.IsDir(), Hidden: true})
		}
	}
	return nil
}

// layers returns the exposures that make a difference, each after those that it lies in:
// the shared paths that come with no other, what is hidden in those, what is shared in that.
func layers(all []exposure) (kept []exposure) {
	byPath := func(a, b exposure) int { return strings.Compare(a.Real, b.Real) }
	for _, e := range slices.SortedFunc(slices.Values(all), byPath) {
		hiddenSoFar := true
		for _, outer := range kept {
			if within(e.Real, outer.Real) {
				hiddenSoFar = outer.Hidden
			}
		}
		if e.Hidden != hiddenSoFar {
			kept = append(kept, e)
		}
	}
	return kept
}
