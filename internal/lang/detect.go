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

// sideFile matches what people keep beside a program: tests and small tools.
var sideFile = text.Pattern(`(?i)(^|/)(tests?|scripts?|tools?)/|` +
	`(^|/)(test|run|gen|check|setup|build|compare|plot)[^/]*$|tests?\.\w+$`)

// detect finds the toolchain for a submission. Where several languages are present, each
// kind of evidence in turn narrows them down; it does not guess between two real programs.
func detect(toolchains []Toolchain, r Request) (Toolchain, error) {
	code := r.code()
	found := present(toolchains, code)
	if len(found) == 0 && slices.ContainsFunc(code, func(f source.File) bool { return source.IsHeader(f.Path) }) {
		isCalled := func(t Toolchain) bool { return t.Language() == r.Needs.Language }
		if at := slices.IndexFunc(toolchains, isCalled); at >= 0 && source.CPP.Takes(r.Needs.Language) {
			return toolchains[at], nil // functions are called wherever they are
		}
		// All the work may be in a header, which the assignment's program includes.
		code = lists.Where(r.Provided, func(f source.File) bool { return source.CPP.Takes(source.Of(f.Path)) })
		found = present(toolchains, code)
	}
	if len(found) == 0 {
		return nil, noSource(toolchains, r.Tree)
	}
	// A program may have helpers in another language, as one in C++ may in C.
	found = lists.Without(found, func(guest Toolchain) bool {
		return slices.ContainsFunc(found, func(host Toolchain) bool {
			return host.Language().Hosts == guest.Language()
		})
	})
	files := lists.Where(code, func(f source.File) bool { return len(present(found, []source.File{f})) > 0 })
	files = lists.Prefer(files,
		func(f source.File) bool { return !source.Unproven(f) || source.IsIncidental(r.Main) },
		func(f source.File) bool { return !r.Untouched(f) },
		func(f source.File) bool { return path.Ext(f.Path) == path.Ext(r.Main) },
		func(f source.File) bool { return !sideFile().MatchString(f.Path) },
		r.Needs.asksFor,
		func(f source.File) bool { return !source.IsIncidental(f.Path) || source.ReadsInput(f) },
	)
	found = present(found, files)
	if len(found) > 1 {
		return nil, fmt.Errorf("%w: the submission holds programs in both %s and %s; "+
			"remove the one that is not to be judged", ErrUnclear, describe(found[0], files), describe(found[1], files))
	}
	return forDriver(toolchains, found[0], files, r)
}

// code leaves out the scripts that only came along, unless the assignment's own program could call them.
func (r Request) code() []source.File {
	isDriver := func(f source.File) bool { return source.IsIncidental(f.Path) && !source.Unproven(f) }
	code := source.Code(r.Tree.Files)
	if source.IsIncidental(r.Main) || len(code) == 0 && slices.ContainsFunc(r.Provided, isDriver) {
		return r.Tree.Files
	} else if len(code) == 0 { // a toolchain may have a language that is not in the table
		return lists.Without(r.Tree.Files, func(f source.File) bool { return source.IsIncidental(f.Path) })
	}
	return code
}

// present returns the toolchains that some of the files are written for.
func present(toolchains []Toolchain, files []source.File) []Toolchain {
	return lists.Where(toolchains, func(t Toolchain) bool { return len(writtenFor(t, files)) > 0 })
}

func writtenFor(t Toolchain, files []source.File) []source.File {
	l := t.Language()
	return lists.Where(files, func(f source.File) bool { return l.IsCode(f.Path) || l.IsOwnHeader(f.Path) })
}

// describe names a language, with the first of the files that is written in it.
func describe(t Toolchain, files []source.File) string {
	return fmt.Sprintf("%s (%s)", t.Language().Name, writtenFor(t, files)[0].Path)
}

// forDriver returns the toolchain that can build a submission with the fixed program, if there is one.
func forDriver(toolchains []Toolchain, own Toolchain, files []source.File, r Request) (Toolchain, error) {
	at := slices.IndexFunc(toolchains, func(t Toolchain) bool { return t.Language().Claims(r.Main) })
	if at < 0 || !r.FixesMain() {
		return own, nil
	}
	switch driver := toolchains[at]; {
	case own.Language().Takes(driver.Language()):
		return own, nil
	case driver.Language().Takes(own.Language()):
		return driver, nil
	default:
		return nil, fmt.Errorf("%w: the submission is in %s, which the assignment's own program %s cannot call; "+
			"ask for the work in %s, or mark it by hand",
			ErrUnclear, describe(own, files), r.Main, driver.Language().Name)
	}
}

func (n Needs) asksFor(f source.File) bool {
	return source.IsByClass(f.Path) && slices.Contains(n.Classes, source.Stem(f.Path))
}

func noSource(toolchains []Toolchain, tree *source.Tree) error {
	names := lists.Map(toolchains, func(t Toolchain) string { return t.Language().Name })
	paths := source.Paths(tree.Files[:min(len(tree.Files), 5)])
	if at := slices.IndexFunc(tree.Files, source.Unproven); at >= 0 {
		return fmt.Errorf("the submission's only code that umpire can run, such as %s, seems to read no input, "+
			"like the script of a web page; ask for the program's source, or give --run", tree.Files[at].Path)
	}
	return fmt.Errorf("the submission has no source code in %s, only: %s; ask for the source, "+
		"or give --build and --run for another language", strings.Join(names, ", "), strings.Join(paths, ", "))
}
