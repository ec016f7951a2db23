package lang

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// WithPythonFiles returns the request with a .py file in place of each notebook, if the assignment is
// about Python's functions. Where that leaves no code of the student's, it takes any file that looks like Python.
func (r Request) WithPythonFiles() (Request, error) {
	if r.Needs.Language != source.Python {
		return r, nil
	}
	tree := *r.Tree
	tree.Files, tree.Repairs = slices.Clone(tree.Files), slices.Clone(tree.Repairs)
	r.Tree = &tree
	isWork := func(f source.File) bool { return source.Of(f.Path) != nil && !r.Untouched(f) }
	rename := func(i int, code []byte, repair string) {
		old := tree.Files[i].Path
		name := strings.TrimSuffix(strings.TrimSuffix(old, path.Ext(old)), ".py") + ".py"
		for slices.Contains(source.Paths(tree.Files), name) {
			name = strings.TrimSuffix(name, ".py") + "_notebook.py"
		}
		tree.Files[i] = source.File{Path: name, Data: code}
		tree.Repairs = append(tree.Repairs, fmt.Sprintf(repair, text.Safe(old), text.Safe(name)))
	}
	var unreadable error
	for i, f := range tree.Files {
		if source.IsExported(f) {
			tree.Files[i].Data = []byte(source.WithoutMagic(text.NormalizeNewlines(string(f.Data))))
		} else if !source.IsNotebook(f.Path) {
			continue
		} else if code, err := source.NotebookCode(f); err != nil {
			unreadable = err
		} else {
			rename(i, code, "Put the code cells of %s into %s, in which lines are counted.")
		}
	}
	if slices.ContainsFunc(tree.Files, isWork) {
		return r, nil
	}
	for i, f := range tree.Files {
		if decoded, _ := text.Decode(f.Data); !source.IsNotebook(f.Path) && source.LooksLikePython(f) {
			rename(i, []byte(text.NormalizeNewlines(decoded)), "Took %s for the Python file %s.")
		}
	}
	return r, unreadable
}
