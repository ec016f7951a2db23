package demo

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
)

type uninstalled struct {
	lang.Toolchain
	name string
}

func (u uninstalled) Language() *source.Language { return &source.Language{Name: u.name} }

func (u uninstalled) Find(context.Context) (string, error) {
	return "", &lang.MissingError{What: u.name, Install: "a command"}
}

func TestWhatCannotBeBuiltIsLeftOut(t *testing.T) {
	java, python, c := uninstalled{name: "Java"}, uninstalled{name: "Python"}, uninstalled{name: "C"}
	class, absent := Buildable(t.Context(), []lang.Toolchain{java, uninstalled{name: "Go"}})
	if len(class) == 0 || slices.ContainsFunc(class, func(p Program) bool { return p.language == "Java" }) {
		t.Errorf("without Java, the class is %v", class)
	}
	if len(absent) != 1 || absent[0].Language != "Java" || absent[0].Programs+len(class) != len(Class()) {
		t.Errorf("without Java, the absences are %v", absent)
	}
	if class, _ := Buildable(t.Context(), []lang.Toolchain{java, python, c}); len(class) > 0 {
		t.Errorf("with no toolchain, the class is %v", class)
	}
}

func TestStandInsGoOnceThereIsACompiler(t *testing.T) {
	dir := folder.Dir(t.TempDir())
	for _, class := range [][]Program{StandIns(), Class()} {
		if err := Write(dir, class); err != nil {
			t.Fatal(err)
		}
		if entries, err := os.ReadDir(dir.Path(Submissions)); err != nil || len(entries) != len(class) {
			t.Errorf("want %d submissions, got %v (%v)", len(class), entries, err)
		}
	}
}
