package toolchain

import (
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
		func(f submission.File) bool { return !r.Untouched(f) },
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
	return forDriver(languages, found[0], r)
}

// forDriver returns the language in which a submission can be built with the fixed program, if there is one.
func forDriver(languages []build.Language, c candidate, r build.Request) (build.Language, error) {
	at := slices.IndexFunc(languages, func(l build.Language) bool { return l.Claims(r.Main) })
	if at < 0 || !r.FixesMain() {
		return c.language, nil
	}
	switch own, driver := c.language.Name(), languages[at].Name(); {
	case own == driver, own == "C++" && driver == "C":
		return c.language, nil
	case own == "C" && driver == "C++":
		return languages[at], nil
	default:
		return nil, fmt.Errorf("%w: the submission is in %s (%s), which the assignment's own program %s cannot call; "+
			"ask for the work in %s, or mark it by hand", build.ErrUnclear, own, c.files[0].Path, r.Main, driver)
	}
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
