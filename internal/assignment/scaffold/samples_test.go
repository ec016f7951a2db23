package scaffold

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/source"
)

func TestPair(t *testing.T) {
	for paths, want := range map[string]string{
		"10.in 10.out 2.in 2.ans README.md":    "2: 2.in 2.ans; 10: 10.in 10.out; [README.md]",
		"Input1.TXT ExpectedOutput1.txt":       "1: Input1.TXT ExpectedOutput1.txt; []",
		"in/a.txt out/a.txt":                   "a: in/a.txt out/a.txt; []",
		"test_1_input.txt test_1_expected.txt": "test-1: test_1_input.txt test_1_expected.txt; []",
		"no-input.in no-input.out":             "no: no-input.in no-input.out; []",
		"big.txt big.out":                      "big: big.txt big.out; []",
		"input.txt":                            "sample: input.txt ; []",
		"1.out":                                "1.out has no input",
		"1.in 1.out 1.ans":                     "1.out and 1.ans would be the same part",
		"notes.md":                             "no file is named as an input",
	} {
		var files []source.File
		for path := range strings.FieldsSeq(paths) {
			files = append(files, source.File{Path: path, Data: []byte(path)})
		}
		samples, unused, err := Pair(files)
		var got string
		for _, s := range samples {
			got += fmt.Sprintf("%s: %s %s; ", s.Name, s.Input, s.Output)
		}
		got += fmt.Sprint(unused)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", paths, got, want)
		}
	}
}
