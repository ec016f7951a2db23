package intake_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/class/intake"
)

func TestWhatIsNoClass(t *testing.T) {
	const single, empty = "looks like one submission", "holds no submissions"
	canvas := files{"a_1_11_a.py": "a", "b_2_12_a.py": "b"}
	for label, c := range map[string]struct {
		files files
		want  string
	}{
		"nothing":       {files{}, empty},
		"clutter":       {files{".DS_Store": "", "notes.txt": ""}, empty},
		"empty wrapper": {files{"submissions/": ""}, empty},
		"assignment":    {files{"assignment.toml": "", "solution/a.py": "", "samples/1.in": ""}, "is an assignment"},
		"main":          {files{"Main.java": ""}, single},
		"java":          {files{"Game.java": "class Game { Player p; }", "Player.java": "class Player {}"}, single},
		"python":        {files{"game.py": "import board", "board.py": ""}, single},
		"c":             {files{"game.c": `#include "b.h"`, "b.c": `#include "b.h"`, "b.h": ""}, single},
		"project":       {files{"src/A.java": "", "test/B.java": "", "lib/x.jar": ""}, single},
		"go":            {files{"go.mod": "", "a.go": "", "b.go": ""}, single},
		"zipped folder": {files{"given/main.py": "", "given/b.py": ""}, single},
		"two downloads": {canvas.under("hw1/").with(canvas.under("hw2/")), "whole downloads (hw1, hw2)"},
	} {
		for _, path := range []string{c.files.folder(t, "given"), c.files.zip(t, "given.zip")} {
			if _, err := intake.Open(path); err == nil || !strings.Contains(err.Error(), c.want) ||
				!strings.Contains(err.Error(), "given") {
				t.Errorf("%s: got %v, want %q", label, err, c.want)
			}
		}
	}
	dir := files{"a.py": "", "a.zip": corrupt, "a.tgz": "x", "a.pdf": "x"}.folder(t, "x")
	for name, want := range map[string]string{
		"a.py":   single,
		"a.zip":  "download it again",
		"a.tgz":  "unpack it",
		"a.pdf":  "neither",
		"absent": "does not exist",
	} {
		if _, err := intake.Open(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestLookalikes(t *testing.T) {
	for _, c := range []struct {
		files files
		want  string
	}{
		{files{"alice/src/Main.java": ""}, "folder alice"},
		{files{"submissions/alice/Main.java": ""}, "folder alice"},
		{files{"alice.zip": corrupt}, "folder alice"},
		{files{"alice.py": "import sys", "bob.py": "import sys"}, "folder alice bob"},
		{files{"Al.java": "class Al { Main m; } class Main {}", "Bo.java": "class Main {}"}, "folder Al Bo"},
		{files{"main.py": "", "a/a.py": "", "test/a.py": "", "c/a.py": "", "d/a.py": ""}, "folder a c d main test"},
		{files{"hw_1_2024_al.py": "", "hw_1_2024_bo.py": ""}, "folder hw_1_2024_al hw_1_2024_bo"},
		{files{"hw_1_101_al.py": "", "hw_1_102_bo.py": ""}, "folder hw_1_101_al hw_1_102_bo"},
		{files{"al_2024_1_hw.py": "", "bo_2024_2_hw.py": ""}, "folder al_2024_1_hw bo_2024_2_hw"},
		{files{"al_1_2_a.py": "", "bo/a.py": ""}, "folder al_1_2_a bo"},
		{files{"al_1_2_Main.java": "", "al_1_3_B.java": ""}, "canvas 1"},
		{files{"al_1_2_p.zip": "", "al_1_2_p/a.py": "", "bo_3_4_a.py": ""}, "canvas 1 3"},
		{files{"submission_1/a.py": "", "submission_2/a.py": ""}, "folder submission_1 submission_2"},
		{files{"lab-submissions/al/a.py": "", "lab-submissions/bo/a.py": ""}, "folder al bo"},
		{
			files{"p-submissions/p-submissions/p-al/a.py": "", "p-submissions/p-submissions/p-bo/a.py": ""},
			"github al bo",
		},
		{
			files{"900-1 - Al - Sep 2, 2024 926 PM/a.py": "", "900-2 - Bo - Sep 2, 2024 927 PM/a.py": ""},
			"brightspace 1 2",
		},
	} {
		d := open(t, c.files.zip(t, "x.zip"))
		got := d.Layout
		for _, s := range d.Submissions {
			got += " " + s.ID
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestRefusalsConcernOneStudent(t *testing.T) {
	nested := files{"a.py": "x"}
	for range 5 {
		nested = files{"a.zip": nested.zipped()}
	}
	d := open(t, files{
		"good/a.py": "a", "escape/a.py": "x", "escape/../good/b.py": "x", "inner/a.py": link, "linked": link,
		"bomb/a.py": strings.Repeat("0", 9<<20), "deep.zip": nested.zipped(),
		"section/a_1_11_a.py": "x", "section/b_2_12_a.py": "x",
	}.under("w/").with(files{"../up.py": "x", "/abs/a.py": "x"}).zip(t, "x.zip"))
	expect(t, describe(d, ""), `
folder
bomb (bomb): REFUSED limit
deep (deep): REFUSED limit
escape (escape): REFUSED leaves its folder
good (good): a.py=a
inner (inner): REFUSED link
section (section): REFUSED several students
unused .. []: a path that leaves the download
unused abs []: an absolute path
unused w/linked []: a link, which is not followed`)
}

func TestSkippedPathsAndLinksOnDisk(t *testing.T) {
	dir := files{"al/a.py": "a", "hw/assignment.toml": "", "runs/1/index.html": ""}.folder(t, "x")
	want := "folder\nal (al): a.py=a"
	if os.Symlink("al", filepath.Join(dir, "bo")) == nil {
		want += "\nunused bo []: a link, which is not followed"
	}
	expect(t, describe(open(t, dir, dir+"/hw/", dir+"/al/../runs/1", dir+"/absent", dir), ""), want)
}

func TestIDsAreSafeAndDistinct(t *testing.T) {
	names := []string{"al", "Al", "Zo\u00eb", "Zoe\u0308", "a:b", "a?b", "a_b", "c\x01d", "c\x02d", "CON", "nul.x",
		"bo", "bo.", "bo ",
		"straße", "STRASSE", "\u202eab", strings.Repeat("é", 100) + "1", strings.Repeat("é", 100) + "2"}
	class := files{}
	for i, name := range names {
		class[name+"/a.py"] = fmt.Sprint(i)
	}
	unsafe := regexp.MustCompile(`(?i)[<>:"/\\|?*\pC]|[. ]$|^(con|nul)(\.|$)`)
	var ids, programs []string
	for _, s := range open(t, class.zip(t, "x.zip")).Submissions {
		clashes := func(id string) bool { return strings.EqualFold(id, s.ID) }
		if unsafe.MatchString(s.ID) || len(s.ID) > 200 || slices.ContainsFunc(ids, clashes) {
			t.Errorf("unsafe or repeated: %q", s.ID)
		}
		ids, programs = append(ids, s.ID), append(programs, contents(s))
	}
	for i, name := range names {
		if !slices.Contains(programs, fmt.Sprint("a.py=", i)) {
			t.Errorf("%q has no submission of its own", name)
		}
	}
	if !slices.Contains(ids, "a_b") || !slices.Contains(ids, "bo") || slices.Contains(ids, "al") {
		t.Errorf("a safe name must stay, and a contested one go to nobody: %q", ids)
	}
}

func TestUploadFollowsContentAlone(t *testing.T) {
	class := files{"al/a.py": "1", "bo/a.py": "1", "cy.zip": files{"a.py": "1"}.zipped()}
	before := uploads(open(t, class.folder(t, "x")))
	for _, c := range []struct {
		change files
		want   string
	}{
		{files{"al/.git/index": "x", "al/A.class": "x", "al/empty/": ""}, "==="},
		{files{"al/a.py": "2"}, "!=="},
		{files{"bo/b.py": ""}, "=!="},
		{files{"cy.zip": files{"a.py": "2"}.zipped()}, "==!"},
	} {
		dir := class.with(c.change).folder(t, "y")
		must(os.Chtimes(filepath.Join(dir, "bo", "a.py"), time.Time{}, time.Unix(1e9, 0)))
		for _, path := range []string{dir, class.with(c.change).zip(t, "y.zip")} {
			got := ""
			for i, upload := range uploads(open(t, path)) {
				got += map[bool]string{true: "=", false: "!"}[upload == before[i]]
			}
			if got != c.want {
				t.Errorf("%q: got %s, want %s", c.change, got, c.want)
			}
		}
	}
}

func largeClass(students int) files {
	class := files{}
	for i := range students {
		class[fmt.Sprintf("doe_%d_%d_a.py", 1000+i, i)] = fmt.Sprintln(1000+i) + strings.Repeat("#", 20_000)
	}
	return class
}

func TestLargeClassIsNotHeldAndReadsConcurrently(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	path := largeClass(1000).zip(t, "x.zip")
	before := heap()
	d := open(t, path)
	if held := heap() - before; held > 2<<20 || len(d.Submissions) != 1000 {
		t.Errorf("%d students of 20 kB hold %d bytes", len(d.Submissions), held)
	}
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for _, s := range d.Submissions[:20] {
				if !strings.HasPrefix(contents(s), "a.py="+s.ID+"\n") {
					t.Errorf("%s has another's program", s.ID)
				}
			}
		})
	}
	readers.Wait()
}

func BenchmarkOpen(b *testing.B) {
	for _, students := range []int{100, 1000} {
		class := largeClass(students)
		for _, path := range []string{class.zip(b, "zip"), class.folder(b, "folder")} {
			b.Run(fmt.Sprint(filepath.Base(path), "/", students), func(b *testing.B) {
				for b.Loop() {
					d, err := intake.Open(path)
					must(err)
					must(d.Close())
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*students), "µs/student")
			})
		}
	}
}
