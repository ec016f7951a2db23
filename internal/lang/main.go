package lang

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// ChooseMain is Choose for the file to start. The request's Main comes before all other
// evidence, and a place at the top after it. Drives says whether a provided file uses the
// submission's code: one that does not is a skeleton, unless it is fixed.
func (r Request) ChooseMain(candidates []Source, drives Evidence, evidence ...Evidence) (Source, error) {
	named := func(s Source) bool {
		return sameSource(s.Path, r.Main) && (!s.Provided || slices.Contains(r.Fixed, s.Path) || drives(s))
	}
	exact := func(s Source) bool { return s.Path == r.Main && named(s) }
	return Choose(candidates, "the program", slices.Concat([]Evidence{named, exact}, evidence, []Evidence{Top})...)
}

// MainRepairs says so if entry is not the file that the assignment names.
func (r Request) MainRepairs(entry string) []string {
	if path.Ext(r.Main) != path.Ext(entry) || sameSource(entry, r.Main) {
		return nil
	}
	return []string{fmt.Sprintf("Started %s in place of %s.", entry, r.Main)}
}

// Top is evidence for the files that lie in no folder.
func Top(s Source) bool { return path.Dir(s.Path) == "." }

// InPlace reports whether a file lies where a project keeps its program, as a copy seldom does.
func InPlace(s Source) bool {
	first, _, _ := strings.Cut(s.Path, "/")
	return Top(s) || s.Provided || slices.Contains([]string{"src", "source", "app", "cmd"}, first)
}

// inputWord matches, generously, what a program in any language but Java reads its input with.
var inputWord = text.Pattern(`(?i)stdin|scanf|\bw?cin\b|getw?char|\bgets|fmt\.Scan|` +
	`input\s*\(|fileinput|(open|read|readFile|readSync|readFileSync)\s*\(\s*0`)

// withDriver fixes the one provided file that reads input, if the submission has put a file
// of its own in that place and reads none. It is a guess that the student's file was for testing.
func (r Request) withDriver(l *source.Language) (guess Request, ok bool) {
	reads := func(f source.File) bool { return l.Claims(f.Path) && inputWord().Match(f.Data) }
	readers := lists.Where(r.Provided, reads)
	if r.Main != "" || len(readers) != 1 || slices.ContainsFunc(r.Tree.Files, reads) {
		return r, false
	}
	driver := readers[0].Path
	replaced := slices.ContainsFunc(r.Tree.Files, func(f source.File) bool { return sameSource(f.Path, driver) })
	r.Main, r.Fixed = driver, append(slices.Clip(r.Fixed), driver)
	return r.WithFixed(), replaced && !l.ByClass
}
