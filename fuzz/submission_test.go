package fuzz

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io/fs"
	"path"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// FuzzSubmission reads any bytes as an archive. Checksums stop most changes to one, so it also
// packs the same bytes soundly under names of the fuzzer's choice, one a line.
func FuzzSubmission(f *testing.F) {
	var tarred bytes.Buffer
	w := tar.NewWriter(&tarred)
	if err := w.WriteHeader(&tar.Header{Name: "p/main.c"}); err != nil || w.Close() != nil {
		f.Fatal("cannot write the tar seed", err)
	}
	f.Add(tarred.Bytes(), "a.tar\np/main.c")
	f.Add(zipSubmission("p/Main.java\n__MACOSX/._p", []byte("class Main {}")), "a.zip\nb.zip")
	f.Add(zipSubmission("../x\nC:\\y", nil), "a\na/b")
	f.Add([]byte("package p;\rclass A {}\x1a"), "w\\p\\A-1.java\nw/out/A.java\nw/p/A - Copy.JAVA.txt\nw/p/a.java")
	f.Add([]byte("# coding: koi8-r\nimport u # \xe9"), "env/pyvenv.cfg\nd_1_2_u (1).py\nm\x81.py\n.idea/x.c")
	f.Fuzz(func(t *testing.T, data []byte, names string) {
		checkSubmission(t, data)
		checkSubmission(t, zipSubmission(names, data))
	})
}

func zipSubmission(names string, data []byte) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range strings.SplitN(names, "\n", 12) {
		if entry, err := w.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
			_, _ = entry.Write(data) // A folder takes none.
		}
	}
	_ = w.Close() // An archive left unfinished is input too.
	return packed.Bytes()
}

func checkSubmission(t *testing.T, archive []byte) {
	tree, err := source.FromFiles([]source.File{{Path: "upload.zip", Data: archive}})
	if err != nil {
		if message := err.Error(); text.Safe(message) != message || !strings.Contains(message, "; ") {
			t.Fatalf("unsafe or without a cure: %q", message)
		}
		return
	}
	if len(tree.Files) == 0 || len(tree.Files) > source.MaxFiles {
		t.Fatalf("%d files", len(tree.Files))
	}
	for i, file := range tree.Files {
		if !fs.ValidPath(file.Path) || file.Path == "." || strings.ContainsAny(file.Path, "\\\x00\n") {
			t.Fatalf("unsafe path %q", file.Path)
		}
		for _, earlier := range tree.Files[:i] {
			if earlier.Path >= file.Path || strings.HasPrefix(file.Path, earlier.Path+"/") {
				t.Fatalf("%q cannot follow %q", file.Path, earlier.Path)
			}
		}
		if path.Ext(file.Path) == ".java" && path.Base(file.Path) != ".java" &&
			(!utf8.Valid(file.Data) || bytes.ContainsRune(file.Data, '\r')) {
			t.Fatalf("%q is not clean: %q", file.Path, file.Data)
		}
	}
	for _, repair := range tree.Repairs {
		if text.Safe(repair) != repair || strings.Contains(repair, "\n") {
			t.Fatalf("unsafe repair %q", repair)
		}
	}
}
