package folder_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestFormat1OpensWhole(t *testing.T) {
	old, copied := folder.Dir(testenv.Path("testdata", "format-1", "graded")), folder.Dir(t.TempDir())
	class, err := old.Class()
	if err != nil || len(class.Students) != 4 {
		t.Fatalf("got %+v, %v", class, err)
	}
	names, errs := []string{"class.json"}, []error{copied.WriteClass(class)}
	for _, s := range class.Students {
		r, err := old.Result(class, s)
		names, errs = append(names, "results/"+s.ID+".json"), append(errs, err, copied.WriteResult(s.ID, r))
	}
	for _, name := range names {
		var trees [2]map[string]any
		for i, dir := range []folder.Dir{old, copied} {
			content, err := os.ReadFile(dir.Path(name))
			errs = append(errs, err, json.Unmarshal(content, &trees[i]))
		}
		if diff := cmp.Diff(trees[0], trees[1], cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s (-stored +read and written):\n%s", name, diff)
		}
	}
	if err := errors.Join(errs...); err != nil {
		t.Error(err)
	}
}

func TestUnreadableClassesSayWhy(t *testing.T) {
	for content, want := range map[string]string{
		`{"format": 2}`:     "upgrade umpire",
		"{\n\"format\": 1,": "class.json:2: damaged",
		`{}`:                "no format number",
		`{"format": 1, "students": [{"id": "../x"}]}`: `"../x" is no id`,
	} {
		dir := folder.Dir(t.TempDir())
		if err := dir.Write("class.json", []byte(content)); err != nil {
			t.Fatal(err)
		}
		if _, err := dir.Class(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", content, err, want)
		}
	}
}
