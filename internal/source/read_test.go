package source

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// A member is written to a zip as it is, so that its header may lie.
type member struct {
	zip.FileHeader
	raw string
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func put(w io.Writer, content string) error {
	_, err := io.WriteString(w, content)
	return err
}

func zipWith(t *testing.T, files []File, members ...member) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, f := range files {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: f.Path, NonUTF8: true})
		must(t, err)
		must(t, put(entry, string(f.Data)))
	}
	for _, m := range members {
		m.CompressedSize64 = uint64(len(m.raw))
		entry, err := w.CreateRaw(&m.FileHeader)
		must(t, err)
		must(t, put(entry, m.raw))
	}
	must(t, w.Close())
	return packed.String()
}

func zipOf(t *testing.T, l layout) string { return zipWith(t, l.files()) }

func claiming(name string, size uint64) member {
	return member{FileHeader: zip.FileHeader{Name: name, UncompressedSize64: size}}
}

func special(name string, mode fs.FileMode) member {
	m := claiming(name, 0)
	m.SetMode(mode)
	return m
}

func tarball(t *testing.T, h tar.Header, content string) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	h.Size = int64(len(content))
	must(t, w.WriteHeader(&h), put(w, content), w.Close(), zipped.Close())
	return packed.String()
}

func nested(t *testing.T, depth int) string {
	packed := zipOf(t, justMain)
	for range depth - 1 {
		packed = zipOf(t, layout{"in.zip": packed})
	}
	return packed
}

func many(count int, format string, size uint64) []member {
	var members []member
	for i := range count {
		members = append(members, claiming(fmt.Sprintf(format, i), size))
	}
	return members
}

func readUpload(t *testing.T, name, content string) (*Tree, error) {
	name = filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(name, []byte(content), 0o644))
	return Read(name)
}

