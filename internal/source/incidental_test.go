package source

import (
	"slices"
	"strings"
	"testing"
)

func textFiles(pathsAndTexts ...string) (files []File) {
	for pair := range slices.Chunk(pathsAndTexts, 2) {
		files = append(files, File{pair[0], []byte(pair[1])})
	}
	return files
}

func TestStrayScriptsStayData(t *testing.T) {
	tree, err := FromFiles(textFiles(
		"main.py", "input()", "page.js", "a = '\xe9';\r\n", "page copy.js", "b", "dist/bundle.js", "c",
	))
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(Paths(tree.Files), ", "); got != "main.py, page copy.js, page.js" {
		t.Fatalf("got %s", got)
	}
	if got := string(tree.Files[2].Data); got != "a = '\xe9';\r\n" {
		t.Errorf("page.js became %q", got)
	}
}

func TestALaterScriptReplacesNoProgram(t *testing.T) {
	upload := func(time, name, text string) Upload {
		return Upload{time, []Entry{newEntry(name, 0, int64(len(text)), openBytes([]byte(text)))}}
	}
	tree, _, err := Overlay([]Upload{
		upload("Tuesday", "doc/script.js", "show();\n"), upload("Monday", "Stack.java", "class Stack {}\n"),
	})
	if err != nil || !slices.Contains(Paths(tree.Files), "Stack.java") {
		t.Errorf("got %v, %v", tree, err)
	}
}

func TestCargosOutputIsLeftOut(t *testing.T) {
	tree, err := FromFiles(textFiles(
		"Cargo.toml", "", "src/bin/a.rs", "a", "target/debug/build/out/made.rs", "b", "target/doc/all.js", "c",
	))
	if err != nil || strings.Join(Paths(tree.Files), ", ") != "Cargo.toml, src/bin/a.rs" {
		t.Errorf("got %v, %v", tree, err)
	}
}
