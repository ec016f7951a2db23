// Package importer makes an assignment of tests that were written for something else: a Kattis
// problem package, numbered shell tests, or GitHub Classroom's autograding.json.
//
// It runs nothing. A test is carried over only if it will give the verdict that it gave before.
// Whatever is not carried over is listed with its reason.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// An Import is an assignment in the making.
type Import struct {
	*original
	manifest manifest
	files    []source.File
	// taken has the names that were given out, by their kind.
	taken map[string]bool

	// solutions are the programs that are said to be right, the best first. Given says that the user named the first.
	solutions []solution
	given     bool
	// timing, if set, says how the time limit follows from the solutions.
	timing *timing
}

// Read reads the tests at a path. The solution may be nil.
func Read(name string, solved *source.Tree) (*Import, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("%w; give --import the folder that has the tests", err)
	}
	m := &Import{taken: map[string]bool{}, given: solved != nil}
	if m.given {
		m.solutions = []solution{{"the program of --solution", solved}}
	}
	dir, read := m.recognise(name, filepath.ToSlash(absolute), info.IsDir())
	if read == nil {
		return nil, fmt.Errorf("%s is nothing that umpire can import; name a folder with problem.yaml, tests/1.run or "+
			"%s, and unpack an archive first. For pairs of input and output files, use --samples", name, classroomFile)
	}
	// No link and no test can then reach a file outside.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	m.original = &original{FS: root.FS(), dir: dir, seen: map[string]bool{}}
	if err := read(); err != nil {
		return nil, err
	}
	if !m.manifest.runsSomething() {
		return nil, errors.New(name + " has no test that can be carried over; mend what is listed here, " +
			"or start with `umpire init --solution`\n" + m.Omissions())
	}
	return m, nil
}

// recognise returns the folder that the tests' own paths start from, and what reads them.
func (m *Import) recognise(name, absolute string, isDir bool) (dir string, read func() error) {
	has := func(file string) bool {
		_, err := os.Stat(filepath.Join(name, file))
		return err == nil
	}
	switch base := path.Base(absolute); {
	case !isDir && base == problemFile:
		return filepath.Dir(name), m.readKattis
	case has(problemFile) || has("data/secret") || has("data/sample"):
		return name, m.readKattis
	case has(classroomFile):
		return name, func() error { return m.readClassroom(classroomFile) }
	case strings.HasSuffix(absolute, "/"+classroomFile):
		return filepath.Join(name, "..", "..", ".."), func() error { return m.readClassroom(classroomFile) }
	case !isDir && strings.EqualFold(path.Ext(base), ".json"):
		return filepath.Dir(name), func() error { return m.readClassroom(base) }
	case has(path.Base(classroomFile)):
		file := path.Base(classroomFile)
		return m.recognise(filepath.Join(name, file), path.Join(absolute, file), false)
	case has("tests/1.run"):
		return name, func() error { return m.readNumbered("tests", ".") }
	case has("1.run") && startedAbove(name, base):
		return filepath.Join(name, ".."), func() error { return m.readNumbered(base, base) }
	case has("1.run"):
		return name, func() error { return m.readNumbered(".", ".") }
	}
	return "", nil
}

var unfitForName = text.Pattern(`[^\pL\pN]+`)

// name makes words into a name for a rule or a file, which no other of its kind has.
func (m *Import) name(kind, words string) string {
	slug := strings.Trim(fmt.Sprintf("%.50s", unfitForName().ReplaceAllString(strings.ToLower(words), "-")), "-")
	slug = cmp.Or(slug, "test")
	name := slug
	for n := 2; m.taken[kind+"/"+name]; n++ {
		name = fmt.Sprintf("%s-%d", slug, n)
	}
	m.taken[kind+"/"+name] = true
	return name
}

func (m *Import) add(folder string, files ...source.File) {
	m.files = append(m.files, below(folder, files)...)
}

func below(folder string, files []source.File) (moved []source.File) {
	for _, f := range files {
		moved = append(moved, source.File{Path: path.Join(folder, f.Path), Data: f.Data})
	}
	return moved
}

var errTooLarge = fmt.Errorf("a file of an assignment may have at most %d MiB; make it smaller",
	assignment.MaxFileSize>>20)

func (m *Import) addSample(name string, input, output []byte) error {
	if max(len(input), len(output)) > assignment.MaxFileSize {
		return errTooLarge
	}
	m.add("samples", source.File{Path: name + ".in", Data: input}, source.File{Path: name + ".out", Data: output})
	return nil
}

// Tests are the files of an assignment on which programs can be tried. It has no solution yet.
func (m *Import) Tests() *source.Tree {
	return &source.Tree{Files: append([]source.File{m.manifest.file()}, m.files...)}
}

// Rest are the files to write over the Tests, after Settle.
func (m *Import) Rest() *source.Tree {
	files := []source.File{m.manifest.file()}
	if len(m.omissions) > 0 {
		files = append(files, m.listFile())
	}
	if len(m.solutions) > 0 {
		files = append(files, below("solution", m.solutions[0].tree.Files)...)
	}
	return &source.Tree{Files: files}
}
