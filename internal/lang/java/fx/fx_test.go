package fx

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestHelperAndBuiltinHarnessAreClean(t *testing.T) {
	testenv.Slow(t)
	all := jdk.Installed()
	if len(all) == 0 {
		testenv.Missing(t, "a JDK")
	}
	j := all[len(all)-1]
	kit, err := Find(j)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	sources := t.TempDir()
	err = errors.Join(os.CopyFS(sources, helperSources),
		os.CopyFS(sources, os.DirFS(testenv.Path("spec", "calculator", "harness"))))
	if err == nil {
		err = j.Lint(t.Context(), os.DirFS(sources), kit.Jars...)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	t.Setenv(homeVariable, t.TempDir())
	t.Setenv("PATH", t.TempDir())
	if _, err := Find(new(jdk.JDK)); !errors.As(err, new(*lang.MissingError)) {
		t.Errorf("without Windowed: %v", err)
	}
	if _, err := Display(); errors.As(err, new(*lang.MissingError)) != (runtime.GOOS == "linux") {
		t.Errorf("without Xvfb: %v", err)
	}
}
