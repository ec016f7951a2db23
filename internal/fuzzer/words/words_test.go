package words_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

const program = `#include "own.h"
#include <stdio.h>
#include <string.h>
int main(int n, char **v) {
	if (!strcmp(v[1], "SECRET\x21")) puts("expected a TITLE here, and found none");
	return n == 0x7a69 || n == 0x4d414749u ? sscanf(v[2], "%d-%2d", &n, &n) : 0; /* "remark" */
}`

func want(t *testing.T, w words.Words, number int64, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !slices.Contains(w.Texts, text) {
			t.Errorf("%q is not among %q", text, w.Texts)
		}
	}
	if !slices.Contains(w.Numbers, number) {
		t.Errorf("%d is not among %d", number, w.Numbers)
	}
}

func TestSourceGivesKeywordsFirst(t *testing.T) {
	w := words.Of(source.File{Path: "p.c", Data: []byte(program)},
		source.File{Path: "p.py", Data: []byte(`re.match(r"(?P<k>GET|PUT) /\d+", b'\x00ab') or -77`)})
	want(t, w, 31337, "SECRET!", "TITLE", "MAGI", "IGAM", "1-1", "GET /1", "PUT /1", "\x00ab")
	want(t, w, -77)
	if w.Texts[0] != "SECRET!" || slices.Contains(w.Texts, "own.h") || slices.Contains(w.Texts, "remark") {
		t.Errorf("got %q", w.Texts)
	}
}

func TestAnExecutableGivesItsOwnStringsAndConstants(t *testing.T) {
	path := filepath.Join(t.TempDir(), "program")
	cc := exec.Command(testenv.Need(t, "cc"), "-O2", "-x", "c", "-", "-o", path)
	cc.Stdin = strings.NewReader(program[strings.IndexByte(program, '\n'):])
	if said, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	data, _ := os.ReadFile(path)
	w := words.Of(source.File{Path: path, Data: data})
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		w.Numbers = []int64{31337} // which are read there alone
	}
	want(t, w, 31337, "SECRET!", "TITLE")
}

func TestDictionary(t *testing.T) {
	lines := []string{"\ufeff# note", "", ` "a b" `, `name@1 = "\x89\\\""`, `"42"`, `""`}
	w, err := words.Dictionary("d", []byte(strings.Join(lines, "\r\n")))
	if want := []string{"a b", "\x89\\\"", "42"}; err != nil || !slices.Equal(w.Texts, want) || w.Numbers[0] != 42 {
		t.Errorf("got %q, %v; want %q", w.Texts, err, want)
	}
	for content, want := range map[string]string{
		"\"a\"\nbare": "d:2: write each word between double quotes",
		`"\q"`:        "d:1: unknown escape",
		strings.Repeat("\n", words.MaxDictionary+1): "larger than 1 MiB",
	} {
		if _, err := words.Dictionary("d", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
