// Package source reads what a student handed in into memory, and undoes the accidents of how
// it was packed and saved. The originals are never modified.
//
// It also has what is known of source code without a compiler: the table of languages
// (languages.go) and the lexer (lex.go).
package source

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// A File is one file of a submission.
type File struct {
	// Path is relative, with forward slashes, and never leaves the submission.
	Path string
	Data []byte
}

// Paths returns the path of each file.
func Paths(files []File) []string { return lists.Map(files, func(f File) string { return f.Path }) }

// SameWords reports whether two files differ at most in white space.
func SameWords(a, b File) bool {
	return slices.EqualFunc(bytes.Fields(a.Data), bytes.Fields(b.Data), bytes.Equal)
}

// A Tree is a submission, tidied: source files are UTF-8, and clutter is gone.
type Tree struct {
	// Files are sorted by path.
	Files []File
	// Repairs say in a sentence each what was changed or left out.
	Repairs []string

	guessed []guessedFile
	// wrapper is the folder that was removed, and renamed has the former paths below it.
	wrapper string
	renamed map[string]string
}

// Origin returns the path that a file had before the tidying, or "" if the tree has no such file.
func (t *Tree) Origin(file string) string {
	if !slices.Contains(Paths(t.Files), file) {
		return ""
	}
	return path.Join(t.wrapper, cmp.Or(t.renamed[file], file))
}

// Hash identifies the tree's paths and contents. How they were packed does not count.
func (t *Tree) Hash() string {
	sum := sha256.New()
	for _, f := range slices.SortedFunc(slices.Values(t.Files), byPath) {
		fmt.Fprintf(sum, "%d %d %s", len(f.Path), len(f.Data), f.Path)
		sum.Write(f.Data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Write saves the files under dir, which it creates if need be. It writes nothing outside dir,
// even through a link that is already there.
func (t *Tree) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	written := map[string]string{}
	for _, f := range t.Files {
		folded := strings.ToLower(f.Path)
		if twin, ok := written[folded]; ok && sameFile(root, twin, f.Path) {
			return refuse(f.Path, "and %s differ only in case, which this disk ignores; rename one of them", show(twin))
		}
		written[folded] = f.Path
		if err := root.MkdirAll(filepath.FromSlash(path.Dir(f.Path)), 0o755); err != nil {
			return err
		}
		if err := root.WriteFile(filepath.FromSlash(f.Path), f.Data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func sameFile(root *os.Root, a, b string) bool {
	first, errFirst := root.Stat(filepath.FromSlash(a))
	second, errSecond := root.Stat(filepath.FromSlash(b))
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func byPath(a, b File) int { return strings.Compare(a.Path, b.Path) }