func TestReadUploads(t *testing.T) {
	clutter := append(many(MaxFiles+1, "node_modules/%d.js", 1<<30), many(MaxFiles+1, "shots/%d.png", 1)...)
	clutter = append(clutter, special("venv/bin/python", fs.ModeSymlink), special(".#Main.java", fs.ModeSymlink),
		claiming("demo.mp4", 1<<33), claiming("lib/big.jar", 1<<28), claiming("target/big.bin", 1<<30))
	for _, test := range []struct {
		name, content string
		want          layout
	}{
		{"Main.java", mainJava, justMain},
		{"nested.zip", nested(t, MaxNesting), justMain},
		{"zip-named.java", zipOf(t, justMain), justMain},
		{"zip-named.rar", zipOf(t, justMain), justMain},
		{"p-1.tar.gz", tarball(t, tar.Header{Name: "./p/Main.java"}, mainJava), justMain},
		{"clutter.zip", zipWith(t, justMain.files(), clutter...), justMain},
		{"backslashes.zip", zipOf(t, layout{`p\`: "", `p\Main.java`: mainJava}), justMain},
		{"twice.zip", zipWith(t, append(justMain.files(), justMain.files()...)), justMain},
		{"case.zip", zipOf(t, layout{"MAIN.java": mainJava, "Main.java": mainJava}), justMain},
		{"case-differs.zip", zipOf(t, withMain("main.java")), withMain("main.java")},
		{
			"names.zip",
			zipOf(t, layout{
				"M\x81ller": "",
				"Stra\xe1e": "",
				"Jos\xe9":   "",
				"M\xe1laga": "",
				"Zoe\u0308": "",
				"日本":        "",
				"a\x1bb":    "",
			}),
			layout{"Müller": "", "Straße": "", "José": "", "Málaga": "", "Zoë": "", "日本": "", "a_b": ""},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			tree, err := readUpload(t, test.name, test.content)
			must(t, err)
			if diff := cmp.Diff(test.want, layoutOf(tree)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAZipExactlyAtTheLimitsIsRead(t *testing.T) {
	longest := strings.Repeat(strings.Repeat("p", 199)+"/", 3) + strings.Repeat("n", 200)
	deepest := strings.Repeat("d/", MaxDepth) + "x"
	members := append(many(MaxFiles-3, "%d.txt", 0), claiming(deepest, 0), claiming(longest, 0))
	tree, err := readUpload(t, "s.zip", zipWith(t, justMain.files(), members...))
	if err != nil || len(tree.Files) != MaxFiles {
		t.Fatal(err)
	}
	if _, err := readUpload(t, "s.zip", zipWith(t, justMain.files(), claiming(longest+"n", 0))); err == nil {
		t.Error("a path of 801 bytes is accepted")
	}
}

func TestNamesThatAnLMSChangedAreRestored(t *testing.T) {
	for _, prefix := range []string{
		"Ü 1_al_Versuch_2025-03-04-21-15-09_", "11-70 - B0042_Al_May_Oct 3, 2025 959 PM_",
		"11-70 - Al - 3 oct. 2025 2159 - ", "al510_question_7_8001_", "team_1_510_8001_", "team_1_LATE_510_8001_",
	} {
		tree, err := FromFiles(layout{prefix + "Main.java": mainJava, "a.py": "import u", prefix + "u.py": ""}.files())
		must(t, err)
		if got := layoutOf(tree); !cmp.Equal(got, layout{"Main.java": mainJava, "a.py": "import u", "u.py": ""}) {
			t.Errorf("got %q", got)
		}
	}
}

func TestRefusals(t *testing.T) {
	var deflated bytes.Buffer
	w, err := flate.NewWriter(&deflated, flate.BestCompression)
	must(t, err, put(w, strings.Repeat("0", 1<<20)), w.Close())
	beside := func(members ...member) string { return zipWith(t, justMain.files(), members...) }
	sound := zipOf(t, justMain)
	for _, test := range []struct{ name, content, want string }{
		{"escape", beside(claiming(`a\..\..\x`, 0)), "a/../../x is a path that leaves"},
		{"absolute", beside(claiming("/etc/x", 0)), "/etc/x is an absolute path"},
		{"drive", beside(claiming(`C:\x`, 0)), "C:/x is an absolute path"},
		{"link", beside(special("A.java", fs.ModeSymlink)), "A.java is a link"},
		{
			"hard link", tarball(t, tar.Header{Name: "A.java", Typeflag: tar.TypeLink, Linkname: "x"}, ""),
			"A.java is a link",
		},
		{"pipe", beside(special("p", fs.ModeNamedPipe)), "p is a device, pipe"},
		{
			"inner escape", zipOf(t, layout{"Main.java": mainJava, "i.zip": beside(claiming("../x", 0))}),
			"in i.zip: ../x",
		},
		{"large file", beside(claiming("big.txt", 1<<63)), "big.txt is larger than the limit of 8 MiB"},
		{"large total", beside(many(5, "%d.txt", MaxFileSize)...), "32 MiB in all"},
		{"large inner zip", beside(claiming("i.zip", 1<<30)), "128 MiB"},
		{"many files", beside(many(MaxFiles, "%d.txt", 0)...), "2,000 files"},
		{"deep archives", nested(t, MaxNesting+1), "4 archives"},
		{"deep folders", beside(claiming(strings.Repeat("d/", MaxDepth+1)+"x", 0)), "40 folders"},
		{"long name", beside(claiming(strings.Repeat("n", 256), 0)), "too long"},
		{
			"lying header",
			beside(member{zip.FileHeader{Name: "bomb", Method: zip.Deflate, UncompressedSize64: 9}, deflated.String()}),
			"bomb is damaged",
		},
		{"checksum", strings.Replace(sound, "class", "glass", 1), "Main.java is damaged"},
		{"cut short", sound[:len(sound)-9], "s.zip is damaged"},
		{"encrypted", beside(member{FileHeader: zip.FileHeader{Name: "A.java", Flags: 1}}), "A.java is encrypted"},
		{"LZMA", beside(member{FileHeader: zip.FileHeader{Name: "A.java", Method: 14}}), "unusual method"},
		{"RAR", "Rar!\x1a\x07\x00", "RAR"},
		{"7z", "7z\xbc\xaf\x27\x1c", "7z"},
		{"no bytes", "", "is empty"},
		{"no entries", zipOf(t, nil), "is empty"},
		{"only classes", zipOf(t, layout{"Main.class": "x"}), "empty but for .class files"},
		{"two versions", zipWith(t, append(justMain.files(), File{"Main.java", nil})), "Main.java is there twice"},
		{"file and folder", zipOf(t, layout{"a": "", "a/b": ""}), "a is both"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := readUpload(t, "s.zip", test.content)
			if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "; ") {
				t.Fatalf("got %v, want %q and a cure", err, test.want)
			}
			if errors.Is(err, ErrEmpty) != strings.Contains(test.want, "empty") {
				t.Errorf("%v is wrong about ErrEmpty", err)
			}
		})
	}
}

func TestFolderRefusesLinksAndPipesOutsideClutter(t *testing.T) {
	for _, mode := range []fs.FileMode{fs.ModeSymlink, fs.ModeNamedPipe, fs.ModeDevice} {
		fsys := fstest.MapFS{"Main.java": {Data: []byte(mainJava)}, ".git/odd": {Mode: mode}}
		_, err := FromFS(fsys)
		must(t, err)
		fsys["odd"] = &fstest.MapFile{Mode: mode}
		if _, err := FromFS(fsys); err == nil || !strings.HasPrefix(err.Error(), "odd is a ") {
			t.Errorf("%v: got %v", mode, err)
		}
	}
}

func TestOneBadEntrySpoilsNoOtherStudent(t *testing.T) {
	class := zipWith(t, []File{{"doe/Main.java", []byte(mainJava)}}, claiming("roe/../doe/Main.java", 0))
	entries, err := ListZip("class.zip", strings.NewReader(class), int64(len(class)))
	must(t, err)
	if len(entries) != 2 || entries[1].Err == nil || !strings.HasPrefix(entries[1].Path, "roe/") {
		t.Fatalf("got %+v", entries)
	}
	entries[0].Path = "Main.java"
	if tree, err := FromEntries(entries[:1]); err != nil || !cmp.Equal(layoutOf(tree), justMain) ||
		tree.Repairs != nil {
		t.Errorf("got %v, %v", tree, err)
	}
}

func TestWriteStaysInItsFolder(t *testing.T) {
	parent := t.TempDir()
	err := (&Tree{Files: []File{{"../x", nil}}}).Write(filepath.Join(parent, "in"))
	if _, missing := os.Stat(filepath.Join(parent, "x")); err == nil || missing == nil {
		t.Errorf("wrote outside: %v", err)
	}
}
