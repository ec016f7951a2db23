package fuzz

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/internal/grade/repair/edit"
	"github.com/umpire/umpire/internal/grade/repair/weave"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// FuzzEdits reads any text as code, proposes its edits and weaves them. A panic there would cost an explanation.
func FuzzEdits(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/submissions/mistakes/tuned/*-01.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(filepath.Ext(archive.Files[0].Name), archive.Files[0].Data)
	}
	f.Fuzz(func(t *testing.T, extension string, code []byte) {
		file := source.File{Path: "a" + extension, Data: code}
		read := shape.Read(source.Of(file.Path), file)
		if read == nil {
			return
		}
		clues := edit.Clues{Wrong: [][2]string{{"Sum: 1.50", "sum 1.5"}}, Leaks: true, Solution: []source.File{file}}
		var edits []*edit.Edit
		for _, e := range edit.All([]*shape.File{read}, clues) {
			if e.Line < 1 || e.Line > 1+strings.Count(read.Text, "\n") || e.String() == "" {
				t.Fatalf("%q is put down to line %d", e, e.Line)
			}
			edits = append(edits, &e)
		}
		cloth := weave.New(read, 0, "the-switch", edits)
		if !bytes.Contains(cloth.Woven().Data, []byte("the-switch")) {
			t.Fatal("the woven program reads no switch")
		}
		for _, e := range edits[:min(len(edits), 20)] {
			if cloth.Has(e) && !read.IsPython() && bytes.Equal(cloth.Setting(e, 1), cloth.Setting(nil, 1)) {
				t.Fatalf("%q cannot be switched on", e)
			}
			cloth.Setting(e, 1)
		}
	})
}
