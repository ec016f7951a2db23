package source

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A layout maps paths to contents.
type layout map[string]string

const (
	mainJava  = "public class Main {}\n"
	otherMain = "public class Main { int changed; }\n"
	packaged  = "package app;\npublic class Main {}\n"
)

var justMain = layout{"Main.java": mainJava}

func (l layout) files() []File {
	var files []File
	for _, name := range slices.Sorted(maps.Keys(l)) {
		files = append(files, File{name, []byte(l[name])})
	}
	return files
}

func withMain(names ...string) layout {
	l := maps.Clone(justMain)
	for _, name := range names {
		l[name] = otherMain
	}
	return l
}

func layoutOf(tree *Tree) layout {
	l := layout{}
	for _, f := range tree.Files {
		l[f.Path] = string(f.Data)
	}
	return l
}

func utf16LE(ascii string) string { return strings.Join(strings.Split(ascii, ""), "\x00") + "\x00" }

func TestTidy(t *testing.T) {
	tests := []struct {
		name string
		in   layout
		// want is nil if nothing may change.
		want   layout
		repair string
	}{
		{
			"wrappers", layout{"a/b/Main.java": mainJava, "__MACOSX/a/._b": "x", "a/.DS_Store": "x"}, justMain,
			"wrapping folder a/b.",
		},
		{"Java package", layout{"p/src/app/Main.java": packaged}, layout{"app/Main.java": packaged}, "p/src."},
		{"Python package", layout{"calc/main.py": "from calc import x\n", "calc/x.py": ""}, nil, ""},
		{
			"folder named as a module", layout{"calc/main.py": "import calc\n", "calc/calc.py": ""},
			layout{"main.py": "import calc\n", "calc.py": ""}, "calc",
		},
		{"include path", layout{"lib/m.c": "#include \"lib/m.h\"\n", "lib/m.h": ""}, nil, ""},
		{
			"tool folders",
			withMain(".git/HEAD", ".idea/A.java", ".history/Main_1.java", "nbproject/p.xml", "Thumbs.db", "Main.class",
				"venv/lib/x.py"), justMain, "clutter: .class files, .git, .history, .idea, Thumbs.db, nbproject, venv.",
		},
		{"virtual environment of any name", withMain("e3/pyvenv.cfg", "e3/bin/activate_this.py"), justMain, "e3"},
		{"only source in venv", layout{"venv/main.py": "1", "venv/Lib/x.py": "2"}, layout{"main.py": "1"}, "venv"},
		{
			"only source in an editor's folder", layout{".vscode/m.c": "1", ".vscode/tasks.json": "2"},
			layout{"m.c": "1"}, ".vscode",
		},
		{
			"build copies", withMain("out/production/p/Main.java", "target/x.txt", "bin/Main.java"), justMain,
			"bin/Main.java, a differing copy",
		},
		{"only copy in a build folder", withMain("build/Player.java"), nil, ""},
		{
			"build copy of a renamed file", layout{"Main-2.java": mainJava, "out/Main.java": mainJava}, justMain,
			"copies of sources in out",
		},
		{
			"wrapper named build", layout{"build/Main.java": mainJava, "build/out/Main.java": otherMain}, justMain,
			"build",
		},
		{"package named target", layout{"Main.java": mainJava, "target/Main.java": "package target;"}, nil, ""},
		{"script in bin", layout{"bin/tool.py": "1", "lib/tool.py": "2"}, nil, ""},
		{
			"Python package named build", layout{"a/__init__.py": "", "build/__init__.py": "", "build/x.py": "1"}, nil,
			"",
		},
		{
			"editor backups", withMain("Main.java~", "Main.java.bak", "Main.java.orig", "#Main.java#",
				".Main.java.swp"), justMain, "Main.java~",
		},
		{
			"marked backups", withMain("Main - Copy.java", "Main - Copy (2).java", "Main copy 2.java",
				"Copy of Main.java"), justMain, "a backup that differs from Main.java",
		},
		{"backup of a blank file", layout{"Main.java": "", "Main copy.java": mainJava}, nil, ""},
		{
			"identical copy", layout{"Main.java": mainJava, "Main (1).java": "public class Main {}\r\n"}, justMain,
			"identical copy",
		},
		{"differing numbered copies", withMain("Main (1).java", "Main-1.java"), nil, ""},
		{"two claims to a name", layout{"Main-1.java": mainJava, "Main-2.java": otherMain}, nil, ""},
		{
			"backup of a renamed file", layout{"Main-1.java": mainJava, "Main - Copy.java": otherMain}, justMain,
			"Renamed Main-1.java to Main.java.",
		},
		{
			"real names",
			layout{
				"data-1.txt":        "1",
				"part-1.py":         "import os\n",
				"Lab_1_2_Main.java": "class Lab_1_2_Main {}",
				"v-2.h":             "",
				"m.c":               "#include \"v-2.h\"",
			}, nil, "",
		},
		{
			"imported name", layout{"d_1_2_main.py": "import os, util as u\n", "d_1_3_util-1.py": "1"},
			layout{"d_1_2_main.py": "import os, util as u\n", "util.py": "1"}, "util.py",
		},
		{
			"included name", layout{"m.c": "#include \"v-2.h\"", "v-2-1.h": "1"},
			layout{"m.c": "#include \"v-2.h\"", "v-2.h": "1"}, "v-2.h",
		},
		{"own import", layout{"random-1.py": "import random\n"}, nil, ""},
		{
			"extensions", layout{"a.py.txt": "1", "B.C": "2", "c.C": "std::cin"},
			layout{"a.py": "1", "B.c": "2", "c.cpp": "std::cin"}, "Renamed",
		},
		{
			"Windows-1252", layout{"a.c": "// \xe9\x80", "a.txt": "\xe9\r\n\x1a"},
			layout{"a.c": "// é€", "a.txt": "\xe9\r\n\x1a"}, "Windows-1252",
		},
		{
			"coding line", layout{"a.py": "#!/bin/python\n# coding: cp1251\n'\xe6'"},
			layout{"a.py": "#!/bin/python\n# coding: utf-8\n'ж'"}, "cp1251",
		},
		{"CRLF", layout{"Main.java": "public class Main {}\r\n"}, justMain, ""},
		{
			"zip beside its content",
			layout{"Main-1.java": mainJava, "p.zip": zipOf(t, layout{"p/Main.java": mainJava})}, justMain,
			"p.zip that are also beside it",
		},
		{
			"zip with more", layout{"Main.java": mainJava, "p.zip": zipOf(t, withMain("A.java"))}, withMain("A.java"),
			"beside p.zip",
		},
		{
			"zip that differs", layout{"Main.java": otherMain, "p.zip": zipOf(t, justMain)},
			layout{"Main.java": otherMain, "p.zip/Main.java": mainJava}, "Unpacked p.zip",
		},
		{"RAR beside sources", layout{"Main.java": mainJava, "old.rar": "Rar!\x1a\x07"}, justMain, "old.rar"},
		{"source jar", layout{"p.jar": zipOf(t, justMain)}, justMain, ""},
		{
			"large binaries",
			layout{"Main.java": mainJava, "r.pdf": strings.Repeat("x", 2<<20), "prog": "\x7fELF" + strings.Repeat("x",
				2<<20)}, justMain, "prog, r.pdf",
		},
	}
	add := func(name string, in layout, repair string) {
		tests = append(tests, tests[0])
		last := &tests[len(tests)-1]
		last.name, last.in, last.repair = name, in, repair
	}
	for _, name := range []string{
		"Main-1.java", "Main (2).java", "Main(1)-3.java", "Main.java.txt", "Main.java-1.txt", "Main.JAVA",
		"Main.java.java", "Main copy.java",
		"Main-0f8fad5b-d9cb-469f-a165-70867728950e.java",
		"zoë_LATE_4102_90007_Main-2.java", "LATE_anon_x7Kq2_90001_Main.java",
		"Prog 1_j_doe_attempt_2025-03-04-21-15-09_Main.java", "Jane Doe_5501_assignsubmission_file_Main.java",
		"12-34 - Jane Doe - Sep 24, 2024 926 PM - Main.java",
	} {
		add(name, layout{name: mainJava}, "to Main.java.")
	}
	for name, saved := range map[string]string{
		"BOM": "\ufeff" + mainJava, "UTF-16": "\xff\xfe" + utf16LE(mainJava), "bare UTF-16": utf16LE(mainJava),
		"big-endian":        "\x00" + strings.TrimSuffix(utf16LE(mainJava), "\x00"),
		"UTF-16 and Ctrl-Z": utf16LE(mainJava) + "\x1a",
		"lone CR":           "public class Main {}\r",
		"Ctrl-Z":            mainJava + "\x1a", "NULs": mainJava + strings.Repeat("\x00", 99),
	} {
		add(name, layout{"Main.java": saved}, "Main.java")
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			want := test.want
			if want == nil {
				want = test.in
			}
			dir := t.TempDir()
			if err := (&Tree{Files: test.in.files()}).Write(dir); err != nil {
				t.Fatal(err)
			}
			for form, read := range map[string]func() (*Tree, error){
				"files":  func() (*Tree, error) { return FromFiles(test.in.files()) },
				"folder": func() (*Tree, error) { return Read(dir) },
				"zip":    func() (*Tree, error) { return FromFiles([]File{{"s.zip", []byte(zipOf(t, test.in))}}) },
			} {
				tree, err := read()
				if err != nil {
					t.Fatalf("%s: %v", form, err)
				}
				if diff := cmp.Diff(want, layoutOf(tree)); diff != "" {
					t.Errorf("%s (-want +got):\n%s", form, diff)
				}
				if got := strings.Join(tree.Repairs, "\n"); !strings.Contains(got, test.repair) ||
					test.repair == "" && got != "" && form != "zip" {
					t.Errorf("%s: repairs are %q, want %q", form, got, test.repair)
				}
			}
			for name, content := range test.in {
				if now, err := os.ReadFile(filepath.Join(dir, name)); err != nil || string(now) != content {
					t.Errorf("the original %s was changed: %v", name, err)
				}
			}
		})
	}
}

func TestHashTellsTreesApartButNotTheirRepairs(t *testing.T) {
	seen := map[string]bool{}
	for _, l := range []layout{{"a": "bc"}, {"ab": "c"}, {"a": "bd"}, {"a": "bc", "b": ""}} {
		hash := (&Tree{Files: l.files()}).Hash()
		reversed := l.files()
		slices.Reverse(reversed)
		if seen[hash] || hash != (&Tree{Files: reversed, Repairs: []string{"x"}}).Hash() {
			t.Errorf("wrong hash for %v", l)
		}
		seen[hash] = true
	}
}
