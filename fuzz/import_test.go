package fuzz

import (
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/importer"
	"github.com/umpire/umpire/internal/source"
)

// FuzzImport checks that whatever is imported is a valid assignment. It fills one file of each format.
func FuzzImport(f *testing.F) {
	formats := []struct {
		name string
		rest []string
	}{
		{"problem.yaml", []string{"data/secret/1.in", "data/secret/1.ans"}},
		{"data/testdata.yaml", []string{"data/secret/1.in", "data/secret/1.ans", "input_validators/v.py"}},
		{"tests/1.run", []string{"tests/1.in", "tests/1.out", "tests/1.err", "tests/1.rc"}},
		{"autograding.json", []string{"in.txt"}},
	}
	f.Add(uint8(0), "name: {en: A}\nvalidator_flags: float_tolerance 1\nlimits: {memory: 64, time_limit: 2}")
	f.Add(uint8(1), "input_validator_flags: {name: v, flags: a b}\noutput_validator_args: [case_sensitive]")
	f.Add(uint8(2), "rm -f a; make && echo b > c; cat tests/1.in | ./x c tests <<E\n1\nE\n./x")
	f.Add(uint8(3), `{"tests": [{"name": "a", "setup": "javac A.java", "run": "java A in.txt", "input": "1",
		"output": "[^]\\u0041", "comparison": "regex", "timeout": 1, "points": "2"}, {"run": "python3 a.py"}]}`)
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		format, dir := formats[int(which)%len(formats)], t.TempDir()
		tree := source.Tree{Files: []source.File{{Path: format.name, Data: []byte(content)}}}
		for _, name := range format.rest {
			tree.Files = append(tree.Files, source.File{Path: name, Data: []byte("0\n")})
		}
		if err := tree.Write(dir); err != nil {
			t.Fatal(err)
		}
		imported, err := importer.Read(dir, nil)
		if err != nil {
			return
		}
		folder := fstest.MapFS{}
		for _, file := range imported.Tests().Files {
			folder[file.Path] = &fstest.MapFile{Data: file.Data}
		}
		if _, err := assignment.Load(folder, "imported", assignment.Options{}); err != nil {
			t.Fatalf("%v\n%s", err, folder[assignment.ManifestName].Data)
		}
	})
}
