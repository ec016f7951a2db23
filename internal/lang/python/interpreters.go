package python

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

type interpreter struct {
	Executable, Version string
	Minor               int
	// Prefix differs from Base in a virtual environment.
	Prefix, Base string
	// Read is what a box needs: the interpreter, its library and its installed packages.
	Read []string
	// Pip says that this user can install packages into it with pip.
	Pip bool
	// lacking remembers the answers of lacks.
	lacking sync.Map
}

func (p *interpreter) name() string { return "Python " + p.Version }

// introduce sees through shims and links, and fails in a Python that is too old. It writes JSON by itself, since
// that module takes as long to import as Python does to start.
const introduce = `import importlib.machinery, os, site, sys
from _json import encode_basestring_ascii as quoted
assert sys.version_info >= (3, 8)
virtual, library = sys.prefix != sys.base_prefix, os.path.dirname(os.__file__)
program = sys.executable if virtual else os.path.realpath(sys.executable)
managed = not virtual and os.path.exists(os.path.join(library, "EXTERNALLY-MANAGED"))
pip = not managed and os.access(sys.prefix, os.W_OK) and importlib.machinery.PathFinder.find_spec("pip")
read = ", ".join(map(quoted, [program, library, *filter(os.path.isdir, site.getsitepackages())]))
print('{"Executable": %s, "Version": %s, "Prefix": %s, "Base": %s, "Minor": %d, "Read": [%s], "Pip": %s}' % (
    *map(quoted, [program, sys.version.split()[0], sys.prefix, sys.base_prefix]), sys.version_info[1], read,
    "true" if pip else "false"))`

// meet returns nil if a program is no Python that we can use.
func meet(ctx context.Context, program string) *interpreter {
	var python interpreter
	answer, err := build.Ask(ctx, nil, program, "-IB", "-c", introduce)
	if err != nil || json.Unmarshal([]byte(answer), &python) != nil {
		return nil
	}
	python.Read = slices.Concat(python.Read, build.Libraries(python.Prefix), build.Libraries(python.Base))
	python.Read = lists.Set(python.Read)
	return &python
}

// find returns the usual Python, which is the first on PATH that a box can run.
func (l *toolchain) find(ctx context.Context) (*interpreter, error) {
	return l.found.Get(func() (*interpreter, error) {
		what := "Python 3.8 or later"
		for _, program := range append(build.Executables("python3", "python"), installedPythons()...) {
			python := meet(ctx, program)
			if python == nil {
				continue
			}
			if build.Reachable(l.level, python.Read...) {
				return python, nil
			}
			what = "a Python that the sandbox can read (unlike " + python.Executable + ")"
		}
		missing := build.Missing(what, build.Packages{
			Apt: "python3", Dnf: "python3", Pacman: "python", Apk: "python3",
			Mac: "brew install python", Winget: "Python.Python.3.13",
		})
		return nil, cmp.Or[error](ctx.Err(), missing)
	})
}

var pythonName = text.Pattern(`^python3(\.\d+)?$`)

// installedPythons lists those on PATH and in the places where pyenv, uv and people put them.
func installedPythons() []string {
	home, _ := os.UserHomeDir()
	pyenv := cmp.Or(os.Getenv("PYENV_ROOT"), filepath.Join(home, ".pyenv"))
	return build.Installed(pythonName(), slices.Concat(
		build.Existing(pyenv, "versions/*/bin"),
		build.Existing(home, ".local/share/uv/python/*/bin"),
		build.Existing("/opt", "python*/bin", "python/*/bin"),
	)...)
}

// others returns the rest of the Pythons that a box can run, the newest first.
func (l *toolchain) others(ctx context.Context, usual *interpreter) ([]*interpreter, error) {
	return l.rest.Get(func() ([]*interpreter, error) {
		all := []*interpreter{usual}
		for _, program := range installedPythons() {
			python := meet(ctx, program)
			same := func(p *interpreter) bool { return p.Prefix == python.Prefix && p.Version == python.Version }
			if python != nil && !slices.ContainsFunc(all, same) && build.Reachable(l.level, python.Read...) {
				all = append(all, python)
			}
		}
		all = all[1:]
		slices.SortStableFunc(all, func(a, b *interpreter) int { return b.Minor - a.Minor })
		return all, ctx.Err()
	})
}

// Fingerprint starts only the usual Python.
func (l *toolchain) Fingerprint(ctx context.Context) string {
	var paths []string
	if python, err := l.find(ctx); err == nil {
		paths = append(paths, python.Executable)
	}
	for _, program := range append(slices.Clip(paths), installedPythons()...) {
		prefix := filepath.Dir(filepath.Dir(program))
		paths = append(paths, program)
		paths = append(paths, build.Existing(prefix, "lib*/python3*/*-packages", "local/lib*/python3*/*-packages")...)
	}
	return build.Stamp(paths...)
}
