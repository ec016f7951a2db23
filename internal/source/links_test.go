package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// withLink packs files and one link in every way, and returns the paths.
func withLink(t *testing.T, files layout, name, target string) []string {
	dir := t.TempDir()
	save := func(name, content string) string {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		return filepath.Join(dir, name)
	}
	save("outside", "secret")
	m := member{zip.FileHeader{Name: name, UncompressedSize64: uint64(len(target))}, target}
	m.CRC32 = crc32.ChecksumIEEE([]byte(target))
	m.SetMode(fs.ModeSymlink)
	paths := []string{save("s.zip", zipWith(t, files.files(), m))}
	for file, kind := range map[string]byte{"soft.tar": tar.TypeSymlink, "hard.tar": tar.TypeLink} {
		var packed bytes.Buffer
		w := tar.NewWriter(&packed)
		for _, f := range files.files() {
			must(t, w.WriteHeader(&tar.Header{Name: f.Path, Size: int64(len(f.Data))}), put(w, string(f.Data)))
		}
		must(t, w.WriteHeader(&tar.Header{Name: name, Typeflag: kind, Linkname: target}), w.Close())
		paths = append(paths, save(file, packed.String()))
	}
	folder := filepath.Join(dir, "folder")
	must(t, (&Tree{Files: files.files()}).Write(folder))
	if os.Symlink(target, filepath.Join(folder, name)) == nil {
		paths = append(paths, folder)
	}
	return paths
}

func TestLinks(t *testing.T) {
	python := layout{"main.py": "import util\ndata = open('words.txt')\nprint('data')\n", "lib/u.py": "x = 1\n"}
	c := layout{"m.c": "int twice(int n);\nint main(void) { return twice(1); }\n"}
	for _, test := range []struct {
		files        layout
		name, target string
		// want is "left out", "copied" or "refused".
		want string
	}{
		{python, "data", "../outside", "left out"},
		{python, "old.py", "../outside", "left out"},
		{python, "alias.py", "main.py", "left out"},
		{python, "loop", ".", "left out"},
		{layout{"m.c": "int main(void) {}"}, "old.c", "/absent/old.c", "left out"},
		{layout{"main.sh": "echo"}, "python", "/absent/python", "left out"},
		{python, "util.py", "lib/u.py", "copied"},
		{layout{"v1.py": "print(1)", "v2.py": "print(2)"}, "main.py", "v2.py", "copied"},
		{python, "util.py", "../outside", "refused"},
		{python, "words.txt", "../outside", "refused"},
		{c, "twice.c", "../outside", "refused"},
		{layout{"Main.java": "class Main { Deck d; void main() {} }"}, "Deck.java", "../outside", "refused"},
		{layout{"README.md": "x"}, "work", "../outside", "refused"},
	} {
		for _, path := range withLink(t, test.files, test.name, test.target) {
			label := filepath.Base(path) + ": " + test.name + " -> " + test.target
			tree, err := Read(path)
			if (err != nil) != (test.want == "refused") || err != nil && !strings.Contains(err.Error(), "is a link") {
				t.Errorf("%s must be %s, got %v", label, test.want, err)
			}
			if err != nil {
				continue
			}
			got := layoutOf(tree)
			if test.want == "copied" && got[test.name] == test.files[test.target] {
				delete(got, test.name)
			} else if test.want == "copied" {
				t.Errorf("%s is no copy: %q", label, got)
			}
			if !cmp.Equal(got, test.files) || !strings.Contains(strings.Join(tree.Repairs, ""), test.name) {
				t.Errorf("%s must be %s, got %q and %q", label, test.want, got, tree.Repairs)
			}
		}
	}
}
