// Package assignment loads and validates an assignment's folder. It knows the forms of case, but no
// language's toolchain and no built-in assignment.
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
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// An Assignment is a folder, ready to judge with. Nothing changes it once it is loaded.
type Assignment struct {
	Name, Title string
	// Hash changes whenever a file that decides a grade does.
	Hash string
	// VerdictHash is like Hash, but leaves out what only turns verdicts into marks.
	VerdictHash string
	// Files is the folder, and Dir is what messages call it.
	Dir   string
	Files fs.FS
	// Parts are the files of the folder that loading has read.
	Parts    []string
	Settings map[string]string
	Limits   proc.Limits
	// Paced programs get their input one line at a time, as from a keyboard.
	Paced bool
	// Piped says that a program must work on a pipe, so that being right when typed to is not enough.
	Piped bool
	// Verbatim says that inputs are given byte for byte, with no final newline added.
	Verbatim bool
	// Placeless says that explanations point to no line of a student's code.
	Placeless bool
	// Provided files stand in for those that a submission lacks.
	Provided []source.File
	// Fixed are the paths of the provided files that also replace a submission's own.
	Fixed []string
	// Main, if set, is the source file to start.
	Main      string
	Needs     lang.Needs
	Recipe    lang.Recipe
	Samples   []form.Sample
	Rules     []Rule
	Structure Structure
	Policy    result.Policy
	Faults    []Fault

	// Validators has the source code of each validator that a rule names.
	Validators map[string]*source.Tree

	// Solution is nil if the folder has none.
	Solution *source.Tree
	// Route is what Valid's inputs are for: the program's main, unless no rule runs that.
	Route form.Route
	// Reference, if set, is a program in Go that stands above the solution. An error means that the input is invalid.
	Reference func(in io.Reader, out io.Writer, seed uint64) error
	// Valid makes inputs of every graded sort. It is nil if there are only notes.
	Valid func(gen.Source) []byte
	// Invalid, if set, makes an input with one defect, and names the defect.
	Invalid func(gen.Source) (input []byte, defect string)

	embedded bool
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
	return Rule{}, fmt.Errorf("%s has no rule %q; %s", a.Name, id, text.OneOf(id, ids))
}

// IsSample reports whether an input is that of a sample which the rule runs.
func (r Rule) IsSample(input []byte) bool {
	return slices.ContainsFunc(r.Inputs, func(sample []byte) bool { return bytes.Equal(sample, input) })
}

// MaxScore is the sum of the rules' points.
func (a *Assignment) MaxScore() float64 {
	return result.Round(lists.Sum(a.Rules, func(r Rule) float64 { return r.Points }))
}

// Readme is the folder's README.md, or "" if it has none.
func (a *Assignment) Readme() (string, error) {
	readme, err := readText(a.Files, "README.md")
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return readme, err
}

// HasReference reports whether a route's cases are answered by the Reference, and not by the solution.
func (a *Assignment) HasReference(route form.Route) bool { return a.Reference != nil && route.Console }

// RouteOf returns the Route, unless the input names tests, or is of the other kind in an assignment that has
// both shell lines and standard input.
func (a *Assignment) RouteOf(input []byte) form.Route {
	at := slices.IndexFunc(a.Rules, Rule.RunsTests)
	if at >= 0 && a.Rules[at].Route.Admit(input) == nil {
		return a.Rules[at].Route.Cases()
	}
	for _, r := range a.Rules {
		if !r.Compiles && r.Route.Starts.IsOwn() && (r.Route.Starts == lang.Runs) == looksLikeRuns(input) {
			return r.Route.Cases()
		}
	}
	return a.Route
}

// Admit says why an input is invalid for a route, as far as can be told without running the solution.
func (a *Assignment) Admit(route form.Route, input []byte) error {
	switch {
	case route.Admit != nil:
		return route.Admit(input)
	case a.HasReference(route):
		return a.Reference(bytes.NewReader(input), io.Discard, 1)
	}
	return nil
}

// Places are the folders on disk that students must not read: none for a built-in assignment.
func (a *Assignment) Places() []string {
	if a.embedded {
		return nil
	}
	places := []string{a.Dir}
	// What a link leads to lies elsewhere.
	parts := []string{ManifestName, scriptName, "solution", "samples", "faults", "harness", ValidatorsFolder}
	if len(a.Needs.Tests) > 0 {
		parts = append(parts, suite.Folder)
	}
	for _, name := range parts {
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

// A Kit is the Go code of a built-in assignment. A folder takes one with the key builtin, and its
// rules can then name the kit's generators and judges as they would a script's.
type Kit struct {
	// Reference runs the reference program. An error means that the input is invalid.
	Reference func(in io.Reader, out io.Writer, seed uint64) error
	// Generators make valid inputs. The one named "any", if there is one, makes every graded sort.
	Generators map[string]func(gen.Source) []byte
	// Invalid, if set, makes an input with one defect, and names the defect.
	Invalid func(gen.Source) (input []byte, defect string)
	Judges  map[string]form.BuiltIn
	// About takes the place of a Form's About, by the name of a harness.
	About map[string]string
	// Piped says that the handout feeds a file, so that input = "piped" need not be written.
	Piped bool
}

// Kits are what builtin may name. Each makes its kit from the assignment's settings.
type Kits map[string]func(settings map[string]string) (*Kit, error)
