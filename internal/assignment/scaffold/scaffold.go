// Package scaffold makes the files of a new assignment.
package scaffold

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/source"
)

//go:embed starter
var starter embed.FS

// Starter is a small commented assignment that works as it stands.
func Starter() (*source.Tree, error) {
	folder, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	return Copy(folder)
}

// Copy takes a folder byte for byte, without its hidden files.
func Copy(folder fs.FS) (*source.Tree, error) {
	var tree source.Tree
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".") || entry.IsDir():
			return nil
		}
		data, err := fs.ReadFile(folder, name)
		tree.Files = append(tree.Files, source.File{Path: name, Data: data})
		return err
	})
	return &tree, err
}

// Around makes an assignment of a solution and its samples, each of which is worth a point. Tables and scripts are
// its generators. With verbatim, the inputs are kept and given byte for byte.
func Around(
	title string, solution *source.Tree, samples []Sample, verbatim bool, tables string, scripts []source.File,
) *source.Tree {
	tree := source.Tree{Files: scripts}
	add := func(name string, data []byte) {
		tree.Files = append(tree.Files, source.File{Path: name, Data: data})
	}
	for _, f := range solution.Files {
		add(path.Join("solution", f.Path), f.Data)
	}
	var manifest strings.Builder
	fmt.Fprintf(&manifest, "format = 1\ntitle = %s\n", strconv.Quote(strings.ToValidUTF8(title, "")))
	if verbatim {
		manifest.WriteString("# The samples fit the solution only if their inputs are given byte for byte.\n")
		manifest.WriteString("final_newline = false\n")
	}
	for _, s := range samples {
		if s.Doctest {
			add("samples/"+s.Name+".txt", s.Output)
		} else {
			add("samples/"+s.Name+".in", s.Stored(verbatim))
			add("samples/"+s.Name+".out", s.Output)
		}
		fmt.Fprintf(&manifest, "\n[[rule]]\nid = %[1]q\npoints = 1\n"+
			"text = \"The output for sample %[1]s is the expected one.\"\nsamples = %[1]q\n", s.Name)
	}
	add("assignment.toml", []byte(manifest.String()+tables))
	return &tree
}
