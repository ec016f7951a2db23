package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Sample is an input and its output, as UTF-8 with LF line ends.
type Sample struct {
	Name string
	// Output is nil if the folder had none.
	Input, Output []byte
	// Raw is the input as it was saved.
	Raw []byte
	// Doctest says that Output has both the calls and their results, as Python's prompt shows them.
	Doctest bool
}

type role int

const (
	unmarked role = iota
	input
	output
)

var (
	word    = text.Pattern(`\pL+|\pN+`)
	camel   = text.Pattern(`(\p{Ll})(\p{Lu})`)
	markers = map[string]role{
		"in": input, "inp": input, "input": input, "inputs": input, "stdin": input,
		"out": output, "output": output, "outputs": output, "stdout": output, "expected": output, "expect": output,
		"exp": output,
		"ans": output, "answer": output, "answers": output, "result": output, "results": output, "ok": output,
		"txt": unmarked, "dat": unmarked,
	}
)

// classify reads a path such as tests/input_3.txt as the input of sample "tests-3".
// The last marker decides, so that no-input.out is an output.
func classify(path string) (name string, r role) {
	var rest []string
	for _, w := range word().FindAllString(strings.ToLower(camel().ReplaceAllString(path, "$1 $2")), -1) {
		if marked, isMarker := markers[w]; isMarker {
			r = cmp.Or(marked, r)
		} else {
			rest = append(rest, w)
		}
	}
	return cmp.Or(strings.Join(rest, "-"), "sample"), r
}

// Pair matches inputs with outputs by their names, in the usual conventions: 1.in and
// 1.out or 1.ans, input1.txt and expected1.txt, in/1.txt and out/1.txt.
func Pair(files []source.File) (samples []Sample, unused []string, err error) {
	groups := map[string]*[3]*source.File{}
	for _, f := range files {
		name, r := classify(f.Path)
		if groups[name] == nil {
			groups[name] = new([3]*source.File)
		}
		if twin := groups[name][r]; twin != nil && r != unmarked {
			return nil, nil, fmt.Errorf("%s and %s would be the same part of one sample; "+
				"rename them to NAME.in and NAME.out", twin.Path, f.Path)
		} else if twin != nil {
			unused = append(unused, twin.Path)
		}
		groups[name][r] = &f
	}
	for _, name := range slices.SortedFunc(maps.Keys(groups), shorterFirst) {
		in, out, other := groups[name][input], groups[name][output], groups[name][unmarked]
		if in == nil && out != nil {
			in, other = other, nil
		}
		if other != nil {
			unused = append(unused, other.Path)
		}
		if in != nil {
			samples = append(samples, Sample{Name: name, Input: clean(in), Output: clean(out), Raw: in.Data})
		} else if out != nil {
			return nil, nil, fmt.Errorf("%s has no input; add one named %s.in, empty if the program reads nothing",
				out.Path, name)
		}
	}
	if len(samples) == 0 {
		return nil, nil, errors.New("no file is named as an input; name them like 1.in and 1.out, " +
			"or input1.txt and output1.txt")
	}
	return samples, unused, nil
}

// shorterFirst puts 2 before 10.
func shorterFirst(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

func clean(f *source.File) []byte {
	if f == nil {
		return nil
	}
	decoded, _ := text.Decode(f.Data)
	return append([]byte{}, text.NormalizeNewlines(decoded)...)
}

// Stored is the input as the assignment keeps it.
func (s Sample) Stored(verbatim bool) []byte {
	if verbatim {
		return s.Raw
	}
	return s.Input
}

// Given is the input as a program gets it.
func (s Sample) Given(verbatim bool) []byte {
	if verbatim {
		return s.Raw
	}
	return []byte(text.EndLine(string(s.Input)))
}
