package toolchain

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// A candidate is a language, and the files of the submission that are written in it.
type candidate struct {
	language build.Language
	files    []submission.File
}

// sideFile matches what people keep beside a program: tests and small tools.
var sideFile = regexp.MustCompile(`(?i)(^|/)(tests?|scripts?|tools?)/|(^|/)(test|run|gen|check|setup|build|compare|plot)[^/]*$|tests?\.\w+$`)

// detect finds the language of a submission. Where several are present, each kind of
// evidence in turn narrows them down; it does not guess between two real programs.
func detect(languages []build.Language, r build.Request) (build.Language, error) {
	found := candidates(languages, r.Tree.Files)
	if len(found) == 0 {
		return nil, noSource(languages, r.Tree)
	}
	for _, speaksFor := range []func(submission.File) bool{
		func(f submission.File) bool { return !untouched(f, r.Provided) },
		func(f submission.File) bool { return path.Ext(f.Path) == path.Ext(r.Main) },
		func(f submission.File) bool { return !sideFile.MatchString(f.Path) },
		func(f submission.File) bool { return askedFor(f, r.Java) },
	} {
		found = narrow(found, speaksFor)
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("%w: the submission holds programs in both %s (%s) and %s (%s); remove the one that is not to be judged",
			build.ErrUnclear, found[0].language.Name(), found[0].files[0].Path, found[1].language.Name(), found[1].files[0].Path)
	}
	return found[0].language, nil
}

func candidates(languages []build.Language, files []submission.File) []candidate {
	var found []candidate
	for _, language := range languages {
		c := candidate{language: language}
		for _, f := range files {
			// A header says nothing about whether a program is C or C++.
			if language.Claims(f.Path) && path.Ext(f.Path) != ".h" {
				c.files = append(c.files, f)
			}
		}
		if len(c.files) > 0 {
			found = append(found, c)
		}
	}
	named := func(name string) func(candidate) bool {
		return func(c candidate) bool { return c.language.Name() == name }
	}
	// A C++ program may have helpers in C.
	if slices.ContainsFunc(found, named("C++")) {
		found = slices.DeleteFunc(found, named("C"))
	}
	return found
}

// narrow keeps the files that speak for their language, unless there are none at all.
func narrow(all []candidate, speaksFor func(submission.File) bool) []candidate {
	var kept []candidate
	for _, c := range all {
		c.files = slices.DeleteFunc(slices.Clone(c.files), func(f submission.File) bool { return !speaksFor(f) })
		if len(c.files) > 0 {
			kept = append(kept, c)
		}
	}
	if len(kept) == 0 {
		return all
	}
	return kept
}

func untouched(f submission.File, provided []submission.File) bool {
	return slices.ContainsFunc(provided, func(p submission.File) bool {
		return slices.EqualFunc(bytes.Fields(p.Data), bytes.Fields(f.Data), bytes.Equal)
	})
}

func askedFor(f submission.File, j build.Java) bool {
	class, isJava := strings.CutSuffix(path.Base(f.Path), ".java")
	return isJava && slices.Contains(j.Classes, class)
}

func noSource(languages []build.Language, tree *submission.Tree) error {
	var names, paths []string
	for _, language := range languages {
		names = append(names, language.Name())
	}
	for _, f := range tree.Files[:min(len(tree.Files), 5)] {
		paths = append(paths, f.Path)
	}
	return fmt.Errorf("the submission has no source code in %s, only: %s; ask for the source, or give --build and --run for another language",
		strings.Join(names, ", "), strings.Join(paths, ", "))
}
