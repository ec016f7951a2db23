package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// runtimeData matches the folders of share/ without which a language's tools do not work.
var runtimeData = text.Pattern(`^(perl|nodejs|java|maven|groovy|scala|go|tcltk|rubygems-integration|` +
	`php|lua|R|guile|julia|racket|octave|cmake|bison|matplotlib|terminfo|zoneinfo)[-.\d]*$`)

// Libraries returns the parts of an installation that its programs need. The rest of a
// prefix such as /usr, or of a virtual environment, may hold anything, a course included.
func Libraries(prefix string) []string {
	if brew, _, ok := strings.Cut(prefix, "/Cellar/"); ok { // formulae use each other's libraries
		return Existing(brew, "Cellar", "opt", "lib")
	}
	if IsVirtual(prefix) {
		return Existing(prefix, "pyvenv.cfg", "lib/python3*", "lib64/python3*")
	}
	data := slices.DeleteFunc(Existing(prefix, "share/*"), func(dir string) bool {
		return !runtimeData().MatchString(filepath.Base(dir))
	})
	switch {
	case prefix == "/usr" || prefix == "/": // every box has the system's own libraries
		return append(data, Existing("/", "usr/local/lib", "usr/local/include", "etc/matplotlibrc")...)
	case len(Existing(prefix, "pkg/tool")) > 0: // Go
		return Existing(prefix, "pkg", "src", "lib", "go.env", "VERSION")
	}
	// After the libraries come a compiler's own system root, and the settings of a JDK or Maven.
	parts := strings.Fields("lib lib32 lib64 libexec include *-linux-gnu *-linux-musl conf boot release")
	return append(data, Existing(prefix, parts...)...)
}

// IsVirtual reports whether a folder is a virtual environment of Python.
func IsVirtual(prefix string) bool { return len(Existing(prefix, "pyvenv.cfg")) > 0 }

// Existing returns what the patterns match in dir, whose own name is no pattern.
func Existing(dir string, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}
