package intake_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/source"
)

// files maps paths to contents. A path that ends in a slash is a folder.
type files map[string]string

// link is the content that makes an entry of a zip a link.
const link = "-> /elsewhere"

func (f files) under(prefix string) files {
	moved := files{}
	for name, content := range f {
		moved[prefix+name] = content
	}
	return moved
}

func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f files) zipped() string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name}
		if f[name] == link {
			header.SetMode(fs.ModeSymlink)
		}
		if len(f[name]) > 1<<20 {
			header.Method = zip.Deflate
		}
		entry, err := w.CreateHeader(header)
		must(err)
		_, err = entry.Write([]byte(f[name]))
		must(err)
	}
	must(w.Close())
	return packed.String()
}

func (f files) zip(t testing.TB, name string) string {
	return filepath.Join(files{name: f.zipped()}.folder(t, "x"), name)
}

func (f files) folder(t testing.TB, name string) string {
	dir := filepath.Join(t.TempDir(), name)
	must(os.Mkdir(dir, 0o755))
	for name, content := range f {
		must(os.MkdirAll(filepath.Dir(dir+"/"+name), 0o755))
		if !strings.HasSuffix(name, "/") {
			must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
	return dir
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func open(t testing.TB, path string, skip ...string) *intake.Download {
	t.Helper()
	d, err := intake.Open(path, skip...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { must(d.Close()) })
	return d
}

// describe gives a line for each student, and for each unused entry but macOS's.
func describe(d *intake.Download, wrapper string) []string {
	lines := []string{d.Layout}
	for _, s := range d.Submissions {
		line := s.ID + " (" + s.Name + ")"
		for _, fact := range []string{s.Email, s.Submitted, map[bool]string{true: "late"}[s.Late]} {
			if fact != "" {
				line += " " + fact
			}
		}
		lines = append(lines, line+": "+contents(s))
	}
	for _, u := range d.Unused {
		if u.Why != "left by the operating system" {
			reason, _, _ := strings.Cut(u.Why, ";")
			lines = append(lines,
				fmt.Sprintf("unused %s [%s]: %s", strings.TrimPrefix(u.Path, wrapper), u.Student, reason))
		}
	}
	return lines
}

func contents(s intake.Submission) string {
	tree, err := s.Read()
	if errors.Is(err, source.ErrEmpty) {
		return "EMPTY"
	}
	if err != nil {
		for _, kind := range []string{
			"damaged", "leaves its folder", "absolute", "link", "limit", "not in the", "cannot be read",
			"several students",
		} {
			if strings.Contains(err.Error(), kind) {
				return "REFUSED " + kind
			}
		}
		return err.Error()
	}
	var all []string
	for _, f := range tree.Files {
		all = append(all, f.Path+"="+string(f.Data))
	}
	return strings.Join(all, " ")
}

func expect(t *testing.T, got []string, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(want), "\n"), got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// expectPacked demands the same class, with the same hashes, however the download is packed.
func expectPacked(t *testing.T, name string, download files, want string) {
	t.Helper()
	mac := files{"__MACOSX/" + name + "/._x": "fork", ".DS_Store": "x", name + "/.DS_Store": "x"}
	var first []string
	for _, packing := range []struct{ label, path, wrapper string }{
		{"zip", download.zip(t, name+".zip"), ""},
		{"folder", download.folder(t, name), ""},
		{"zipped by a Mac", download.under(name+"/").with(mac).zip(t, "Archive.zip"), name + "/"},
		{"wrapped twice", download.under("week 1/"+name+"/").folder(t, "course"), "week 1/" + name + "/"},
		{"zipped again", files{name + ".zip": download.zipped()}.zip(t, "mail.zip"), name + ".zip/"},
	} {
		t.Run(packing.label, func(t *testing.T) {
			d := open(t, packing.path)
			expect(t, describe(d, packing.wrapper), want)
			if first == nil {
				first = uploads(d)
			} else if diff := cmp.Diff(first, uploads(d)); diff != "" {
				t.Errorf("the hashes depend on the packing:\n%s", diff)
			}
		})
	}
}

func uploads(d *intake.Download) (all []string) {
	for _, s := range d.Submissions {
		all = append(all, s.Upload)
	}
	return all
}
