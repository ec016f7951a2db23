package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/source"
)

// Sources writes a folder of source code for each student into out, which must be new or empty. It returns the
// ids of those who got one, and of those who have no code of their own in dir.
func Sources(dir folder.Dir, out string) (written, leftOut []string, err error) {
	class, err := dir.Class()
	if err != nil {
		return nil, nil, err
	}
	if entries, err := os.ReadDir(out); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("%s is not an empty folder; give --out a new one, or delete that", out)
	}
	anyKept := false
	for _, s := range class.Students {
		var tree source.Tree
		if kept := dir.Code(s); kept != nil {
			anyKept = true
			for _, f := range kept.Files {
				if f.Text != "" && !f.Starter {
					tree.Files = append(tree.Files, source.File{Path: f.Path, Data: []byte(f.Text)})
				}
			}
		}
		if len(tree.Files) == 0 {
			leftOut = append(leftOut, s.ID)
		} else if err := tree.Write(filepath.Join(out, s.ID)); err != nil {
			return nil, nil, fmt.Errorf("cannot write the code of %s: %w", s.ID, err)
		} else {
			written = append(written, s.ID)
		}
	}
	if !anyKept {
		return nil, nil, fmt.Errorf("%s holds no code, which an earlier release of umpire did not keep; "+
			"run `umpire grade` again with the same download and --out folder", dir)
	}
	return written, leftOut, nil
}
