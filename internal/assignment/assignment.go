// Package assignment loads and validates an assignment's folder.
package assignment

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/spec"
)

// An Assignment is a folder, ready to judge with.
type Assignment struct {
	Name, Title string
	// Hash changes whenever a file that decides a grade does.
	Hash string
	// VerdictHash is like Hash, but leaves out what only turns verdicts into marks.
	VerdictHash string
	// Files is the folder, and Dir is what messages call it.
	Dir      string
	Files    fs.FS
	Settings map[string]string
	Limits   proc.Limits
	// Paced programs get their input one line at a time, as from a keyboard.
	Paced bool
	// Piped says that a program must work on a pipe, so that being right when typed to is not enough.
	Piped bool
	// Verbatim says that inputs are given byte for byte, with no final newline added.
	Verbatim bool
	// Provided files stand in for those that a submission lacks.
	Provided []submission.File
	// Fixed are the paths of the provided files that also replace a submission's own.
	Fixed []string
	// Main, if set, is the source file to start.
	Main      string
	Java      build.Java
	Samples   []Sample
	Rules     []Rule
	Structure Structure
	Policy    result.Policy
	Faults    []Fault

	// Solution is nil if the folder has none.
	Solution *submission.Tree
	// Entry is what Valid's inputs are for: "" unless no rule runs the program itself.
	Entry string
	// Reference, if set, is a program in Go that stands above the solution. An error means that the input is invalid.
	Reference func(in io.Reader, out io.Writer, seed uint64) error
	// Valid makes inputs of every graded sort. It is nil if there are only notes.
	Valid func(gen.Source) []byte
	// Invalid, if set, makes an input with one defect, and names the defect.
	Invalid func(gen.Source) (input []byte, defect string)
}

// Builtins returns the names of the built-in assignments.
func Builtins() []string {
	entries, _ := spec.FS.ReadDir(".") // an embedded root always reads
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// Open loads a built-in assignment by name, or else a folder by path. The given
// settings override the folder's own.
func Open(nameOrPath string, settings map[string]string) (*Assignment, error) {
	if slices.Contains(Builtins(), nameOrPath) {
		files, err := fs.Sub(spec.FS, nameOrPath)
		if err != nil {
			return nil, err
		}
		return Load(files, nameOrPath, settings)
	}
	dir := nameOrPath
	if filepath.Base(dir) == manifestName {
		dir = filepath.Dir(dir)
	}
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) || (err == nil && !info.IsDir()) {
		return nil, fmt.Errorf("%q is neither a built-in assignment nor a folder; %s",
			nameOrPath, suggest(nameOrPath, Builtins(), "`umpire list` shows the built-in ones"))
	}
	if slices.Contains(Builtins(), dir) {
		dir = "./" + dir
	}
	return Load(os.DirFS(dir), dir, settings)
}

// Rule finds a rule by its id.
func (a *Assignment) Rule(id string) (Rule, error) {
	var ids []string
	for _, r := range a.Rules {
		if r.ID == id {
			return r, nil
		}
		ids = append(ids, r.ID)
	}
	return Rule{}, fmt.Errorf("%s has no rule %q; %s", a.Name, id, oneOf(id, ids))
}

// MaxScore is the sum of the rules' points.
func (a *Assignment) MaxScore() float64 {
	var sum float64
	for _, r := range a.Rules {
		sum += r.Points
	}
	return result.Round(sum)
}

// Readme is the folder's README.md, or "" if it has none.
func (a *Assignment) Readme() (string, error) {
	readme, err := readText(a.Files, "README.md")
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return readme, err
}

// Admit says why an input is invalid at an entry, as far as can be told without running the solution.
func (a *Assignment) Admit(entry string, input []byte) error {
	switch {
	case entry == CallsEntry:
		return admitCalls(input)
	case entry == "" && a.Reference != nil:
		return a.Reference(bytes.NewReader(input), io.Discard, 1)
	}
	return nil
}

// Places are the folders on disk that students must not read: none for a built-in assignment.
func (a *Assignment) Places() []string {
	if slices.Contains(Builtins(), a.Dir) {
		return nil
	}
	places := []string{a.Dir}
	// What a link leads to lies elsewhere.
	for _, name := range []string{manifestName, scriptName, "solution", "samples", "faults", "harness"} {
		path := filepath.Join(a.Dir, name)
		if _, err := os.Readlink(path); err != nil {
			continue
		}
		if _, err := os.Stat(path); err == nil {
			places = append(places, path)
		}
	}
	return places
}

// Texts are the assignment's own words, which show what script and language its students write in.
func (a *Assignment) Texts() [][]byte {
	texts := [][]byte{[]byte(a.Title)}
	files := a.Provided
	if a.Solution != nil {
		files = slices.Concat(files, a.Solution.Files)
	}
	for _, f := range files {
		texts = append(texts, f.Data)
	}
	for _, s := range a.Samples {
		texts = append(texts, s.Input, s.Output)
	}
	return texts
}
