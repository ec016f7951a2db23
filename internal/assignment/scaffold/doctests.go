package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Doctests makes a sample of each file that has lines with Python's prompt, and returns the other files too.
// Without any files, it takes the docstrings of the solution.
func Doctests(files, solution []source.File) (samples []Sample, others []source.File, _ error) {
	solution = lists.Where(solution, func(f source.File) bool { return source.Python.IsCode(f.Path) })
	tests, others := lists.Split(files, func(f source.File) bool {
		return len(solution) > 0 && snippet.IsDoctest(clean(&f))
	})
	for _, f := range lists.Where(solution, func(source.File) bool { return len(files) == 0 }) {
		names, texts := calls.Docstrings(f)
		for i, name := range names {
			tests = append(tests, source.File{Path: name, Data: []byte(texts[i])})
		}
	}
	for _, f := range tests {
		name, _ := classify(f.Path)
		for slices.ContainsFunc(samples, func(s Sample) bool { return s.Name == name }) {
			name += "-2"
		}
		s, err := calls.Doctest(name, string(clean(&f)), solution)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", f.Path, err)
		} else if len(s.Input) > 0 {
			samples = append(samples, Sample{Name: name, Input: s.Input, Output: s.Output, Doctest: true})
		}
	}
	return samples, others, nil
}

// AsDoctest joins some statements in Python and the value of the last.
func (s Sample) AsDoctest(steps snippet.Snippet) Sample {
	var written string
	for _, step := range steps {
		written += ">>> " + strings.ReplaceAll(step.Code, "\n", "\n... ") + "\n"
	}
	s.Output, s.Doctest = []byte(written+text.EndLine(string(s.Output))), true
	return s
}
