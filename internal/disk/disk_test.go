package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "marks.csv")
	if err := WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	err := Put(path, func(draft string) error { return errors.Join(os.WriteFile(draft, []byte("n"), 0o644), full) })
	content, _ := os.ReadFile(path)
	left, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, full) || string(content) != "old" || len(left) != 1 {
		t.Errorf("the error is %v, the file holds %q, and the folder %v", err, content, left)
	}
}
