package demo

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/store"
	"github.com/umpire/umpire/internal/toolchain/build"
)

type uninstalled struct {
	build.Language
	name string
}

func (u uninstalled) Name() string { return u.name }

func (u uninstalled) Find(context.Context) (string, error) {
	return "", &build.MissingError{What: u.name, Install: "a command"}
}

func TestWhatCannotBeBuiltIsLeftOut(t *testing.T) {
	java, python, c := uninstalled{name: "Java"}, uninstalled{name: "Python"}, uninstalled{name: "C"}
	class, absent := Buildable(t.Context(), []build.Language{java, uninstalled{name: "Go"}})
	if len(class) == 0 || slices.ContainsFunc(class, func(p Program) bool { return p.language == "Java" }) {
		t.Errorf("without Java, the class is %v", class)
	}
	if len(absent) != 1 || absent[0].Language != "Java" || absent[0].Programs+len(class) != len(Class()) {
		t.Errorf("without Java, the absences are %v", absent)
	}
	if class, _ := Buildable(t.Context(), []build.Language{java, python, c}); len(class) > 0 {
		t.Errorf("with no toolchain, the class is %v", class)
	}
}

func TestStandInsGoOnceThereIsACompiler(t *testing.T) {
	dir := store.Dir(t.TempDir())
	for _, class := range [][]Program{StandIns(), Class()} {
		if err := Write(dir, class); err != nil {
			t.Fatal(err)
		}
		if entries, err := os.ReadDir(dir.Path(Submissions)); err != nil || len(entries) != len(class) {
			t.Errorf("want %d submissions, got %v (%v)", len(class), entries, err)
		}
	}
}
