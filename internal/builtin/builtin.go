// Package builtin is the assignments that ship with umpire. Their folders are in package spec, and
// the three whose rules deserve Go have a kit in a folder below this one.
package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin/game2048"
	"github.com/umpire/umpire/internal/builtin/landunter"
	"github.com/umpire/umpire/internal/builtin/tabletennis"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/spec"
)

// Kits lists what a folder's `builtin` key may name.
func Kits() assignment.Kits {
	return assignment.Kits{"2048": game2048.New, "land-unter": landunter.New, "table-tennis": tabletennis.New}
}

// Names returns the names of the built-in assignments.
func Names() []string {
	entries, _ := spec.FS.ReadDir(".") // an embedded root always reads
	return lists.Map(entries, fs.DirEntry.Name)
}

// Open loads a built-in assignment by name, or else a folder by path. Either may use the kits.
func Open(nameOrPath string, o assignment.Options) (*assignment.Assignment, error) {
	o.Kits, o.Embedded = Kits(), slices.Contains(Names(), nameOrPath)
	if o.Embedded {
		files, err := fs.Sub(spec.FS, nameOrPath)
		if err != nil {
			return nil, err
		}
		return assignment.Load(files, nameOrPath, o)
	}
	dir := nameOrPath
	if filepath.Base(dir) == assignment.ManifestName {
		dir = filepath.Dir(dir)
	}
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) || (err == nil && !info.IsDir()) {
		return nil, fmt.Errorf("%q is neither a built-in assignment nor a folder; %s",
			nameOrPath, text.Suggest(nameOrPath, Names(), "`umpire list` shows the built-in ones"))
	}
	return assignment.Load(os.DirFS(dir), AsPath(dir), o)
}

// AsPath writes a folder's path so that Open cannot take it for a built-in name.
func AsPath(dir string) string {
	if slices.Contains(Names(), dir) {
		return "./" + dir
	}
	return dir
}
