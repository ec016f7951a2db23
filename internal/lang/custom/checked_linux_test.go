package custom

import (
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/test/langtest"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestACompilerOffThePathIsChecked(t *testing.T) {
	testenv.Need(t, "/usr/bin/gcc")
	t.Setenv("PATH", t.TempDir())
	for _, level := range []sandbox.Level{sandbox.None, langtest.Level(t)} {
		t.Run(level.String(), func(t *testing.T) {
			r := langtest.Request("-- p.c --\n#include <stdlib.h>\nint main(void) { malloc(3); }\n")
			runners := langtest.RunnerOf(t, New(level, "gcc -o p p.c", "./p"), r, lang.Entry{MemorySafe: true})
			const want = "3 bytes allocated at p.c, line 2 were never freed"
			if got, err := runners.Fresh.Run(t.Context(), nil); err != nil || got.Detail != want {
				t.Errorf("got %q, %v; want %q", got.Detail, err, want)
			}
		})
	}
}
