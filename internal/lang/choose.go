package lang

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Source is a file to build from.
type Source struct {
	source.File
	// Provided says that it comes from the assignment.
	Provided bool
}

// Files returns the files of the sources.
func Files(sources []Source) []source.File {
	return lists.Map(sources, func(s Source) source.File { return s.File })
}

// Sources returns the files in one language, and the data files. Provided files stand
// in for those of which the submission has none by that name, in any folder.
func Sources(r Request, claims func(string) bool) (sources []Source, data []source.File) {
	add := func(f source.File, provided bool) {
		if claims(f.Path) {
			sources = append(sources, Source{f, provided})
		} else if source.IsData(f.Path) {
			data = append(data, f)
		}
	}
	for _, f := range r.Tree.Files {
		add(f, false)
	}
	for _, p := range r.Provided {
		at := slices.IndexFunc(r.Tree.Files, func(f source.File) bool {
			return sameSource(f.Path, p.Path)
		})
		if at < 0 || slices.Contains(r.Fixed, p.Path) && r.Tree.Files[at].Path != p.Path {
			add(p, true)
		}
	}
	return sources, data
}

var sideline = text.Pattern(`(?i:(^|/)(tests?|testing|scratch|CMakeFiles)/|` +
	`(^|/)(tests?|conftest|setup|scratch|tmp|temp|tempCodeRunnerFile)([-_ .\d][^/]*)?\.\w+$|[-_]tests?\.\w+$)|` +
	`(^|/)[Tt]est[A-Z][^/]*$|[a-z]Test(s|er)?\.\w+$`)

// Sideline reports whether a file's name marks it as a test or a scratch file.
func Sideline(path string) bool { return sideline().MatchString(path) }

// NamedMain reports whether a file's name marks it as the program.
func NamedMain(file string) bool {
	name := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	return name == "main" || name == "__main__"
}

// Evidence speaks for some files.
type Evidence = func(Source) bool

// Choose narrows the candidates, of which there must be one at least, by each kind of
// evidence in turn, and passes over evidence that speaks for none. It does not guess
// between files that differ: role says in its error what each of them could be.
func Choose(candidates []Source, role string, evidence ...Evidence) (Source, error) {
	candidates = lists.Prefer(candidates, evidence...)
	first := slices.MinFunc(candidates, func(a, b Source) int { return len(a.Path) - len(b.Path) })
	if !slices.ContainsFunc(candidates, func(s Source) bool { return !sameText(s.Data, first.Data) }) {
		return first, nil
	}
	paths := source.Paths(Files(candidates))
	return Source{}, fmt.Errorf("%w: several different files could be %s: %s; "+
		"keep the one that is to be judged and remove the others",
		ErrUnclear, role, Words(strings.Join(paths, ", ")))
}

func sameText(a, b []byte) bool {
	plain := func(data []byte) []byte { return bytes.TrimSpace(bytes.ReplaceAll(data, []byte("\r"), nil)) }
	return bytes.Equal(plain(a), plain(b))
}

// Own is evidence for the submission's own files.
func Own(s Source) bool { return !s.Provided }

// Central is evidence against tests and scratch files.
func Central(s Source) bool { return !Sideline(s.Path) }

// Workspace lays out the working folder. Data files keep their paths, and those beside
// the entry point are at the top too, since a program may be started from either place.
func Workspace(data []source.File, entry string) map[string][]byte {
	files, folders := map[string][]byte{}, map[string]bool{}
	for _, f := range data {
		files[f.Path] = f.Data
		top, _, _ := strings.Cut(f.Path, "/")
		folders[top] = true
	}
	for _, f := range data {
		if name := path.Base(f.Path); path.Dir(f.Path) == path.Dir(entry) && !folders[name] {
			files[name] = f.Data
		}
	}
	return files
}
