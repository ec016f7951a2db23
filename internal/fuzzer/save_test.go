package fuzzer

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/umpire/umpire/conformance"
)

func TestSaveNeverChangesAFile(t *testing.T) {
	dir := t.TempDir()
	f := Finding{Signature: Signature{Kind: conformance.Timeout}, Input: []byte("1\x00\xff"), Confirmed: true}
	save := func() string {
		path, err := f.Save(dir, func(path string) string { return "./parser < " + path })
		if err != nil {
			t.Fatal(err)
		}
		return path
	}
	read := func(path string) string {
		b, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(b)
	}
	first := save()
	notes := strings.TrimSuffix(first, ".in") + ".txt"
	if read(first) != string(f.Input) || !strings.HasSuffix(read(notes), "Repeat: ./parser < "+first+"\n") {
		t.Errorf("saved %q and %q", read(first), read(notes))
	}
	if again := save(); again != first {
		t.Errorf("the same finding went to %s and to %s", first, again)
	}
	if err := os.WriteFile(notes, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	if next := save(); next == first || read(next) != string(f.Input) || read(notes) != "mine" {
		t.Errorf("saved to %s; the edited description is now %q", next, read(notes))
	}
}

func TestDescriptionsAreShortAndSafe(t *testing.T) {
	wild := "\x1b[2J\x00\xff\r" + strings.Repeat("A", 9000) + strings.Repeat("\nmore", 9000)
	f := Finding{
		Signature: Signature{Kind: Refused, What: wild, Place: wild},
		Input:     []byte(wild),
		Outcome:   conformance.Outcome{Stderr: []byte(wild), Detail: "x" + wild},
	}
	if got := f.Title() + f.Evidence(); len(got) > 2000 || strings.ContainsAny(got, "\x1b\x00\r") ||
		!utf8.ValidString(got) {
		t.Errorf("got %q", got)
	}
}
