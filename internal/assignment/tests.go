package assignment

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/form/tests"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// RunsTests reports whether the rule's one case names unit tests.
func (r Rule) RunsTests() bool { return r.Route.Starts == lang.Tests }

// TestRules returns the rules that run some of the tests which an input names. There are none for any other input.
func (a *Assignment) TestRules(input []byte) []Rule {
	given := suite.ReadPicks(input)
	return lists.Where(a.Rules, func(r Rule) bool {
		if !r.RunsTests() || r.Route.Admit(input) != nil {
			return false
		}
		own := suite.ReadPicks(r.Inputs[0])
		return slices.ContainsFunc(given, own.Take) || slices.ContainsFunc(own, given.Take)
	})
}

// readTests leaves the folder alone unless a rule has tests.
func (l *loader) readTests() error {
	first := slices.IndexFunc(l.Rules, func(t ruleTable) bool { return t.Tests != nil })
	if first < 0 {
		return nil
	}
	key, needs := fmt.Sprintf("rule.%d.tests", first), &l.a.Needs
	err := fs.WalkDir(l.files, suite.Folder, l.readTestFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", l.a.Dir, err)
	}
	if l.a.Solution != nil {
		// A solution may have its own copy of a test, which no student is asked for.
		var copies []source.File
		copies, needs.Solution = lists.Split(l.a.Solution.Files, func(f source.File) bool {
			return source.Of(f.Path) != nil && path.Base(f.Path) != "__init__.py" &&
				slices.ContainsFunc(needs.Tests, func(t source.File) bool {
					return path.Base(t.Path) == path.Base(f.Path)
				})
		})
		if twice := lists.Without(source.Paths(copies), lang.Sideline); len(twice) > 0 {
			return l.errorf(key, "%s is in both solution/ and %s/, so the tests would use theirs and not the "+
				"student's; remove or rename one", path.Base(twice[0]), suite.Folder)
		}
	}
	has := func(files []source.File) func(*source.Language) bool {
		return func(in *source.Language) bool { return slices.ContainsFunc(source.Paths(files), in.IsCode) }
	}
	found := lists.Where([]*source.Language{source.Java, source.Python}, has(needs.Tests))
	if len(found) == 0 {
		return l.errorf(key, "there are no tests in Python or Java; put their files in %s/", suite.Folder)
	}
	language := lists.Prefer(found, has(needs.Solution))[0]
	if l.a.Solution != nil && !has(needs.Solution)(language) || needs.Language != nil && needs.Language != language {
		return l.errorf(key, "the tests are in %s, and the solution is not; use runs to test a whole program",
			language.Name)
	}
	needs.Language = language
	names := lists.Where(source.Paths(needs.Tests), language.IsCode)
	if language == source.Java {
		names = source.ClassNames(needs.Tests)
	}
	l.tests = tests.For(names)
	return nil
}

// readTestFile keeps data byte for byte, and every file in its place.
func (l *loader) readTestFile(name string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	}
	clutter := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__pycache__" || path.Ext(name) == ".class"
	if clutter && entry.IsDir() {
		return fs.SkipDir
	} else if clutter || entry.IsDir() {
		return nil
	} else if !entry.Type().IsRegular() {
		return fmt.Errorf("%s is a link or a special file; put a copy there", name)
	}
	written, err := readText(l.files, name)
	f := source.File{Path: strings.TrimPrefix(name, suite.Folder+"/"), Data: []byte(written)}
	if source.Of(name) != nil {
		l.noteWords(written)
	} else if err == nil {
		f.Data, err = fs.ReadFile(l.files, name)
	}
	l.a.Needs.Tests = append(l.a.Needs.Tests, f)
	return err
}

// readPicks makes the rule's one case.
func (r *ruleLoader) readPicks() error {
	if r.Tests == nil {
		return nil
	}
	if r.Generate+r.Calls+r.Runs+r.Harness+r.View+r.Judge+r.Compare != "" || r.Samples != nil || r.Compiles ||
		r.Tolerance != nil || len(r.InputValidators)+len(r.OutputValidators) > 0 {
		return r.complain("tests", "the tests make and judge the cases of rule %s; keep only its id, points, text "+
			"and tests, and make the rest another rule", r.ID)
	}
	written, isList := r.Tests.([]any)
	if !isList || len(written) == 0 {
		written = []any{r.Tests}
	}
	var picks suite.Picks
	for _, item := range written {
		pick, _ := item.(string)
		if pick = r.usualPick(pick); pick == "" || strings.Contains(pick, "\n") {
			return r.complain("tests",
				`tests must be a name like "test_stack.py" or "StackTest#pop", or a list of them`)
		} else if err := r.tests.Admit([]byte(pick)); err != nil {
			return r.complain("tests", "%w", err)
		}
		for _, name := range suite.Parts(pick)[1:] {
			if !r.a.Needs.Words[name] && r.a.Solution == nil { // a solution shows which tests there are
				return r.complain("tests", "there is no test %q in %s/", name, suite.Folder)
			}
		}
		picks = append(picks, pick)
	}
	r.rule.Inputs = [][]byte{picks.Bytes()}
	return nil
}

var qualifiedClass = text.Pattern(`^(?:[^#]*[./])?([^#./]+)(#|$)`)

// usualPick also takes the path of a file from the assignment's folder, and a class with its package.
func (r *ruleLoader) usualPick(pick string) string {
	pick = strings.TrimSpace(pick)
	if r.a.Needs.Language == source.Java {
		return qualifiedClass().ReplaceAllString(strings.Replace(pick, ".java", "", 1), "$1$2")
	}
	return strings.TrimPrefix(pick, suite.Folder+"/")
}
