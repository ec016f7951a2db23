// Package assignment loads and validates an assignment's folder.
package assignment

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/spec"
)

// An Assignment is a folder, ready to judge with.
type Assignment struct {
	Name, Title string
	// Files is the folder.
	Files    fs.FS
	Settings map[string]string
	Limits   proc.Limits
	// Paced programs get their input one line at a time, as from a keyboard.
	Paced   bool
	Samples []Sample
	Rules   []Rule

	// Reference runs the reference program. An error means that the input is invalid.
	Reference func(in io.Reader, out io.Writer, seed uint64) error
	// Valid makes inputs of every graded sort.
	Valid func(gen.Source) []byte
	// Invalid, if set, makes an input with one defect, and names the defect.
	Invalid func(gen.Source) (input []byte, defect string)
}

// A Rule is one thing that the assignment demands, and the means to test it.
type Rule struct {
	ID, Text string
	Points   float64
	// Weight is the rule's share of the generated cases; 0 if it has no generator.
	Weight int
	// Note rules cover what the handout leaves open: they tell, and never fail.
	Note     bool
	Inputs   [][]byte
	Generate func(gen.Source) []byte
	Judge    conformance.Judge
	// View reduces an output to what the rule looks at.
	View func(input, output []byte) string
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
	return sum
}

// Readme is the folder's README.md, or "" if it has none.
func (a *Assignment) Readme() (string, error) {
	readme, err := readText(a.Files, "README.md")
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return readme, err
}

// maxFileSize is the limit on each file of a folder.
const maxFileSize = 16 << 20

// readText gives the same text however an editor saved the file.
func readText(files fs.FS, name string) (string, error) {
	f, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	content, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return "", err
	}
	if len(content) > maxFileSize {
		return "", fmt.Errorf("%s is over the limit of %d MiB; make it smaller", name, maxFileSize>>20)
	}
	decoded, _ := text.Decode(content)
	return text.NormalizeNewlines(decoded), nil
}
